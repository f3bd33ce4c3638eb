"""The default system's features. Each of them rises as two sentences agree more."""

from collections.abc import Callable, Sequence

import numpy as np

from ..analysis.terms import Sentence
from ..storage import Array
from ..words.encoder import Encoded, encode
from .batch import Batch
from .comparison import Conflict
from .conflicts import KINDS
from .entries import CLASSES
from .ngrams import bigram_overlap, trigram_overlaps

_COVERAGES = (
    "form: {} by rarity",
    "topic: {} by rarity",
    "meaning: {} by salience",
    "topic: {} by salience",
)
_WEIGHTS, _MEASURES = np.array([[0, 0, 1, 1], [1, 2, 0, 2]])  # of _COVERAGES, in `features`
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
ENCODER_NAMES = tuple(
    f"encoder: {name}"
    for name in ("cosine", "squared cosine", "lower coverage", "higher coverage", "weakest link")
)


def features(batch: Batch, conflicts: Sequence[Callable[[], Sequence[Conflict]]]) -> Array:
    """A row of NAMES for each pair."""
    # What each term lacks by meaning, by form and by topic, and 1 to give the total weight.
    best = batch.best_matches()
    lacking = 1 - np.array([best, batch.best_forms, np.minimum(2 * best, 1), np.zeros(len(best))])
    sums = np.add.reduceat(batch.weights[:, None] * lacking, batch.starts, axis=2)
    sums = sums.reshape(*sums.shape[:2], -1, 2)  # (weights, lacking, pairs, sides)
    pooled = sums[..., 0] + sums[..., 1]
    unmatched, unshared, _, total = pooled[0]
    coverage = 1 - unmatched / total

    left = sums[_WEIGHTS, _MEASURES]
    by_measure = (*_ordered(1 - left / sums[_WEIGHTS, 3]), *_ordered(1 / (1 + left))[::-1])
    by_class = (*_ordered(1 / (1 + sums[2:, 0]))[::-1], 1 - pooled[2:, 0] / total)
    (aa, xx, bb, yy), (ab, xy) = _products(batch, lacking[3::-2] * batch.weights[1])
    of_wholes = (
        1 - 4 / (4 + total - unshared),
        _cosine(ab, aa, bb),
        1 / (1 + np.sqrt(np.maximum(aa + bb - 2 * ab, 0))),
        1 - unshared / total * (1 - _cosine(xy, xx, yy)),
        trigram_overlaps(batch.sides),
        [bigram_overlap(each.a, each.b) for each in batch.alignments],
    )
    groups = (
        np.array(each).swapaxes(0, 1).reshape(-1, len(total)) for each in (by_measure, by_class)
    )
    return np.concatenate(
        (coverage[None], *groups, np.array(of_wholes), _costs(coverage, conflicts))
    ).T


def _ordered(values: Array) -> tuple[Array, Array]:
    """The lower and the higher of the two sides' values."""
    a, b = values[..., 0], values[..., 1]
    return np.minimum(a, b), np.maximum(a, b)


def _products(batch: Batch, mix: Array) -> tuple[Array, Array]:
    """A side has two vectors, its terms' weighted by the two rows of `mix`. For each pair, these
    are the four squared lengths, and the two products across the sides."""
    mix, vectors = mix.astype(np.float32), batch.vectors
    sums = np.array([mix[:, each].dot(vectors[each]) for each in batch.spans], float)
    sums = sums.reshape(-1, 4, vectors.shape[1])
    return np.vecdot(sums, sums).T, np.vecdot(sums[:, :2], sums[:, 2:]).T


def _cosine(xy: Array, xx: Array, yy: Array) -> Array:
    """0 for a vector of length 0."""
    return np.asarray(xy / np.sqrt(np.maximum(xx * yy, 1e-30)))


def _costs(coverage: Array, conflicts: Sequence[Callable[[], Sequence[Conflict]]]) -> Array:
    """Several kinds share one cost, which must not grow faster than agreement raises the score."""
    costs = np.zeros((len(KINDS), len(coverage)))
    for pair, covered in enumerate(coverage.tolist()):
        if covered > CONFLICTS_FROM:
            kinds = {conflict.kind for conflict in conflicts[pair]()}
            for kind in kinds:
                cost = (covered - CONFLICTS_FROM) / (1 - CONFLICTS_FROM) / len(kinds)
                costs[KINDS.index(kind), pair] = -cost
    return costs


def encoder_features(
    name: str, pairs: Sequence[tuple[Sentence, Sentence]], batch: Batch
) -> list[list[float]]:
    """A row of ENCODER_NAMES for each pair."""
    sides = encode(name, [sentence for pair in pairs for sentence in pair])
    rarity = [batch.weights[0, span] for span in batch.spans]
    return list(map(_in_context, sides[::2], sides[1::2], rarity[::2], rarity[1::2]))


def _in_context(x: Encoded, y: Encoded, rarity_x: Array, rarity_y: Array) -> list[float]:
    matrix = x.terms @ y.terms.T
    best_x, best_y = matrix.max(axis=1), matrix.max(axis=0)
    covered = [np.average(best_x, weights=rarity_x), np.average(best_y, weights=rarity_y)]
    cosine = max(float(x.sentence @ y.sentence), 0.0)
    return [cosine, cosine**2, *sorted(covered), float(min(best_x.min(), best_y.min()))]
