"""Group duplicates around survivors, and list the pairs that a person should see."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from ..text.terms import unaccented
from .collection import Collection
from .criterion import Criterion, Decision
from .lookalikes import lookalikes

_MEMBERS_CHECKED = 8
_MOST_LISTED = 4  # conflicts of one text: with more it is one of a template's, and none is listed
_LEAST_LIKENESS = 0.5  # for two texts to be compared in full; less under a low threshold
Judge = Callable[[Iterable[tuple[str, str]]], Iterator[Decision]]


class Pair(NamedTuple):
    """Two alike texts, by their ids, with the kinds of their conflicts."""

    a: Any
    b: Any
    score: float
    conflicts: tuple[str, ...]
    merged: bool


@dataclass(frozen=True)
class Duplicates:
    """The pairs to review, the most doubtful first, and the clusters of ids to merge."""

    pairs: list[Pair]
    clusters: list[list[Any]]
    """Each with its survivor first. A text without duplicates is in none."""


class Judges(NamedTuple):
    here: Judge
    in_bulk: Judge  # the same, but perhaps in other processes


def find_duplicates(
    collection: Collection,
    criterion: Criterion,
    judges: Judges,
    track: Callable[[Any], Iterable[int]],
) -> Duplicates:
    """In order, a text joins the survivor that it matches best, or else survives itself.

    It must match the survivor directly, so a chain of small changes merges nothing far apart.
    """
    slots = collection.owners.values[collection.whole_rows(collection.live_slots())].astype(int)
    texts = [record.text for record in collection.records]
    near = _earlier_candidates(collection, slots, criterion)
    judged = judges.in_bulk((texts[j], texts[i]) for i, earlier in near.items() for j in earlier)
    clusters = _Clusters(texts, judges.here)
    first_with_text: dict[str, int] = {}
    for i in track(collection.live_slots().tolist()):
        if (twin := first_with_text.setdefault(texts[i], i)) != i and texts[i].strip():
            clusters.place_twin(i, twin)
        else:
            earlier = near.get(i, ())
            clusters.place(i, dict(zip(earlier, islice(judged, len(earlier)), strict=True)))
    ids = [record.id for record in collection.records]
    return Duplicates(
        [
            Pair(ids[j], ids[i], v.score, v.conflicts, is_merged)
            for j, i, v, is_merged in clusters.listed()
        ],
        [[ids[i] for i in clusters.members[first]] for first in sorted(clusters.members)],
    )


def _earlier_candidates(
    collection: Collection, slots: Any, criterion: Criterion
) -> dict[int, list[int]]:
    """For each text, in order, those to compare it with. One that is an exact repeat needs none."""
    _, firsts, groups = np.unique(
        collection.keys.values[slots], return_index=True, return_inverse=True
    )
    least = min(_LEAST_LIKENESS, (criterion.threshold or 1) - 0.3)
    distinct = slots[np.sort(firsts)]
    found: dict[int, list[int]] = {}
    if len(distinct) > 1:
        pairs = lookalikes(
            collection, distinct, least, values_tell_apart="number" in criterion.blocking
        )
        for j, i in zip(*(each.tolist() for each in pairs), strict=True):
            found.setdefault(i, []).append(j)
    for j, i in _spelt_alike(collection, distinct.tolist()):
        if j not in found.setdefault(i, []):
            found[i].append(j)
    seen = set()
    for i, first in zip(slots.tolist(), slots[firsts[groups]].tolist(), strict=True):
        if (text := collection.records[i].text) not in seen and first != i:
            found[i] = [first]
        seen.add(text)
    return dict(sorted(found.items()))


def _spelt_alike(collection: Collection, slots: Iterable[int]) -> Iterator[tuple[int, int]]:
    """Each text after the first one that differs from it only in case, accents or punctuation.

    Without its accents a word may be read as another, so the two texts' vectors can be far apart.
    """
    first_spelt: dict[str, int] = {}
    for i in slots:
        spelling = " ".join(re.findall(r"\w+", unaccented(collection.records[i].text.casefold())))
        if spelling and (first := first_spelt.setdefault(spelling, i)) != i:
            yield first, i


class _Clusters:
    def __init__(self, texts: Sequence[str], judge: Judge) -> None:
        self._texts, self._judge = texts, judge
        self._survivor = list(range(len(texts)))
        self._joined: dict[int, Decision] = {}  # of each merged text, with its survivor
        self._apart: list[tuple[int, int, Decision]] = []
        self.members: dict[int, list[int]] = {}

    def place(self, i: int, decisions: dict[int, Decision]) -> None:
        survivor = self._survivor
        decisions |= self._judged(i, (survivor[j] for j in decisions), decisions)
        matches = [j for j, decision in decisions.items() if survivor[j] == j and decision.is_match]
        for j in sorted(matches, key=lambda j: (-decisions[j].score, j)):
            if decisions[j].score < 1:
                decisions |= self._judged(i, self.members.get(j, [])[:_MEMBERS_CHECKED], decisions)
            if not any(each.is_blocked for k, each in decisions.items() if survivor[k] == j):
                self._join(i, j, decisions[j])
                break
        self._apart += [
            (j, i, decision)
            for j, decision in decisions.items()
            if decision.is_notable and survivor[j] != survivor[i]
        ]

    def place_twin(self, i: int, twin: int) -> None:
        """A text that is an earlier one, letter for letter, goes where that one went."""
        identical = Decision(1.0, (), True, False, False, 2.0)
        self._join(
            i, self._survivor[twin], self._joined.get(twin, identical)._replace(sureness=2.0)
        )

    def listed(self) -> list[tuple[int, int, Decision, bool]]:
        """Each merge, and each notable pair that stayed apart, with the most doubtful first."""
        flagged = Counter(k for j, i, decision in self._apart if decision.conflicts for k in (j, i))
        found = [
            (j, i, decision, False)
            for j, i, decision in self._apart
            if not decision.conflicts or max(flagged[j], flagged[i]) <= _MOST_LISTED
        ]
        found += [(self._survivor[i], i, decision, True) for i, decision in self._joined.items()]
        return sorted(found, key=lambda each: (round(each[2].sureness, 6), each[1], each[0]))

    def _join(self, i: int, survivor: int, decision: Decision) -> None:
        self._survivor[i], self._joined[i] = survivor, decision
        self.members.setdefault(survivor, [survivor]).append(i)

    def _judged(
        self, i: int, others: Iterable[int], known: dict[int, Decision]
    ) -> dict[int, Decision]:
        new = [j for j in dict.fromkeys(others) if j not in known]
        pairs = [(self._texts[j], self._texts[i]) for j in new]
        return dict(zip(new, self._judge(pairs), strict=True)) if new else {}
