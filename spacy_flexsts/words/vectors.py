"""A table of word vectors."""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

from ..analysis.terms import Word
from ..storage import SHIPPED, Array, State, unpack


def unit_rows(matrix: Array) -> Array:
    """Rows of length 1, as float32; a zero row stays zero."""
    matrix = np.asarray(matrix, np.float32)
    lengths = np.sqrt(np.einsum("...i,...i->...", matrix, matrix))[..., None]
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
        if word.norm in index:
            return index[word.norm]
        return index.get(word.lemma, index.get(word.base, -1))

    def rows(self, words: Sequence[Word]) -> list[int]:
        return list(map(self.row, words))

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


class ShippedVectors(VectorTable):
    """The distilled vectors, memory-mapped, with how much each word matters to a sentence."""

    def __init__(self, code: str) -> None:
        state = unpack("vectors", SHIPPED / f"vectors-{code}.npz")
        matrix = np.load(SHIPPED / f"vectors-{code}.npy", mmap_mode="r")
        super().__init__(state["words"], np.asarray(matrix))
        self.salience: Array = np.append(state["salience"], 1.0)  # The last is for row -1.
        # The legacy generator's stream is frozen, as saved heads and indexes need it to be.
        self._stand_ins = np.random.RandomState(0).randint(-127, 128, (2048, matrix.shape[1]))

    def units(self, rows: Array, stems: Array) -> Array:
        """A word with no vector, such as a number, gets a random one by its stem's hash."""
        vectors: Array = self.matrix.take(rows, axis=0).astype(np.float32)
        (missing,) = (rows < 0).nonzero()
        if len(missing):
            vectors[missing] = self._stand_ins[stems[missing] % len(self._stand_ins)]
        vectors /= np.sqrt(np.vecdot(vectors, vectors))[:, None]
        return vectors


@cache
def shipped_vectors(code: str) -> ShippedVectors:
    return ShippedVectors(code)
