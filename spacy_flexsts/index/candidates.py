"""The passages that may match a query, and a quick guess at how well each one does."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..batching import total_length
from ..storage import Array
from ..text.terms import Text
from . import tuning
from .collection import Collection
from .column import top
from .entries import Entry

_CODE = re.compile(r"[^\W\d]*+\d\w*+")


class Query(NamedTuple):
    text: Text
    entry: Entry
    weights: Array  # of its stems
    alike: tuple[Array, Array, Array]  # one of those by its place, a stem's number, the likeness
    codes: list[int]  # the places of those that are codes, and that some text has

    @property
    def vector(self) -> Array:
        return self.entry.passages[0].vector


class Clues(NamedTuple):
    """One number for each of some rows."""

    cosine: Array
    asked: Array  # the share of the query's weight that the passage covers
    offered: Array  # the share of the passage's weight that the query covers
    lacks_code: Array  # whether it has none of the query's codes, though some text has


def prepared(collection: Collection, text: Text, entry: Entry) -> Query:
    """The text must not be blank."""
    stems = entry.passages[0].stems
    holders = collection.stems.holders_of(stems)
    weights = collection.rarity(holders) ** tuning.PROMINENCE * list(stems.values())
    alike = [(i, *each) for i, stem in enumerate(stems) for each in collection.stems.alike[stem]]
    codes = [i for i, stem in enumerate(stems) if _is_code(stem, holders[i])]
    places, numbers, likeness = np.array(alike).reshape(-1, 3).T
    return Query(
        text, entry, weights, (places.astype(int), numbers.astype(np.int32), likeness), codes
    )


def _is_code(stem: str, holders: int) -> bool:
    """A time, a date or a round amount is a detail of a request, and names nothing."""
    is_rare = 0 < holders <= tuning.MOST_WITH_A_CODE and len(stem) >= tuning.SHORTEST_CODE
    is_round = stem.isdecimal() and stem.endswith("000")
    return is_rare and not is_round and bool(_CODE.fullmatch(stem))


def pools(
    collection: Collection, queries: Sequence[Query], count: int, is_wanted: Array | None
) -> list[Array]:
    """For each query, its copies, and the `count` best rows by vector and by stems, in order.

    `is_wanted` is a filter on the rows. Only a long query is set against a long text as a whole.
    """
    found: dict[int, Array] = {}
    is_long = [total_length(query.text.sentences) > tuning.LONGEST_WHOLE for query in queries]
    for long in set(is_long):
        places = [place for place, own in enumerate(is_long) if own == long]
        is_live = collection.is_live.values & (True if is_wanted is None else is_wanted)
        is_allowed = is_live if long else is_live & collection.is_passage.values
        vectors = np.array([queries[place].vector for place in places])
        near = collection.vectors.nearest(vectors, count, is_allowed)
        for place, by_vector in zip(places, near, strict=True):
            copies = collection.copies(queries[place].entry.key)
            by_stems = _by_stems(collection, queries[place], count, is_allowed)
            both = [copies[is_live[copies]][: tuning.MOST_COPIES], by_vector, by_stems]
            found[place] = np.unique(np.concatenate(both))
    return [found[place] for place in range(len(queries))]


def _by_stems(collection: Collection, query: Query, count: int, is_allowed: Array) -> Array:
    postings, (places, numbers, likeness) = collection.stems.postings, query.alike
    weights = query.weights[places] * likeness**2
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


def _equal(x: Array, y: Array) -> tuple[Array, Array]:
    """The places of each pair of equal numbers."""
    near = np.flatnonzero(np.isin(x, y)) if len(x) * len(y) > 50_000 else np.arange(len(x))
    of_x, of_y = np.nonzero(x[near, None] == y)
    return near[of_x], of_y


def clues(collection: Collection, query: Query, rows: Array) -> Clues:
    cosine = collection.vectors.cosines(query.vector[None], rows)[0].clip(0)
    stems, weights, owners = collection.stems.bags(rows)
    places, numbers, likeness = query.alike
    held, wanted = _equal(stems, numbers)

    of_query, of_passages = np.zeros((len(rows), len(query.weights))), np.zeros(len(stems))
    presence = np.where(weights[held] > 0, 1, tuning.IN_CONTEXT)
    np.maximum.at(of_query, (owners[held], places[wanted]), likeness[wanted] * presence)
    np.maximum.at(of_passages, held, likeness[wanted])
    weights = (
        weights * collection.rarity(collection.stems.holders.values[stems]) ** tuning.PROMINENCE
    )
    covered, total = (np.bincount(owners, w, len(rows)) for w in (weights * of_passages, weights))
    asked = np.vecdot(of_query, query.weights) / (query.weights.sum() + tuning.IDLE_WEIGHT)
    lacks_code = np.asarray((of_query[:, query.codes] < 1).all(axis=1) & bool(query.codes))
    return Clues(cosine, asked, covered / (total + tuning.IDLE_WEIGHT), lacks_code)
