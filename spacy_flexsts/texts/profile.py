"""What the default system works out once for a sentence, whatever it is compared with."""

from array import array
from collections.abc import Callable
from functools import cache, lru_cache
from itertools import pairwise
from sys import intern
from typing import NamedTuple

import numpy as np

from ..analysis.languages import get_language
from ..analysis.terms import VALUE_KINDS, Sentence, Word
from ..words.vectors import shipped_vectors

CLASSES = ("values", "names", "verbs", "nouns", "negations")
_CLASS_OF = {"NUM": "values", "VERB": "verbs", "NOUN": "nouns"}


class _Entry(NamedTuple):
    """A word as bytes, which join into a sentence's arrays far faster than arrays stack."""

    keys: bytes  # int64: the hashes of its norm, lemma and stem
    weights: bytes  # float64: rarity, salience, and rarity again under its one of CLASSES
    vector: bytes  # float32, of length 1
    trigrams: tuple[str, ...]
    is_plain: bool  # a word with a vector, and neither a value nor a negation
    has_vector: bool


@cache
def _entries(lang: str) -> Callable[[Word], _Entry]:
    table = shipped_vectors(lang)

    @lru_cache(maxsize=40_000)
    def entry(word: Word) -> _Entry:
        (row,) = table.rows([word])
        own = "negations" if word.kind == "negation" else _CLASS_OF.get(word.pos)
        weights = [word.weight, table.salience[row], *[word.weight * (c == own) for c in CLASSES]]
        padded = f" {word.norm[:40]} "
        return _Entry(
            array("q", word.keys).tobytes(),
            array("d", weights).tobytes(),
            table.unit(row, word).tobytes(),
            tuple([intern(padded[i : i + 3]) for i in range(len(padded) - 2)]),
            row >= 0 and word.kind == "word",
            row >= 0,
        )

    return entry


class Profile:
    """Holds terms, not their sentence, which holds the profile: a cycle would wait for the GC."""

    def __init__(self, sentence: Sentence, lang: str) -> None:
        self.lang, self.terms, self.text = lang, sentence.terms, sentence.text
        self.words = words = sentence.words
        self.meaning = get_language(lang).meaning
        size = len(words)
        keys, weights, vectors, trigrams, is_plain, has_vector = zip(
            *map(_entries(lang), words), strict=True
        )
        self.keys = np.ndarray((size, 3), np.int64, b"".join(keys))
        self.vectors = np.ndarray((size, len(vectors[0]) // 4), np.float32, b"".join(vectors))
        self.weights = np.ndarray((size, 2 + len(CLASSES)), float, bytearray().join(weights)).T
        self.trigrams: set[str] = set().union(*trigrams)

        self.values: list[int] = []
        self.negations: list[int] = []
        self.vectorless: list[int] = []
        for i in [] if all(is_plain) else [i for i in range(size) if not is_plain[i]]:
            if words[i].kind in VALUE_KINDS:
                self.values.append(i)
            elif words[i].kind == "negation":
                self.negations.append(i)
            if not has_vector[i]:
                self.vectorless.append(i)
        self.names = self._names()
        for i in self.names:
            self.weights[2:, i] = (0, words[i].weight, 0, 0, 0)

        self.stems = stems = [word.stem for word in words]
        distinct = list(dict.fromkeys(stems))
        if len(distinct) < size:  # A repeated word shares one weight, and so adds nothing.
            self.weights /= [stems.count(stem) for stem in stems]
        self.bigrams = set(pairwise(["", *distinct, ""]))

    def _names(self) -> list[int]:
        """By capital, tag or lexicon. In a title, or all in one case, capitals say nothing."""
        capitals = [i for i, term in enumerate(self.terms) if term.text[0].isupper()]
        if not capitals:
            return [i for i, word in enumerate(self.words) if word.pos == "PROPN"]
        is_telling = len(capitals) < len(self.terms)
        names = []
        for i in capitals:
            term = self.terms[i]
            opens = term.lead[-1:] == (".",) or not (i or term.lead)
            is_name = (is_telling and not opens) or "PROPN" in (term.tag, term.word.pos)
            if is_name and term.word.kind == "word" and term.word.pos != "PRON":
                names.append(i)
        return names

    def clause(self, i: int, step: int, most: int) -> list[int]:
        """The positions after a term (step 1) or before it (step -1), up to its clause's end."""
        breaks = self.meaning.clause_breaks
        found: list[int] = []
        at = i + step
        while 0 <= at < len(self.terms) and len(found) < most:
            gap = self.terms[max(at, at - step)].lead
            if not breaks.isdisjoint(gap) or self.words[at].norm in breaks:
                break
            found.append(at)
            at += step
        return found


def profile(sentence: Sentence, lang: str) -> Profile:
    if "profile" not in sentence.memo:
        sentence.memo["profile"] = Profile(sentence, lang)
    found: Profile = sentence.memo["profile"]
    return found
