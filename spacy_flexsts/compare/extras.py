"""Features from what a user adds to the default system: word measures, and an encoder."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ..storage import Array
from ..text.encoder import Encoded
from ..text.tables import Tables, WordMeasure, measured
from ..text.terms import Sentence
from .alignment import Alignment
from .evidence import Evidence, dot, total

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
    matrix, reasons = np.array(alignment.matrix), dict(alignment.reasons)
    may_rise = np.ones(matrix.shape, bool)
    for i, j, _ in alignment.antonyms:
        may_rise[i, j] = matrix[i, j] > 0
    for each in measures:
        is_stronger = may_rise & (each.matrix > matrix)
        matrix = np.where(is_stronger, each.matrix, matrix)
        for i, j in np.argwhere(is_stronger).tolist():
            reasons[i, j] = each.reason
    return alignment.relinked(matrix.tolist(), reasons, alignment.phrases)


def measure_names(measures: Iterable[str]) -> list[str]:
    return [
        f"measure {name}: {end} coverage"
        for name in sorted(measures)
        for end in ("lower", "higher")
    ]


def measure_features(pair: Evidence, measures: Sequence[Measured]) -> list[float]:
    """The values of `measure_names`."""
    return [x for each in measures for x in _coverages(pair, each.matrix)]


def encoder_features(pair: Evidence, a: Encoded, b: Encoded) -> list[float]:
    """The values of ENCODER_NAMES."""
    matrix, cosine = a.terms @ b.terms.T, max(float(a.sentence @ b.sentence), 0.0)
    weakest = min(matrix.max(axis=1).min(), matrix.max(axis=0).min())
    return [cosine, cosine**2, *_coverages(pair, matrix), float(weakest)]


def _coverages(pair: Evidence, matrix: Array) -> list[float]:
    """The lower and the higher of the two sides' coverages by a matrix, weighted by rarity."""
    sides = (
        (pair.a.prepared.rarity, matrix.max(axis=1)),
        (pair.b.prepared.rarity, matrix.max(axis=0)),
    )
    return sorted(dot(rarity, best.tolist()) / total(rarity) for rarity, best in sides)
