"""Which label a query belongs to.

Each query gets a kernel ridge regression of its own, on the phrasings nearest to it. So an index
learns nothing beforehand, and a change to it costs no relearning.
"""

from collections.abc import Iterator
from heapq import nlargest
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np

from ..relate.relator import Relator
from ..storage import Array
from ..text.sameness import is_question
from . import tuning
from .candidates import Queries, pools
from .collection import Label
from .column import top
from .confidence import Factors, Standing, confidences
from .entries import joined
from .ranking import Candidate, Guesses, Ranker, firsts


class _Shortlist(NamedTuple):
    """The labels that may be a query's, before their phrasings are compared in full."""

    best: Guesses  # the likeliest phrasing of each
    outputs: list[float]
    cosines: list[list[float]]
    phrasings: list[int]


class Matcher:
    """Labels are numbered. None is 0: it competes for queries like its texts, but never answers."""

    def __init__(self, ranker: Ranker, weights: Factors, relator: Relator | None = None) -> None:
        self._relator = relator
        self.ranker, self._weights, collection = ranker, weights, ranker.collection
        owners = collection.owners.values
        slots = owners[collection.whole_rows(collection.live_slots())]
        numbers: dict[Label, int] = {None: 0}
        own = [numbers.setdefault(each.label, len(numbers)) for each in collection.records[slots]]
        labels = np.zeros(len(collection.records), int)
        labels[slots] = own
        # A repeat teaches nothing new, and many of them would crowd the other phrasings out.
        slots = slots[firsts(collection.keys.values[slots] ^ labels[slots])]
        self._labels, self._is_distinct = labels[owners], np.isin(owners, slots)  # by row
        self._sizes = np.bincount(labels[slots], minlength=1)
        # The slots to try against the others. Without its only phrasing, a label cannot be found.
        self.askable = slots[(labels[slots] == 0) | (self._sizes[labels[slots]] > 1)]

    def match(
        self, queries: Queries, k: int, is_wanted: Array | None, *, is_trial: bool
    ) -> Iterator[list[Candidate]]:
        """For each query, more than k labels if there are, the best first."""
        for ranked in self.standings(queries, k, is_wanted, is_trial=is_trial):
            ranked[:1] = map(self._judged, ranked[:1])
            chances = zip(ranked, confidences(self._weights, ranked), strict=True)
            yield [Candidate(x.row, x.score, p) for x, p in chances if self._labels[x.row]]

    def standings(
        self, queries: Queries, k: int, is_wanted: Array | None, *, is_trial: bool = False
    ) -> Iterator[list[Standing]]:
        """In a trial, the index's own copies of a query are left out."""
        ranker, collection = self.ranker, self.ranker.collection
        is_allowed = self._is_distinct if is_wanted is None else is_wanted
        is_allowed, is_none = is_allowed & (self._labels > 0), is_allowed & (self._labels == 0)
        near = pools(collection, queries, tuning.NEIGHBOURS, is_allowed)
        if self._sizes[0]:  # Apart, so that they crowd no phrasing out.
            of_none = pools(collection, queries, tuning.NONE_POOL, is_none)
            near = list(map(np.union1d, near, of_none))
        sizes = [self._sizes] * len(near)
        for place, key in enumerate(queries.keys):
            rows = near[place] = self._with_labels(
                queries.vectors[place], near[place], k + 1, is_allowed
            )
            if is_trial:
                is_copy = collection.keys.values[collection.owners.values[rows]] == key
                is_short = np.isin(np.arange(len(self._sizes)), self._labels[rows[is_copy]])
                near[place], sizes[place] = rows[~is_copy], np.maximum(self._sizes - is_short, 1)
        vectors = joined(queries.vectors, ranker.describer.levelled(queries.texts), tuning.LEVELLED)
        shortlists = list(
            map(self._shortlist, ranker.guesses(queries, near), vectors, sizes, repeat(k + 1))
        )
        compared = ranker.scorer.compare(ranker.pairs(queries, [x.best for x in shortlists]))
        for best, outputs, cosines, phrasings in shortlists:
            pairs = list(islice(compared, len(best.rows)))
            scores = best.scores(np.array([each.score for each in pairs])).tolist()
            found = map(Standing, best.rows.tolist(), scores, pairs, outputs, cosines, phrasings)
            yield sorted(found, key=lambda each: -each.merit)

    def _judged(self, standing: Standing) -> Standing:
        """Of a near copy with one word changed, only the judge knows whether it asks the same.

        A label of several phrasings shows by itself which of its words may vary.
        """
        kinds = {each.kind for each in standing.comparison.conflicts()}
        texts = standing.comparison.a, standing.comparison.b
        is_asked_alike = len({any(map(is_question, text.sentences)) for text in texts}) == 1
        is_near_copy = "substitution" in kinds and is_asked_alike and standing.phrasings == 1
        if not (self._relator and is_near_copy):
            return standing
        chances = next(self._relator.relate([standing.comparison])).probabilities
        apart = chances["contradicts"] + chances["different"]
        return standing._replace(is_denied=apart >= tuning.LEAST_DENIAL)

    def _with_labels(self, query: Array, rows: Array, count: int, is_allowed: Array) -> Array:
        """The rows, with further ones until they have `count` labels besides None."""
        collection = self.ranker.collection
        while len(held := {0, *self._labels[rows].tolist()}) <= min(count, len(self._sizes) - 1):
            is_other = is_allowed & collection.is_live.values & ~np.isin(self._labels, list(held))
            if not is_other.any():
                break
            rows = np.union1d(rows, collection.vectors.nearest(query[None], 1, is_other)[0])
        return rows

    def _shortlist(self, guesses: Guesses, query: Array, sizes: Array, count: int) -> _Shortlist:
        collection = self.ranker.collection
        slots, labels = collection.owners.values[guesses.rows], self._labels[guesses.rows]
        stored = collection.vectors[collection.first_rows.values[slots]]
        vectors = joined(stored, collection.levelled.values[slots], tuning.LEVELLED)
        cosines = vectors @ query
        least = cosines[labels > 0].max(initial=0) - tuning.NONE_MARGIN
        kept = np.flatnonzero((labels > 0) | (cosines >= least))
        near = kept[top(cosines[kept], tuning.NEIGHBOURS)]
        shares = _regressed(vectors[near], cosines[near])
        outputs = np.bincount(labels[near], shares, len(sizes))[labels]
        outputs = outputs + tuning.BY_CENTRE * (_to_centres(vectors, cosines, labels) - outputs)
        best, expected = kept[firsts(labels[kept])], guesses.expected
        merits = outputs + tuning.BY_SEARCH * expected + 2 * (expected > tuning.MOST_UNEQUAL)
        best = best[top(merits[best], max(count + 1, tuning.RIVALS))]
        best = best[: max(count + (0 in labels[best[:count]]), tuning.RIVALS)]
        closest = [nlargest(tuning.CLOSEST, cosines[labels == n].tolist()) for n in labels[best]]
        phrasings = sizes[labels[best]].tolist()
        return _Shortlist(guesses.take(best), outputs[best].tolist(), closest, phrasings)


def _to_centres(vectors: Array, cosines: Array, labels: Array) -> Array:
    """For each phrasing, the query's cosine with the sum of all those that have its label."""
    is_alike = labels[:, None] == labels
    squares = is_alike @ np.sum(is_alike * (vectors @ vectors.T), axis=1)
    return np.asarray(is_alike @ cosines / np.sqrt(squares + 1e-12))


def _kernel(cosines: Array) -> Array:
    """It grows faster than a cosine does."""
    return np.asarray(np.expm1(tuning.SHARPNESS * cosines) / np.expm1(tuning.SHARPNESS))


def _regressed(vectors: Array, cosines: Array) -> Array:
    """Each phrasing's share in its label's output, which is near 1 for the query's own label."""
    ridge = tuning.RIDGE * np.eye(len(vectors))
    return np.linalg.solve(_kernel(vectors @ vectors.T) + ridge, _kernel(cosines))
