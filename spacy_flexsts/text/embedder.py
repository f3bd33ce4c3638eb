"""Text vectors with no transformer: the sum of a learnt vector for each word and known phrase."""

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
from .vector_table import VectorTable, unit_rows

SPELLING_ROWS: Final = 2**13
"""Character n-grams share this many vectors, by their hashes. They end a language's table."""
_LONGEST_SPELT: Final = 30  # characters
# The lengths of vectors that are made from spelling, where a known word's is about 1.
_UNKNOWN_WORD, _UNKNOWN_NUMBER = 1.2, 0.6
_LEAST_IDIOM: Final = 0.9  # the length of its own vector, beside that of its heavier word
_KEPT: Final = 60_000  # pieces
_FLOAT: Final = np.dtype(np.float32)
_BYTE: Final = np.dtype(np.int8)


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


@mypyc_attr(acyclic=True)
class Piece:
    """A word's norm, or two with a space between. Its vector is its levels times its scale."""

    def __init__(self, levels: bytes, scale: float, length: float) -> None:
        self.levels = levels  # int8; joining bytes is several times faster than stacking arrays
        self.scale, self.length = scale, max(length, 1.0)  # The length is that of the levels.
        self.salience = 1.0  # how much a word matters to a sentence's score, as the model learnt
        self.is_word = False  # a listed one; a number or a code is equal or not, and never alike
        self.is_idiom = False  # a phrase that adds about as much to a text as either of its words
        self.endings: dict[str, str] | None = None  # the phrases that it opens, by second word


def levels_of(pieces: list[Piece], dimensions: int) -> Array:
    """Float32, with a row for each piece. Their products are whole numbers, and so exact."""
    joined = b"".join([piece.levels for piece in pieces])
    levels: Array = np.ndarray((len(pieces), dimensions), _BYTE, joined).astype(_FLOAT)
    return levels


def floats(numbers: list[float]) -> Array:
    return np.fromiter(numbers, _FLOAT)


class Embedder:
    """Both languages share one space."""

    def __init__(
        self,
        tokenizer: Tokenizer,
        lexicon: Lexicon,
        files: tuple[Path, Path],
        shifts: Shifts | None,
    ) -> None:
        """`files` are the pieces and their matrix."""
        state = unpack("pieces", files[0])
        self._tokenize, self._lexicon = tokenizer, lexicon
        names: list[str] = state["pieces"]
        self._rows = dict(zip(names, range(len(names)), strict=True))
        self._rows.pop(PARAGRAPH, None)  # Two texts are no more alike for having paragraphs.
        self._matrix = np.asarray(np.load(files[1], mmap_mode="r"))  # int8
        self._bytes = self._matrix.ravel().data
        self.dimensions: int = self._matrix.shape[1]
        self._scales, self._salience = (state[x].astype(_FLOAT) for x in ("scales", "salience"))
        self._lengths = np.sqrt(np.einsum("ij,ij->i", self._matrix, self._matrix, dtype=np.int32))
        self._shifts = dict(zip(shifts.pieces, shifts.matrix, strict=True)) if shifts else {}
        self._endings = _phrases_among([*names[state["words"] :], *self._shifts])
        self.pieces = Memo(self._piece, _KEPT)
        self.directions = Memo(self._direction, _KEPT // 10)

    def word_table(self) -> VectorTable:
        words = [word for word in self._rows if " " not in word and not _has_digits(word)]
        return VectorTable(words, self._matrix, np.array([self._rows[word] for word in words]))

    def norms(self, text: str) -> list[str]:
        return [token.word.norm for token in self._tokenize(self._tokenize.readable(text))]

    def of_term(self, word: Word) -> Piece:
        """Analysis may know more than the norm tells: a unit's symbol, or a compound's head."""
        piece = self.pieces[word.norm]
        if piece.is_word:
            return piece
        form = word.lemma if word.lemma in self._rows else word.base
        return self.pieces[form] if form in self._rows and self.pieces[form].is_word else piece

    def bag(self, norms: list[str]) -> dict[str, Piece]:
        """A text's words and known phrases. Each counts once, however often it occurs."""
        found: dict[str, Piece] = {}
        endings: dict[str, str] | None = None
        for norm in norms:
            if endings is not None and (phrase := endings.get(norm)) is not None:
                found[phrase] = self.pieces[phrase]
            piece = found[norm] = self.pieces[norm]
            endings = piece.endings
        return found

    def vectors(self, names: Iterable[str]) -> Array:
        pieces = [self.pieces[name] for name in names]
        scales = floats([piece.scale for piece in pieces])
        return np.asarray(scales[:, None] * levels_of(pieces, self.dimensions))

    def total(self, norms: list[str]) -> Array:
        pieces = list(self.bag(norms).values())
        return self._sum(pieces, [piece.scale for piece in pieces])

    def levelled_total(self, norms: list[str]) -> Array:
        """With each piece's length cut to its square root, so that light words count for more."""
        pieces = list(self.bag(norms).values())
        return self._sum(pieces, [math.sqrt(piece.scale / piece.length) for piece in pieces])

    def _sum(self, pieces: list[Piece], weights: list[float]) -> Array:
        total: Array = floats(weights).dot(levels_of(pieces, self.dimensions))
        return total

    def unit_rows(self, totals: Iterable[Array]) -> Array:
        """Float32. A text with nothing to go by, such as an empty one, has a row of zeros."""
        return unit_rows(np.fromiter(totals, (_FLOAT, self.dimensions)))

    def tokens(self, sentence: Sentence) -> list[Token]:
        """A sentence as it is written, unless a glossary has put other words in it."""
        if any(word.glossed for word in sentence.words):
            return sentence.tokens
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

    def _direction(self, phrase: str) -> Array:
        """With its two words."""
        total = self.total(phrase.split(" "))
        return total / math.sqrt(float(total.dot(total)) + 1e-12)

    def _piece(self, name: str) -> Piece:
        listed, row = name, self._rows.get(name, -1)
        if row < 0 and name.isalpha():
            listed = listed_form(self._lexicon.word(name), self._rows) or name
            row = self._rows.get(listed, -1)
        shift = self._shifts.get(name, self._shifts.get(listed)) if self._shifts else None
        if row >= 0 and shift is None:
            levels = self._bytes[row * self.dimensions : (row + 1) * self.dimensions].tobytes()
            piece = Piece(levels, self._scales.item(row), self._lengths.item(row))
        else:
            vector = self._spelt(name) if row < 0 else self._matrix[row] * self._scales[row]
            piece = _quantised(vector if shift is None else vector + shift)
        piece.endings = self._endings.get(name)
        if name.count(" ") == 1 and (row >= 0 or shift is not None):
            words = [self.pieces[word] for word in name.split(" ")]
            heaviest = max([word.scale * word.length for word in words])
            piece.is_idiom = piece.scale * piece.length >= _LEAST_IDIOM * heaviest
        elif row >= 0 and " " not in name and not _has_digits(listed):
            piece.is_word, piece.salience = True, self._salience.item(row)
        return piece

    def _spelt(self, name: str) -> Array:
        if name == PARAGRAPH or " " in name or (name.isascii() and not any(map(str.isalnum, name))):
            return np.zeros(self.dimensions, _FLOAT)
        rows = np.fromiter([row - SPELLING_ROWS for row in spelling_rows(name)], np.intp)
        total: Array = self._scales.take(rows).dot(self._matrix.take(rows, 0).astype(_FLOAT))
        length = _UNKNOWN_WORD if any(map(str.isalpha, name)) else _UNKNOWN_NUMBER
        return total * (length / max(math.sqrt(total.dot(total)), 1e-12))


def _quantised(vector: Array) -> Piece:
    sizes = abs(vector)
    scale = sizes.item(sizes.argmax()) / 127 + 1e-12
    levels = np.rint(vector / scale)
    return Piece(levels.astype(_BYTE).tobytes(), scale, math.sqrt(float(levels.dot(levels))))


def _has_digits(word: str) -> bool:
    return not word.isalpha() and any(map(str.isdecimal, word))


def _phrases_among(pieces: Iterable[str]) -> dict[str, dict[str, str]]:
    """By their first word, and then by their second."""
    found: dict[str, dict[str, str]] = {}
    for piece in pieces:
        first, space, second = piece.partition(" ")
        if space:
            found.setdefault(first, {})[second] = piece
    return found
