"""The default system's features. Each of them rises as two sentences agree more."""

import math
from collections.abc import Sequence

import numpy as np
from rapidfuzz import fuzz

from ..analysis.terms import Sentence
from ..storage import Array
from ..words.encoder import encode
from .alignment import Alignment
from .comparison import Conflict
from .conflicts import KINDS
from .profile import CLASSES

_MEASURES = ("meaning", "form", "topic")
_COVERAGE = [
    f"{measure}: {statistic} by {weight}"
    for statistic in ("lower coverage", "higher coverage", "lesser remainder", "greater remainder")
    for weight in ("rarity", "salience")
    for measure in _MEASURES
]
NAMES = (
    "meaning: coverage",
    *_COVERAGE,
    *(f"classes: {s} of {c}" for s in ("lesser", "greater", "share") for c in CLASSES),
    "form: shared weight",
    "vectors: cosine",
    "vectors: distance",
    "vectors: cosine of the remainders",
    "vectors: cosine of the extremes",
    "spelling: trigrams",
    "order: bigrams",
    "style: length",
    "style: characters",
    *(f"conflicts: {kind}" for kind in KINDS),
)
"""A name is "group: feature". Style says nothing of meaning; only a user's own fit reads it."""
ENCODER_NAMES = tuple(
    f"encoder: {name}"
    for name in ("cosine", "squared cosine", "lower coverage", "higher coverage", "weakest link")
)


def features(
    alignment: Alignment, weights: tuple[Array, Array], conflicts: Sequence[Conflict]
) -> list[float]:
    """`weights` has a side's (rarity, salience, *CLASSES) in rows, and its terms in columns."""
    a, b = alignment.a, alignment.b
    # Shape (sides, weights, _MEASURES + 1): the weight left unmatched, and last the whole weight.
    lacking = [_lacking(alignment, side) for side in (0, 1)]
    sums = np.array([weights[0] @ lacking[0].T, weights[1] @ lacking[1].T])
    left, whole = sums[:, :2, :3], sums[:, :2, 3:]
    covered, remainders = 1 - left / whole, 1 / (1 + left)
    covered.sort(axis=0)
    remainders.sort(axis=0)
    (unmatched, unshared, _, total), *_ = both = (sums[0] + sums[1]).tolist()
    coverage = 1 - unmatched / total
    classes_a, classes_b = sums[:, 2:, 0].tolist()

    # Rows: each side's vector, then that of each side's terms without a partner of the same stem.
    mixes = [
        np.array([w[1], w[1] * x[1]]) @ p.vectors
        for w, x, p in zip(weights, lacking, (a, b), strict=True)
    ]
    vectors = np.concatenate(mixes)
    (aa, _, ab, _), (_, xx, _, xy), (_, _, bb, _), (_, _, _, yy) = (vectors @ vectors.T).tolist()
    kinds = {conflict.kind for conflict in conflicts}
    return [
        coverage,
        *covered.ravel().tolist(),
        *remainders.ravel().tolist()[6:],
        *remainders.ravel().tolist()[:6],
        *(1 / (1 + min(pair)) for pair in zip(classes_a, classes_b, strict=True)),
        *(1 / (1 + max(pair)) for pair in zip(classes_a, classes_b, strict=True)),
        *(1 - row[0] / total for row in both[2:]),
        1 - 4 / (4 + total - unshared),
        _cosine(ab, aa, bb),
        1 / (1 + math.sqrt(max(aa + bb - 2 * ab, 0))),
        1 - unshared / total * (1 - _cosine(xy, xx, yy)),
        float(a.extremes @ b.extremes),
        _dice(a.trigrams, b.trigrams),
        _dice(a.bigrams, b.bigrams),
        math.log(total),
        fuzz.ratio(a.text[:1000].lower(), b.text[:1000].lower()) / 100,
        # A conflict costs most where the texts otherwise agree; elsewhere little is left to lose.
        *(-(coverage**2) * (kind in kinds) for kind in KINDS),
    ]


def _lacking(alignment: Alignment, side: int) -> Array:
    """Shape (_MEASURES + 1, terms): how far each term is from a full match, and a row of ones."""
    best = alignment.matrix.max(axis=1 - side)
    matched = np.array([best, alignment.best_forms[side], 2 * best, np.zeros(len(best))])
    return np.maximum(1 - matched, 0)


def _cosine(xy: float, xx: float, yy: float) -> float:
    return xy / math.sqrt(xx * yy) if xx * yy > 0 else 0.0


def _dice(x: frozenset[object], y: frozenset[object]) -> float:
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
