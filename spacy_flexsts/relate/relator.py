"""The one path from a comparison to a relation, for texts of any length."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from ..batching import batches, total_length
from ..compare.comparison import Comparison
from ..compare.scorer import Scorer
from ..storage import Array
from ..text.terms import VALUE_KINDS
from . import limits
from .claims import Claim, claims_of, copies, extract, in_parts
from .labels import CONTRADICTS, ENTAILED, ENTAILS, EQUIVALENT, LABELS
from .relation import Relation
from .support import Support, supports
from .verdicts import as_relation
from .weighing import Weigher, has_value_conflict, is_copy

Supports = Sequence[dict[int, Support]]
"""For each text, by the places of its sentences."""


class _Case:
    """Two texts in their fixed order, with the sentences that they share set aside."""

    def __init__(self, comparison: Comparison, scorer: Scorer) -> None:
        self.is_swapped, self._scorer = comparison.is_reversed, scorer
        self.comparison = comparison = comparison.swapped() if self.is_swapped else comparison
        self.parts = a, b = in_parts(comparison.a), in_parts(comparison.b)
        self.is_simple = (
            len(a.sentences) == len(b.sentences) == 1 or not comparison.measured.matches[0]
        )
        self.copied = ({}, {}) if self.is_simple else copies(a.sentences, b.sentences)
        own_a, own_b = (
            [place for place in range(len(text.sentences)) if place not in copied]
            for text, copied in zip(self.parts, self.copied, strict=True)
        )
        self.own = own_a, own_b

    @cached_property
    def joint(self) -> Comparison | None:
        """Of all that the texts do not share, if the judge can read that at once."""
        if self.is_simple or is_copy(self.comparison):
            return self.comparison
        own_a, own_b = self.own
        if not ((own_a or own_b) and (self.copied[0] or (own_a and own_b))):
            return None
        if not (own_a and own_b):
            # Only beside a shared sentence can a greeting be told from a fact.
            i, j = next(iter(self.copied[0].items()))
            own_a, own_b = [*own_a, i], [*own_b, j]
        a, b = map(extract, self.parts, (own_a, own_b))
        is_short = total_length(a.sentences + b.sentences) <= limits.LONGEST_READING
        if not is_short:
            return None
        return next(self._scorer.compare([(a, b)])) if any(self.copied) else self.comparison

    @cached_property
    def claims(self) -> tuple[list[Claim], list[Claim]]:
        return claims_of(self._scorer, *self.parts, self.own)

    def values_conflict(self) -> bool:
        """As wholes, or where two sentences have exchanged theirs."""
        if self.joint and is_copy(self.joint):
            return False
        if self.joint and has_value_conflict(self.joint):
            return True
        has_values = any(term.kind in VALUE_KINDS for term in self.comparison.a.terms())
        claims = (
            (claim for side in self.claims for claim in side)
            if has_values and not self.is_simple
            else ()
        )
        return any(claim.denier() is not None for claim in claims)


@dataclass(frozen=True)
class Relator:
    weigher: Weigher
    scorer: Scorer  # the model's own, for the sentences of longer texts

    def relate(self, comparisons: Iterable[Comparison]) -> Iterator[Relation]:
        for batch in batches(comparisons, 128):
            cases = [_Case(each, self.scorer) for each in batch]
            for case, joint in zip(cases, self._jointly(cases), strict=True):
                chances, found = self._decided(case, joint)
                yield as_relation(case.comparison, case.parts, chances, found, case.is_swapped)

    def equivalence(self, comparisons: Iterable[Comparison]) -> list[float]:
        """The chance of `equivalent` that `relate` would give, without what only the rest needs."""
        cases = [_Case(each, self.scorer) for each in comparisons]
        undecided = {row: case for row, case in enumerate(cases) if not case.values_conflict()}
        found = [0.0] * len(cases)
        for row, joint in zip(undecided, self._jointly(list(undecided.values())), strict=True):
            is_open = joint is not None and 0.5 < joint[EQUIVALENT] < limits.SURELY_EQUIVALENT
            chances = self._decided(cases[row], joint)[0] if is_open or joint is None else joint
            found[row] = float(chances[EQUIVALENT])
        return found

    def readable(self, comparison: Comparison) -> Comparison | None:
        """What the judge reads of two texts at once, in their order; None if they are too long."""
        case = _Case(comparison, self.scorer)
        return case.joint.swapped() if case.joint and case.is_swapped else case.joint

    def _jointly(self, cases: Sequence[_Case]) -> list[Array | None]:
        weighed = iter(self.weigher.probabilities([case.joint for case in cases if case.joint]))
        return [next(weighed) if case.joint else None for case in cases]

    def _decided(self, case: _Case, joint: Array | None) -> tuple[Array, Supports]:
        if joint is not None and case.is_simple:
            return joint, _as_wholes(case, joint)
        equivalent = None
        if joint is not None:
            equivalent = 0.0 if case.values_conflict() else float(joint[EQUIVALENT])
        if joint is not None and equivalent and equivalent >= limits.SURELY_EQUIVALENT:
            chances = joint
            own = [{c.place: Support(1, 0, c.evidence()) for c in side} for side in case.claims]
        else:
            own = supports(self.weigher, self.scorer, case.parts, case.claims)
            own = own if equivalent is None else _not_both_ways(own, equivalent)
            chances = _combined(own, equivalent)
        copied = ({at: Support(1, 0, [twin]) for at, twin in side.items()} for side in case.copied)
        return chances, [x | y for x, y in zip(own, copied, strict=True)]


def _as_wholes(case: _Case, chances: Array) -> Supports:
    """Of two single sentences, the relation's label is the verdict on each."""
    label, found = chances.argmax(), []
    sides = (ENTAILED, case.comparison), (ENTAILS, case.comparison.swapped())
    for (follows, comparison), own in zip(sides, case.own, strict=True):
        is_near = label <= CONTRADICTS or comparison.score >= limits.LEAST_EVIDENCE_SCORE
        support = Support(float(label in (EQUIVALENT, follows)), float(label == CONTRADICTS))
        if comparison.b.sentences:
            support = replace(support, evidence=[0] * int(is_near), nearest=comparison)
        found.append(dict.fromkeys(own, support))
    return found


def _not_both_ways(found: Supports, equivalent: float) -> list[dict[int, Support]]:
    """Two texts follow from each other no more surely than they are equivalent, read as wholes."""
    _, side, place = min((s.follows, i, at) for i in (0, 1) for at, s in found[i].items())
    capped, weakest = [dict(each) for each in found], found[side][place]
    capped[side][place] = replace(weakest, follows=min(weakest.follows, equivalent))
    return capped


def _combined(found: Supports, equivalent: float | None) -> Array:
    """A text follows from the other as surely as its least supported sentence does."""
    follows = [min((each.follows for each in side.values()), default=1.0) for side in found]
    both = equivalent if equivalent is not None and equivalent <= 0.5 else min(follows)
    one_way = max(*follows, both) - both
    # A sentence of the longer text need not be about anything that the shorter one says.
    shorter = (side for side in found if len(side) == min(map(len, found)))
    denials = [each.is_denied for side in shorter for each in side.values()]
    contradicts = min(1 - both - one_way, max(denials, default=0.0))
    chances = np.zeros(len(LABELS))
    chances[[EQUIVALENT, ENTAILED if follows[0] > follows[1] else ENTAILS]] = both, one_way
    chances[CONTRADICTS:] = contradicts, 1 - both - one_way - contradicts
    if chances.max() <= 0.5:  # The label must agree with the verdicts, which need more than half.
        first = ENTAILS if max(follows) > 0.5 else CONTRADICTS
        label = first + chances[first : first + 2].argmax()
        chances[1:], chances[label] = 0, 1 - both
    return chances.clip(0)
