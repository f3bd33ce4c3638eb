"""Which earlier text a text duplicates, found with as few calls to the judge as will do."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..batching import batches
from ..compare.comparison import Comparison
from ..compare.conflicts.conflict import CONFLICT_KINDS, OF_VALUES
from ..compare.scorer import Scorer
from ..memo import Memo
from ..relate.relator import Relator
from ..text.terms import Text
from . import merge_limits as limits
from .boilerplate import Boilerplate, own_parts

# Why a pair is not merged, in the words of the review page.
BLOCKED = "They conflict"
UNSURE = "Not surely the same"
CHAINED = "Matches a member of the cluster but not its first text"
TAKEN = "Each is in its own cluster"
OPPOSED = "Conflicts with another text of the cluster"


class Pair(NamedTuple):
    """Two alike texts, by their ids, with the kinds of their conflicts."""

    a: Any
    b: Any
    score: float
    conflicts: tuple[str, ...]
    merged: bool
    chance: float | None = None  # of being equivalent, if the judge was asked
    obstacle: str = ""  # why they are not merged


class Newcomer(NamedTuple):
    """A text to place, with the earlier texts that it may repeat, by their slots."""

    slot: int
    text: str
    survivors: dict[int, str]
    members: dict[int, str]  # those that were merged


@dataclass(frozen=True)
class Criterion:
    threshold: float | None  # With None, duplicates are the texts that are equivalent.
    blocking: frozenset[str]  # kinds of conflict
    boilerplate: Boilerplate = frozenset()
    texts: int = 1  # in the collection

    @classmethod
    def checked(
        cls, threshold: float | None, conflicts: Iterable[str] | None, has_relations: bool
    ) -> "Criterion":
        """Where the judge decides, it weighs every conflict but those of values."""
        if threshold is not None and not 0 < threshold <= 1:
            raise ValueError(f"The threshold must be over 0 and at most 1, not {threshold}.")
        if not has_relations:
            threshold = threshold or limits.USUAL_THRESHOLD
        if conflicts is None:
            conflicts = OF_VALUES if threshold is None else CONFLICT_KINDS
        blocking = frozenset([conflicts] if isinstance(conflicts, str) else conflicts)
        if unknown := sorted(blocking.difference(CONFLICT_KINDS)):
            raise ValueError(
                f"{unknown[0]!r} is no kind of conflict. Use {', '.join(CONFLICT_KINDS)}."
            )
        return cls(threshold, blocking)

    def judge(
        self,
        scorer: Scorer,
        relator: Relator | None,
        analysed: Memo[str, Text],
        newcomers: Sequence[Newcomer],
    ) -> list[list[Pair]]:
        """Each one's pairs, by slots, the most promising first. Those that match are `merged`."""
        texts = (
            own_parts(other, each.text, self.boilerplate)
            for each in newcomers
            for other in (each.survivors | each.members).values()
        )
        compared = scorer.compare((analysed[a], analysed[b]) for a, b in texts)
        found, queues = [], []
        for each in newcomers:
            comparisons = {j: next(compared) for j in each.survivors | each.members}
            pairs = {j: self._by_score(j, each.slot, one) for j, one in comparisons.items()}
            ranked = _most_promising_first(pairs.values(), each)
            found.append({pair.a: pair for pair in ranked})
            queues.append([(j, comparisons[j]) for j in _worth_judging(ranked, each, self.texts)])
        if self.threshold is None:
            assert relator is not None
            _judge_until_matched(relator, found, queues)
        return [list(pairs.values()) for pairs in found]

    def is_notable(self, pair: Pair) -> bool:
        """Whether a pair that stayed apart is worth a person's time."""
        if self.threshold is None and pair.chance is None and pair.obstacle != BLOCKED:
            return False  # The judge read a likelier one.
        least = self.threshold or limits.USUAL_THRESHOLD
        is_close = pair.score >= least - limits.CONFLICT_MARGIN * bool(pair.conflicts)
        return is_close or (pair.chance or 0) >= limits.LEAST_DOUBT

    def _by_score(self, a: int, b: int, comparison: Comparison) -> Pair:
        score, kinds = comparison.score, tuple({c.kind: None for c in comparison.conflicts()})
        if not self.blocking.isdisjoint(kinds):
            return Pair(a, b, score, kinds, merged=False, obstacle=BLOCKED)
        is_match = self.threshold is not None and score >= self.threshold
        return Pair(a, b, score, kinds, is_match, obstacle="" if is_match else UNSURE)


def newcomer_batches(newcomers: Iterable[Newcomer]) -> Iterator[list[Newcomer]]:
    """The same here and in workers, since the judge's last digits depend on its batch."""
    return batches(newcomers, 32, size=50_000, length=lambda each: len(each.text))


def may_join(pair: Pair, newcomer: Newcomer) -> bool:
    """Only through a survivor or as a copy, so that a chain of small changes merges nothing."""
    return pair.a in newcomer.survivors or pair.score == 1


def _most_promising_first(pairs: Iterable[Pair], newcomer: Newcomer) -> list[Pair]:
    return sorted(pairs, key=lambda pair: (not may_join(pair, newcomer), -pair.score, pair.a))


def _worth_judging(ranked: Sequence[Pair], newcomer: Newcomer, texts: int) -> list[int]:
    """A member can only bring a pair for review, so it must be closer than any survivor."""
    sizes, scores = zip(*limits.JUDGED_FROM.items(), strict=True)
    bars = float(np.interp(np.log(texts), np.log(sizes), scores)), *limits.FURTHER_JUDGED_FROM
    chosen: list[Pair] = []
    for pair in ranked:
        if pair.obstacle != BLOCKED and len(chosen) < len(bars):
            rivals = [] if may_join(pair, newcomer) else [each.score for each in chosen]
            chosen += [pair] * (pair.score >= max([bars[len(chosen)], *rivals]))
    return [pair.a for pair in chosen]


def _judge_until_matched(
    relator: Relator, found: list[dict[int, Pair]], queues: list[list[tuple[int, Comparison]]]
) -> None:
    """In rounds, so that the judge reads one pair of each unmatched text at once."""
    while waiting := {row: queue.pop(0) for row, queue in enumerate(queues) if queue}:
        chances = relator.equivalence(comparison for _, comparison in waiting.values())
        for (row, (j, _)), chance in zip(waiting.items(), chances, strict=True):
            found[row][j] = found[row][j]._replace(chance=chance)
            if chance >= limits.LEAST_SURE:
                found[row][j] = found[row][j]._replace(merged=True, obstacle="")
                queues[row].clear()
