"""A query's score for a passage, and the best passage of each of the best texts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..compare.comparison import TextPair
from ..compare.scorer import Scorer
from ..storage import Array
from ..text.terms import Text
from . import tuning
from .boilerplate import own_part
from .candidates import Queries, clues, pools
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

    def queries(self, texts: Sequence[Text]) -> Queries:
        return Queries(self.collection, texts, self.describer.entries(texts, is_query=True))

    def best(self, queries: Queries, k: int, is_wanted: Array | None) -> Iterator[list[Candidate]]:
        """For each query, more than k texts if there are, the best first.

        The likeliest text, its rivals and near copies are compared in full. Others keep a guess.
        """
        depth = tuning.LARGE_DEPTH if self.collection.vectors.graph else tuning.USUAL_DEPTH
        guessed = self.guesses(queries, pools(self.collection, queries, k + depth.pool, is_wanted))
        chosen = [each.take(slice(self._worth_comparing(each, k, depth))) for each in guessed]
        scored = self.scorer.score(self.pairs(queries, chosen))
        for text, each, some in zip(queries.texts, guessed, chosen, strict=True):
            scores = some.scores(np.fromiter(scored, float, len(some.rows))).tolist()
            scores += each.expected[len(scores) : k + 1].tolist()
            yield sorted(map(Candidate, each.rows.tolist(), scores), key=partial(self._order, text))

    def _worth_comparing(self, guesses: Guesses, k: int, depth: tuning.Depth) -> int:
        expected = guesses.expected[: k + depth.most].tolist()
        kth, following = (min(expected[:n], default=1) for n in (k, k + 1))
        least = max(min(kth - depth.rivalry, following), self.compared_from)
        return sum(each >= min(least, expected[0] - depth.rivalry) for each in expected)

    def _order(self, query: Text, each: Candidate) -> tuple[float, bool, int]:
        """An exact copy comes first, and other ties go to the earlier text."""
        is_exact = each.score == 1 and self.text_of(each.row).source == query.source
        return -each.score, not is_exact, each.row

    def guesses(self, queries: Queries, pooled: Sequence[Array]) -> list[Guesses]:
        """For each query, the likeliest of its rows of each text, with the likeliest first."""
        collection, count = self.collection, len(self.collection.owners)
        cells = np.concatenate(
            [place * count + rows.astype(int) for place, rows in enumerate(pooled)]
        )
        askers, rows = np.divmod(np.unique(cells), count)
        # Stop words say nothing of a text with terms.
        is_kept = (queries.totals[askers] > 0) | (collection.stems.sizes(rows) == 0)
        askers, rows = askers[is_kept], rows[is_kept]
        owners, found = collection.owners.values[rows], clues(collection, queries, askers, rows)
        is_whole = collection.first_rows.values[owners] == rows
        shares = np.where(
            is_whole[:, None], _blends(self.blend, queries)[askers], tuning.BY_PASSAGE
        ).T
        of_pair = np.sum(shares[1:] * found[:3], axis=0) / (1 - shares[0])
        of_pair[is_whole & (collection.keys.values[owners] == queries.keys[askers])] = 1
        has_other_code = found.lacks_code & (collection.values.values[owners] != 0)
        scale = np.where(has_other_code, tuning.OTHER_CODE, 1)
        guesses = Guesses(rows, scale * of_pair, scale * shares[0], of_pair)
        order = np.lexsort((-guesses.expected, askers))
        order = order[firsts(askers[order] * len(collection.records) + owners[order])]
        ends = askers[order].searchsorted(np.arange(len(pooled) + 1)).tolist()
        return [guesses.take(order[start:end]) for start, end in pairwise(ends)]

    def pairs(self, queries: Queries, chosen: Sequence[Guesses]) -> Iterator[TextPair]:
        for text, each in zip(queries.texts, chosen, strict=True):
            yield from ((text, self.text_of(row)) for row in each.rows.tolist())

    def text_of(self, row: int) -> Text:
        record, (start, end) = self.collection.passage(row)
        return self.analysed(own_part(record.text, self.collection.boilerplate)[start:end])


def _blends(blend: tuning.Blend, queries: Queries) -> Array:
    """The more of a query's weight is in codes and rare names, the more its letters count."""
    rare = queries.rare_totals / queries.totals.clip(1e-9)
    literal = np.interp(rare, (tuning.LITERAL_FROM, tuning.LITERAL_AT), (0, 1))
    return np.asarray(blend + literal[:, None] * np.subtract(tuning.BY_LETTER, blend))


def firsts(groups: Array) -> Array:
    """Where each group, such as a text or a label, first occurs, in order."""
    return np.sort(np.unique(groups, return_index=True)[1])
