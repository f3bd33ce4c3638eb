"""A query's score for a passage, and the best passage of each of the best texts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..compare.scorer import Scorer
from ..storage import Array
from ..text.terms import Text
from .candidates import Query, clues, pools, prepared
from .collection import Collection
from .entries import Describer
from .vector_index import MOST_EXACT


class Blend(NamedTuple):
    """The shares of the search score, which add up to 1."""

    alignment: float  # the score of the pair
    cosine: float
    asked: float
    offered: float


BY_MEANING = {"pt": Blend(0.25, 0.57, 0.15, 0.03), "en": Blend(0.45, 0.42, 0.12, 0.01)}
"""By the pipeline's language. The English score gives the cosine more weight itself."""
BY_ENCODER = Blend(0.12, 0.74, 0.10, 0.04)
BY_LETTER = Blend(0.1, 0.15, 0.5, 0.25)
"""For codes and unknown names, of which vectors know little."""
BY_PASSAGE = Blend(0.1, 0.25, 0.65, 0.0)
_RARE_WEIGHT = 0.69  # that of a code, or of a word that occurs about once in 300,000
_LITERAL_FROM, _LITERAL_AT = 0.15, 0.5  # shares of a query's weight that are in rare words
_MOST_UNEQUAL = 0.99


class Depth(NamedTuple):
    """How many texts are scored in full, beyond the hits asked for."""

    fewest: int
    most: int
    rivalry: float  # More than the fewest only while their guesses are this near to a hit's.
    pool: int  # how many each kind of candidate brings


USUAL_DEPTH = Depth(1, 10, 0.08, 24)
LARGE_DEPTH = Depth(2, 24, 0.12, 128)
"""In a large collection, many more texts come close to the best."""


class Guesses(NamedTuple):
    """For some rows: the score less the pair's part, and the share that is left for that."""

    rows: Array
    known: Array
    open_share: Array
    cosine: Array

    def take(self, places: Array) -> "Guesses":
        return Guesses(*(each[places] for each in self))

    @property
    def expected(self) -> Array:
        """The score, if the pair's is like the rest."""
        return np.asarray(self.known / (1 - self.open_share))


@dataclass(frozen=True)
class Ranker:
    collection: Collection
    scorer: Scorer
    describer: Describer
    analysed: Callable[[str], Text]
    blend: Blend

    @property
    def depth(self) -> Depth:
        return LARGE_DEPTH if len(self.collection.vectors) > MOST_EXACT else USUAL_DEPTH

    def queries(self, texts: Sequence[Text]) -> list[Query]:
        """No text may be blank."""
        entries = self.describer.entries(texts, is_query=True)
        return [prepared(self.collection, *each) for each in zip(texts, entries, strict=True)]

    def best(
        self, queries: Sequence[Query], k: int, is_wanted: Array | None
    ) -> Iterator[list[tuple[int, float]]]:
        """For each query, the rows and scores of more than k texts if there are, the best first."""
        depth, chosen = self.depth, []
        found = pools(self.collection, queries, k + depth.pool, is_wanted)
        for query, rows in zip(queries, found, strict=True):
            guesses = self.guesses(query, rows)
            guesses = best_of_each(guesses, self.collection.owners.values[guesses.rows])
            expected = guesses.expected
            least = expected[:k].min(initial=1) - depth.rivalry
            count = min(max(int(np.sum(expected >= least)), k + depth.fewest), k + depth.most)
            chosen.append(guesses.take(np.arange(min(count, len(expected)))))
        for query, each, scores in zip(queries, chosen, self.scores(queries, chosen), strict=True):
            rows = each.rows.tolist()
            is_other = [self.collection.passage(row)[0].text != query.text.source for row in rows]
            yield [
                (rows[i], float(scores[i])) for i in np.lexsort(np.array([rows, is_other, -scores]))
            ]

    def guesses(self, query: Query, rows: Array) -> Guesses:
        collection = self.collection
        if not len(query.weights):  # Stop words say nothing of a text with terms.
            rows = rows[collection.stems.sizes(rows) == 0]
        owners = collection.owners.values[rows]
        is_whole = collection.first_rows.values[owners] == rows
        blend = _for_query(self.blend, query)
        shares = np.where(is_whole[:, None], blend, BY_PASSAGE)
        found = clues(collection, query, rows)
        known = np.vecdot(shares[:, 1:], np.transpose(found))
        is_copy = is_whole & (collection.keys.values[owners] == query.entry.key)
        return Guesses(rows, np.where(is_copy, 1 - shares[:, 0], known), shares[:, 0], found.cosine)

    def scores(self, queries: Sequence[Query], chosen: Sequence[Guesses]) -> Iterator[Array]:
        pairs = [
            [(query.text, self.text_of(row)) for row in each.rows.tolist()]
            for query, each in zip(queries, chosen, strict=True)
        ]
        found = self.scorer.score(pair for own in pairs for pair in own)
        for each in chosen:
            of_pairs = np.fromiter(islice(found, len(each.rows)), float)
            blended = np.minimum(each.known + each.open_share * of_pairs, _MOST_UNEQUAL)
            yield np.where(of_pairs == 1, 1.0, blended)

    def text_of(self, row: int) -> Text:
        record, (start, end) = self.collection.passage(row)
        return self.analysed(record.text[start:end])


def _for_query(blend: Blend, query: Query) -> Array:
    """The more of a query's weight is in codes and rare names, the more its letters count."""
    is_rare = np.array(list(query.entry.passages[0].stems.values())) >= _RARE_WEIGHT
    share = query.weights[is_rare].sum() / max(query.weights.sum(), 1e-9)
    literal = min(max((share - _LITERAL_FROM) / (_LITERAL_AT - _LITERAL_FROM), 0), 1)
    return np.asarray((1 - literal) * np.array(blend) + literal * np.array(BY_LETTER))


def best_of_each(guesses: Guesses, groups: Array) -> Guesses:
    """The likeliest row of each group, such as a text or a label, with the likeliest first."""
    order = np.argsort(-guesses.expected, kind="stable")
    _, firsts = np.unique(groups[order], return_index=True)
    return guesses.take(order[np.sort(firsts)])
