"""What the default system works out once for a sentence, whatever it is compared with."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ..analysis.languages import get_language
from ..analysis.terms import VALUE_KINDS, Sentence
from ..storage import Array
from ..words.vectors import shipped_vectors
from .entries import CLASSES, RECORD, entries

_NAMES = 2 + CLASSES.index("names")


class Profile:
    """Holds terms, not their sentence, which holds the profile: a cycle would wait for the GC."""

    def __init__(self, sentence: Sentence, lang: str) -> None:
        self.lang, self.terms, self.text = lang, sentence.terms, sentence.text
        self.words = words = sentence.words
        self.meaning = get_language(lang).meaning
        _, records, norms, initials, self.stems, self.concepts, self.foes = zip(
            *entries(words, lang), strict=True
        )
        self.records, self.initials = b"".join(records), "".join(initials)
        self.spelling = "\n".join(norms)  # A compound holds spaces, but no norm a line break.
        self.outline = ("", *dict.fromkeys(self.stems), "")  # each stem where it first occurs
        self.values: list[int] = []
        self.negations: list[int] = []
        for i, word in enumerate(words):
            if word.kind in VALUE_KINDS:
                self.values.append(i)
            elif word.kind == "negation":
                self.negations.append(i)
        self.names = self._names()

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


def term_arrays(sides: Sequence[Profile], lang: str) -> tuple[Array, Array, Array, Array]:
    """The terms of all these sentences, end to end:

    - keys (3, terms): the hashes of the norm, lemma and stem;
    - weights (2 + CLASSES, terms): rarity, salience, and rarity again under the term's class;
    - vectors (terms, dimensions), of length 1;
    - whether each vector is the word's own, not a stand-in.
    """
    joined = bytearray().join([side.records for side in sides])
    records: Array = np.frombuffer(joined, RECORD)
    keys, rows = records["keys"].T.astype(np.uint32, order="C"), records["row"]
    weights: Array = records["weights"].T
    names: list[int] = []
    repeated: list[int] = []
    counts: list[int] = []
    start = 0
    for side in sides:
        stems = side.stems
        names += map(start.__add__, side.names)
        if len(side.outline) - 2 < len(stems):
            repeated += range(start, start + len(stems))
            counts += map(Counter(stems).__getitem__, stems)
        start += len(stems)
    if names:
        weights[2:, names] = 0
        weights[_NAMES, names] = weights[0, names]
    if repeated:  # A repeated word shares one weight, and so adds nothing.
        weights[:, repeated] /= counts
    return keys, weights, shipped_vectors(lang).units(rows, keys[2]), rows >= 0
