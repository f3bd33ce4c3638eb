"""Synonyms and opposites, from WordNet, a language's own lists and negative prefixes."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain
from typing import NamedTuple

from ..analysis.languages import get_language
from ..analysis.lexicon import get_lexicon
from ..analysis.terms import Word
from ..analysis.wordnet import get_wordnet

Concept = int | str
_SENSES = 4


Related = tuple[tuple[Concept, ...], tuple[Concept, ...]]
"""A word's concepts and its foes. Words are synonyms if their concepts meet, and opposites if
concepts meet foes."""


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

    def of(self, word: Word) -> Related:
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


def synonyms_and_opposites(
    a: Sequence[Related], b: Sequence[Related]
) -> tuple[list[Meeting], list[Meeting]]:
    """Among two lists of words, neither of them empty."""
    (concepts_a, foes_a), (concepts_b, foes_b) = zip(*a, strict=True), zip(*b, strict=True)
    opposites = _meetings(foes_a, concepts_b) + _meetings(concepts_a, foes_b)
    return _meetings(concepts_a, concepts_b), opposites


def _meetings(a: Sequence[tuple[Concept, ...]], b: Sequence[tuple[Concept, ...]]) -> list[Meeting]:
    if not (any(a) and any(b)):
        return []
    return [
        Meeting(i, j, concept)
        for concept in set().union(*a).intersection(chain(*b))
        for j, theirs in enumerate(b)
        if concept in theirs
        for i, own in enumerate(a)
        if concept in own
    ]
