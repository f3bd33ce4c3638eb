"""The matrices of a batch of pairs, end to end, so that one array operation serves them all."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

import numpy as np

from ..batching import ranges
from ..storage import Array
from ..text.terms import Sentence


class Terms:
    """The terms of several sentences, end to end. A *flat* array has one number for each."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self.words = [word for sentence in sentences for word in sentence.words]
        self.sizes = [len(sentence.words) for sentence in sentences]
        self.bounds = list(accumulate(self.sizes, initial=0))
        self.slices = [slice(start, end) for start, end in pairwise(self.bounds)]
        self.owners = np.repeat(np.arange(len(sentences)), self.sizes)

    def sums(self, flat: Array) -> Array:
        """One sum for each sentence. Each is added up in order, whatever else is in the batch."""
        return np.bincount(self.owners, flat)

    def positions(self, is_chosen: Array) -> list[list[int]]:
        """For each sentence, the positions of its chosen terms."""
        chosen = np.flatnonzero(is_chosen)
        positions: list[int] = (chosen - np.take(self.bounds, self.owners[chosen])).tolist()
        bounds: list[int] = np.searchsorted(chosen, self.bounds).tolist()
        return [positions[bounds[i] : bounds[i + 1]] for i in range(len(self.sizes))]


class Grid:
    """Each *cell* is a term of a pair's first sentence, a, with a term of its second, b."""

    def __init__(self, a: Terms, b: Terms) -> None:
        self.a, self.b = a, b
        bounds = np.array(b.bounds)
        self.columns, self.rows = ranges(bounds[a.owners], bounds[a.owners + 1])
        self._shapes = list(zip(a.sizes, b.sizes, strict=True))
        self._bounds = list(accumulate((n * m for n, m in self._shapes), initial=0))

    def matrices(self, cells: Array) -> list[Array]:
        """Each pair's matrix, with a row for each term of a. A view would keep the whole batch."""
        spans = zip(pairwise(self._bounds), self._shapes, strict=True)
        return [cells[start:end].reshape(shape).copy() for (start, end), shape in spans]

    def cells(self, matrices: Iterable[Array]) -> Array:
        """The inverse of `matrices`."""
        return np.concatenate([matrix.ravel() for matrix in matrices])

    def best(self, cells: Array) -> tuple[Array, Array]:
        """For each term of a, and each of b, its highest cell."""
        of_a, of_b = np.full(len(self.a.words), -np.inf), np.full(len(self.b.words), -np.inf)
        np.maximum.at(of_a, self.rows, cells)
        np.maximum.at(of_b, self.columns, cells)
        return of_a, of_b
