"""The chance that a label is right, where none may be.

It is the product of two logistic regressions: that the query is on the label's *subject*, and that
it makes the same *request*, unlike "turn off the alarm" beside "turn on the alarm".
"""

from collections.abc import Mapping, Sequence
from math import exp, log, prod
from typing import NamedTuple

from ..compare.comparison import Comparison
from ..compare.conflicts.conflict import OF_VALUES
from . import tuning

_CONFLICTS = {"antonym": {"antonym"}, "negation": {"negation"}, "values": OF_VALUES}
_CONFLICTS |= {"direction": {"direction", "role"}, "substitution": {"substitution", "name"}}
Factors = dict[str, dict[str, float]]
"""Features, or their weights, by factor and then by name."""


class Standing(NamedTuple):
    """What speaks for a label."""

    row: int  # of its best phrasing
    score: float  # that phrasing's search score
    comparison: Comparison  # of the query with it
    output: float  # of the regression
    cosines: list[float]  # the kernel's, with its nearest phrasings
    phrasings: int
    is_denied: bool = False  # The judge finds that the query asks something else.

    @property
    def merit(self) -> float:
        """A copy of the query has all that there is, whatever the regression says."""
        return (1 if self.score == 1 else min(self.output, 1)) + tuning.BY_SEARCH * self.score


def features(ranked: Sequence[Standing]) -> Factors:
    """Of the first label. With few phrasings the regression says little, so its rival says more."""
    own, rivals = ranked[0], ranked[1:2]
    closeness, fewness = sum(own.cosines) / len(own.cosines), 1 / own.phrasings
    is_near = own.cosines[0] >= tuning.CONFLICTS_COUNT_FROM
    kinds = {each.kind for each in own.comparison.conflicts()} if is_near else set()
    subject = {
        "merit and closeness": own.merit + closeness,
        "phrasings": log(min(own.phrasings, tuning.MOST_PHRASINGS)),
        "few phrasings: rival": fewness * sum(each.cosines[0] for each in rivals),
    }
    request = {f"conflict: {name}": float(bool(kinds & of)) for name, of in _CONFLICTS.items()}
    both = {"bias": 1, "copy": own.score == 1, "few phrasings": fewness}
    return {"subject": subject | both, "request": request | both}


def confidences(weights: Factors, ranked: Sequence[Standing]) -> list[float]:
    """Each label has the chance that the better ones are wrong, and that it is right without them.

    Of two labels that tie, neither is likelier than not.
    """
    found: list[float] = []
    for rest in (ranked[place:] for place in range(len(ranked))):
        factors = features(rest)
        chance = prod(_chance(weights[name], values) for name, values in factors.items())
        # Opposites are too rare in FAQs to be left to the fit.
        if factors["request"]["conflict: antonym"] or rest[0].is_denied:
            chance = min(chance, tuning.MOST_FOR_AN_OPPOSITE)
        lead = rest[0].merit - sum(each.merit for each in rest[1:2])
        chance = min(chance, _expit(tuning.TIE_SHARPNESS * lead))
        found.append(min([chance * (1 - sum(found)), *found[-1:]]))
    return found


def _chance(weights: Mapping[str, float], values: Mapping[str, float]) -> float:
    return _expit(sum(weights[name] * value for name, value in values.items()))


def _expit(x: float) -> float:
    return 1 / (1 + exp(-x))
