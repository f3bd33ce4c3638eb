"""How well an index answers queries whose right answers are known."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..storage import Array
from .collection import Label
from .thresholds import curve

_CONFUSIONS = 10


class Trial(NamedTuple):
    """A query's right label or id, and the best one found. None means that there is none."""

    wanted: Label
    found: Label
    confidence: float  # for an index without labels, the score


def outcomes(trials: Sequence[Trial]) -> tuple[Array, Array]:
    """Each trial's confidence, and whether it found the right answer."""
    is_right = [each.wanted is not None and each.wanted == each.found for each in trials]
    return np.array([each.confidence for each in trials]), np.array(is_right, bool)


def quality(trials: Sequence[Trial]) -> dict[str, Any]:
    """Accuracy is over the queries that have a right answer. Precision counts the others too."""
    answerable = [each for each in trials if each.wanted is not None]
    if not answerable:
        raise ValueError("There is no query with a right answer to evaluate on. Label some.")
    mixed_up = Counter(
        tuple(sorted((each.wanted, each.found), key=str))
        for each in answerable
        if each.found not in (each.wanted, None)
    )
    return {
        "queries": len(trials),
        "out_of_scope": len(trials) - len(answerable),
        "accuracy": float(outcomes(answerable)[1].mean()),
        "curve": [point._asdict() for point in curve(*outcomes(trials))],
        "confused": [[*pair, count] for pair, count in mixed_up.most_common(_CONFUSIONS)],
    }
