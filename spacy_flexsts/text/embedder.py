"""Text vectors with no transformer: the sum of a learnt vector for each word and known phrase."""

import copy
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Final

import numpy as np
from mypy_extensions import mypyc_attr

from ..memo import Memo
from ..storage import Array, State, unpack
from .lexicon import Lexicon
from .terms import Sentence, Text, Token, Word, scrambled, unaccented
from .tokens import PARAGRAPH, Tokenizer
from .vector_table import ModelVectors, unit_rows

SPELLING_ROWS: Final = 2**13
"""Character n-grams share this many vectors, by their hashes. They end a language's table."""
_LONGEST_SPELT: Final = 30  # characters
# The lengths of vectors that are made from spelling, where a known word's is about 1.
_UNKNOWN_WORD, _UNKNOWN_NUMBER = 1.2, 0.6
_KEPT: Final = 60_000  # vectors
_FLOAT: Final = np.dtype(np.float32)


def spelling_rows(word: str) -> list[int]:
    """The rows of a word's character n-grams, of three to five characters with its two ends."""
    padded = f"<{unaccented(word[:_LONGEST_SPELT])}>"
    grams = [padded[i : i + n] for n in range(3, 6) for i in range(len(padded) - n + 1)]
    return [scrambled(gram) % SPELLING_ROWS for gram in grams]


def listed_form(word: Word, listed: Mapping[str, object]) -> str | None:
    """A word itself if it is listed, or else its lemma, or the common word that it misspells."""
    return next((form for form in (word.norm, word.lemma, word.base) if form in listed), None)


@dataclass(frozen=True, eq=False)
class Shifts:
    """What a field's texts have taught: a vector to add to that of each piece, which may be new."""

    pieces: list[str]
    matrix: Array

    def state(self) -> State:
        return {"pieces": self.pieces, "matrix": self.matrix}


@mypyc_attr(serializable=True)  # So that it can be copied once it is compiled.
class Embedder:
    """A *piece* is a word's norm, or two with a space between. Both languages share one space."""

    def __init__(self, tokenizer: Tokenizer, lexicon: Lexicon, pieces: Path, matrix: Path) -> None:
        state = unpack("pieces", pieces)
        self._tokenize, self._lexicon = tokenizer, lexicon
        self._rows: dict[str, int] = dict(
            zip(state["pieces"], range(len(state["pieces"])), strict=True)
        )
        self._matrix = np.asarray(np.load(matrix, mmap_mode="r"))  # int8
        self._scales = state["scales"].astype(np.float32)  # of the matrix's rows
        self.dimensions: int = self._matrix.shape[1]
        self._zero = np.zeros(self.dimensions, _FLOAT)
        self._phrases = _phrases_among(state["pieces"][state["words"] :])
        self._words, self._salience = state["pieces"][: state["words"]], state["salience"]
        self._start({})

    def word_table(self) -> ModelVectors:
        """Numbers and codes are left out, since two are equal or not, and never alike."""
        rows = [row for row, word in enumerate(self._words) if not any(map(str.isdecimal, word))]
        return ModelVectors(
            [self._words[row] for row in rows], self._matrix, self._salience, np.array(rows)
        )

    def _start(self, shifts: dict[str, Array]) -> None:
        self._shifts = shifts
        # Joining bytes is several times faster than stacking arrays.
        self._packed: Memo[str, bytes] = Memo(lambda piece: self._vector(piece).tobytes(), _KEPT)
        self._directions: Memo[str, bytes] = Memo(self._direction, _KEPT // 3)

    def shifted(self, shifts: Shifts) -> "Embedder":
        twin = copy.copy(self)
        twin._phrases = _phrases_among([*self._rows, *shifts.pieces])
        twin._start(dict(zip(shifts.pieces, shifts.matrix, strict=True)))
        return twin

    def norms(self, text: str) -> list[str]:
        return [token.word.norm for token in self._tokenize(self._tokenize.readable(text))]

    def phrases(self, norms: list[str]) -> dict[int, str]:
        """The known phrases, by the position of their first word."""
        found = {}
        for at in range(len(norms) - 1):
            if (endings := self._phrases.get(norms[at])) and (phrase := endings.get(norms[at + 1])):
                found[at] = phrase
        return found

    def pieces(self, norms: list[str]) -> list[str]:
        """Each counts once, however often it occurs."""
        return list(dict.fromkeys([*norms, *self.phrases(norms).values()]))

    def vectors(self, pieces: list[str]) -> Array:
        """A row for each piece, whose length is how much the piece matters to a text."""
        joined = b"".join([self._packed[piece] for piece in pieces])
        return np.ndarray((len(pieces), self.dimensions), _FLOAT, joined)

    def sum(self, pieces: list[str]) -> Array:
        """Each counts once, however often it occurs."""
        total: Array = np.add.reduce(self.vectors(list(dict.fromkeys(pieces))))
        return total

    def total(self, norms: list[str]) -> Array:
        return self.sum(norms + list(self.phrases(norms).values()))

    def text_total(self, text: Text) -> Array:
        return self.total(self.text_norms(text))

    def unit_rows(self, totals: Iterable[Array]) -> Array:
        """Float32. A text with nothing to go by, such as an empty one, has a row of zeros."""
        return unit_rows(np.fromiter(totals, (_FLOAT, self.dimensions)))

    def levelled_total(self, norms: list[str]) -> Array:
        """With each piece's length cut to its square root, so that light words count for more."""
        vectors = self.vectors(self.pieces(norms))
        return np.asarray((np.vecdot(vectors, vectors) + 1e-12) ** -0.25 @ vectors)

    def directions(self, pieces: list[str]) -> Array:
        """Each word, or each phrase with its first two words, as a vector of length 1."""
        joined = b"".join([self._directions[piece] for piece in pieces])
        return np.ndarray((len(pieces), self.dimensions), _FLOAT, joined)

    def tokens(self, sentence: Sentence) -> list[Token]:
        """A sentence as it is written, unless a glossary has put other words in it."""
        if any(word.glossed for word in sentence.words):
            return [Token(term.word, term.start, term.end) for _, term in sentence.all_tokens()]
        if sentence.written is not None:
            return sentence.written
        by = sentence.start  # A short text is joined into one sentence, from 0 and with its markup.
        tokens = self._tokenize(sentence.text if by else self._tokenize.readable(sentence.text))
        return [token.shifted(by) for token in tokens] if by else tokens

    def text_norms(self, text: Text) -> list[str]:
        """The same for a whole text."""
        is_glossed = any(word.glossed for sentence in text.sentences for word in sentence.words)
        if is_glossed or (text.sentences and text.sentences[0].written is not None):
            return [token.word.norm for each in text.sentences for token in self.tokens(each)]
        return self.norms(text.source)

    def _direction(self, piece: str) -> bytes:
        total = np.add.reduce(
            self.vectors([piece, *piece.split(" ")[:2]] if " " in piece else [piece])
        )
        return bytes((total / np.float32(math.sqrt(total.dot(total) + 1e-24))).tobytes())

    def _vector(self, piece: str) -> Array:
        if piece == PARAGRAPH:  # Two texts are no more alike for having paragraphs.
            return self._zero
        is_word = piece.isalpha() and piece not in self._rows
        listed = listed_form(self._lexicon.word(piece), self._rows) if is_word else piece
        row = self._rows.get(listed or piece)
        vector: Array = self._spelt(piece) if row is None else self._row(row)
        shift = self._shifts.get(piece, self._shifts.get(listed or piece))
        return vector if shift is None else vector + shift

    def _row(self, row: int) -> Array:
        vector: Array = self._matrix[row].astype(_FLOAT) * self._scales[row]
        return vector

    def _spelt(self, piece: str) -> Array:
        if " " in piece or (piece.isascii() and not any(map(str.isalnum, piece))):
            return self._zero
        rows = np.array([row - SPELLING_ROWS for row in spelling_rows(piece)])
        total: Array = self._scales.take(rows).dot(self._matrix.take(rows, 0).astype(_FLOAT))
        length = _UNKNOWN_WORD if any(map(str.isalpha, piece)) else _UNKNOWN_NUMBER
        return total * (length / max(math.sqrt(total.dot(total)), 1e-12))


def _phrases_among(pieces: Iterable[str]) -> dict[str, dict[str, str]]:
    """By their first word, and then by their second."""
    found: dict[str, dict[str, str]] = {}
    for piece in pieces:
        first, space, second = piece.partition(" ")
        if space:
            found.setdefault(first, {})[second] = piece
    return found
