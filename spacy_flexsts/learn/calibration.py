"""Fit a shipped head: a small network that is monotone in every feature."""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import minimize

from ..storage import Array
from ..texts.head import Head, Hidden

LEAST_PENALTY, MOST_PENALTY = 0.33, 0.45
"""What a conflict costs between otherwise equal texts: between one and two levels of the scale.

The benchmarks hold few such pairs, and next to none with swapped roles, times or units.
"""
_UNITS = 12
_DECAY = 1e-4


def calibrate(features: Array, gold: Array, names: Sequence[str], without: str = "") -> Head:
    """Conflicts go to the linear part and the rest to the hidden layer, less one group if asked."""
    groups = np.array([name.split(":")[0] for name in names])
    is_linear = (groups == "conflicts") & (groups != without)
    is_hidden = ~np.isin(groups, ["conflicts", without])
    inputs, conflicts = features[:, is_hidden], features[:, is_linear]
    mean, spread = inputs.mean(axis=0), inputs.std(axis=0) + 1e-3
    inputs = (inputs - mean) / spread
    sizes = [_UNITS * inputs.shape[1], _UNITS, _UNITS, conflicts.shape[1], 1]

    def unpacked(parameters: Array) -> list[Array]:
        inner, *rest = np.split(parameters, np.cumsum(sizes)[:-1])
        return [inner.reshape(_UNITS, -1), *rest]

    def loss(parameters: Array) -> tuple[float, Array]:
        inner, biases, output, penalties, bias = unpacked(parameters)
        units = np.tanh(inputs @ inner.T + biases)
        scores = units @ output + conflicts @ penalties + bias
        # Scores are clipped, so going past an end of the scale is no error where gold is there.
        errors = np.where(
            ((gold == 0) & (scores < 0)) | ((gold == 1) & (scores > 1)), 0, scores - gold
        )
        slopes = 2 * errors / len(gold)
        back = np.outer(slopes, output) * (1 - units**2)
        gradient = [
            (back.T @ inputs + 2 * _DECAY * inner).ravel(),
            back.sum(axis=0),
            units.T @ slopes + 2 * _DECAY * output,
            conflicts.T @ slopes,
            [slopes.sum()],
        ]
        value = np.mean(errors**2) + _DECAY * (np.sum(inner**2) + output @ output)
        return 100 * value, 100 * np.concatenate(gradient)

    start = [
        np.random.default_rng(0).random(sizes[0]) ** 3 * 4 / inputs.shape[1],
        np.linspace(-2, 2, _UNITS),
        np.full(_UNITS, 0.5 / _UNITS),
        np.full(sizes[3], LEAST_PENALTY),
        [0.5],
    ]
    lowest = np.repeat([0, -np.inf, 0, LEAST_PENALTY, -np.inf], sizes)
    highest = np.repeat([np.inf, np.inf, np.inf, MOST_PENALTY, np.inf], sizes)
    bounds = list(zip(lowest, highest, strict=True))
    found = minimize(loss, np.concatenate(start), jac=True, bounds=bounds, options={"maxiter": 600})
    inner, biases, output, penalties, bias = unpacked(found.x)
    weights, linear = np.zeros((_UNITS, len(names))), np.zeros(len(names))
    weights[:, is_hidden], linear[is_linear] = inner / spread, penalties
    return Head(linear, float(bias[0]), Hidden(weights, biases - inner / spread @ mean, output))
