"""Which passages hold each stem, and which stems are spelt alike."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import islice

import numpy as np
from scipy import sparse

from ..batching import ranges
from ..memo import Memo
from ..storage import Array, State
from ..text.terms import scrambled
from . import tuning
from .column import Column, Lookup

_SPELT = range(4, 41)  # the lengths of the stems that are compared by their spelling


class StemIndex:
    """A row is a passage. Stems are numbered as they come. A change gives a new index."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}  # shared with later versions, which only add to it
        self._names = Column.empty(object)
        self.holders = Column.empty(np.int32)  # for each stem, how many texts have it
        # The rows, end to end.
        self._ends = Column(np.zeros(1, np.int64))
        self._stems, self._weights = Column.empty(np.int32), Column.empty(np.float32)
        self.postings, self._by_trigram = Lookup(), Lookup()  # rows by stem, and stems
        self.alike = Memo(self._alike, 20_000)

    def plus(self, bags: Sequence[Mapping[str, float]]) -> "StemIndex":
        """No text is counted by this."""
        numbers = self._numbers
        stems = [numbers.setdefault(stem, len(numbers)) for bag in bags for stem in bag]
        weights = [weight for bag in bags for weight in bag.values()]
        return self._plus(np.array(stems, np.int32), np.array(weights), list(map(len, bags)))

    def _plus(self, stems: Array, weights: Array, sizes: Array | list[int]) -> "StemIndex":
        new, known = copy(self), len(self._names)
        names = list(islice(reversed(self._numbers), len(self._numbers) - known))[::-1]
        spelt = [(t, n) for n, name in enumerate(names, known) for t in _trigrams(name)]
        new._by_trigram = self._by_trigram.plus(*np.array(spelt, np.int64).reshape(-1, 2).T)
        new._names, new.holders = self._names.plus(names), self.holders.plus([0] * len(names))
        rows = len(self._ends) - 1 + np.arange(len(sizes), dtype=np.int32)
        new.postings = self.postings.plus(stems, np.repeat(rows, sizes))
        new._ends = self._ends.plus(len(self._stems) + np.cumsum(sizes))
        new._stems, new._weights = self._stems.plus(stems), self._weights.plus(weights)
        return new

    def counted(self, whole_rows: Array, change: int) -> "StemIndex":
        """With some texts counted in (1) or out (-1)."""
        new = copy(self)
        new.holders, new.alike = Column(self.holders.values.copy()), Memo(new._alike, 20_000)
        np.add.at(new.holders.values, self.bags(whole_rows)[0], change)
        return new

    def holders_of(self, stems: Iterable[str]) -> list[int]:
        holders = self.holders.values
        numbers = (self._numbers.get(stem, len(holders)) for stem in stems)
        return [holders[number] if number < len(holders) else 0 for number in numbers]

    def bags(self, rows: Array) -> tuple[Array, Array, Array]:
        """The stems of some rows, their weights, and for each the place of its row among those."""
        places, owners = ranges(self._ends.values[rows], self._ends.values[rows + 1])
        return self._stems.values[places], self._weights.values[places], owners

    def sizes(self, rows: Array) -> Array:
        return np.asarray(self._ends.values[rows + 1] - self._ends.values[rows])

    def matrix(self, rows: Array) -> sparse.csr_array:
        """Shape (rows, stems)."""
        stems, weights, _ = self.bags(rows)
        ends = np.append(0, np.cumsum(self.sizes(rows)))
        return sparse.csr_array((weights, stems, ends), (len(rows), len(self._names)))

    def _alike(self, stem: str) -> list[tuple[int, float]]:
        """The stem's own number, and those of the stems spelt most like it, with their likeness."""
        likeness = {stem: 1.0} if any(self.holders_of([stem])) else {}
        if own := _trigrams(stem):
            trigrams = np.fromiter(own, np.int64)
            counts = self._by_trigram.counts(trigrams)
            trigrams = trigrams[(counts > 0) & (counts <= tuning.COMMONEST_TRIGRAM)]
            numbers, shared = np.unique(self._by_trigram.find(trigrams)[0], return_counts=True)
            is_near = (shared >= max(2, 0.4 * len(trigrams))) & (self.holders.values[numbers] > 0)
            for name in self._names.values[numbers[is_near]]:
                theirs = _trigrams(name)
                likeness[name] = 2 * len(own & theirs) / (len(own) + len(theirs))
        ranked = sorted(likeness, key=lambda name: (-likeness[name], name))[: tuning.MOST_ALIKE]
        near = (name for name in ranked if likeness[name] >= tuning.LEAST_LIKENESS)
        return [(self._numbers[name], likeness[name]) for name in near]

    def state(self, rows: Array) -> State:
        """Some rows, with no stem that only the others have."""
        stems, weights, _ = self.bags(rows)
        used, renumbered = np.unique(stems, return_inverse=True)
        return {
            "names": self._names.values[used].tolist(),
            "sizes": self.sizes(rows),
            "stems": renumbered.astype(np.int32),
            "weights": weights,
        }

    @classmethod
    def from_state(cls, state: State) -> "StemIndex":
        index = cls()
        index._numbers = {name: number for number, name in enumerate(state["names"])}
        return index._plus(state["stems"], state["weights"], state["sizes"])


def _trigrams(stem: str) -> set[int]:
    """None for a short stem or a number, of which one character changes everything."""
    if len(stem) not in _SPELT or not any(map(str.isalpha, stem)):
        return set()
    padded = f" {stem} "
    return {scrambled(padded[i : i + 3]) for i in range(len(stem))}
