"""The default system's features. Each of them rises as two sentences agree more."""

import math
from collections.abc import Callable, Sequence, Set
from operator import add

import numpy as np

from ..analysis.terms import Sentence
from ..storage import Array
from ..words.encoder import encode
from .alignment import Alignment
from .comparison import Conflict
from .conflicts import KINDS
from .profile import CLASSES

_COVERAGES = (
    "form: {} by rarity",
    "topic: {} by rarity",
    "meaning: {} by salience",
    "topic: {} by salience",
)
_STATISTICS = ("lower coverage", "higher coverage", "lesser remainder", "greater remainder")
NAMES = (
    "meaning: coverage",
    *(name.format(statistic) for name in _COVERAGES for statistic in _STATISTICS),
    *(f"classes: {s} of {c}" for c in CLASSES for s in ("lesser", "greater", "share")),
    "form: shared weight",
    "vectors: cosine",
    "vectors: distance",
    "vectors: cosine of the remainders",
    "spelling: trigrams",
    "order: bigrams",
    *(f"conflicts: {kind}" for kind in KINDS),
)
"""A name is a group, a colon and a feature."""
CONFLICTS_FROM = 0.62
"""A conflict costs in step with the coverage above this; under it, little is left to lose."""
_NO_CONFLICTS = [0.0] * len(KINDS)
ENCODER_NAMES = tuple(
    f"encoder: {name}"
    for name in ("cosine", "squared cosine", "lower coverage", "higher coverage", "weakest link")
)


def features(
    alignment: Alignment, weights: tuple[Array, Array], conflicts: Callable[[], Sequence[Conflict]]
) -> list[float]:
    """`weights` has a side's (rarity, salience, *CLASSES) in rows, and its terms in columns."""
    a, b = alignment.a, alignment.b
    (sums_a, vectors_a), (sums_b, vectors_b) = (
        _side(alignment, 0, weights),
        _side(alignment, 1, weights),
    )
    unmatched, unshared, _, total = map(add, sums_a[0], sums_b[0])
    coverage = 1 - unmatched / total
    values = [coverage]
    for weight, measure in ((0, 1), (0, 2), (1, 0), (1, 2)):  # as in _COVERAGES
        x, y = sums_a[weight][measure], sums_b[weight][measure]
        low, high = 1 - x / sums_a[weight][3], 1 - y / sums_b[weight][3]
        values += (low, high) if low < high else (high, low)
        values += (1 / (1 + x), 1 / (1 + y)) if x < y else (1 / (1 + y), 1 / (1 + x))
    for row in range(2, 2 + len(CLASSES)):
        x, y = sums_a[row][0], sums_b[row][0]
        values += (1 / (1 + x), 1 / (1 + y)) if x < y else (1 / (1 + y), 1 / (1 + x))
        values.append(1 - (x + y) / total)

    vectors = np.concatenate((vectors_a, vectors_b))
    (aa, _, ab, _), (_, xx, _, xy), (_, _, bb, _), (_, _, _, yy) = vectors.dot(vectors.T).tolist()
    values += (
        1 - 4 / (4 + total - unshared),
        _cosine(ab, aa, bb),
        1 / (1 + math.sqrt(max(aa + bb - 2 * ab, 0))),
        1 - unshared / total * (1 - _cosine(xy, xx, yy)),
        _dice(a.trigrams, b.trigrams),
        _dice(a.bigrams, b.bigrams),
    )
    kinds = coverage > CONFLICTS_FROM and {conflict.kind for conflict in conflicts()}
    if not kinds:
        return values + _NO_CONFLICTS
    # Several kinds share one cost, which must not grow faster than agreement raises the score.
    cost = (coverage - CONFLICTS_FROM) / (1 - CONFLICTS_FROM) / len(kinds)
    return values + [-cost * (kind in kinds) for kind in KINDS]


def _side(
    alignment: Alignment, side: int, weights: tuple[Array, Array]
) -> tuple[list[list[float]], Array]:
    """For each row of weights, what is unmatched by meaning, by form and by topic, and its total;
    and the vectors of the whole side and of its terms without a partner of the same stem."""
    best = np.maximum.reduce(alignment.matrix, 1 - side)
    lacking = np.zeros((4, len(best)))
    lacking[0], lacking[1], lacking[2] = (
        best,
        alignment.best_forms[side],
        np.minimum(best + best, 1),
    )
    lacking = 1 - lacking
    mix = (lacking[3::-2] * weights[side][1]).astype(np.float32)
    vectors = (alignment.b if side else alignment.a).vectors
    return weights[side].dot(lacking.T).tolist(), mix.dot(vectors)


def _cosine(xy: float, xx: float, yy: float) -> float:
    return xy / math.sqrt(xx * yy) if xx * yy > 0 else 0.0


def _dice(x: Set[object], y: Set[object]) -> float:
    return 2 * len(x & y) / (len(x) + len(y))


def encoder_features(
    name: str, a: Sentence, b: Sentence, weights: tuple[Array, Array]
) -> list[float]:
    x, y = encode(name, a), encode(name, b)
    matrix = x.terms @ y.terms.T
    best_a, best_b = matrix.max(axis=1), matrix.max(axis=0)
    covered = [np.average(best_a, weights=weights[0][0]), np.average(best_b, weights=weights[1][0])]
    cosine = max(float(x.sentence @ y.sentence), 0.0)
    return [cosine, cosine**2, *sorted(covered), float(min(best_a.min(), best_b.min()))]
