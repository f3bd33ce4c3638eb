"""An array that grows at its end, and the highest values of one."""

from typing import Any

import numpy as np

from ..storage import Array


class Column:
    """Adding rows takes time in proportion to them, however many there are already."""

    def __init__(self, values: Array) -> None:
        self._room = self.values = values

    @classmethod
    def empty(cls, dtype: Any, *row_shape: int) -> "Column":
        return cls(np.zeros((0, *row_shape), dtype))

    def __len__(self) -> int:
        return len(self.values)

    def extend(self, rows: Any) -> None:
        start, end = len(self), len(self) + len(rows)
        if end > len(self._room):
            self._room = np.empty((end + end // 4, *self.values.shape[1:]), self.values.dtype)
            self._room[:start] = self.values
        if len(rows):
            self._room[start:end] = rows
        self.values = self._room[:end]

    def __reduce__(self) -> tuple[Any, ...]:
        return Column, (self.values,)


def top(values: Array, count: int) -> Array:
    """The positions of the highest values, the highest first. Of equals, the earliest."""
    if len(values) <= 8 * count:
        return np.argsort(-values, kind="stable")[:count]
    places = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return places[np.argsort(-values[places], kind="stable")[:count]]
