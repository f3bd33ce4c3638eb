"""Which label a query belongs to, and how sure that is, as learnt from an index's own texts."""

from collections.abc import Iterable, Iterator, Sequence
from heapq import nlargest
from statistics import fmean
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit

from ..batching import batches
from ..storage import Array, State, nest, part
from ..text.terms import Text
from ..text.vector_table import unit_rows
from .candidates import Query, pools
from .classifier import Classifier, Kernel, fit_classifier
from .collection import Label
from .column import top
from .quality import Trial
from .ranking import Guesses, Ranker, best_of_each

MOST_CLASSIFIED = 3_000
"""With more labels than this, each is judged by its best phrasing alone."""
_MOST_CHECKED = 1_000  # texts that are cross-validated
_RIVALS = 3  # the fewest labels whose best phrasing is scored in full
_BY_SEARCH = 0.3  # the weight of a phrasing's score in a label's merit; the classifier's is 1
_BY_CLOSENESS, _BY_LEAD = 1.0, 0.25  # in the evidence, where the merit's weight is 1
_TIE_SHARPNESS = 40  # of the cap on a confidence by its lead: a lead of 0.1 allows 0.98
_LEVELLED = 0.45  # the share of the classifier's cosine that is of levelled vectors
_MOST_OF_THE_REST = 0.8  # of the chance that the better labels leave
_CLOSEST = 3  # phrasings of a label, whose mean cosine is its closeness to a query
_USUAL_CALIBRATION = np.array([3.6, -2.8])  # the slope and the bias, until texts say otherwise
_TRUST_IN_USUAL = 0.5


class Candidate(NamedTuple):
    label: Label
    row: int  # of its best phrasing
    score: float  # that phrasing's search score
    evidence: float  # which the calibration turns into a confidence
    lead: float  # of its merit over the best rival's


class _Shortlist(NamedTuple):
    """The labels that may be a query's, before their phrasings are scored in full."""

    best: Guesses  # the likeliest phrasing of each
    prior: Array  # the classifier's output
    closeness: Array


class Matcher:
    """It holds for the collection as it was when it was made. None is a label like any other."""

    def __init__(self, ranker: Ranker) -> None:
        self._ranker, collection = ranker, ranker.collection
        rows = collection.whole_rows(collection.live_slots())
        slots = collection.owners.values[rows].tolist()
        self._labels = list(dict.fromkeys(collection.records[slot].label for slot in slots))
        numbers = {label: number for number, label in enumerate(self._labels)}
        self._label_of = np.zeros(len(collection.records), int)  # by slot
        self._label_of[slots] = [numbers[collection.records[slot].label] for slot in slots]
        # A repeat teaches nothing new, and would answer for its twin when that is left out.
        marks = np.column_stack([collection.keys.values[slots], self._label_of[slots]])
        self._rows = rows[np.sort(np.unique(marks, axis=0, return_index=True)[1])]
        self._numbers = self._label_of[collection.owners.values[self._rows]]
        ends = np.cumsum(np.bincount(self._numbers))
        self._rows_of = np.split(self._rows[np.argsort(self._numbers, kind="stable")], ends[:-1])
        self._classifier: Classifier | None = None
        self._calibration = _USUAL_CALIBRATION
        self.trials: list[Trial] = []

    def learn(self) -> None:
        """Fit the classifier, and then calibrate by leaving out one text at a time."""
        is_none = np.array([label is None for label in self._labels], bool)[self._numbers]
        places = np.flatnonzero(is_none | (np.bincount(self._numbers)[self._numbers] > 1))
        checked = np.sort(np.random.default_rng(0).permutation(places)[:_MOST_CHECKED])
        texts, outputs = self._texts(self._rows), None
        if 1 < len(self._labels) <= MOST_CLASSIFIED:
            vectors = self._vectors_of(self._rows)
            self._classifier, outputs = fit_classifier(texts, vectors, self._numbers, checked)
        outcomes = []
        for some in batches(range(len(checked)), 128):
            queries = self._ranker.queries([self._ranker.analysed(texts[i]) for i in checked[some]])
            found = self._candidates(
                queries, None if outputs is None else outputs[some], 1, None, is_trial=True
            )
            wanted = (self._labels[number] for number in self._numbers[checked[some]])
            outcomes += [
                (label, each[0]) for label, each in zip(wanted, found, strict=True) if each
            ]
        evidence = np.array([best.evidence for _, best in outcomes])
        self._calibration = _calibrated(evidence, np.array([w == b.label for w, b in outcomes]))
        self.trials = [Trial(w, best.label, self.confidences([best])[0]) for w, best in outcomes]

    def match(
        self, queries: Sequence[Query], k: int, is_wanted: Array | None
    ) -> Iterator[list[Candidate]]:
        """For each query, more than k labels if there are, the best first, and never None."""
        outputs = None
        if self._classifier and queries:
            stored = np.array([query.vector for query in queries])
            vectors = self._widened(stored, (query.text for query in queries))
            outputs = self._classifier([query.text.source for query in queries], vectors)
        return self._candidates(queries, outputs, k, is_wanted)

    def confidences(self, ranked: Sequence[Candidate]) -> list[float]:
        """They add up to 1 at most, and of two labels that tie, neither is likelier than not."""
        (slope, bias), left = self._calibration, 1.0
        found: list[float] = []
        for each in ranked:
            by_lead = expit(_TIE_SHARPNESS * max(each.lead, 0))
            found.append(
                float(min(expit(slope * each.evidence + bias), by_lead, left, *found[-1:]))
            )
            left = _MOST_OF_THE_REST * (1 - sum(found))
        return found

    def _candidates(
        self,
        queries: Sequence[Query],
        outputs: Array | None,
        k: int,
        is_wanted: Array | None,
        *,
        is_trial: bool = False,
    ) -> Iterator[list[Candidate]]:
        ranker, collection, count = self._ranker, self._ranker.collection, max(k + 1, _RIVALS)
        found = pools(collection, queries, count + ranker.depth.pool, is_wanted)
        shortlists = []
        for place, (query, rows) in enumerate(zip(queries, found, strict=True)):
            own = None if outputs is None else outputs[place]
            if own is not None:
                rows = np.union1d(rows, self._nearest_phrasings(query, top(own, count), is_wanted))
            if is_trial:
                keys = collection.keys.values[collection.owners.values[rows]]
                rows = rows[keys != query.entry.key]
            shortlists.append(self._shortlist(ranker.guesses(query, rows), own, count))
        scores = ranker.scores(queries, [each.best for each in shortlists])
        return map(self._ranked, shortlists, scores)

    def _shortlist(self, guesses: Guesses, outputs: Array | None, count: int) -> _Shortlist:
        numbers = self._numbers_of(guesses.rows)
        best = best_of_each(guesses, numbers)
        labels, expected = self._numbers_of(best.rows), best.expected
        prior = expected**2 if outputs is None else outputs[labels]
        # A copy of the query settles it, whatever the classifier says.
        prior = np.where(expected > 0.999, prior.max(initial=1), prior)
        kept = top(prior + _BY_SEARCH * expected, count)
        closeness = [fmean(nlargest(_CLOSEST, guesses.cosine[numbers == n])) for n in labels[kept]]
        return _Shortlist(best.take(kept), prior[kept], np.array(closeness))

    def _ranked(self, shortlist: _Shortlist, scores: Array) -> list[Candidate]:
        rows, merits = shortlist.best.rows, shortlist.prior + _BY_SEARCH * scores
        order = np.argsort(-merits, kind="stable")
        first, second = [*merits[order], 0.0, 0.0][:2]
        leads = merits - np.where(np.arange(len(rows)) == order[:1], second, first)
        evidence = merits + _BY_CLOSENESS * shortlist.closeness + _BY_LEAD * leads
        evidence = np.minimum.accumulate(evidence[order])  # No label is surer than a better one.
        labels = (self._labels[number] for number in self._numbers_of(rows[order]))
        columns = (each.tolist() for each in (rows[order], scores[order], evidence, leads[order]))
        found = map(Candidate, labels, *columns)
        return [each for each in found if each.label is not None]

    def _nearest_phrasings(self, query: Query, numbers: Array, is_wanted: Array | None) -> Array:
        found = []
        for rows in (self._rows_of[number] for number in numbers):
            rows = rows if is_wanted is None else rows[is_wanted[rows]]
            if len(rows) > 8:
                rows = rows[
                    top(self._ranker.collection.vectors.cosines(query.vector[None], rows)[0], 8)
                ]
            found.append(rows)
        return np.concatenate(found)

    def _numbers_of(self, rows: Array) -> Array:
        return np.asarray(self._label_of[self._ranker.collection.owners.values[rows]])

    def _texts(self, rows: Array) -> list[str]:
        return [self._ranker.collection.passage(row)[0].text for row in rows.tolist()]

    def _vectors_of(self, rows: Array) -> Array:
        texts = map(self._ranker.analysed, self._texts(rows))
        return self._widened(self._ranker.collection.vectors[rows], texts)

    def _widened(self, stored: Array, texts: Iterable[Text]) -> Array:
        """Intents often differ in light words, such as how and when, so those get more of a say."""
        tables = self._ranker.describer.tables
        embedded = ((tables.of(text.lang).embedder, text) for text in texts)
        levelled = tables.embedder.unit_rows(e.levelled_total(e.text_norms(t)) for e, t in embedded)
        return np.hstack([(1 - _LEVELLED) ** 0.5 * unit_rows(stored), _LEVELLED**0.5 * levelled])

    def state(self) -> State:
        learnt = nest("classifier", self._classifier.state()) if self._classifier else {}
        return learnt | {"calibration": self._calibration, "trials": self.trials}

    def restore(self, state: State) -> None:
        if saved := part("classifier", state):
            rows = self._rows[saved["landmarks"]]
            kernel = Kernel(self._texts(rows), self._vectors_of(rows))
            self._classifier = Classifier(saved["landmarks"], kernel, saved["weights"])
        self._calibration, self.trials = state["calibration"], [Trial(*t) for t in state["trials"]]


def _calibrated(evidence: Array, is_right: Array) -> Array:
    """Platt's scaling, held near the usual slope and bias where there are few texts."""

    def cost(line: Array) -> float:
        logits = (line[0] * evidence + line[1]) * np.where(is_right, 1, -1)
        return float(
            _TRUST_IN_USUAL * np.sum((line - _USUAL_CALIBRATION) ** 2) - log_expit(logits).sum()
        )

    return np.asarray(minimize(cost, _USUAL_CALIBRATION, bounds=[(1, None), (None, None)]).x)
