"""Terms as flat arrays: how much each one counts, and its vector."""

from typing import NamedTuple

import numpy as np

from ..storage import Array
from ..text.tables import Tables
from .grid import Terms


class TermArrays(NamedTuple):
    rarity: Array  # by the word's frequency
    salience: Array  # how much the word shapes a sentence's vector, as the model learnt
    vectors: Array  # (terms, dimensions), float32, each of length 1
    has_vector: Array  # False where the vector is only a stand-in


def term_arrays(terms: Terms, tables: Tables) -> TermArrays:
    """A sentence's terms with one stem share one weight, so repeating a word adds nothing."""
    table, words = tables.knowledge.vectors, terms.words
    stems = [word.stem for word in words]
    rows = np.array(table.rows(words), np.intp)
    repeats = [count for own in terms.slices for count in _repeats(stems[own])]
    rarity, salience = np.array([[word.weight for word in words], table.salience[rows]]) / repeats
    return TermArrays(rarity, salience, table.unit_vectors(rows, stems), rows >= 0)


def _repeats(stems: list[str]) -> list[int]:
    """How often each of a sentence's stems occurs in it."""
    if len(set(stems)) == len(stems):
        return [1] * len(stems)
    return [stems.count(stem) for stem in stems]
