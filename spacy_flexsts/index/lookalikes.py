"""The pairs of a collection that are alike enough to be worth comparing in full."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..batching import batches
from ..storage import Array
from .collection import Collection
from .column import top

_BY_VECTOR, _BY_STEMS = 12, 6  # candidates for each text
_KEPT = 4  # of the texts before it
_CROWD = 5  # With this many look-alikes that have other values, a text is one of a template's.
_LEAST_COSINE = 0.62  # from which two texts need share no stem
# Among many texts, each has some that are like it by chance, so both bars are this much higher.
_MANY, _CHANCE_LIKENESS = 20_000, 0.23
_BLOCK = 2_000  # texts
_POSTINGS = 60  # A stem that more texts have proposes no pair, unless the collection is small.


def lookalikes(
    collection: Collection, slots: Array, least: float, *, values_tell_apart: bool
) -> tuple[Array, Array]:
    """Pairs as their earlier and their later slots, in the order of the later ones.

    `slots` are in order, and their texts are distinct and not blank. Two texts are alike by the
    mean of their cosine and of their share of stems, in which rare words and values weigh most.
    """
    rows = collection.whole_rows(slots)
    bags = collection.stems.matrix(rows)
    bags.data *= collection.rarity(collection.stems.holders.values[bags.indices]).astype(np.float32)
    totals, values = bags.sum(axis=1), collection.values.values[slots]
    least_cosine = _LEAST_COSINE
    if len(slots) > _MANY:
        least, least_cosine = least + _CHANCE_LIKENESS, least_cosine + _CHANCE_LIKENESS
    found = [(np.zeros(0, int), np.zeros(0, int), np.zeros(0))]
    for own, other in _proposed(collection, rows, bags):
        shared = bags[own].minimum(bags[other]).sum(axis=1)
        overlap = 2 * shared / (totals[own] + totals[other] + 1e-9)
        cosines = collection.vectors.paired_cosines(rows[own], rows[other])
        likeness = (overlap + cosines) / 2
        is_kept = (likeness >= least) | (cosines >= least_cosine)
        if values_tell_apart:
            differ = (
                is_kept & (values[own] != values[other]) & (values[own] != 0) & (values[other] != 0)
            )
            is_kept &= ~(differ & (np.bincount(own, differ)[own] >= _CROWD))
        found.append((own[is_kept], other[is_kept], likeness[is_kept]))
    own, other, likeness = map(np.concatenate, zip(*found, strict=True))
    earlier, later = np.minimum(own, other), np.maximum(own, other)
    _, distinct = np.unique(later * len(slots) + earlier, return_index=True)
    order = distinct[np.lexsort((-likeness[distinct], later[distinct]))]
    ranks = np.arange(len(order)) - np.searchsorted(later[order], later[order])
    return slots[earlier[order[ranks < _KEPT]]], slots[later[order[ranks < _KEPT]]]


def _proposed(collection: Collection, rows: Array, bags: Any) -> Iterator[tuple[Array, Array]]:
    """Block by block, each text with those nearest by vector and by rare stems, as places."""
    is_allowed = np.zeros(len(collection.owners), bool)
    is_allowed[rows] = True
    rare = bags.copy()
    rare.data *= np.bincount(rare.indices)[rare.indices] <= max(_POSTINGS, 2e6 // len(rows))
    rare.eliminate_zeros()
    holders = rare.T.tocsr()
    for block in batches(range(len(rows)), _BLOCK):
        vectors = collection.vectors[rows[block]]
        near = collection.vectors.nearest(vectors, _BY_VECTOR + 1, is_allowed, is_bulk=True)
        shared, others = rare[block] @ holders, []
        for by_vector, start, end in zip(near, shared.indptr, shared.indptr[1:], strict=False):
            by_stems = shared.indices[start:end][top(shared.data[start:end], _BY_STEMS + 1)]
            others.append(np.union1d(np.searchsorted(rows, by_vector), by_stems))
        own, other = np.repeat(block, list(map(len, others))), np.concatenate(others)
        yield own[own != other], other[own != other]
