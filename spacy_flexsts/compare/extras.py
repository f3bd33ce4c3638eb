"""Features from what a user adds to the default system: word measures, and an encoder."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..storage import Array
from ..text.encoder import encode
from ..text.tables import Tables, WordMeasure, measured
from ..text.terms import Sentence
from .alignment import Alignment
from .evidence import Evidence
from .features import lower_and_higher

COSINE_SQUARED = "encoder: squared cosine"
ENCODER_NAMES = (
    "encoder: cosine",
    COSINE_SQUARED,
    *(f"encoder: {name}" for name in ("lower coverage", "higher coverage", "weakest link")),
)


class Measured(NamedTuple):
    """What one of a user's word measures says of two sentences."""

    matrix: Array
    reason: str


def measure_all(
    measures: Mapping[str, WordMeasure], a: Sentence, b: Sentence, tables: Tables
) -> list[Measured]:
    """In the order of the measures' names, which a saved config does not disturb."""
    return [
        Measured(
            measured(measures[name], a, b, tables), getattr(measures[name], "reason", "similar")
        )
        for name in sorted(measures)
    ]


def with_measures(alignment: Alignment, measures: Sequence[Measured]) -> Alignment:
    """Raise each link to the strongest measure's, except between antonyms that were set apart."""
    matrix, reasons = alignment.matrix, dict(alignment.reasons)
    may_rise = np.ones(matrix.shape, bool)
    for i, j, _ in alignment.antonyms:
        may_rise[i, j] = matrix[i, j] > 0
    for each in measures:
        is_stronger = may_rise & (each.matrix > matrix)
        matrix = np.where(is_stronger, each.matrix, matrix)
        for i, j in np.argwhere(is_stronger).tolist():
            reasons[i, j] = each.reason
    return alignment.relinked(matrix, reasons, alignment.phrases)


def measure_names(measures: Iterable[str]) -> list[str]:
    return [
        f"measure {name}: {end} coverage"
        for name in sorted(measures)
        for end in ("lower", "higher")
    ]


def measure_features(batch: Evidence, measured: Sequence[Sequence[Measured]]) -> list[Array]:
    """The values of `measure_names`, from each pair's measures."""
    by_measure = zip(*measured, strict=True)
    return [x for each in by_measure for x in _coverages(batch, [one.matrix for one in each])]


def encoder_features(encoder: str, batch: Evidence) -> list[Array]:
    """The values of ENCODER_NAMES."""
    a, b = (encode(encoder, side.terms.sentences) for side in batch.sides)
    matrices = [x.terms @ y.terms.T for x, y in zip(a, b, strict=True)]
    cosines = np.array([x.sentence @ y.sentence for x, y in zip(a, b, strict=True)], float).clip(0)
    weakest = np.array([min(m.max(axis=1).min(), m.max(axis=0).min()) for m in matrices])
    return [cosines, cosines**2, *_coverages(batch, matrices), weakest]


def _coverages(batch: Evidence, matrices: Sequence[Array]) -> tuple[Array, Array]:
    """The lower and the higher of the two sides' coverages by some matrices, weighted by rarity."""
    best = batch.grid.best(batch.grid.cells(matrices))
    of_a, of_b = (
        side.rarity_of(strengths) / side.rarity_of(1)
        for side, strengths in zip(batch.sides, best, strict=True)
    )
    return lower_and_higher(of_a, of_b)
