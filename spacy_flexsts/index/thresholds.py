"""Find the lowest threshold that gives a wanted precision, and check it on held-out rows."""

from typing import NamedTuple

import numpy as np

from ..storage import Array

FEWEST_ROWS = 10


class Point(NamedTuple):
    threshold: float
    precision: float | None  # of the accepted rows, the share that is right
    coverage: float  # of all rows, the share that is accepted
    recall: float | None  # of the right rows, the share that is accepted


def measure(scores: Array, is_right: Array, threshold: float) -> Point:
    accepted = scores >= threshold
    precision = float(is_right[accepted].mean()) if accepted.any() else None
    recall = float(accepted[is_right].mean()) if is_right.any() else None
    return Point(threshold, precision, float(accepted.mean()), recall)


def curve(scores: Array, is_right: Array) -> list[Point]:
    return [measure(scores, is_right, step / 10) for step in range(1, 10)]


def lowest_threshold(scores: Array, is_right: Array, precision: float) -> float | None:
    order = np.argsort(-scores, kind="stable")
    ranked = scores[order]
    reached = np.cumsum(is_right[order]) / np.arange(1, len(order) + 1) >= precision
    reached[:-1] &= ranked[:-1] > ranked[1:]  # A threshold cannot part equal scores.
    return float(ranked[reached][-1]) if reached.any() else None


def choose(
    scores: Array, is_right: Array, precision: float, seed: int = 0
) -> tuple[Point | None, list[Point]]:
    """Choose on a random half. Returns that choice and a curve, both measured on the other half."""
    if len(scores) < FEWEST_ROWS:
        raise ValueError(
            f"A threshold needs at least {FEWEST_ROWS} labelled rows, not {len(scores)}. Give a "
            "file with more. Of an index's own texts, an entry's only phrasing does not count."
        )
    shuffled = np.random.default_rng(seed).permutation(len(scores))
    dealt = shuffled[np.argsort(is_right[shuffled], kind="stable")]  # Both halves get both kinds.
    fit, held = dealt[::2], dealt[1::2]
    threshold = lowest_threshold(scores[fit], is_right[fit], precision)
    chosen = None if threshold is None else measure(scores[held], is_right[held], threshold)
    return chosen, curve(scores[held], is_right[held])
