"""Fit the relation's last layer to labelled pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import Bounds, minimize
from scipy.special import logsumexp, softmax
from sklearn.model_selection import KFold

from ..batching import batches
from ..compare.comparison import Comparison
from ..relate.labels import LABELS, SWAPPED, allowed_by, label_named
from ..relate.last_layer import INPUT_NAMES, LastLayer
from ..relate.relator import Relator
from ..relate.weighing import b_is_longer
from ..storage import Array

FEWEST_PAIRS = 20
_FOLDS = 5
_STIFFNESSES = (1_000, 100, 10)


class Examples(NamedTuple):
    inputs: Array  # (pairs, INPUT_NAMES)
    allowed: Array  # (pairs, LABELS), with the longer text first: a label may allow several

    def take(self, rows: Array) -> "Examples":
        return Examples(self.inputs[rows], self.allowed[rows])


@dataclass(frozen=True)
class RelationReport:
    """The accuracy before and after. No pair is judged by a fit that has seen it."""

    pairs: int
    before: float
    after: float


def checked_labels(labels: Sequence[Any]) -> Array:
    """Shape (labels, LABELS): the relations that each one allows."""
    named = [label_named(label) or "" for label in labels]
    if "" in named:
        row = named.index("")
        raise ValueError(
            f"Row {row} has the label {labels[row]!r}. Use {', '.join(LABELS)}, or the names of a "
            "set of entailments, such as entailment, contradiction, paraphrase, neutral and none."
        )
    if len(set(named)) < 2:
        raise ValueError("Fitting relations needs rows with at least two different labels.")
    return allowed_by(named)


def examples_of(relator: Relator, comparisons: Iterable[Comparison], allowed: Array) -> Examples:
    """Less the pairs that the last layer does not decide: equal, unrelated and long ones."""
    inputs, kept = [np.zeros((0, len(INPUT_NAMES)))], []
    rows = zip(map(relator.readable, comparisons), allowed, strict=True)
    for batch in batches(((each, labels) for each, labels in rows if each), 256):
        places, found = relator.weigher.inputs([each for each, _ in batch])
        inputs.append(found)
        kept += [x[SWAPPED] if b_is_longer(each) else x for each, x in (batch[i] for i in places)]
    return Examples(np.concatenate(inputs), np.reshape(kept, (-1, len(LABELS))))


def fit_layer(
    examples: Examples, start: Array, stiffness: float | Array, limits: Array | None = None
) -> LastLayer:
    """The layer whose logits, added to `start`, best raise the chance of what is allowed.

    `stiffness` holds the weights near 0, for all inputs or for each. `limits` has their
    lowest values, and then their highest.
    """
    means, spread = examples.inputs.mean(axis=0), examples.inputs.std(axis=0) + 0.1
    x = np.column_stack([(examples.inputs - means) / spread, np.ones(len(start))])
    penalty = np.append(np.broadcast_to(stiffness, len(means)), 1.0)[:, None]

    def cost(flat: Array) -> tuple[float, Array]:
        weights = flat.reshape(-1, len(LABELS))
        logits = start + x @ weights
        errors = softmax(logits, axis=1) - softmax(
            np.where(examples.allowed, logits, -np.inf), axis=1
        )
        total = len(x) * loss(logits, examples.allowed) + np.sum(penalty * weights**2) / 2
        return total, (x.T @ errors + penalty * weights).ravel()

    bounds = None
    if limits is not None:
        free = np.broadcast_to([[[-np.inf]], [[np.inf]]], (2, 1, len(LABELS)))  # the bias
        bounds = Bounds(*np.hstack([limits * spread[:, None], free]).reshape(2, -1))
    first = np.zeros(x.shape[1] * len(LABELS))
    flat = minimize(cost, first, jac=True, method="L-BFGS-B", bounds=bounds).x
    weights = flat.reshape(-1, len(LABELS))
    return LastLayer(INPUT_NAMES, means, weights[:-1] / spread[:, None], weights[-1])


def loss(logits: Array, allowed: Array) -> float:
    """Minus the mean log of the probability of what is allowed."""
    return float(np.mean(logsumexp(logits, axis=1) - logsumexp(logits, axis=1, b=allowed)))


def fit_further(shipped: LastLayer, examples: Examples) -> tuple[LastLayer, RelationReport]:
    """A correction to the model's layer, as stiff as cross-validation finds best."""
    count, start = len(examples.inputs), shipped.logits(examples.inputs)
    if count < FEWEST_PAIRS:
        raise ValueError(
            f"Fitting relations needs {FEWEST_PAIRS} pairs of short texts that are related but "
            f"not equal, not {count}."
        )
    held_out = {stiffness: start.copy() for stiffness in _STIFFNESSES}
    for kept, held in KFold(_FOLDS, shuffle=True, random_state=0).split(start):
        for stiffness, logits in held_out.items():
            layer = fit_layer(examples.take(kept), start[kept], stiffness)
            logits[held] += layer.logits(examples.inputs[held])
    best = min(held_out, key=lambda stiffness: loss(held_out[stiffness], examples.allowed))
    before, after = (
        float(examples.allowed[np.arange(count), logits.argmax(axis=1)].mean())
        for logits in (start, held_out[best])
    )
    return fit_layer(examples, start, best), RelationReport(count, before, after)
