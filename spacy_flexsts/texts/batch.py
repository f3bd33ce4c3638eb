"""Many pairs of sentences in flat arrays, so that one NumPy call serves them all.

On arrays of one sentence's size, a call costs far more than its arithmetic. Nothing here is
padded, and no sum crosses from one pair to another, so no rounding depends on the batch.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, compress, count

import numpy as np

from ..analysis.terms import Sentence
from ..storage import Array
from ..words.semantic import adapted
from ..words.tables import Tables
from .alignment import Alignment
from .profile import profile, term_arrays


class Batch:
    """Sentences 2p and 2p + 1 are pair p. Their terms lie end to end, and so do the cells of the
    pairs' matrices."""

    def __init__(self, pairs: Sequence[tuple[Sentence, Sentence]], tables: Tables) -> None:
        self.sides = sides = [profile(sentence, tables.lang) for pair in pairs for sentence in pair]
        sizes = [len(side.words) for side in sides]
        bounds = list(accumulate(sizes, initial=0))
        self.starts, self.spans = np.array(bounds[:-1]), list(map(slice, bounds, bounds[1:]))
        keys, weights, self.vectors, has_vector = term_arrays(sides, tables.lang)
        self.weights = tables.emphasised(weights, (word for side in sides for word in side.words))

        shapes = list(zip(sizes[::2], sizes[1::2], strict=True))
        areas = [height * width for height, width in shapes]
        ends = list(accumulate(areas, initial=0))
        self._regions = list(zip(map(slice, ends, ends[1:]), shapes, strict=True))
        firsts = self.starts.reshape(-1, 2).T.repeat(areas, axis=1)
        # For each cell, the term of its row and the term of its column.
        self._terms = firsts + np.concatenate([_places(*shape) for shape in shapes], axis=1)

        by_form = self._by_form(keys)
        self.best_forms = self._best(by_form)
        by_vector, cosines = self._cosines(has_vector)
        if tables.adaptation:
            moved = [
                adapted(np.maximum(each, 0), *pair, tables).ravel()
                for each, pair in zip(cosines, pairs, strict=True)
            ]
            by_vector = np.concatenate(moved)
        self._cells = np.maximum(by_form, 0.9 * by_vector)

        is_loose = (self.best_forms == 0).tolist()
        loose = [list(compress(count(), is_loose[span])) for span in self.spans]
        matrices = self._matrices(self._cells)
        self.alignments = list(
            map(Alignment, sides[::2], sides[1::2], matrices, cosines, loose[::2], loose[1::2])
        )

    def best_matches(self) -> Array:
        """Each term's strongest link, as the alignments' rules have left their matrices."""
        return self._best(self._cells)

    def _by_form(self, keys: Array) -> Array:
        """1 for the same norm or lemma, and 0.9 for the same stem."""
        compared = keys.take(self._terms, axis=1)
        equal = compared[:, 0] == compared[:, 1]
        return np.asarray(np.maximum(equal[0] | equal[1], 0.9 * equal[2]))

    def _cosines(self, has_vector: Array) -> tuple[Array, list[Array]]:
        """As cells, and as matrices."""
        cells = np.empty(self._terms.shape[1], np.float32)
        matrices = self._matrices(cells)
        for a, b, out in zip(self.spans[::2], self.spans[1::2], matrices, strict=True):
            self.vectors[a].dot(self.vectors[b].T, out)
        cells *= np.logical_and(*has_vector[self._terms])
        return cells, matrices

    def _matrices(self, cells: Array) -> list[Array]:
        """Each pair's matrix, as a view of the cells."""
        return [cells[region].reshape(shape) for region, shape in self._regions]

    def _best(self, cells: Array) -> Array:
        best = np.zeros(len(self.vectors))
        for terms in self._terms:
            np.maximum.at(best, terms, cells)
        return best


@lru_cache(maxsize=1_000)
def _places(height: int, width: int) -> Array:
    """The row and the column of each cell of a matrix."""
    return np.indices((height, width), np.int16).reshape(2, -1)
