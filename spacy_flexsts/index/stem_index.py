"""Which passages hold each stem, and which stems are spelt alike."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import partial
from itertools import pairwise

import numpy as np
from scipy import sparse

from ..batching import ranges
from ..memo import Memo
from ..storage import Array, State
from .column import Column

_LEAST_LIKENESS = 0.45  # Dice's coefficient over character trigrams
_MOST_ALIKE = 6
_COMMONEST_TRIGRAM = 2_000  # stems: a commoner one proposes none, which bounds the work
_SPELT = range(4, 41)  # the lengths of the stems that are compared by their spelling


class StemIndex:
    """A row is a passage. Stems are numbered as they come."""

    def __init__(self) -> None:
        self.numbers: dict[str, int] = {}
        self.names: list[str] = []
        self.holders = Column.empty(np.int32)  # for each stem, how many texts have it
        # The rows, end to end.
        self._ends = Column(np.zeros(1, np.int64))
        self._stems, self._weights = Column.empty(np.int32), Column.empty(np.float32)
        self._postings: list[array[int]] = []
        self._by_trigram: defaultdict[str, array[int]] = defaultdict(partial(array, "i"))
        self.alike = Memo(self._alike, 20_000)

    def add(self, rows: Iterable[Mapping[str, float]]) -> None:
        stems: list[int] = []
        weights: list[float] = []
        ends = []
        for row, bag in enumerate(rows, len(self._ends) - 1):
            for stem in bag:
                number = self.numbers[stem] if stem in self.numbers else self._register(stem)
                self._postings[number].append(row)
                stems.append(number)
            weights += bag.values()
            ends.append(len(self._stems) + len(stems))
        self._stems.extend(stems)
        self._weights.extend(weights)
        self._ends.extend(ends)
        self.holders.extend([0] * (len(self.names) - len(self.holders)))

    def count(self, whole_rows: Array, change: int) -> int:
        """Count some texts in (1) or out (-1). Returns how many stems they hold between them."""
        stems, _, _ = self.bags(whole_rows)
        np.add.at(self.holders.values, stems, change)
        self.alike.clear()
        return len(stems)

    def _register(self, stem: str) -> int:
        number = self.numbers[stem] = len(self.names)
        self.names.append(stem)
        self._postings.append(array("i"))
        for trigram in _trigrams(stem):
            self._by_trigram[trigram].append(number)
        return number

    def rows_with(self, number: int) -> Array:
        """A view, which must be let go before anything is added."""
        return np.frombuffer(self._postings[number], np.int32)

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
        return sparse.csr_array((weights, stems, ends), (len(rows), len(self.names)))

    def _alike(self, stem: str) -> list[tuple[int, float]]:
        """The stem's own number, and those of the stems spelt most like it, with their likeness."""
        holders, own = self.holders.values, _trigrams(stem)
        lists = [self._by_trigram[each] for each in own if each in self._by_trigram]
        lists = [each for each in lists if len(each) <= _COMMONEST_TRIGRAM]
        likeness = {stem: 1.0} if stem in self.numbers else {}
        if lists:
            numbers, shared = np.unique(np.concatenate(lists), return_counts=True)
            for number in numbers[shared >= max(2, 0.4 * len(lists))].tolist():
                theirs = _trigrams(self.names[number])
                likeness[self.names[number]] = 2 * len(own & theirs) / (len(own) + len(theirs))
        ranked = sorted(likeness, key=lambda name: (-likeness[name], name))
        return [
            (self.numbers[name], likeness[name])
            for name in ranked
            if likeness[name] >= _LEAST_LIKENESS and holders[self.numbers[name]]
        ][:_MOST_ALIKE]

    def state(self, rows: Array) -> State:
        """Some rows, with no stem that only the others have."""
        stems, weights, _ = self.bags(rows)
        used, renumbered = np.unique(stems, return_inverse=True)
        return {
            "names": [self.names[number] for number in used.tolist()],
            "ends": np.append(0, np.cumsum(self.sizes(rows))),
            "stems": renumbered.astype(np.int32),
            "weights": weights,
        }

    @classmethod
    def from_state(cls, state: State) -> "StemIndex":
        """No text is counted yet."""
        index = cls()
        for name in state["names"]:
            index._register(name)
        index.holders.extend(np.zeros(len(index.names)))
        index._ends, index._stems, index._weights = (
            Column(state[name]) for name in ("ends", "stems", "weights")
        )
        by_row = index.matrix(np.arange(len(index._ends) - 1))
        by_row.check_format()
        by_stem = by_row.tocsc()
        rows = by_stem.indices.astype(np.int32)
        index._postings = [array("i", rows[i:j].tobytes()) for i, j in pairwise(by_stem.indptr)]
        return index


def _trigrams(stem: str) -> set[str]:
    """None for a short stem or a number, of which one character changes everything."""
    if len(stem) not in _SPELT or not any(map(str.isalpha, stem)):
        return set()
    padded = f" {stem} "
    return {padded[i : i + 3] for i in range(len(stem))}
