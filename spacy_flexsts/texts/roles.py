"""Find swapped roles and directions from word order and function words, with no parser."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations

from ..analysis.wordnet import get_wordnet
from .alignment import MATCHED, Alignment
from .comparison import Conflict
from .profile import Profile

_NO_PARTY = {"VERB", "ADV", "NUM"}


def swapped_roles(alignment: Alignment) -> Iterator[Conflict]:
    a, b, matrix = alignment.a, alignment.b, alignment.matrix
    ahead, back = matrix.argmax(axis=1).tolist(), matrix.argmax(axis=0).tolist()
    mutual = [(i, j) for i, j in enumerate(ahead) if back[j] == i and matrix[i, j] >= MATCHED]
    # A repeated word could stand for either of its places, so it shows no swap.
    links = {i: j for i, j in mutual if a.stems.count(a.stems[i]) == b.stems.count(b.stems[j]) == 1}
    for kind, swapped in (
        ("number", _counts(a, links)),
        ("role", _directions(a, b, links) or _parties(a, b, links) or _exchanged(a, b, links)),
    ):
        if swapped:
            terms_b = tuple(b.terms[j] for j in sorted(links[i] for i in swapped))
            yield Conflict(kind, tuple(a.terms[i] for i in sorted(swapped)), terms_b)


def _counts(a: Profile, links: dict[int, int]) -> list[int]:
    """2 adults and 3 children against 3 adults and 2 children."""
    numbers = [i for i in a.values if {i, i + 1} <= links.keys() and not a.terms[i + 1].lead]
    after = {links[i] + 1 for i in numbers}
    moved = [i for i in numbers if links[i + 1] in after - {links[i] + 1}]
    return moved if len(moved) > 1 else []


def _direction(side: Profile, i: int) -> int:
    """-1 for where something comes from, 1 for where it goes, else 0."""
    sources, targets = side.meaning.sources, side.meaning.targets
    while i > 0 and not side.terms[i].lead and side.words[i - 1].pos != "VERB":
        if side.words[i - 1].norm in sources or side.words[i - 1].norm in targets:
            break
        i -= 1  # The preposition stands before the whole phrase.
    # Até and desde are terms, not stop words.
    for word in (*[side.words[i - 1].norm] * (i > 0), *side.terms[i].lead):
        if word in sources:
            return -1
        if word in targets and (word != "a" or i in side.names):
            return 1
    return 0


def _directions(a: Profile, b: Profile, links: dict[int, int]) -> list[int]:
    """From A to B against from B to A; or from a named place against to it."""
    flipped = {
        i: way
        for i, j in links.items()
        if (a.terms[i].lead != b.terms[j].lead or not a.terms[i].lead)
        and (way := _direction(a, i))
        and way == -_direction(b, j)
    }
    for i, j in combinations(flipped, 2):
        is_one_phrase = j in a.clause(i, 1, 4) and abs(links[i] - links[j]) <= 4
        if flipped[i] != flipped[j] and is_one_phrase:
            return list(flipped)
    same_slot = [i for i in flipped if links.get(i - 1) == links[i] - 1]
    return [i for i in same_slot if i in a.names and links[i] in b.names]


def _parties(a: Profile, b: Profile, links: dict[int, int]) -> list[int]:
    """Around one shared predicate, who acts in one sentence is acted on in the other."""
    order = list(links.values())
    if order == sorted(order) and not (_has_agent(a) or _has_agent(b)):
        return []
    predicates = [(i, j) for i, j in links.items() if _is_predicate(a, i) and _is_predicate(b, j)]
    # A passive reorders the words around its verb, so then no other word can be the pivot.
    passives = [(i, j) for i, j in predicates if _is_passive(a, i) != _is_passive(b, j)]
    for i, j in passives or predicates:
        doers_a, objects_a = ({links[k] for k in part if k in links} for part in _arguments(a, i))
        doers_b, objects_b = map(set, _arguments(b, j))
        demoted, promoted = doers_a & objects_b, objects_a & doers_b
        if demoted and promoted:
            return [k for k in links if links[k] in demoted | promoted]
    return []


def _exchanged(a: Profile, b: Profile, links: dict[int, int]) -> list[int]:
    """Two words of one class have changed places, and nothing else has moved."""
    moved = [i for i, j in zip(links, sorted(links.values()), strict=True) if links[i] != j]
    if len(moved) != 2 or _has_agent(a) != _has_agent(b):
        return []
    first, last = moved
    meaning, between = a.meaning, a.terms[first + 1 : last + 1]
    classes = {a.words[i].pos if a.words[i].pos in ("NUM", "ADV") else "" for i in moved}
    slots = ({*a.terms[last].lead} ^ {*b.terms[links[first]].lead}) - meaning.articles
    is_list = not a.clause(first, 1, 1) and not a.clause(last, -1, 1)
    is_mutual = any(term.lemma in meaning.symmetric for term in between)
    is_apart = len(between) > 1 or not meaning.targets.isdisjoint(between[0].lead)
    return moved if len(classes) == 1 and is_apart and not (slots or is_list or is_mutual) else []


def _has_agent(side: Profile) -> bool:
    agents = side.meaning.agents
    return not agents.isdisjoint([word for term in side.terms for word in term.lead])


def _is_predicate(side: Profile, i: int) -> bool:
    word = side.words[i]
    if word.kind != "word" or i in side.names or _has_article(side, i):
        return False
    if word.lemma in side.meaning.symmetric:
        return False
    return word.pos in ("ADJ", "") or _can_be_verb(side.lang, word.lemma)


@lru_cache(maxsize=20_000)
def _can_be_verb(lang: str, lemma: str) -> bool:
    wordnet = get_wordnet(lang)
    return any(sense in wordnet.verbs for sense in wordnet.senses(lemma))


def _is_passive(side: Profile, verb: int) -> bool:
    terms, meaning = side.terms, side.meaning
    if not re.search(meaning.participle, terms[verb].norm):
        return False
    lead = terms[verb].lead
    if verb and (terms[verb - 1].word.pos == "ADV" or verb - 1 in side.negations):
        lead += terms[verb - 1].lead
    following = terms[verb + 1].lead if verb + 1 < len(terms) else ()
    return not (
        meaning.passive_auxiliaries.isdisjoint(lead) and meaning.agents.isdisjoint(following)
    )


def _arguments(side: Profile, verb: int) -> tuple[list[int], list[int]]:
    """Who acts and who is acted on, with the passive voice undone."""
    terms, meaning = side.terms, side.meaning
    before, after = side.clause(verb, -1, 4), side.clause(verb, 1, 5)
    while before and not meaning.prepositions.isdisjoint(terms[before[-1]].lead):
        before.pop()  # an opening phrase such as "in the park", not the subject
    if _is_passive(side, verb):
        agents = [k for k in after if not meaning.agents.isdisjoint(terms[k].lead)]
        doers = after[after.index(agents[0]) :] if agents else []
        before, after = doers, before + [k for k in after if k not in doers]
    doers, objects = (
        [k for k in part if terms[k].word.pos not in _NO_PARTY or _has_article(side, k)]
        for part in (before, after)
    )
    return doers, objects


def _has_article(side: Profile, i: int) -> bool:
    """The lexicon takes coach for a verb; an article says otherwise."""
    return not side.meaning.articles.isdisjoint(side.terms[i].lead[-1:])
