"""Synonyms and opposites, from WordNet, a language's own lists and negative prefixes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from ..analysis.languages import get_language
from ..analysis.lexicon import get_lexicon
from ..analysis.terms import Word
from ..analysis.wordnet import get_wordnet

Concept = int | str
Concepts = tuple[Concept, ...]
_SENSES = 4


class Meeting(NamedTuple):
    i: int
    j: int
    concept: Concept


class Relations:
    def __init__(self, code: str) -> None:
        meaning = get_language(code).meaning
        self._wordnet = get_wordnet(code)
        self._lexicon = get_lexicon(code)
        self._participle = re.compile(meaning.participle)
        self._prefixes = meaning.negative_prefixes
        self._concepts: defaultdict[str, set[Concept]] = defaultdict(set)
        self._foes: defaultdict[str, set[Concept]] = defaultdict(set)
        for line in re.split("[;\n]", f"{meaning.synonyms};{meaning.opposites}"):
            group, _, opposite = line.partition("|")
            for own, other in ((group, opposite), (opposite, group)):
                for word in own.split():
                    for key in (word, f"{self._lexicon.word(word).stem}-"):
                        self._concepts[key].add(f"{own}|{other}")
                        self._foes[key].add(f"{other}|{own}")

    def of(self, word: Word) -> tuple[Concepts, Concepts]:
        """A word's concepts and foes. Synonyms share a concept, and its opposites hold a foe."""
        wordnet, lemma, base = self._wordnet, word.lemma, word.base
        senses = (wordnet.senses(lemma) or wordnet.senses(base))[:_SENSES]
        concepts: list[Concept] = [lemma, base, *senses]
        foes: list[Concept] = [*wordnet.follow("antonym", senses)] if senses else []
        forms = {lemma, base}
        if self._participle.search(lemma):  # The lexicon often takes a participle for a lemma.
            forms.add(f"{self._lexicon.word(lemma).stem}-")
        for form in forms:
            if form in self._concepts:
                concepts += self._concepts[form]
                foes += self._foes[form]
            if form.startswith(self._prefixes):
                roots = [form.removeprefix(prefix) for prefix in self._prefixes]
                foes += [root for root in roots if root != form and len(root) > 3]
        return tuple(concepts), tuple(foes)


@cache
def get_relations(code: str) -> Relations:
    return Relations(code)


def meetings(
    a: Sequence[Concepts], b: Sequence[Concepts], rows: Sequence[int], columns: Sequence[int]
) -> list[Meeting]:
    """Where one of the `rows` of a holds the same concept as one of the `columns` of b."""
    held: set[Concept] = set()
    for i in rows:
        held.update(a[i])
    if not held:
        return []
    return [
        Meeting(i, j, concept)
        for j in columns
        if not held.isdisjoint(b[j])
        for i in rows
        for concept in set(a[i]).intersection(b[j])
    ]
