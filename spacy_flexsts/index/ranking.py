"""A query's score for a passage, and the best passage of each of the best texts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ..compare.comparison import TextPair
from ..compare.scorer import Scorer
from ..storage import Array
from ..text.terms import Text
from . import tuning
from .boilerplate import own_part
from .candidates import Query, clues, pools, prepared
from .collection import Collection
from .entries import Describer


class Candidate(NamedTuple):
    row: int  # of a text's best passage, or of a label's best phrasing
    score: float
    confidence: float = 0.0  # of a label


class Guesses(NamedTuple):
    """For some rows, the score if that of the pair is like the other clues."""

    rows: Array
    expected: Array
    by_pair: Array  # the share of the pair's score, which is not known yet
    of_pair: Array  # what is taken for that

    def take(self, places: Array | slice) -> "Guesses":
        return Guesses(*[each[places] for each in self])

    def best_of_each(self, texts: Array) -> "Guesses":
        """The likeliest row of each text, with the likeliest first."""
        order = np.argsort(-self.expected, kind="stable")
        return self.take(order[firsts(texts[order])])

    def scores(self, of_pairs: Array) -> Array:
        blended = self.expected + self.by_pair * (of_pairs - self.of_pair)
        return np.where(of_pairs == 1, 1.0, blended.clip(0, tuning.MOST_UNEQUAL))


@dataclass(frozen=True)
class Ranker:
    collection: Collection
    scorer: Scorer
    describer: Describer
    analysed: Callable[[str], Text]
    blend: tuning.Blend
    compared_from: float = tuning.COMPARED_FROM

    def queries(self, texts: Sequence[Text]) -> list[Query]:
        """No text may be blank."""
        entries = self.describer.entries(texts, is_query=True)
        return [prepared(self.collection, *each) for each in zip(texts, entries, strict=True)]

    def best(
        self, queries: Sequence[Query], k: int, is_wanted: Array | None
    ) -> Iterator[list[Candidate]]:
        """For each query, more than k texts if there are, the best first.

        The likeliest text, its rivals and near copies are compared in full. Others keep a guess.
        """
        depth = tuning.LARGE_DEPTH if self.collection.vectors.graph else tuning.USUAL_DEPTH
        found = pools(self.collection, queries, k + depth.pool, is_wanted)
        guessed, chosen = [], []
        for query, rows in zip(queries, found, strict=True):
            guesses = self.guesses(query, rows)
            guesses = guesses.best_of_each(self.collection.owners.values[guesses.rows])
            expected = guesses.expected[: k + depth.most]
            is_rival = expected >= expected[:1] - depth.rivalry
            kth, following = (expected[:n].min(initial=1) for n in (k, k + 1))
            least = max(min(kth - depth.rivalry, following), self.compared_from)
            count = int(np.count_nonzero(is_rival | (expected >= least)))
            chosen.append(guesses.take(slice(count)))
            guessed.append(guesses.take(slice(count, k + 1)))
        scored = self.scorer.score(self.pairs(queries, chosen))
        for query, rest, some in zip(queries, guessed, chosen, strict=True):
            scores = some.scores(np.fromiter(scored, float, len(some.rows)))
            best = list(map(Candidate, some.rows.tolist(), scores.tolist()))
            best += map(Candidate, rest.rows.tolist(), rest.expected.tolist())
            yield sorted(best, key=partial(self._order, query))

    def _order(self, query: Query, each: Candidate) -> tuple[float, bool, int]:
        """An exact copy comes first, and other ties go to the earlier text."""
        is_exact = each.score == 1 and self.text_of(each.row).source == query.text.source
        return -each.score, not is_exact, each.row

    def guesses(self, query: Query, rows: Array) -> Guesses:
        collection = self.collection
        if not len(query.weights):  # Stop words say nothing of a text with terms.
            rows = rows[collection.stems.sizes(rows) == 0]
        owners, found = collection.owners.values[rows], clues(collection, query, rows)
        is_whole = collection.first_rows.values[owners] == rows
        shares = np.where(is_whole[:, None], _for_query(self.blend, query), tuning.BY_PASSAGE).T
        of_pair = np.sum(shares[1:] * found[:3], axis=0) / (1 - shares[0])
        of_pair[is_whole & (collection.keys.values[owners] == query.entry.key)] = 1
        has_other_code = found.lacks_code & (collection.values.values[owners] != 0)
        scale = np.where(has_other_code, tuning.OTHER_CODE, 1)
        return Guesses(rows, scale * of_pair, scale * shares[0], of_pair)

    def pairs(self, queries: Sequence[Query], chosen: Sequence[Guesses]) -> Iterator[TextPair]:
        for query, each in zip(queries, chosen, strict=True):
            yield from ((query.text, self.text_of(row)) for row in each.rows.tolist())

    def text_of(self, row: int) -> Text:
        record, (start, end) = self.collection.passage(row)
        return self.analysed(own_part(record.text, self.collection.boilerplate)[start:end])


def _for_query(blend: tuning.Blend, query: Query) -> Array:
    """The more of a query's weight is in codes and rare names, the more its letters count."""
    weights, own = query.weights.tolist(), query.entry.passages[0].stems.values()
    rare = sum(x for x, weight in zip(weights, own, strict=True) if weight >= tuning.RARE_WEIGHT)
    above = rare / max(sum(weights), 1e-9) - tuning.LITERAL_FROM
    literal = min(max(above / (tuning.LITERAL_AT - tuning.LITERAL_FROM), 0), 1)
    return np.array([x + literal * (y - x) for x, y in zip(blend, tuning.BY_LETTER, strict=True)])


def firsts(groups: Array) -> Array:
    """Where each group, such as a text or a label, first occurs, in order."""
    return np.sort(np.unique(groups, return_index=True)[1])
