"""Synonyms and opposites, from WordNet, a language's own lists and negative prefixes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from ..analysis.languages import get_language
from ..analysis.lexicon import get_lexicon
from ..analysis.terms import Word
from ..analysis.wordnet import get_wordnet

Concept = int | str
_SENSES = 4


class Related(NamedTuple):
    """Words are synonyms if their concepts meet, and opposites if concepts meet foes."""

    concepts: tuple[Concept, ...]
    foes: tuple[Concept, ...]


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
        self.of = lru_cache(maxsize=60_000)(self._of)

    def _of(self, lemma: str, base: str) -> Related:
        wordnet = self._wordnet
        senses = (wordnet.senses(lemma) or wordnet.senses(base))[:_SENSES]
        concepts: list[Concept] = [lemma, base, *senses]
        foes: list[Concept] = [*wordnet.follow("antonym", senses)]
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
        return Related(tuple(concepts), tuple(foes))

    def of_words(self, words: Sequence[Word]) -> list[Related]:
        return [self.of(word.lemma, word.base) for word in words]


@cache
def get_relations(code: str) -> Relations:
    return Relations(code)


class Meeting(NamedTuple):
    i: int
    j: int
    concept: Concept


def synonyms_and_opposites(
    a: Sequence[Related], b: Sequence[Related]
) -> tuple[list[Meeting], list[Meeting]]:
    in_a, in_b = ({concept for each in side for concept in each.concepts} for side in (a, b))
    synonyms, opposites = [], []
    for concept in in_a & in_b:
        synonyms += _holders([x.concepts for x in a], [y.concepts for y in b], concept)
    for concept in in_b.intersection([foe for x in a for foe in x.foes]):
        opposites += _holders([x.foes for x in a], [y.concepts for y in b], concept)
    for concept in in_a.intersection([foe for y in b for foe in y.foes]):
        opposites += _holders([x.concepts for x in a], [y.foes for y in b], concept)
    return synonyms, opposites


def _holders(
    a: Sequence[tuple[Concept, ...]], b: Sequence[tuple[Concept, ...]], concept: Concept
) -> list[Meeting]:
    rows = [i for i, each in enumerate(a) if concept in each]
    return [Meeting(i, j, concept) for j, each in enumerate(b) if concept in each for i in rows]
