"""Fit a shipped head: a small network that is monotone in every feature."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from thinc.api import Adam

from spacy_flexsts.compare.head import Head, Hidden, Network
from spacy_flexsts.storage import Array

LEAST_PENALTY, MOST_PENALTY = 0.33, 0.45
"""What a conflict costs between otherwise equal texts: between one and two levels of the scale.

The benchmarks hold few such pairs, and next to none with swapped roles, times or units.
"""
_LINEAR = {
    "conflicts": (LEAST_PENALTY, MOST_PENALTY),
    "details": (0.1, MOST_PENALTY),
    "opposites": (0.05, MOST_PENALTY),
}
_UNITS = 12
_DECAY = 5e-5
_RATE = 0.02


def calibrate(
    features: Array, gold: Array, names: Sequence[str], without: str = "", steps: int = 1_500
) -> Head:
    """Conflicts go to the linear part and the rest to the hidden layer, less a family if asked."""
    families = np.array([name.split(":")[0] for name in names])
    is_linear = np.isin(families, list(_LINEAR)) & (families != without)
    is_hidden = ~np.isin(families, [*_LINEAR, without])
    lowest, highest = np.array([_LINEAR.get(family, (0, 0)) for family in families]).T * is_linear
    mean = np.where(is_hidden, features.mean(axis=0), 0)
    spread = np.where(is_hidden, features.std(axis=0) + 1e-3, 1)
    bounds = {
        "linear": (lowest, highest),
        "hidden": (0, np.where(is_hidden, np.inf, 0)),
        "output": (0, np.inf),
    }
    network = _starting_head(names, lowest, is_hidden).network()
    _train(network, ((features - mean) / spread).astype(np.float32), gold, bounds, steps)

    def param(layer: str, name: str) -> Array:
        return np.array(network.get_ref(layer).get_param(name), float)

    weights = param("hidden", "W") / spread  # so that the head reads the features as they are
    hidden = Hidden(weights, param("hidden", "b") - weights @ mean, param("output", "W")[0])
    bias = param("linear", "b") + param("output", "b")
    return Head(names, features.mean(axis=0), param("linear", "W")[0], bias.item(), hidden)


def _starting_head(names: Sequence[str], linear: Array, is_hidden: Array) -> Head:
    weights = np.random.default_rng(0).random((_UNITS, len(is_hidden))) ** 3 * is_hidden
    hidden = Hidden(
        4 * weights / is_hidden.sum(), np.linspace(-2, 2, _UNITS), np.full(_UNITS, 0.5 / _UNITS)
    )
    return Head(names, np.zeros(len(names)), linear, 0.5, hidden)


def _train(
    network: Network, inputs: Array, gold: Array, bounds: dict[str, Any], steps: int
) -> None:
    """Minimise the squared error, and put each layer's weights back in their bounds every step."""
    optimiser = Adam(_RATE, L2=_DECAY, L2_is_weight_decay=False, use_averages=False)
    for step in range(steps):
        optimiser.learn_rate = _RATE * (1 - step / steps)
        outputs, backprop = network.begin_update(inputs)
        scores = outputs[:, 0]
        # Scores are clipped, so going past an end of the scale is no error where gold is there.
        is_past_an_end = ((gold == 0) & (scores < 0)) | ((gold == 1) & (scores > 1))
        errors = np.where(is_past_an_end, 0, scores - gold)
        backprop((2 * errors / len(gold))[:, None].astype(np.float32))
        network.finish_update(optimiser)
        for name, (lowest, highest) in bounds.items():
            weights: Any = network.get_ref(name).get_param("W")
            weights.clip(lowest, highest, out=weights)
