"""The texts of an index, with all that finds them. A *slot* is a text's place, a *row* a passage's.

A removed text leaves its slot and rows empty until the collection is saved, or mostly empty.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..batching import batches, ranges
from ..storage import Array, State, nest, part
from .column import Column
from .entries import Entry, Span
from .stem_index import StemIndex
from .vector_index import VectorIndex

Id = str | int
Label = str | int | None
_RARITY_DAMPING = 0.7


class Record(NamedTuple):
    id: Id
    text: str
    metadata: Any
    label: Label


_EMPTY = Record("", "", None, None)


class Collection:
    def __init__(self) -> None:
        self.records: list[Record] = []  # by slot
        self.slots: dict[Id, int] = {}
        self.keys, self.values = Column.empty(np.int64), Column.empty(np.int64)  # as in `Entry`
        self.first_rows = Column(np.zeros(1, np.int64))  # by slot, with the end of the last
        self.owners = Column.empty(np.int32)  # by row, as are the next three
        self.spans = Column.empty(np.int32, 2)
        self.is_live = Column.empty(bool)
        self.is_passage = Column.empty(bool)  # live, and not the whole of a text that is also cut
        self.stems, self.vectors = StemIndex(), VectorIndex(np.zeros((0, 0), np.int8))
        self._stem_count = 0  # over the live texts
        self._copies: dict[int, Any] = {}  # by key, a slot or a list of several

    def __len__(self) -> int:
        return len(self.slots)

    def add(self, records: Sequence[Record], entries: Iterable[Entry]) -> None:
        """If `entries` fails part of the way, nothing is added."""
        first = len(self.records)
        try:
            for batch in batches(zip(records, entries, strict=True), 5_000):
                self._add(*zip(*batch, strict=True))
        except BaseException:
            self.remove([record.id for record in self.records[first:]])
            raise

    def _add(self, records: Sequence[Record], entries: Sequence[Entry]) -> None:
        first, passages = len(self.records), [p for entry in entries for p in entry.passages]
        self.records += records
        self.keys.extend([entry.key for entry in entries])
        self.values.extend([entry.values for entry in entries])
        self.first_rows.extend(len(self.owners) + np.cumsum([len(e.passages) for e in entries]))
        self.spans.extend([passage.span for passage in passages])
        self.stems.add(passage.stems for passage in passages)
        if passages:
            self.vectors.add(np.array([passage.vector for passage in passages]))
        self._enter(np.arange(first, len(self.records)))

    def _enter(self, slots: Array) -> None:
        """Work out for the newest slots all that is not saved."""
        starts, ends = self.first_rows.values[slots], self.first_rows.values[slots + 1]
        rows, places = ranges(starts, ends)
        self.owners.extend(slots[places])
        self.is_live.extend(np.ones(len(rows), bool))
        self.is_passage.extend((rows > starts[places]) | (ends - starts == 1)[places])
        self._stem_count += self.stems.count(self.whole_rows(slots), 1)
        for slot, key in zip(slots.tolist(), self.keys.values[slots].tolist(), strict=True):
            self.slots[self.records[slot].id] = slot
            earlier = self._copies.setdefault(key, slot)  # A list for each would double the memory.
            if isinstance(earlier, list):
                earlier.append(slot)
            elif earlier != slot:
                self._copies[key] = [earlier, slot]

    def remove(self, ids: Iterable[Id]) -> None:
        slots = np.array([self.slots.pop(key) for key in ids], int)
        rows, _ = ranges(self.first_rows.values[slots], self.first_rows.values[slots + 1])
        self._stem_count -= self.stems.count(self.whole_rows(slots), -1)
        self.is_live.values[rows] = self.is_passage.values[rows] = False
        self.vectors.forget(rows)
        for slot in slots.tolist():
            self.records[slot] = _EMPTY
        if len(self.records) > 2 * len(self) + 100:
            vars(self).update(vars(Collection.from_state(self.state())))

    def live_slots(self) -> Array:
        """In the order in which they were added."""
        return np.fromiter(self.slots.values(), int, len(self))

    def whole_rows(self, slots: Array) -> Array:
        """The row of each whole text. A blank text has none."""
        starts = self.first_rows.values[slots]
        return np.asarray(starts[starts < self.first_rows.values[slots + 1]])

    def copies(self, key: int) -> Array:
        """The whole rows of the texts with a key, removed ones included."""
        return self.whole_rows(np.array(self._copies.get(key, ()), int, ndmin=1))

    def passage(self, row: int) -> tuple[Record, Span]:
        start, end = self.spans.values[row].tolist()
        return self.records[self.owners.values[row]], (start, end)

    def rarity(self, holders: Any) -> Array:
        """Damped inverse document frequency, scaled to 1 for a stem that at most one text has."""
        size = max(len(self), 1)
        return np.asarray(
            (np.log1p(size / np.maximum(holders, 1)) / np.log1p(size)) ** _RARITY_DAMPING
        )

    def rarities(self, stems: Iterable[str]) -> Array:
        numbers, holders = self.stems.numbers, self.stems.holders.values
        return self.rarity([holders[numbers[s]] if s in numbers else 0 for s in stems])

    def mean_stems(self) -> float:
        return max(self._stem_count, 1) / max(len(self), 1)

    def state(self) -> State:
        """Nothing of a removed text is in it."""
        slots, rows = self.live_slots(), np.flatnonzero(self.is_live.values)
        records = [self.records[slot] for slot in slots.tolist()]
        sizes = np.diff(self.first_rows.values)[slots]
        return {
            "ids": [record.id for record in records],
            "texts": [record.text for record in records],
            "metadata": [record.metadata for record in records],
            "labels": [record.label for record in records],
            "keys": self.keys.values[slots],
            "values": self.values.values[slots],
            "first_rows": np.append(0, np.cumsum(sizes)),
            "spans": self.spans.values[rows],
            **nest("stems", self.stems.state(rows)),
            **nest("vectors", self.vectors.state(rows)),
        }

    @classmethod
    def from_state(cls, state: State) -> "Collection":
        found = cls()
        columns = (state[name] for name in ("ids", "texts", "metadata", "labels"))
        found.records = list(map(Record._make, zip(*columns, strict=True)))
        found.keys, found.values, found.first_rows, found.spans = (
            Column(state[name]) for name in ("keys", "values", "first_rows", "spans")
        )
        found.stems = StemIndex.from_state(part("stems", state))
        found.vectors = VectorIndex.from_state(part("vectors", state))
        found._enter(np.arange(len(found.records)))
        return found
