"""The passages that may match a query, and a quick guess at how well each one does."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..batching import total_length
from ..storage import Array
from ..text.terms import Text
from .collection import Collection
from .column import top
from .entries import LONGEST_WHOLE, Entry

_MOST_POSTINGS = 12_000  # that are read for a query, from its rarest stem on
_MOST_COPIES = 200
_IN_CONTEXT = 0.7  # what a stem counts for if it is only near a passage
_IDLE_WEIGHT = 0.1  # is never covered, so that light words alone cannot match well
_PROMINENCE = 1.5  # the power of a stem's rarity in the collection


class Query(NamedTuple):
    text: Text
    entry: Entry
    weights: Array  # of its stems
    alike: list[tuple[int, int, float]]  # one of those by its place, a stem's number, the likeness

    @property
    def vector(self) -> Array:
        return self.entry.passages[0].vector


class Clues(NamedTuple):
    """One number for each of some rows."""

    cosine: Array
    asked: Array  # the share of the query's weight that the passage covers
    offered: Array  # the share of the passage's weight that the query covers


def prepared(collection: Collection, text: Text, entry: Entry) -> Query:
    """The text must not be blank."""
    stems = entry.passages[0].stems
    weights = collection.rarities(stems) ** _PROMINENCE * list(stems.values())
    alike = [(i, *each) for i, stem in enumerate(stems) for each in collection.stems.alike[stem]]
    return Query(text, entry, weights, alike)


def pools(
    collection: Collection, queries: Sequence[Query], count: int, is_wanted: Array | None
) -> list[Array]:
    """For each query, its copies, and the `count` best rows by vector and by stems, in order.

    `is_wanted` is a filter on the rows. Only a long query is set against a long text as a whole.
    """
    found: dict[int, Array] = {}
    is_long = [total_length(query.text.sentences) > LONGEST_WHOLE for query in queries]
    for long in set(is_long):
        places = [place for place, own in enumerate(is_long) if own == long]
        is_live, is_allowed = collection.is_live.values, collection.is_passage.values
        if is_wanted is not None:
            is_live, is_allowed = is_live & is_wanted, is_allowed & is_wanted
        is_allowed = is_live if long else is_allowed
        vectors = np.array([queries[place].vector for place in places])
        near = collection.vectors.nearest(
            vectors, count, is_allowed, is_sparse=is_wanted is not None
        )
        for place, by_vector in zip(places, near, strict=True):
            copies = collection.copies(queries[place].entry.key)
            by_stems = _by_stems(collection, queries[place], count, is_allowed)
            both = [copies[is_live[copies]][:_MOST_COPIES], by_vector, by_stems]
            found[place] = np.unique(np.concatenate(both))
    return [found[place] for place in range(len(queries))]


def _by_stems(collection: Collection, query: Query, count: int, is_allowed: Array) -> Array:
    postings = [
        (collection.stems.rows_with(number), query.weights[i] * likeness**2)
        for i, number, likeness in query.alike
    ]
    lists: list[Array] = []
    weights, left = [], _MOST_POSTINGS
    for rows, weight in sorted(postings, key=lambda each: len(each[0])):
        if len(rows) > left and lists:
            break
        lists.append(rows[:left])
        weights.append(weight)
        left = max(left - len(rows), 0)
    if not lists:
        return np.zeros(0, int)
    rows, places = np.unique(np.concatenate(lists), return_inverse=True)
    shared = np.bincount(places, np.repeat(weights, list(map(len, lists))))
    rows, shared = rows[is_allowed[rows]], shared[is_allowed[rows]]
    # Of two passages that share as much, the shorter is the likelier.
    return np.asarray(rows[top(shared / collection.stems.sizes(rows) ** 0.2, count)])


def clues(collection: Collection, query: Query, rows: Array) -> Clues:
    cosine = collection.vectors.cosines(query.vector[None], rows)[0].clip(0)
    if not query.alike:
        return Clues(cosine, np.zeros(len(rows)), np.zeros(len(rows)))
    stems, weights, owners = collection.stems.bags(rows)
    places, numbers, likeness = map(np.array, zip(*query.alike, strict=True))
    near = np.flatnonzero(np.isin(stems, numbers, kind="table" if len(rows) > 999 else "sort"))
    held, wanted = np.nonzero(stems[near, None] == numbers)
    held = near[held]

    of_query, of_passages = np.zeros((len(rows), len(query.weights))), np.zeros(len(stems))
    presence = np.where(weights[held] > 0, 1, _IN_CONTEXT)
    np.maximum.at(of_query, (owners[held], places[wanted]), likeness[wanted] * presence)
    np.maximum.at(of_passages, held, likeness[wanted])
    weights = weights * collection.rarity(collection.stems.holders.values[stems]) ** _PROMINENCE
    covered, total = (np.bincount(owners, w, len(rows)) for w in (weights * of_passages, weights))
    asked = np.vecdot(of_query, query.weights) / (query.weights.sum() + _IDLE_WEIGHT)
    return Clues(cosine, asked, covered / (total + _IDLE_WEIGHT))
