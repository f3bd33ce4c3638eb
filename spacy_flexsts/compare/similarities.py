"""How alike each two terms of a pair are, by form and by vector."""

from itertools import count
from typing import NamedTuple

import numpy as np

from ..storage import Array
from ..text.tables import Tables
from . import rules
from .grid import Grid
from .weighting import TermArrays


class Similarities(NamedTuple):
    """Each array has a number for each cell of a grid."""

    by_form: Array  # 1 for the same form or lemma, and less for the same stem
    cosines: Array  # from -1 to 1, and 0 for a word without a vector
    strongest: Array


def similarities(grid: Grid, of_a: TermArrays, of_b: TermArrays, tables: Tables) -> Similarities:
    words = grid.a.words + grid.b.words
    is_same = _are_equal([w.plain for w in words], grid) | _are_equal(
        [w.lemma for w in words], grid
    )
    by_form = np.where(
        is_same, 1.0, rules.STEM_STRENGTH * _are_equal([w.stem for w in words], grid)
    )
    sides = zip(grid.a.slices, grid.b.slices, strict=True)
    cosines = grid.cells(of_a.vectors[x].dot(of_b.vectors[y].T) for x, y in sides)
    cosines *= of_a.has_vector[grid.rows] & of_b.has_vector[grid.columns]
    by_vector = np.maximum(cosines, 0)
    if tables.model_adaptation:
        pairs = zip(grid.matrices(by_vector), grid.a.sentences, grid.b.sentences, strict=True)
        by_vector = grid.cells(tables.model_adaptation.between(*each) for each in pairs)
    return Similarities(by_form, cosines, np.maximum(by_form, rules.COSINE_STRENGTH * by_vector))


def _are_equal(strings: list[str], grid: Grid) -> Array:
    """For each cell, whether its two terms have the same string. Those of a come first."""
    firsts: dict[str, int] = {}
    ids = np.fromiter(map(firsts.setdefault, strings, count()), np.int32, len(strings))
    return np.asarray(ids.take(grid.rows) == ids[len(grid.a.words) :].take(grid.columns))
