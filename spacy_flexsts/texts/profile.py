"""What the default system works out once for a sentence, whatever it is compared with."""

from collections import Counter
from functools import lru_cache

import numpy as np

from ..analysis.languages import get_language
from ..analysis.terms import VALUE_KINDS, Sentence
from ..words.relations import get_relations
from ..words.vectors import shipped_vectors, unit_rows

CLASSES = ("values", "names", "verbs", "nouns", "negations")
_CLASS_ROWS = {"NUM": 2, "PROPN": 3, "VERB": 4, "NOUN": 5, "negation": 6}


@lru_cache(maxsize=60_000)
def _trigrams(norm: str) -> tuple[str, ...]:
    padded = f" {norm[:40]} "
    return tuple(padded[i : i + 3] for i in range(len(padded) - 2))


class Profile:
    """Holds terms, not their sentence, which holds the profile: a cycle would wait for the GC."""

    def __init__(self, sentence: Sentence, lang: str) -> None:
        self.terms, self.text = sentence.terms, sentence.text
        self.words = words = sentence.words
        self.meaning = get_language(lang).meaning
        self.related = get_relations(lang).of_words(words)
        self.values = [i for i, word in enumerate(words) if word.kind in VALUE_KINDS]
        self.negations = [i for i, word in enumerate(words) if word.kind == "negation"]
        self.names = self._names()

        table = shipped_vectors(lang)
        rows = table.rows(words)
        self.vectorless = [i for i, row in enumerate(rows) if row < 0]
        self.unknown = [i for i in self.vectorless if words[i].kind == "word"]
        self.vectors = table.with_stand_ins(rows, words)

        stems = [word.stem for word in words]
        self.weights = np.zeros((2 + len(CLASSES), len(words)))
        """Rows: rarity, salience, and rarity again within each of CLASSES."""
        self.weights[0] = [word.weight for word in words]
        self.weights[1] = table.salience[rows]
        classes = [_CLASS_ROWS.get("negation" if w.kind == "negation" else w.pos, 0) for w in words]
        for i in self.names:
            classes[i] = _CLASS_ROWS["PROPN"]
        self.weights[classes, range(len(words))] = self.weights[0]
        salient = self.vectors * self.weights[1, :, None]
        self.extremes = unit_rows(np.concatenate([salient.max(axis=0), salient.min(axis=0)]))
        distinct = list(dict.fromkeys(stems))
        if len(distinct) < len(stems):  # A repeated word shares one weight, and so adds nothing.
            counts = Counter(stems)
            self.weights /= [counts[stem] for stem in stems]
        self.bigrams = frozenset(zip(["", *distinct], [*distinct, ""], strict=True))
        self.trigrams: frozenset[str] = frozenset().union(*[_trigrams(word.norm) for word in words])

    def _names(self) -> list[int]:
        """By capital, tag or lexicon. In a title, or in one case throughout, capitals say nothing."""
        capitals = [i for i, term in enumerate(self.terms) if term.text[0].isupper()]
        if not capitals:
            return [i for i, word in enumerate(self.words) if word.pos == "PROPN"]
        is_telling = len(capitals) < len(self.terms)

        def is_name(i: int) -> bool:
            term = self.terms[i]
            opens = term.lead[-1:] == (".",) or not (i or term.lead)
            is_listed = "PROPN" in (term.tag, term.word.pos)
            return (
                term.kind == "word"
                and term.pos != "PRON"
                and (is_listed or (is_telling and not opens))
            )

        return list(filter(is_name, capitals))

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
