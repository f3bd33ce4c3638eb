"""Antonyms and negations. They are judged together, because one can cancel the other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mypy_extensions import mypyc_attr

from ...text.profile import Profile
from .. import rules
from ..alignment import Alignment, Cell, RuleLink, View
from .conflict import Conflict, conflict_from

Scopes = dict[int, list[int]]
"""For the position of each negation, the positions of the terms that it denies."""


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class Polarity:
    alignment: Alignment  # in which antonyms have lost their link, unless a negation joins them
    conflicts: list[Conflict]


def settle_polarity(alignment: Alignment) -> Polarity:
    """Judge each pair of antonyms, and then each negation that no antonym has used up."""
    if not (alignment.antonyms or alignment.a.negations or alignment.b.negations):
        return Polarity(alignment, [])
    conflicts = []
    scopes = [_scopes(alignment.a), _scopes(alignment.b)]
    for cell in _antonyms(alignment):
        deniers = [
            [at for at, scope in own.items() if term in scope[: rules.NEGATED_ANTONYM_REACH]]
            for own, term in zip(scopes, cell, strict=True)
        ]
        if bool(deniers[0]) == bool(deniers[1]):
            conflicts.append(conflict_from(alignment.views()[0], "antonym", cell[:1], cell[1:]))
            alignment = alignment.without_link(cell)
            used = [[cell[0]], [cell[1]]]  # Never against always is one conflict, not two.
        else:  # "Not expensive" agrees with "cheap".
            cells = [
                cell,
                *((at, cell[1]) for at in deniers[0]),
                *((cell[0], at) for at in deniers[1]),
            ]
            alignment = alignment.with_links(
                RuleLink(each, rules.SYNONYM_STRENGTH, "negated opposite") for each in cells
            )
            used = deniers
        scopes = [
            {at: scope for at, scope in own.items() if at not in gone}
            for own, gone in zip(scopes, used, strict=True)
        ]
    for side, (own, theirs) in enumerate((scopes, scopes[::-1])):
        for at, scope in own.items():
            answer = _link_or_conflict(alignment.views()[side], at, scope, theirs)
            if isinstance(answer, RuleLink):
                alignment = alignment.with_links([answer])
            elif answer:
                conflicts.append(answer)
    return Polarity(alignment, conflicts)


def _scopes(side: Profile) -> Scopes:
    """A negation denies what follows it in its clause, or else what precedes it."""
    scopes = {}
    for at in side.negations:
        scope = side.clause_after(at, rules.NEGATION_SCOPE)
        if scope and side.words[scope[0]].norm in side.cues.false_negations:
            continue
        if not scope and at + 1 not in side.values:  # "No. 5" denies nothing.
            scope = side.clause_before(at, rules.TRAILING_NEGATION_SCOPE)
        if scope:  # With nothing in its clause it is an answer or a tag question.
            scopes[at] = [i for i in scope if i not in side.negations]
    return scopes


def _antonyms(alignment: Alignment) -> list[Cell]:
    """The candidates that can be trusted, and of which neither word has a match elsewhere."""
    found = set()
    for shared in alignment.antonyms:
        cell = (shared.i, shared.j)
        words = (alignment.a.words[shared.i], alignment.b.words[shared.j])
        root, prefixed = sorted(words, key=lambda word: len(word.lemma))
        # A negative prefix makes a rarer word, which rules out inform and form.
        is_derived = prefixed.weight > root.weight + rules.LEAST_PREFIX_RARITY_GAIN
        # Opposites share a topic, which rules out WordNet's rare senses.
        shares_topic = alignment.cosines[shared.i][shared.j] > rules.LEAST_ANTONYM_COSINE
        if shared.source == "list" or (shared.source == "form" and is_derived) or shares_topic:
            found.add(cell)
    matched = [cell for cell in alignment.reasons if cell not in found]
    return [(i, j) for i, j in sorted(found) if not any(i == x or j == y for x, y in matched)]


def _link_or_conflict(
    view: View, at: int, scope: list[int], theirs: Scopes
) -> RuleLink | Conflict | None:
    """What the other side does with the thing that the negation at a position denies.

    If it denies it too, or has a word like "refuse", that is a link. If it plainly states it,
    that is a conflict. If it does not speak of it, there is no answer.
    """
    partners = _partners_of_denied(view, scope)
    # The denied word may be a light one (não pode sair), or have gone with no word in its place.
    opens_lightly = bool(scope) and view.own.words[scope[0]].weight < rules.MOST_LIGHT_WORD_RARITY
    may_skip_first = not theirs and (opens_lightly or not view.other_unmatched)
    stated = [i for i in scope[: 2 if may_skip_first else 1] if i in partners][:1]
    if scope and not stated:
        return None
    for denier, their_scope in theirs.items():
        if not scope or not {*partners.values()}.isdisjoint(their_scope):
            return RuleLink(view.cell(at, denier), rules.SYNONYM_STRENGTH, "synonym")
    for j in view.other_unmatched:
        word = view.other.words[j]
        is_negative = not view.other.cues.implicit_negations.isdisjoint((word.lemma, word.norm))
        if is_negative and not any(j in their_scope for their_scope in theirs.values()):
            return RuleLink(view.cell(at, j), rules.SYNONYM_STRENGTH, "negated opposite")
    return conflict_from(view, "negation", sorted([at, *stated]), [partners[i] for i in stated])


def _partners_of_denied(view: View, scope: list[int]) -> dict[int, int]:
    """Each denied term's partner, if they match, or are fairly alike and each other's best."""
    found, theirs = {}, view.flipped().strengths()
    for i in scope:
        j = view.partner(i)
        strength = view.strength(i, j)
        if strength >= rules.MATCHED or strength >= max(rules.LEAST_DENIED_STRENGTH, theirs[j]):
            found[i] = j
    return found


def opposed_stop_words(alignment: Alignment) -> Iterator[Conflict]:
    """Find an antonym whose opposite is a stop word, as in "lights off" and "lights on"."""
    for view in () if alignment.is_mixed else alignment.views():
        for i in view.unmatched:
            if opposite := view.own.cues.opposed_stop_words.get(view.own.words[i].norm):
                here, there = (
                    len(re.findall(rf"(?i)\b{opposite}\b", side.sentence.text))
                    for side in (view.own, view.other)
                )
                if there > here:
                    yield conflict_from(view, "antonym", [i], [])
