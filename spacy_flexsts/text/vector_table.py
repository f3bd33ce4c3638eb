"""A table of word vectors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from mypy_extensions import mypyc_attr

from ..memo import Memo
from ..storage import Array, State
from .terms import Word, scrambled

_KEPT = 40_000  # words
_SPELT_LETTERS = 40  # of a word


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


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class WordEntry:
    """What scoring needs of a word, worked out once."""

    direction: bytes  # float32, of length 1; joining bytes is faster than stacking arrays
    has_vector: bool  # False where the direction is only a stand-in
    salience: float  # how much the word shapes a sentence's vector, as the model learnt
    trigrams: list[str]  # of its characters, with a space on either side


class ModelVectors(VectorTable):
    """The embedder's words, with how much each one matters to a sentence's score."""

    def __init__(self, words: Sequence[str], matrix: Array, salience: Array, rows: Array) -> None:
        super().__init__(words, matrix, rows)
        self.salience: Array = np.append(salience, 1.0)  # The last is for row -1.
        # The legacy generator's stream is frozen, as saved heads need it to be.
        self._stand_ins = np.random.RandomState(0).randint(-127, 128, (2048, matrix.shape[1]))
        self.entries = Memo(self._entry, _KEPT)

    def _entry(self, forms: tuple[str, str, str, str]) -> WordEntry:
        """By norm, lemma, base and stem. A word with no vector gets a random one by its stem."""
        norm, lemma, base, stem = forms
        row = self.index.get(norm, self.index.get(lemma, self.index.get(base, -1)))
        vector = self.matrix[row] if row >= 0 else self._stand_ins[scrambled(stem) % 2048]
        floats, spaced = vector.astype(np.float32), f" {norm[:_SPELT_LETTERS]} "
        floats /= max(math.sqrt(floats.dot(floats)), 1e-12)
        trigrams = [spaced[i : i + 3] for i in range(len(spaced) - 2)]
        return WordEntry(floats.tobytes(), row >= 0, float(self.salience[row]), trigrams)
