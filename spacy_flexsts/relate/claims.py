"""Each sentence of a text as a claim, with the sentences of the other text that may bear on it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..compare import rules
from ..compare.comparison import Comparison
from ..compare.partners import partner_pairs
from ..compare.passages import cut
from ..compare.scorer import Scorer
from ..storage import Array
from ..text.sameness import sentence_reading
from ..text.terms import Sentence, Text
from . import limits
from .weighing import is_of_values


@dataclass(frozen=True)
class Claim:
    """Places are among the sentences of a text that `in_parts` has cut."""

    place: int
    candidates: dict[int, Comparison]  # by place, the best first; the claim is each one's `a`

    def evidence(self) -> list[int]:
        """The best candidate, and then each that has words of the claim which those before lack."""
        strengths = {place: _strengths(each) for place, each in self.candidates.items()}
        chosen = list(strengths)[:1]
        weights = np.array([word.weight for word in self._sentence.words])
        while len(chosen) < limits.MOST_EVIDENCE:
            covered = np.max([strengths[place] for place in chosen], axis=0)
            gains = {
                place: weights @ ((own - covered).clip(0) * (own >= rules.ON_TOPIC))
                for place, own in strengths.items()
            }
            best = max(gains, key=gains.__getitem__)
            if gains[best] < limits.LEAST_ADDED_COVERAGE * weights.sum():
                break
            chosen.append(best)
        return chosen

    def denier(self) -> int | None:
        """The candidate that gives another value for a thing that the claim gives one for."""
        weights = np.array([word.weight for word in self._sentence.words])
        disputed = {
            place: {term.start for c in each.conflicts() if is_of_values(c) for term in c.a}
            for place, each in self.candidates.items()
        }
        for at, term in enumerate(self._sentence):
            if any(term.start in starts for starts in disputed.values()):
                apart = np.abs(np.arange(len(weights)) - at)
                around = weights * (apart > 0) * np.where(apart <= limits.VALUE_CONTEXT, 1, 0.5)
                *_, place = max(
                    (round(around @ _strengths(each), 1), term.start not in disputed[place], place)
                    for place, each in self.candidates.items()
                )
                if term.start in disputed[place]:
                    return place
        return None

    @property
    def _sentence(self) -> Sentence:
        return next(iter(self.candidates.values())).a.sentences[0]


def in_parts(text: Text) -> Text:
    parts = (part for each in text.sentences for part in cut(each, limits.LONGEST_SENTENCE))
    return Text(text.source, tuple(parts), text.lang)


def extract(text: Text, places: Iterable[int]) -> Text:
    return Text(text.source, tuple(text.sentences[place] for place in sorted(places)), text.lang)


def copies(a: Sequence[Sentence], b: Sequence[Sentence]) -> tuple[dict[int, int], dict[int, int]]:
    """For each side's sentences that the other side has too, the place of that one."""
    x, y = (list(map(sentence_reading, side)) for side in (a, b))
    found: tuple[dict[int, int], dict[int, int]] = ({}, {})
    for own, other, twins in ((x, y, found[0]), (y, x, found[1])):
        places = {_in_context(other, place): place for place in range(len(other))}
        keys = (_in_context(own, place) for place in range(len(own)))
        twins.update((place, places[key]) for place, key in enumerate(keys) if key in places)
    for order in (iter, reversed):  # An opening or a close that both texts have needs no context.
        for i, j in zip(order(range(len(x))), order(range(len(y))), strict=False):
            if x[i] != y[j]:
                break
            found[0][i], found[1][j] = j, i
    return found


def _in_context(readings: Sequence[tuple[str, ...]], place: int) -> tuple[tuple[str, ...], ...]:
    is_movable = len(readings[place]) >= limits.SHORTEST_MOVABLE
    return tuple(readings[place if is_movable else max(place - 1, 0) : place + 1])


def claims_of(
    scorer: Scorer, a: Text, b: Text, places: tuple[Sequence[int], Sequence[int]]
) -> tuple[list[Claim], list[Claim]]:
    """Those at some places of a, and of b. No two sentences are compared twice."""
    wanted_a, wanted_b = map(set, places)
    proposed = partner_pairs(a.sentences, b.sentences, limits.CANDIDATES)
    cells = [(i, j) for i, j in proposed if i in wanted_a or j in wanted_b]
    compared = scorer.compare((extract(a, [i]), extract(b, [j])) for i, j in cells)
    found: list[dict[int, dict[int, Comparison]]] = [defaultdict(dict), defaultdict(dict)]
    for (i, j), comparison in zip(cells, compared, strict=True):
        found[0][i][j], found[1][j][i] = comparison, comparison.swapped()
    of_a, of_b = (
        [Claim(place, _best_first(candidates[place])) for place in own]
        for own, candidates in zip(places, found, strict=True)
    )
    return of_a, of_b


def _best_first(candidates: dict[int, Comparison]) -> dict[int, Comparison]:
    """A conflict lowers a score, and so does a longer sentence, but neither hides evidence."""

    def merit(place: int) -> float:
        weights = [word.weight for word in candidates[place].a.sentences[0].words]
        coverage = float(np.average(_strengths(candidates[place]), weights=weights))
        return 2 * coverage + candidates[place].score

    best = sorted(candidates, key=merit, reverse=True)[: limits.CANDIDATES]
    return {place: candidates[place] for place in best}


def _strengths(comparison: Comparison) -> Array:
    """For each term of the claim, that of its best link."""
    return np.concatenate([view.strengths() for view in comparison.views_of_a()])
