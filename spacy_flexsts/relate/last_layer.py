"""The last layer, which joins the judge's answer and the comparison's features."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log1p

import numpy as np

from ..compare import rules
from ..compare.comparison import Comparison, SentenceMatch
from ..compare.conflicts.conflict import CONFLICT_KINDS
from ..compare.features import FEATURE_NAMES
from ..storage import Array, State
from .labels import LABELS

_OF_A_TEXT = ("length", "coverage", "weakest link", "own values", "own names", "own negations")
_SUREST = 7  # The judge's log-probabilities are cut here: beyond it they say nothing more.
INPUT_NAMES = (
    *(f"judge: {label}" for label in LABELS),
    *(f"conflict: {kind}" for kind in CONFLICT_KINDS),
    *(f"{text}: {name}" for text in ("longer", "shorter") for name in _OF_A_TEXT),
    *FEATURE_NAMES,
)


@dataclass(frozen=True, eq=False)
class LastLayer:
    """A multinomial regression. A user's fit is a second one, whose logits add to the model's."""

    names: Sequence[str]  # of its inputs. One that a later release lacks counts as its mean.
    means: Array
    weights: Array  # (names, LABELS)
    bias: Array

    def logits(self, inputs: Array) -> Array:
        """`inputs` is (pairs, INPUT_NAMES). The answer is for the longer text first."""
        known = [row for row, name in enumerate(self.names) if name in INPUT_NAMES]
        columns = [INPUT_NAMES.index(self.names[row]) for row in known]
        return np.asarray(
            (inputs[:, columns] - self.means[known]) @ self.weights[known] + self.bias
        )

    def state(self) -> State:
        return vars(self) | {"names": list(self.names)}

    @classmethod
    def from_state(cls, state: State) -> "LastLayer":
        return cls(**state)


def layer_inputs(comparison: Comparison, judge_logits: Array, *, b_is_longer: bool) -> Array:
    kinds, measured = {each.kind for each in comparison.conflicts()}, comparison.measured
    longer = int(b_is_longer != comparison.is_reversed)
    return np.concatenate(
        [
            (judge_logits - np.logaddexp.reduce(judge_logits)).clip(-_SUREST),
            [kind in kinds for kind in CONFLICT_KINDS],
            *(_of_a_text(measured.matches[side], side) for side in (longer, 1 - longer)),
            measured.features[: len(FEATURE_NAMES)],
        ]
    )


def _of_a_text(matches: Sequence[SentenceMatch], side: int) -> list[float]:
    """The values of _OF_A_TEXT: above all, what one text has that the other lacks."""
    weights, strengths, lacking = [], [], np.zeros(3)
    for view in (match.view(side) for match in matches):
        best, own = view.strengths(), view.own
        weights += [word.weight for word in own.words]
        strengths += best
        kinds = (own.values, own.names, own.negations)
        lacking += [sum(best[i] < rules.MATCHED for i in positions) for positions in kinds]
    losses = np.array(weights) * (1 - np.array(strengths))
    coverage = 1 - losses.sum() / sum(weights)
    return [log1p(len(weights)), coverage, 1 - losses.max(), *(lacking / (1 + lacking))]
