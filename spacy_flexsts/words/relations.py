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
    """Two words are synonyms if their concepts meet, and opposites if one's meet the other's foes."""

    concepts: frozenset[Concept]
    foes: frozenset[Concept]
    can_be_verb: bool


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
        senses = self._wordnet.senses(lemma) or self._wordnet.senses(base)
        can_be_verb = not senses or any(self._wordnet.is_verb(sense) for sense in senses)
        del senses[_SENSES:]
        concepts: set[Concept] = {lemma, *senses}
        foes: set[Concept] = {*self._wordnet.follow("antonym", senses)}
        # The lexicon often takes a participle for a lemma, so it finds its verb by the stem.
        verb = f"{self._lexicon.word(lemma).stem}-" if self._participle.search(lemma) else lemma
        for form in {lemma, base, verb}:
            concepts |= self._concepts.get(form, set())
            foes |= self._foes.get(form, set())
            roots = (form.removeprefix(prefix) for prefix in self._prefixes)
            foes |= {root for root in roots if root != form and len(root) > 3}
        return Related(frozenset(concepts | {base}), frozenset(foes), can_be_verb)

    def of_words(self, words: Sequence[Word]) -> list[Related]:
        return [self.of(word.lemma, word.base) for word in words]


@cache
def get_relations(code: str) -> Relations:
    return Relations(code)


def meeting(
    a: Sequence[frozenset[Concept]], b: Sequence[frozenset[Concept]]
) -> list[tuple[int, int]]:
    """The positions of the sets of one list and of another that share a member."""
    in_b = frozenset().union(*b)
    hits = [i for i, each in enumerate(a) if not each.isdisjoint(in_b)]
    return [(i, j) for i in hits for j, other in enumerate(b) if not a[i].isdisjoint(other)]


def opposites(a: Sequence[Related], b: Sequence[Related]) -> list[tuple[int, int]]:
    ahead = meeting([x.foes for x in a], [y.concepts for y in b])
    back = meeting([y.foes for y in b], [x.concepts for x in a])
    return sorted({*ahead, *((i, j) for j, i in back)})
