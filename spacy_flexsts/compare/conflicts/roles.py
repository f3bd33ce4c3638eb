"""Find swapped roles and directions from word order and function words, with no parser."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import Final

from ...text.profile import Profile
from .. import rules
from ..alignment import Alignment
from .conflict import Conflict, conflict_from

Partners = dict[int, int]
"""For positions in a, in order, the position of the same word in b."""
_NOT_A_PARTY: Final = {"VERB", "ADV", "NUM"}
_FROM, _NO_DIRECTION, _TO = -1, 0, 1


def swapped_roles(alignment: Alignment) -> Iterator[Conflict]:
    """Find words that both sides have, but in each other's places."""
    a, b = alignment.a, alignment.b
    partners = _sure_partners(alignment)
    counts = _swapped_counts(a, partners)
    roles = _reversed_directions(a, b, partners) or _swapped_parties(a, b, partners)
    for kind, swapped in (("number", counts), ("role", roles)):
        if swapped:
            in_b = sorted(partners[i] for i in swapped)
            yield conflict_from(alignment.views()[0], kind, sorted(swapped), in_b)


def _sure_partners(alignment: Alignment) -> Partners:
    """The terms that are each other's best match. A repeated word has no one place, so no swap."""
    stems_a, stems_b, matrix = alignment.a.stems, alignment.b.stems, alignment.matrix
    found: Partners = {}
    for i, strength in enumerate(alignment.strengths(False)):
        if strength >= rules.MATCHED:
            j = matrix[i].index(strength)
            is_mutual = strength == alignment.strengths(True)[j] and j not in found.values()
            if is_mutual and stems_a.count(stems_a[i]) == stems_b.count(stems_b[j]) == 1:
                found[i] = j
    return found


def _swapped_counts(a: Profile, partners: Partners) -> list[int]:
    """Find numbers that count each other's nouns: 2 cats and 3 dogs, 3 cats and 2 dogs."""
    numbers = [
        i for i in a.values if {i, i + 1} <= partners.keys() and not a.terms[i + 1].preceding_tokens
    ]
    counted_in_b = {partners[i] + 1 for i in numbers}
    moved = [i for i in numbers if partners[i + 1] in counted_in_b - {partners[i] + 1}]
    return moved if len(moved) > 1 else []


def _direction(side: Profile, i: int) -> int:
    """Whether a term is where something comes from, or where it goes."""
    sources, targets, terms, words = side.cues.sources, side.cues.targets, side.terms, side.words
    while i > 0 and not terms[i].preceding_tokens and words[i - 1].pos != "VERB":
        if words[i - 1].norm in sources or words[i - 1].norm in targets:
            break
        i -= 1  # The preposition stands before the whole phrase.
    previous_term = [words[i - 1].norm] if i else []  # Até and desde are terms, not stop words.
    for word in (*previous_term, *terms[i].preceding_tokens):
        if word in sources:
            return _FROM
        if word in targets and (word not in side.cues.articles or i in side.names):
            return _TO
    return _NO_DIRECTION


def _reversed_directions(a: Profile, b: Profile, partners: Partners) -> list[int]:
    """Find "from A to B" against "from B to A", or "from" a named place against "to" it."""
    flipped = {
        i: way
        for i, j in partners.items()
        if a.terms[i].preceding_tokens != b.terms[j].preceding_tokens
        or not a.terms[i].preceding_tokens
        if (way := _direction(a, i)) != _NO_DIRECTION and way == -_direction(b, j)
    }
    for i, j in combinations(flipped, 2):
        is_near_in_b = abs(partners[i] - partners[j]) <= rules.ROUTE_REACH
        if flipped[i] != flipped[j] and j in a.clause_after(i, rules.ROUTE_REACH) and is_near_in_b:
            return list(flipped)
    after_the_same_word = [i for i in flipped if partners.get(i - 1) == partners[i] - 1]
    return [i for i in after_the_same_word if i in a.names and partners[i] in b.names]


def _swapped_parties(a: Profile, b: Profile, partners: Partners) -> list[int]:
    """Find a shared predicate whose doer in one sentence is its object in the other, and back."""
    order = list(partners.values())
    if order == sorted(order) and not (_has_agent(a) or _has_agent(b)):
        return []
    predicates = [
        (i, j) for i, j in partners.items() if _is_predicate(a, i) and _is_predicate(b, j)
    ]
    # A passive reorders the words around its verb, so then no other word can be the pivot.
    passives = [(i, j) for i, j in predicates if _is_passive(a, i) != _is_passive(b, j)]
    for i, j in passives or predicates:
        doers_a, objects_a = (
            {partners[k] for k in part if k in partners} for part in _arguments(a, i)
        )
        doers_b, objects_b = map(set, _arguments(b, j))
        demoted, promoted = doers_a & objects_b, objects_a & doers_b
        if demoted and promoted:
            return [k for k in partners if partners[k] in demoted | promoted]
    return []


def _has_agent(side: Profile) -> bool:
    """Whether a sentence has the "by" of a passive."""
    dropped = [word for term in side.terms for word in term.preceding_tokens]
    return not side.cues.agents.isdisjoint(dropped)


def _is_predicate(side: Profile, i: int) -> bool:
    word = side.words[i]
    if word.kind != "word" or i in side.names or _has_article(side, i):
        return False
    if word.lemma in side.cues.symmetric:
        return False
    return word.pos in ("ADJ", "") or side.knowledge.wordnet.can_be_verb(word.lemma)


def _is_passive(side: Profile, verb: int) -> bool:
    """Whether a term is a participle with an auxiliary before it or an agent after it."""
    terms, cues = side.terms, side.cues
    before = terms[verb].preceding_tokens
    if verb and (terms[verb - 1].word.pos == "ADV" or verb - 1 in side.negations):
        before += terms[verb - 1].preceding_tokens
    after = terms[verb + 1].preceding_tokens if verb + 1 < len(terms) else ()
    is_plain = cues.passive_auxiliaries.isdisjoint(before) and cues.agents.isdisjoint(after)
    return not is_plain and bool(re.search(cues.participle, terms[verb].norm))


def _arguments(side: Profile, verb: int) -> tuple[list[int], list[int]]:
    """Who acts and who is acted on, with the passive voice undone."""
    terms, cues = side.terms, side.cues
    before = side.clause_before(verb, rules.SUBJECT_REACH)
    after = side.clause_after(verb, rules.OBJECT_REACH)
    while before and not cues.prepositions.isdisjoint(terms[before[-1]].preceding_tokens):
        before.pop()  # an opening phrase such as "in the park", not the subject
    if _is_passive(side, verb):
        agents = [k for k in after if not cues.agents.isdisjoint(terms[k].preceding_tokens)]
        doers = after[after.index(agents[0]) :] if agents else []
        before, after = doers, before + [k for k in after if k not in doers]
    doers, objects = (
        [k for k in part if terms[k].word.pos not in _NOT_A_PARTY or _has_article(side, k)]
        for part in (before, after)
    )
    return doers, objects


def _has_article(side: Profile, i: int) -> bool:
    """An article marks a noun, even one that the lexicon takes for a verb, such as coach."""
    return not side.cues.articles.isdisjoint(side.terms[i].preceding_tokens[-1:])
