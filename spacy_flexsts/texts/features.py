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
    sums = np.add.reduceat(lacking[:, None] * batch.weights, batch.starts, axis=2).T
    sums = sums.reshape(-1, 2, *sums.shape[1:])  # (pairs, sides, weights, lacking)
    unmatched, unshared, _, total = (sums[:, 0, 0] + sums[:, 1, 0]).T
    coverage = 1 - unmatched / total

    left = sums[:, :, _WEIGHTS, _MEASURES]
    covered = np.sort(1 - left / sums[:, :, _WEIGHTS, 3], axis=1)
    by_measure = np.concatenate((covered, 1 / (1 + np.sort(left, axis=1))), axis=1)
    left = np.sort(sums[:, :, 2:, 0], axis=1)
    shares = 1 - (left[:, :1] + left[:, 1:]) / total[:, None, None]
    by_class = np.concatenate((1 / (1 + left), shares), axis=1)

    cosines, distance = _geometry(batch, lacking[3::-2] * batch.weights[1])
    of_wholes = np.array(
        [
            1 - 4 / (4 + total - unshared),
            cosines[:, 0],
            1 / (1 + distance),
            1 - unshared / total * (1 - cosines[:, 1]),
            trigram_overlaps(batch.sides),
            [bigram_overlap(each.a, each.b) for each in batch.alignments],
        ]
    )
    groups = (each.swapaxes(1, 2).reshape(len(total), -1) for each in (by_measure, by_class))
    columns = (coverage[:, None], *groups, of_wholes.T, _costs(coverage, conflicts))
    return np.concatenate(columns, axis=1)


def _geometry(batch: Batch, mix: Array) -> tuple[Array, Array]:
    """The two rows of `mix` weight a side's terms into two vectors. Across each pair, gives the
    cosine of either (0 for a vector of length 0), and the distance of the first."""
    mix, vectors = mix.T.astype(np.float32, order="C"), batch.vectors
    by_side = np.empty((len(batch.spans), 2, vectors.shape[1]), np.float32)
    for span, out in zip(batch.spans, by_side, strict=True):
        mix[span].T.dot(vectors[span], out)
    sums = by_side.astype(float)
    squares, products = np.vecdot(sums, sums), np.vecdot(sums[::2], sums[1::2])
    cosines = products / np.sqrt(np.maximum(squares[::2] * squares[1::2], 1e-30))
    apart = sums[::2, 0] - sums[1::2, 0]
    return cosines, np.sqrt(np.vecdot(apart, apart))


def _costs(coverage: Array, conflicts: Sequence[Callable[[], Sequence[Conflict]]]) -> Array:
    """Several kinds share one cost, which must not grow faster than agreement raises the score."""
    costs = np.zeros((len(coverage), len(KINDS)))
    for pair, covered in enumerate(coverage.tolist()):
        if covered > CONFLICTS_FROM:
            kinds = {conflict.kind for conflict in conflicts[pair]()}
            for kind in kinds:
                cost = (covered - CONFLICTS_FROM) / (1 - CONFLICTS_FROM) / len(kinds)
                costs[pair, KINDS.index(kind)] = -cost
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
