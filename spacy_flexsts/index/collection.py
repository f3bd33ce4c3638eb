"""The texts of an index, with all that finds them. A *slot* is a text's place, a *row* a passage's.

A change gives a new collection and leaves the old one as it was, however far it got. The two share
their arrays, so a removed text keeps its slot and rows until many are unused. It is never saved.
"""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..batching import batches, ranges
from ..storage import Array, State, nest, part
from . import tuning
from .boilerplate import Boilerplate
from .column import Column, Lookup
from .entries import Entry, Span
from .stem_index import StemIndex
from .vector_index import VectorIndex

Id = str | int
Label = str | int | None
_SAVED_COLUMNS = ("keys", "values", "levelled")  # by slot, as in `Entry`


class Record(NamedTuple):
    id: Id
    text: str
    metadata: Any
    label: Label


class Collection:
    def __init__(self, *, has_labels: bool = False, next_id: int = 0) -> None:
        self.has_labels, self.next_id = has_labels, next_id
        self.boilerplate: Boilerplate = frozenset()  # which the entries leave out
        self._records, self._is_kept = Column.empty(object), Column.empty(bool)  # by slot
        self.keys, self.values = Column.empty(np.int64), Column.empty(np.int64)
        self.levelled = Column.empty(np.int8)  # Only labels need them.
        self.first_rows = Column(np.zeros(1, np.int64))  # by slot, with the end of the last
        self.owners, self.spans = Column.empty(np.int32), Column.empty(np.int32)  # by row
        self.is_live = Column.empty(bool)
        self.is_passage = Column.empty(bool)  # not the whole of a text that is also cut
        self.stems, self.vectors = StemIndex(), VectorIndex.from_state({})
        self._by_id, self._by_key = Lookup(), Lookup()  # slots
        self._size = 0

    def __len__(self) -> int:
        return self._size

    @property
    def records(self) -> Array:
        """By slot."""
        return self._records.values

    @property
    def slots(self) -> dict[Id, int]:
        """By id, in the order in which they were added. It is made on each call."""
        return {self.records[slot].id: slot for slot in self.live_slots().tolist()}

    def slot_of(self, key: object) -> int | None:
        """True is no id, though it equals 1."""
        slots = () if isinstance(key, bool | np.bool_) else self._by_id[hash(key)].tolist()
        return next(
            (s for s in slots if self._is_kept.values[s] and self.records[s].id == key), None
        )

    def _twin(self) -> "Collection":
        twin = Collection.__new__(Collection)
        vars(twin).update(vars(self))
        return twin

    def plus(self, records: Sequence[Record], entries: Iterable[Entry]) -> "Collection":
        new = self._twin()
        new.next_id = max([self.next_id, *(r.id + 1 for r in records if isinstance(r.id, int))])
        for batch in batches(zip(records, entries, strict=True), 5_000):
            new._add(*zip(*batch, strict=True))
        return new

    def _add(self, records: Sequence[Record], entries: Sequence[Entry]) -> None:
        passages = [passage for entry in entries for passage in entry.passages]
        self.keys = self.keys.plus([entry.key for entry in entries])
        self.values = self.values.plus([entry.values for entry in entries])
        self.levelled = self.levelled.plus([e.levelled if self.has_labels else () for e in entries])
        if passages:
            self.spans = self.spans.plus([passage.span for passage in passages])
            self.stems = self.stems.plus([passage.stems for passage in passages])
            self.vectors = self.vectors.plus(np.array([passage.vector for passage in passages]))
        self._enter(records, np.array([len(entry.passages) for entry in entries]))

    def _enter(self, records: Sequence[Record], sizes: Array) -> None:
        """Work out for the newest slots all that is not saved. `sizes` counts their passages."""
        slots = len(self._records) + np.arange(len(records))
        offsets, places = ranges(np.zeros_like(sizes), sizes)
        self._records = self._records.plus(np.fromiter(records, object))
        self._is_kept = self._is_kept.plus(np.ones(len(slots), bool))
        self.first_rows = self.first_rows.plus(len(self.owners) + np.cumsum(sizes))
        self.owners = self.owners.plus(slots[places])
        self.is_live = self.is_live.plus(np.ones(len(places), bool))
        self.is_passage = self.is_passage.plus((offsets > 0) | (sizes == 1)[places])
        self.stems = self.stems.counted(self.whole_rows(slots), 1)
        self._by_id = self._by_id.plus(np.array([hash(r.id) for r in records], np.int64), slots)
        self._by_key = self._by_key.plus(self.keys.values[slots], slots)
        self._size += len(slots)

    def minus(self, slots: Array) -> "Collection":
        """`slots` are distinct."""
        new = self._twin()
        new._is_kept, new.is_live = (Column(x.values.copy()) for x in (self._is_kept, self.is_live))
        rows, _ = ranges(self.first_rows.values[slots], self.first_rows.values[slots + 1])
        new._is_kept.values[slots] = new.is_live.values[rows] = False
        new.stems, new._size = (
            self.stems.counted(self.whole_rows(slots), -1),
            len(self) - len(slots),
        )
        held = max(len(self.vectors), len(self.vectors.graph or ()))
        if held > 1.5 * np.count_nonzero(new.is_live.values) + 100:
            return Collection.from_state(new.state(with_graph=False))
        return new

    def with_record(self, slot: int, record: Record) -> "Collection":
        """The record has the same id and text as the one that it replaces."""
        new = self._twin()
        new._records = Column(self.records.copy())
        new.records[slot] = record
        return new

    def live_slots(self) -> Array:
        """In the order in which they were added."""
        return np.flatnonzero(self._is_kept.values)

    def live_records(self) -> list[Record]:
        return list(self.records[self._is_kept.values])

    def whole_rows(self, slots: Array) -> Array:
        """The row of each whole text. A blank text has none."""
        starts = self.first_rows.values[slots]
        return np.asarray(starts[starts < self.first_rows.values[slots + 1]])

    def copies(self, key: int) -> Array:
        """The whole rows of the texts with a key, removed ones included."""
        return self.whole_rows(self._by_key[key])

    def passage(self, row: int) -> tuple[Record, Span]:
        start, end = self.spans.values[row].tolist()
        return self.records[self.owners.values[row]], (start, end)

    def rarity(self, holders: Any) -> Array:
        """Damped inverse document frequency, scaled to 1 for a stem that at most one text has."""
        size = max(len(self), 1)
        scaled = np.log1p(size / np.maximum(holders, 1)) / np.log1p(size)
        return np.asarray(scaled**tuning.RARITY_DAMPING)

    def state(self, *, with_graph: bool = True) -> State:
        slots, is_live, records = self.live_slots(), self.is_live.values, self.live_records()
        return {
            "has_labels": self.has_labels,
            "next_id": self.next_id,
            "boilerplate": sorted(self.boilerplate),
            "ids": [record.id for record in records],
            "texts": [record.text for record in records],
            "metadata": [record.metadata for record in records],
            "labels": [record.label for record in records],
            **{name: getattr(self, name).values[slots] for name in _SAVED_COLUMNS},
            "sizes": np.diff(self.first_rows.values)[slots],
            "spans": self.spans.values[is_live],
            **nest("stems", self.stems.state(np.flatnonzero(is_live))),
            **nest("vectors", self.vectors.state(is_live, with_graph=with_graph)),
        }

    @classmethod
    def from_state(cls, state: State) -> "Collection":
        found = cls(has_labels=state["has_labels"], next_id=state["next_id"])
        found.boilerplate = frozenset(state["boilerplate"])
        vars(found).update({name: Column(state[name]) for name in (*_SAVED_COLUMNS, "spans")})
        found.stems = StemIndex.from_state(part("stems", state))
        found.vectors = VectorIndex.from_state(part("vectors", state))
        found._enter(records_of(state), state["sizes"])
        return found

    def __reduce__(self) -> tuple[Any, ...]:
        return Collection.from_state, (self.state(),)


def records_of(state: State) -> list[Record]:
    return list(map(Record, *(state[name] for name in ("ids", "texts", "metadata", "labels"))))
