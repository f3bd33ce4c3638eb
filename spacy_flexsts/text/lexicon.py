"""A model's word list: lemmas, frequencies, word classes and common spellings."""

import math
import threading
from collections.abc import Callable
from itertools import compress
from pathlib import Path
from typing import Final

import numpy as np
import Stemmer
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ..memo import Memo
from ..storage import unpack
from .languages import Language
from .terms import OPEN_CLASSES, Word, unaccented

CLASSES: Final = ("", "NOUN", "VERB", "ADJ", "ADV", "PROPN")
_RAREST: Final = 1e-8
_SHORTEST_MISTYPED_NEGATION: Final = 7  # letters: a shorter word near one is likelier a name


def weight(frequency: float) -> float:
    """Information content, damped for the commonest words, on a scale that ends at 1."""
    frequency = max(frequency, _RAREST)
    return math.log(frequency) / math.log(_RAREST) * 0.001 / (0.001 + frequency)


class Lexicon:
    """Words in order of frequency. A row's `lemma`, `accented` and `base` are other rows."""

    def __init__(self, language: Language, path: Path, is_lemma: Callable[[str], bool]) -> None:
        """`is_lemma` knows the words that are too rare to be listed, and yet no misspellings."""
        state = unpack("lexicon", path)
        self._pronouns, self._negations = dict(language.pronouns), language.negations
        self._is_lemma = is_lemma
        self.words: tuple[str, ...] = tuple(state["words"])  # The GC skips a tuple of strings.
        self._rows = dict(zip(self.words, range(len(self.words)), strict=True))
        self._common: int = state["common"]
        self._lemma, self._accented, self._base, self._zipf, self._class = (
            memoryview(state[name]) for name in ("lemma", "accented", "base", "zipf", "class")
        )
        self._stemmer = Stemmer.Stemmer(language.stemmer, 0)
        self._stemming = threading.Lock()  # A Snowball stemmer keeps state while it works.
        self._known = Memo(self._word, 60_000)
        self._stems: set[str] = set()  # of the nouns, verbs, adjectives and adverbs
        self._spellings: dict[tuple[str, int], list[str]] = {}

    def word(self, norm: str) -> Word:
        return self._known[norm]

    def __contains__(self, norm: str) -> bool:
        return norm in self._rows

    def is_common(self, norm: str) -> bool:
        return self._accented[self._rows[norm]] < self._common if norm in self._rows else False

    def has_known_stem(self, norm: str) -> bool:
        """The list lacks the rarer forms of many words."""
        with self._stemming:
            if not self._stems:
                rows = [i for i, each in enumerate(self._class) if CLASSES[each] in OPEN_CLASSES]
                lemmas = [self.words[self._lemma[row]] for row in rows]
                self._stems = set(self._stemmer.stemWords(lemmas))
            return self._stemmer.stemWord(norm) in self._stems

    def zipf(self, norm: str) -> float:
        """The base-10 logarithm of a word's frequency in a billion words; 1 for an unknown one."""
        row = self._rows.get(norm)
        return 1.0 if row is None else self._zipf[self._accented[row]] / 100

    def accented(self, norm: str) -> str:
        """The accented word that an unaccented one nearly always stands for."""
        row = self._rows.get(norm)
        return norm if row is None else self.words[self._accented[row]]

    def _word(self, norm: str) -> Word:
        row = self._rows.get(norm)
        if row is not None:
            lemma, base = self.words[self._lemma[row]], self._base[row]
            pos = CLASSES[self._class[row]]
        else:
            lemma, base, pos = norm, self._nearest(norm), ""
        frequency = math.pow(10, int(self._zipf[base]) / 100 - 9) if base >= 0 else 0.0
        root = self.words[self._lemma[base]] if base >= 0 else lemma
        with self._stemming:
            stem = self._stemmer.stemWord(root)
        pronoun = self._pronouns.get(norm)
        common = self.words[base] if base >= 0 else norm
        meant = common if row is None and len(norm) >= _SHORTEST_MISTYPED_NEGATION else norm
        return Word(
            norm,
            "negation" if meant in self._negations else "word",
            lemma=pronoun or lemma,
            stem=pronoun or unaccented(stem),
            base=common,
            pos="PRON" if pronoun else pos,
            weight=weight(frequency),
        )

    def _nearest(self, norm: str) -> int:
        """The row of the common word that an unknown one probably misspells, or -1."""
        plain = unaccented(norm)
        if plain in self._rows:
            return self._base[self._accented[self._rows[plain]]]
        if not 5 <= len(plain) <= 20:
            return -1
        self._spellings = self._spellings or self._common_spellings()
        near = [
            each
            for size in range(len(plain) - 1, len(plain) + 2)
            # The first letter is rarely the mistyped one.
            for each in process.extract(
                plain,
                self._spellings.get((plain[0], size), ()),
                scorer=OSA.distance,
                score_cutoff=1,
                limit=None,
            )
        ]
        if not near or self._is_lemma(norm):
            return -1
        return min(self._accented[self._rows[word]] for word, _, _ in near)

    def _common_spellings(self) -> dict[tuple[str, int], list[str]]:
        """The common words, without their accents, by first letter and length."""
        found: dict[tuple[str, int], list[str]] = {}
        is_common = (np.asarray(self._accented) < self._common).tolist()
        for word in filter(str.isascii, compress(self.words, is_common)):
            found.setdefault((word[0], len(word)), []).append(word)
        return found
