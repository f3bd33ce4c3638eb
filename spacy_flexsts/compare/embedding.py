"""One vector for a whole text."""

from collections.abc import Iterable

import numpy as np

from ..storage import Array
from ..text.tables import Tables
from ..text.terms import Text
from ..text.vector_table import unit_rows
from .grid import Terms
from .passages import cut
from .weighting import term_arrays

_LONGEST_PART = 80  # terms of a sentence that are weighed together


def dimensions(tables: Tables) -> int:
    knowledge = tables.knowledge
    return tables.embedder.dimensions if knowledge.embeds else knowledge.vectors.matrix.shape[1]


def as_unit_rows(totals: Iterable[Array], tables: Tables) -> Array:
    """Float32. A text with nothing to go by, such as an empty one, has a row of zeros."""
    return unit_rows(np.fromiter(totals, (np.float32, dimensions(tables))))


def text_total(text: Text, tables: Tables) -> Array:
    """The embedder's sum; for a model with none, the word vectors' sum, weighted by salience."""
    tables = tables.of(text.lang)
    if tables.knowledge.embeds:
        return tables.embedder.total(tables.embedder.text_norms(text))
    parts = (part for sentence in text.sentences for part in cut(sentence, _LONGEST_PART))
    terms = (term_arrays(Terms([part]), Tables(tables.knowledge)) for part in parts)
    return sum((each.salience @ each.vectors for each in terms), np.zeros(dimensions(tables)))
