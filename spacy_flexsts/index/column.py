"""Two containers that grow by giving a new one, at a cost in proportion to what is added."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..batching import ranges
from ..storage import Array


class Column:
    """An array with room past its end, which it hands on to the column that follows it."""

    def __init__(self, values: Array, room: Array | None = None) -> None:
        self.values, self._room = values, values if room is None else room

    @classmethod
    def empty(cls, dtype: Any) -> "Column":
        return cls(np.zeros(0, dtype))

    def __len__(self) -> int:
        return len(self.values)

    def plus(self, rows: Any) -> "Column":
        """An empty column takes the width of its first rows."""
        start, end, room = len(self), len(self) + len(rows), self._room
        if start == end:
            return self
        if end > len(room) or not start:
            room = np.empty((end + end // 4, *np.shape(rows[:1])[1:]), room.dtype)
            room[:start] = self.values if start else 0
        self._room = self.values  # A second column that follows this one gets room of its own.
        room[start:end] = rows
        return Column(room[:end], room)


@dataclass(frozen=True)
class Lookup:
    """Integers by integer keys, in a few sorted runs of which each is far shorter than the last."""

    runs: tuple[tuple[Array, Array], ...] = ((np.zeros(0, np.int32), np.zeros(0, np.int32)),)

    def plus(self, keys: Array, values: Array) -> "Lookup":
        runs = list(self.runs)
        while runs and len(runs[-1][0]) <= 4 * len(keys):
            keys, values = map(np.concatenate, zip(runs.pop(), (keys, values), strict=True))
        order = np.argsort(keys, kind="stable")
        return Lookup((*runs, (keys[order], values[order].astype(np.int32))))

    def __getitem__(self, key: int) -> Array:
        """In the order in which they were added."""
        found = (v[k.searchsorted(key) : k.searchsorted(key, "right")] for k, v in self.runs)
        return np.concatenate(list(found))

    def counts(self, keys: Array) -> Array:
        each = [k.searchsorted(keys, "right") - k.searchsorted(keys) for k, _ in self.runs]
        return np.asarray(sum(each))

    def find(self, keys: Array) -> tuple[Array, Array]:
        """The values of some keys in turn, and for each the place of its key among those."""
        found = []
        for own, values in self.runs:
            at, places = ranges(own.searchsorted(keys), own.searchsorted(keys, "right"))
            found.append((values[at], places))
        if len(found) == 1:
            return found[0]
        values, places = map(np.concatenate, zip(*found, strict=True))
        order = np.argsort(places, kind="stable")
        return values[order], places[order]


def top(values: Array, count: int) -> Array:
    """The positions of the highest values, the highest first. Of equals, the earliest."""
    if len(values) <= 4 * count:
        return np.argsort(-values, kind="stable")[:count]
    places = np.flatnonzero(values >= np.partition(values, -count)[-count])
    return places[np.argsort(-values[places], kind="stable")[:count]]
