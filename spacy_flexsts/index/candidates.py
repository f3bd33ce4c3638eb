"""The passages that may match a query, and a quick guess at how well each one does."""

import re
from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ..batching import total_length
from ..storage import Array
from ..text.terms import Text
from . import tuning
from .collection import Collection
from .column import Lookup, top
from .entries import Entry

_CODE = re.compile(r"[^\W\d]*+\d\w*+")


class Queries:
    """A batch of texts, of which none is blank. All their stems lie end to end."""

    def __init__(self, collection: Collection, texts: Sequence[Text], entries: list[Entry]) -> None:
        self.texts, self.keys = texts, np.array([entry.key for entry in entries])
        self.vectors = np.array([entry.passages[0].vector for entry in entries])
        bags = [entry.passages[0].stems for entry in entries]
        stems, rarities = list(chain(*bags)), np.array([x for bag in bags for x in bag.values()])
        holders = collection.stems.holders_of(stems)
        self.askers = np.repeat(np.arange(len(bags)), list(map(len, bags)))  # by stem
        self.weights = collection.rarity(holders) ** tuning.PROMINENCE * rarities
        self.is_code = np.fromiter(map(_is_code, stems, holders), bool)
        self.totals = self.sums(self.weights)
        self.rare_totals = self.sums(self.weights * (rarities >= tuning.RARE_WEIGHT))
        # The index's stems that are like one of these: its place, their number and their likeness.
        alike = [
            (i, *each) for i, stem in enumerate(stems) for each in collection.stems.alike[stem]
        ]
        places, numbers, self.likeness = np.array(alike).reshape(-1, 3).T
        self.places, self.numbers = places.astype(int), numbers.astype(np.int32)

    def sums(self, by_stem: Array) -> Array:
        return np.bincount(self.askers, by_stem, len(self.texts))


class Clues(NamedTuple):
    """One number for each of some rows."""

    cosine: Array
    asked: Array  # the share of the query's weight that the passage covers
    offered: Array  # the share of the passage's weight that the query covers
    lacks_code: Array  # whether it has none of the query's codes, though some text has


def _is_code(stem: str, holders: int) -> bool:
    """A time, a date or a round amount is a detail of a request, and names nothing."""
    is_rare = 0 < holders <= tuning.MOST_WITH_A_CODE and len(stem) >= tuning.SHORTEST_CODE
    is_round = stem.isdecimal() and stem.endswith("000")
    return is_rare and not is_round and bool(_CODE.fullmatch(stem))


def pools(
    collection: Collection, queries: Queries, count: int, is_wanted: Array | None
) -> list[Array]:
    """For each query, its copies, and the `count` best rows by vector and by stems. Some recur.

    `is_wanted` is a filter on the rows. Only a long query is set against a long text as a whole.
    """
    found: dict[int, Array] = {}
    is_long = [total_length(text.sentences) > tuning.LONGEST_WHOLE for text in queries.texts]
    ends = queries.askers[queries.places].searchsorted(np.arange(len(is_long) + 1)).tolist()
    weights = queries.weights[queries.places] * queries.likeness**2
    for long in set(is_long):
        places = [place for place, own in enumerate(is_long) if own == long]
        is_live = collection.is_live.values & (True if is_wanted is None else is_wanted)
        is_allowed = is_live if long else is_live & collection.is_passage.values
        near = collection.vectors.nearest(queries.vectors[places], count, is_allowed)
        for place, by_vector in zip(places, near, strict=True):
            copies = collection.copies(queries.keys[place])
            own = slice(ends[place], ends[place + 1])
            by_stems = _by_stems(collection, queries.numbers[own], weights[own], count, is_allowed)
            both = [copies[is_live[copies]][: tuning.MOST_COPIES], by_vector, by_stems]
            found[place] = np.concatenate(both)
    return [found[place] for place in range(len(is_long))]


def _by_stems(
    collection: Collection, numbers: Array, weights: Array, count: int, is_allowed: Array
) -> Array:
    postings = collection.stems.postings
    if (sizes := postings.counts(numbers)).sum() > tuning.MOST_POSTINGS:
        order = np.argsort(sizes, kind="stable")
        read = order[: max(np.count_nonzero(sizes[order].cumsum() <= tuning.MOST_POSTINGS), 1)]
        numbers, weights = numbers[read], weights[read]
    rows, stems = (each[: tuning.MOST_POSTINGS] for each in postings.find(numbers))
    rows, owners = np.unique(rows, return_inverse=True)
    shared = np.bincount(owners, weights[stems])
    rows, shared = rows[is_allowed[rows]], shared[is_allowed[rows]]
    # Of two passages that share as much, the shorter is the likelier.
    return np.asarray(rows[top(shared / collection.stems.sizes(rows) ** 0.2, count)])


def clues(collection: Collection, queries: Queries, askers: Array, rows: Array) -> Clues:
    """Each row is set against one of the queries, its asker."""
    cosine = collection.vectors.asked_cosines(queries.vectors, askers, rows).clip(0)
    stems, weights, owners = collection.stems.bags(rows)
    holders, alike = collection.stems.holders.values, np.arange(len(queries.places))
    sought = Lookup().plus(queries.askers[queries.places] * len(holders) + queries.numbers, alike)
    wanted, held = sought.find(askers[owners] * len(holders) + stems)
    likeness = queries.likeness[wanted]

    # How well each row covers each stem of its query, where it does at all.
    width = max(len(queries.weights), 1)
    cells, cell_of = np.unique(owners[held] * width + queries.places[wanted], return_inverse=True)
    (in_row, of_stem), of_query = np.divmod(cells, width), np.zeros(len(cells))
    np.maximum.at(of_query, cell_of, likeness * np.where(weights[held] > 0, 1, tuning.IN_CONTEXT))
    asked = np.bincount(in_row, of_query * queries.weights[of_stem], len(rows))
    codes = np.bincount(in_row, (of_query >= 1) & queries.is_code[of_stem], len(rows))

    of_passages = np.zeros(len(stems))
    np.maximum.at(of_passages, held, likeness)
    weights = weights * collection.rarity(holders[stems]) ** tuning.PROMINENCE
    covered, total = (np.bincount(owners, w, len(rows)) for w in (weights * of_passages, weights))
    return Clues(
        cosine,
        asked / (queries.totals[askers] + tuning.IDLE_WEIGHT),
        covered / (total + tuning.IDLE_WEIGHT),
        (codes == 0) & (queries.sums(queries.is_code)[askers] > 0),
    )
