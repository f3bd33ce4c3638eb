"""A bounded cache that belongs to one object, for the look-ups that every word goes through."""

import math
from collections.abc import Callable
from typing import Any, Generic, TypeVar

K = TypeVar("K")
V = TypeVar("V")


class Memo(Generic[K, V]):
    """A function's results, by its argument; None is not kept. Once full, it starts afresh.

    A hit in `lru_cache` relinks a list that is scattered over memory, which takes longer than
    finding the key. A hit here writes nothing.
    """

    def __init__(self, function: Callable[[K], V], most: float = math.inf) -> None:
        self._function, self._most = function, most
        self._known: dict[K, V] = {}

    def __getitem__(self, key: K) -> V:
        value = self._known.get(key)
        if value is None:
            if len(self._known) >= self._most:
                self._known.clear()
            value = self._known[key] = self._function(key)
        return value

    def __len__(self) -> int:
        return len(self._known)

    def clear(self) -> None:
        self._known.clear()

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy starts empty."""
        return Memo, (self._function, self._most)


class Lazy(Generic[K, V]):
    """Called, it gives a function's result for one argument, which is worked out only once."""

    __slots__ = ("_argument", "_function", "_result")

    def __init__(self, function: Callable[[K], V], argument: K) -> None:
        self._function, self._argument = function, argument
        self._result: V | None = None

    def __call__(self) -> V:
        if self._result is None:
            self._result = self._function(self._argument)
        return self._result
