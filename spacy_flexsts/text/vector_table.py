"""A table of word vectors."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ..storage import Array, State
from .terms import Word, scrambled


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

    def rows(self, words: Sequence[Word]) -> list[int]:
        index = self.index
        return [index.get(word.norm) or self.row(word) for word in words]

    def take(self, rows: Sequence[int] | Array) -> Array:
        """Unit vectors, of shape (rows, dimensions); zero for row -1."""
        chosen = np.asarray(rows, np.intp)
        vectors = self.matrix.take(chosen, axis=0)
        vectors[chosen < 0] = 0
        return unit_rows(vectors)

    def vectors(self, words: Sequence[Word]) -> Array:
        return self.take(self.rows(words))

    def state(self) -> State:
        return {"words": self.words, "matrix": self.matrix, "rows": self.word_rows}

    @classmethod
    def from_state(cls, state: State) -> "VectorTable":
        return cls(state["words"], state["matrix"], state["rows"])


class ModelVectors(VectorTable):
    """The embedder's words, with how much each one matters to a sentence's score."""

    def __init__(self, words: Sequence[str], matrix: Array, salience: Array, rows: Array) -> None:
        super().__init__(words, matrix, rows)
        self.salience: Array = np.append(salience, 1.0)  # The last is for row -1.
        # The legacy generator's stream is frozen, as saved heads and indexes need it to be.
        self._stand_ins = np.random.RandomState(0).randint(-127, 128, (2048, self.matrix.shape[1]))

    def unit_vectors(self, rows: Array, stems: Sequence[str]) -> Array:
        """Unit vectors. A word with none, such as a number, gets a random one by its stem."""
        vectors: Array = self.matrix.take(rows, axis=0).astype(np.float32)
        missing = np.flatnonzero(rows < 0).tolist()
        chosen = [scrambled(stems[i]) % len(self._stand_ins) for i in missing]
        vectors[missing] = self._stand_ins[chosen]
        vectors *= 1 / np.sqrt(np.vecdot(vectors, vectors))[:, None]
        return vectors
