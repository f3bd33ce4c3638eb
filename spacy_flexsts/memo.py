"""A bounded cache for the look-ups that every word goes through."""

from collections.abc import Callable
from typing import TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(dict[K, V]):
    """A function's results, by its argument. Once full, it starts afresh.

    A hit in `lru_cache` relinks a list that is scattered over memory, which takes longer than
    finding the key. A hit here writes nothing.
    """

    def __init__(self, function: Callable[[K], V], most: int) -> None:
        self._function, self._most = function, most

    def __missing__(self, key: K) -> V:
        if len(self) >= self._most:
            self.clear()
        value = self[key] = self._function(key)
        return value
