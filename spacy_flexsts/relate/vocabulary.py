"""Words as the judge reads them: English in pieces, and Portuguese through its translations."""

from collections.abc import Sequence
from typing import NamedTuple

from ..memo import Memo
from ..text.embedder import listed_form
from ..text.terms import Word

OPENING, SEPARATOR, UNKNOWN = range(3)
"""The first entries."""
WORD_START = "▁"
_LONGEST_PIECE, _LONGEST_WORD = 20, 60  # characters
_NEW, _ALIKE, _SHARED = range(3)
MARKS = 6
"""Each entry is marked with its side, and with whether the other side has its word."""


class Passage(NamedTuple):
    """The words of one or more sentences, with their stop words and punctuation."""

    words: Sequence[Word]
    lang: str


class Coded(NamedTuple):
    """Two passages, end to end."""

    entries: list[int]
    marks: list[int]


class Vocabulary:
    """An *entry* is the number of an English piece or, after those, of a Portuguese word."""

    def __init__(self, pieces: Sequence[str], portuguese: Sequence[str]) -> None:
        self._pieces = {piece: entry for entry, piece in enumerate(pieces)}
        self._portuguese = {word: entry for entry, word in enumerate(portuguese, len(pieces))}
        self._entries = Memo(self._word_entries, 60_000)

    def code(self, first: Passage, second: Passage) -> Coded:
        entries, marks = [OPENING], [_NEW]
        for side, (own, other) in enumerate(((first, second), (second, first))):
            forms, stems = {w.plain for w in other.words}, {w.stem for w in other.words}
            for word in own.words:
                likeness = _SHARED if word.plain in forms else _ALIKE * (word.stem in stems)
                found = self._entries[word, own.lang]
                entries += found
                marks += [3 * side + likeness] * len(found)
            entries.append(SEPARATOR)
            marks.append(3 * side)
        return Coded(entries, marks)

    def pieces(self, text: str) -> list[int]:
        """The longest known piece at each place."""
        found, start = [], 0
        while start < len(text):
            ends = range(min(len(text), start + _LONGEST_PIECE), start, -1)
            end = next((end for end in ends if text[start:end] in self._pieces), start + 1)
            found.append(self._pieces.get(text[start:end], UNKNOWN))
            start = end
        return found

    def _word_entries(self, word_and_lang: tuple[Word, str]) -> list[int]:
        word, lang = word_and_lang
        if lang == "pt" and (form := listed_form(word, self._portuguese)):
            return [self._portuguese[form]]
        if word.kind == "punctuation" or word.norm[0] == "'":
            return self.pieces(word.plain)
        is_misspelt = lang == "en" and word.kind == "word" and word.base != word.lemma
        for form in (word.plain, word.base) if is_misspelt else (word.plain,):
            if WORD_START + form in self._pieces:
                return [self._pieces[WORD_START + form]]
        return self.pieces(WORD_START + word.plain[:_LONGEST_WORD])
