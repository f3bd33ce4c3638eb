"""The pairs of a collection that are alike enough to be worth comparing in full."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np
from rapidfuzz.distance import Levenshtein

from ..batching import batches
from ..storage import Array
from ..text.terms import unaccented
from . import merge_limits as limits
from .collection import Collection
from .column import top

_BLOCK = 2_000  # texts
_POSTINGS = 60  # A stem that more texts have proposes no pair, unless the collection is small.
_IN_VIEW = 2  # neighbours in alphabetical order


def lookalikes(
    collection: Collection, filled: Sequence[int], least: float, *, values_tell_apart: bool
) -> dict[int, list[int]]:
    """For each of some slots, which are in order, the earlier ones to compare its text with."""
    slots = np.array(filled, int)
    _, firsts, groups = np.unique(
        collection.keys.values[slots], return_index=True, return_inverse=True
    )
    originals = zip(slots.tolist(), slots[firsts[groups]].tolist(), strict=True)
    found = {i: [first] for i, first in originals if i != first}  # equal after normalisation
    if len(distinct := slots[np.sort(firsts)]) > 1:
        by_meaning = _alike_in_meaning(collection, distinct, least, values_tell_apart)
        for j, i in chain(by_meaning, _spelt_alike(collection, distinct.tolist())):
            if j not in found.setdefault(i, []):
                found[i].append(j)
    return found


def _spelt_alike(collection: Collection, slots: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Texts that differ only in case, accents, punctuation or a few letters, the earlier first.

    A mistyped word is read as another, so their vectors and stems can be far apart. But a typo
    leaves a text's start or its end whole, so it sorts next to its original from one or the other.
    """
    first_spelt: dict[str, int] = {}
    for i in slots:
        spelling = " ".join(re.findall(r"\w+", unaccented(collection.records[i].text.casefold())))
        if spelling and (first := first_spelt.setdefault(spelling, i)) != i:
            yield first, i
    values = collection.values.values.tolist()
    for ordered in (sorted(first_spelt), sorted(first_spelt, key=lambda each: each[::-1])):
        for step in range(1, _IN_VIEW + 1):
            for x, y in zip(ordered, ordered[step:], strict=False):
                most = min(limits.MOST_TYPOS, len(x) // limits.LETTERS_A_TYPO)
                if Levenshtein.distance(x, y, score_cutoff=most) <= most:
                    j, i = sorted((first_spelt[x], first_spelt[y]))
                    if values[j] == values[i]:
                        yield j, i


def _alike_in_meaning(
    collection: Collection, slots: Array, least: float, values_tell_apart: bool
) -> Iterator[tuple[int, int]]:
    """By the mean of the cosine and the share of stems, in which rare ones weigh most."""
    rows = collection.whole_rows(slots)
    bags = collection.stems.matrix(rows)
    bags.data *= collection.rarity(collection.stems.holders.values[bags.indices]).astype(np.float32)
    totals, values = bags.sum(axis=1), collection.values.values[slots]
    shift = limits.CHANCE_LIKENESS * (len(slots) > limits.MANY)
    shift -= limits.FAINT_LIKENESS * (len(slots) <= limits.FEW)
    least, least_cosine = least + shift, limits.LEAST_COSINE + shift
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
            is_kept &= ~(differ & (np.bincount(own, differ)[own] >= limits.CROWD))
        found.append((own[is_kept], other[is_kept], likeness[is_kept]))
    own, other, likeness = map(np.concatenate, zip(*found, strict=True))
    earlier, later = np.minimum(own, other), np.maximum(own, other)
    _, distinct = np.unique(later * len(slots) + earlier, return_index=True)
    order = distinct[np.lexsort((-likeness[distinct], later[distinct]))]
    ranks = np.arange(len(order)) - np.searchsorted(later[order], later[order])
    kept = order[ranks < limits.KEPT]
    return zip(slots[earlier[kept]].tolist(), slots[later[kept]].tolist(), strict=True)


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
        near = collection.vectors.nearest(vectors, limits.BY_VECTOR + 1, is_allowed, is_bulk=True)
        shared, others = rare[block] @ holders, []
        for by_vector, start, end in zip(near, shared.indptr, shared.indptr[1:], strict=False):
            by_stems = shared.indices[start:end][top(shared.data[start:end], limits.BY_STEMS + 1)]
            others.append(np.union1d(np.searchsorted(rows, by_vector), by_stems))
        own, other = np.repeat(block, list(map(len, others))), np.concatenate(others)
        yield own[own != other], other[own != other]
