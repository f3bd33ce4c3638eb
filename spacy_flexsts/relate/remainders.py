"""What the embedder makes of the words that each sentence has and the other lacks."""

from typing import Final, NamedTuple

import numpy as np

from ..compare.conflicts.edits import Item
from ..compare.phrase_links import Wording
from ..storage import Array
from ..text.vector_table import unit_rows

_DIRECTIONS: Final = 32  # The embedder's vectors have their widest directions first.


class Remainders(NamedTuple):
    of_pairs: Array  # the same for the texts in either order
    of_sides: Array


def other_sides(count: int) -> Array:
    """Rows 2p and 2p + 1 are the sides of pair p. This gives each row's other side."""
    return np.arange(count) ^ 1


def remainders(unmatched: list[list[Item]], wordings: list[Wording]) -> Remainders:
    """The arguments have both sides of each pair in turn."""
    words = [
        wording.embedder.vectors([x.term.word.norm for x in items if x.position is not None])
        for items, wording in zip(unmatched, wordings, strict=True)
    ]
    wholes, other = np.array([each.vector for each in wordings]), other_sides(len(words))
    rests = unit_rows(np.array([np.add.reduce(each) for each in words]))
    apart, along_both = _lengths(wholes[::2] - wholes[1::2]), unit_rows(wholes + wholes[other])
    rests_a, rests_b = rests[::2], rests[1::2]
    of_pairs = [np.vecdot(rests_a, rests_b), apart / (1 + apart), _lengths(rests_a - rests_b)]
    of_sides = [
        *_support(words, unit_rows(wholes)[other]),
        np.vecdot(rests, along_both),
        rests[:, :_DIRECTIONS],
    ]
    return Remainders(np.column_stack(of_pairs), np.column_stack(of_sides))


def _support(words: list[Array], other_wholes: Array) -> list[Array]:
    """How much a side's words matter, and how far the other's words or whole stand for them."""
    sizes, vectors = [len(each) for each in words], np.concatenate(words)
    owners = np.repeat(np.arange(len(words)), sizes)
    lengths, units = _lengths(vectors), unit_rows(vectors)
    in_other, best = np.vecdot(units, other_wholes[owners]), _best_cosines(units, sizes)

    def extreme(which: np.ufunc, values: Array, initial: float) -> Array:
        found = np.full(len(words), initial, values.dtype)
        which.at(found, owners, values)
        return found

    lacking = lengths * (1 - best)
    total = np.bincount(owners, lacking, len(words))
    return [
        total / (1 + total),
        extreme(np.maximum, lacking, 0),
        extreme(np.minimum, best, 1),
        extreme(np.maximum, best, 0),
        extreme(np.minimum, in_other, 1),
        extreme(np.maximum, lengths * (1 - in_other), 0),
    ]


def _best_cosines(units: Array, sizes: list[int]) -> Array:
    """For each word, its highest cosine with a word of the other side, and at least 0."""
    best, start = np.zeros(len(units), np.float32), 0
    for side in range(0, len(sizes), 2):
        middle = start + sizes[side]
        end = middle + sizes[side + 1]
        if start < middle < end:
            cosines = units[start:middle].dot(units[middle:end].T)
            best[start:middle], best[middle:end] = cosines.max(1), cosines.max(0)
        start = end
    return best.clip(0)


def _lengths(vectors: Array) -> Array:
    return np.asarray(np.sqrt(np.vecdot(vectors, vectors)))
