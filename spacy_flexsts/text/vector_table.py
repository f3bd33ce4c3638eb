"""A table of word vectors."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..storage import Array, State
from .terms import Word


def unit_rows(matrix: Array) -> Array:
    """Rows of length 1, as float32; a zero row stays zero."""
    matrix = np.asarray(matrix, np.float32)
    lengths = np.sqrt(np.vecdot(matrix, matrix))[..., None]
    return np.asarray(matrix / np.maximum(lengths, np.float32(1e-12)))


class VectorTable:
    """Vectors by word. `matrix` has any number type, and only its rows' directions count."""

    def __init__(self, words: Sequence[str], matrix: Array, rows: Array | None = None) -> None:
        """`rows` gives each word's row, where several words share one."""
        self.words = list(words)
        self.matrix = np.ascontiguousarray(matrix)  # Else taking a few rows copies them all.
        self.word_rows = np.arange(len(words)) if rows is None else rows

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, self.word_rows.tolist(), strict=True))

    def row(self, word: Word) -> int:
        """A word's row, backing off to its lemma and its common spelling; -1 if it has none."""
        index = self.index
        return index.get(word.norm, index.get(word.lemma, index.get(word.base, -1)))

    def take(self, rows: Sequence[int] | Array) -> Array:
        """Unit vectors, of shape (rows, dimensions); zero for row -1."""
        chosen = np.asarray(rows, np.intp)
        vectors = self.matrix.take(chosen, axis=0)
        vectors[chosen < 0] = 0
        return unit_rows(vectors)

    def vectors(self, words: Sequence[Word]) -> Array:
        return self.take([self.row(word) for word in words])

    def state(self) -> State:
        return {"words": self.words, "matrix": self.matrix, "rows": self.word_rows}

    @classmethod
    def from_state(cls, state: State) -> "VectorTable":
        return cls(state["words"], state["matrix"], state["rows"])
