"""The regression head: features in, a score out. It runs, and is trained, as a thinc model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from thinc.api import Linear, Model, NumpyOps, add, chain

from ..storage import Array, State, nest, part

Network = Model[Any, Any]
"""Maps float32 of shape (pairs, features) to (pairs, 1)."""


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

    def reading(self, columns: Array, means: Array) -> "Trees":
        """With each feature in a new column, or for column -1, held at its mean."""
        at_mean = self.children[
            np.arange(len(self.value)), 1 * (means[self.feature] > self.threshold)
        ]
        children = np.where(columns[self.feature, None] < 0, at_mean[:, None], self.children)
        return replace(self, feature=columns[self.feature].clip(0), children=children)


@dataclass(frozen=True, eq=False)
class Head:
    """The parameters of a sum: a linear part, and optionally a hidden layer and boosted trees."""

    names: Sequence[str]  # of its features
    means: Array  # of those, in the pairs that it was fitted on
    weights: Array
    bias: float
    hidden: Hidden | None = None
    trees: Trees | None = None

    def reading(self, names: Sequence[str]) -> "Head":
        """The same head for other features. A new one has no weight; a lost one is at its mean."""
        columns = np.array([names.index(name) if name in names else -1 for name in self.names])
        moved, lost = columns[:, None] == np.arange(len(names)), self.means * (columns < 0)
        hidden = self.hidden and Hidden(
            self.hidden.weights @ moved,
            self.hidden.biases + self.hidden.weights @ lost,
            self.hidden.output,
        )
        trees = self.trees and self.trees.reading(columns, self.means)
        bias = self.bias + float(self.weights @ lost)
        return Head(names, self.means @ moved, self.weights @ moved, bias, hidden, trees)

    def scaled(self, factor: float) -> "Head":
        """With its bias and its hidden layer scaled. The linear part holds the conflicts' costs."""
        hidden = self.hidden and replace(self.hidden, output=factor * self.hidden.output)
        return replace(self, bias=factor * self.bias, hidden=hidden)

    def network(self) -> Network:
        """A new thinc model with these parameters. Its refs are linear, hidden and output."""
        layers = {"linear": _linear(self.weights[None], [self.bias])}
        parts = [layers["linear"]]
        if self.hidden:
            layers["hidden"] = _linear(self.hidden.weights, self.hidden.biases)
            layers["output"] = _linear(self.hidden.output[None], [0])
            parts.append(chain(layers["hidden"], Model("tanh", _tanh), layers["output"]))
        if self.trees:
            parts.append(Model("trees", _trees, attrs={"trees": self.trees}))
        network = add(*parts) if len(parts) > 1 else parts[0]
        for name, layer in layers.items():
            network.set_ref(name, layer)
        return network

    def predict(self, features: Array) -> Array:
        """A score for each row, not yet clipped."""
        return np.asarray(self._predictor.predict(features.astype(np.float32))[:, 0], float)

    @cached_property
    def _predictor(self) -> Network:
        return row_by_row(self.network())

    def __reduce__(self) -> tuple[Any, ...]:
        return Head, (self.names, self.means, self.weights, self.bias, self.hidden, self.trees)

    def state(self) -> State:
        state = {
            "names": list(self.names),
            "means": self.means,
            "weights": self.weights,
            "bias": self.bias,
        }
        for name, each in (("hidden", self.hidden), ("trees", self.trees)):
            state |= nest(name, vars(each)) if each else {}
        return state

    @classmethod
    def from_state(cls, state: State) -> "Head":
        hidden, trees = part("hidden", state), part("trees", state)
        return cls(
            state["names"],
            state["means"],
            state["weights"],
            state["bias"],
            Hidden(**hidden) if hidden else None,
            Trees(**trees) if trees else None,
        )


class RowByRowOps(NumpyOps):  # type: ignore[misc]
    """BLAS rounds a row by its place in a product, and a score must not depend on its batch."""

    def gemm(
        self, x: Any, y: Any, out: Any = None, trans1: bool = False, trans2: bool = False
    ) -> Any:
        return np.vecdot((x.T if trans1 else x)[:, None], y if trans2 else y.T, out=out)


def row_by_row(network: Network) -> Network:
    """Set a new network up for predicting, and return it."""
    for layer in network.walk():
        layer.ops = RowByRowOps()
    return network


def _linear(weights: Array, biases: Any) -> Network:
    layer: Network = Linear(*weights.shape)
    layer.ops = NumpyOps(use_blis=False)  # on the CPU, wherever the rest of a pipeline runs
    for name, values in (("W", weights), ("b", biases)):
        param: Any = np.array(values, np.float32, order="C")
        layer.set_param(name, param)
    return layer


def _tanh(model: Network, inputs: Array, is_train: bool) -> tuple[Array, Callable[[Array], Array]]:
    outputs = np.tanh(inputs)
    return outputs, lambda gradient: gradient * (1 - outputs**2)


def _trees(model: Network, inputs: Array, is_train: bool) -> tuple[Array, Callable[[Array], Array]]:
    """Trees are grown by scikit-learn, and are flat almost everywhere."""
    return model.attrs["trees"].predict(inputs)[:, None], lambda gradient: np.zeros_like(inputs)
