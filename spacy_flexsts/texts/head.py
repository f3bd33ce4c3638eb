"""The regression head: features in, a score out."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from thinc.api import NumpyOps

from ..storage import Array, State, nest, part

# On one row, BLIS and a whole thinc Model each cost several times the arithmetic.
_OPS = NumpyOps(use_blis=False)


@dataclass(frozen=True, eq=False)
class Hidden:
    """A layer of tanh units. With no negative weight, more of a feature never lowers the score."""

    weights: Array  # (units, features)
    biases: Array
    output: Array


@dataclass(frozen=True, eq=False)
class Trees:
    """Boosted trees as flat arrays of nodes. A leaf is its own child."""

    roots: Array
    feature: Array
    threshold: Array
    children: Array  # (nodes, 2): where to go if the feature is at most, or over, the threshold
    value: Array
    depth: int

    def predict(self, features: Array) -> float:
        nodes = self.roots
        for _ in range(self.depth):
            is_over = features[self.feature[nodes]] > self.threshold[nodes]
            nodes = self.children[nodes, is_over.astype(np.intp)]
        return float(self.value[nodes].sum())


@dataclass(frozen=True, eq=False)
class Head:
    """The sum of a linear part, a hidden layer and boosted trees. The last two are optional."""

    weights: Array
    bias: float
    hidden: Hidden | None = None
    trees: Trees | None = None

    @cached_property
    def _layer(self) -> tuple[Any, Any]:
        """The weights and biases of the linear part, as unit 0, then those of the hidden units."""
        weights, biases = [self.weights], [self.bias]
        if self.hidden:
            weights, biases = [*weights, *self.hidden.weights], [*biases, *self.hidden.biases]
        return np.array(weights, np.float32), np.array(biases, np.float32)

    def predict(self, features: Array) -> float:
        """One pair at a time, so that no rounding depends on the batch. Not yet clipped."""
        row: Any = features.astype(np.float32)
        weights, biases = self._layer
        units = _OPS.gemm(row[None], weights, trans2=True)[0] + biases
        score = float(units[0])
        if self.hidden:
            score += float(np.tanh(units[1:]).dot(self.hidden.output))
        return score + self.trees.predict(row) if self.trees else score

    def state(self) -> State:
        state = {"weights": self.weights, "bias": self.bias}
        for name, each in (("hidden", self.hidden), ("trees", self.trees)):
            state |= nest(name, vars(each)) if each else {}
        return state

    @classmethod
    def from_state(cls, state: State) -> "Head":
        hidden, trees = part("hidden", state), part("trees", state)
        return cls(
            state["weights"],
            state["bias"],
            Hidden(**hidden) if hidden else None,
            Trees(**trees) if trees else None,
        )
