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

    def predict(self, features: Array) -> Array:
        rows, nodes = np.arange(len(features))[:, None], np.tile(self.roots, (len(features), 1))
        for _ in range(self.depth):
            is_over = features[rows, self.feature[nodes]] > self.threshold[nodes]
            nodes = self.children[nodes, is_over.astype(np.intp)]
        return np.asarray(self.value[nodes].sum(axis=1))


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

    def predict(self, features: Array) -> Array:
        """A score for each row, not yet clipped."""
        rows: Any = features.astype(np.float32, order="C")
        weights, biases = self._layer
        # One product a row, because BLAS rounds a row by its place in a larger one.
        units = np.concatenate([_OPS.gemm(row, weights.T) for row in rows[:, None]]) + biases
        scores: Array = units[:, 0].astype(float)
        if self.hidden:
            scores += np.vecdot(np.tanh(units[:, 1:]), self.hidden.output)
        return scores + self.trees.predict(rows) if self.trees else scores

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
