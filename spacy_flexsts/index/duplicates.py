"""Group duplicates around survivors, and queue the pairs that a person should see."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from . import merge_limits as limits
from .collection import Collection, Id
from .criterion import BLOCKED, CHAINED, OPPOSED, TAKEN, Criterion, Newcomer, Pair, may_join
from .decisions import MERGE, Decisions, Partition
from .lookalikes import lookalikes

Judge = Callable[[Criterion, Iterable[Newcomer]], Iterator[list[Pair]]]


@dataclass(frozen=True)
class Duplicates:
    """The clusters of ids to merge, and the pairs behind them."""

    pairs: list[Pair]
    """Those to review, the likeliest first, and then those that merged, the least sure first."""
    clusters: list[list[Id]]
    """Each with its survivor first. A text without duplicates is in none."""


def find_duplicates(
    collection: Collection,
    criterion: Criterion,
    decisions: Decisions,
    *,
    here: Judge,
    in_bulk: Judge,
    track: Callable[[list[int]], Iterable[int]],
) -> Duplicates:
    """Each text joins the best earlier survivor that it matches. Then the decisions overrule that.

    `in_bulk` judges as `here` does, but perhaps in other processes.
    """
    placing = _Placing(collection, criterion, here)
    order = sorted(collection.slots.values(), key=placing.wave)
    judged = (
        pairs
        for _, wave in groupby(filter(placing.wave, order), placing.wave)
        for pairs in in_bulk(criterion, map(placing.newcomer, wave))
    )
    for i in track(order):
        if placing.wave(i):
            placing.place(placing.newcomer(i), next(judged))
    partition = Partition(decisions)
    surest_first = sorted(placing.merges, key=_likelihood, reverse=True)
    merged = [pair for pair in surest_first if partition.join(pair.a, pair.b)][::-1]
    merged += placing.decided(decisions)
    most = max((len(collection) - 1) // limits.TEXTS_A_PAIR, limits.SHORTEST_CUT)
    ids = [record.id for record in collection.records]
    return Duplicates(
        [p._replace(a=ids[p.a], b=ids[p.b]) for p in _queue(placing, partition)[:most] + merged],
        [[ids[i] for i in cluster] for cluster in partition.clusters()],
    )


class _Placing:
    """The model's own clusters, as they grow. Its pairs are of slots."""

    def __init__(self, collection: Collection, criterion: Criterion, judge: Judge) -> None:
        self._criterion, self._judge = criterion, judge
        self._texts = [record.text for record in collection.records]
        self._survivors = list(range(len(self._texts)))
        self._members: dict[int, list[int]] = {}  # by survivor, without it
        self.merges: list[Pair] = []
        self.doubts: list[Pair] = []
        filled = collection.owners.values[collection.whole_rows(collection.live_slots())]
        firsts: dict[str, int] = {}
        for i in filled.tolist():
            if (twin := firsts.setdefault(self._texts[i], i)) != i:
                self.merges.append(Pair(twin, i, score=1.0, conflicts=(), merged=True))
        self._near = lookalikes(
            collection,
            list(firsts.values()),
            min(limits.LEAST_LIKENESS, (criterion.threshold or 1) - limits.UNDER_THRESHOLD),
            values_tell_apart=criterion.threshold is None or "number" in criterion.blocking,
        )
        self._waves: dict[int, int] = {}
        for i in sorted(self._near):
            self._waves[i] = 1 + max(map(self.wave, self._near[i]))

    def wave(self, i: int) -> int:
        """A text waits only for its candidates, so a whole wave can be judged at once."""
        return self._waves.get(i, 0)

    def newcomer(self, i: int) -> Newcomer:
        survivors = {self._survivors[j]: self._texts[self._survivors[j]] for j in self._near[i]}
        members = {j: self._texts[j] for j in self._near[i] if j not in survivors}
        return Newcomer(i, self._texts[i], survivors, members)

    def place(self, newcomer: Newcomer, pairs: Sequence[Pair]) -> None:
        i = newcomer.slot
        for pair in pairs:
            if pair.merged and not (obstacle := self._obstacle(newcomer, pair, pairs)):
                self._survivors[i] = self._survivors[pair.a]
                self._members.setdefault(self._survivors[i], []).append(i)
                self.merges.append(pair)
            elif pair.merged:
                self.doubts.append(pair._replace(merged=False, obstacle=obstacle))
            elif self._criterion.is_notable(pair):
                self.doubts.append(pair)

    def decided(self, decisions: Decisions) -> Iterator[Pair]:
        """The pairs that only a person merged."""
        merged = {(pair.a, pair.b) for pair in self.merges}
        known = {(pair.a, pair.b): pair for pair in self.doubts if (pair.a, pair.b) in decisions}
        for (j, i), decision in decisions.items():
            if decision == MERGE and j != i and (j, i) not in merged:
                pair = known.get((j, i)) or self._compared(i, [j])[0]
                yield pair._replace(merged=True, obstacle="")

    def _obstacle(self, newcomer: Newcomer, match: Pair, pairs: Sequence[Pair]) -> str:
        if self._survivors[newcomer.slot] != newcomer.slot:
            return TAKEN
        if not may_join(match, newcomer):
            return CHAINED
        if match.score == 1:
            return ""
        known = {pair.a: pair for pair in pairs if self._survivors[pair.a] == match.a}
        others = self._members.get(match.a, [])[: limits.MEMBERS_CHECKED]
        checked = self._compared(newcomer.slot, [j for j in others if j not in known])
        return OPPOSED if any(p.obstacle == BLOCKED for p in [*known.values(), *checked]) else ""

    def _compared(self, i: int, others: Sequence[int]) -> list[Pair]:
        """For their scores and conflicts alone: with a threshold, the judge is not asked."""
        newcomer = Newcomer(i, self._texts[i], {}, {j: self._texts[j] for j in others})
        return next(self._judge(replace(self._criterion, threshold=1.0), [newcomer]))


def _likelihood(pair: Pair) -> tuple[bool, bool, float, float]:
    """Copies rank highest, and so stay with their original when a decision moves that."""
    chance = pair.score if pair.chance is None else pair.chance
    return pair.obstacle != BLOCKED, pair.score == 1, round(chance, 4), pair.score


def _queue(placing: _Placing, partition: Partition) -> list[Pair]:
    """The likeliest pair of each two clusters that nobody has decided on."""
    blocked = Counter(i for p in placing.doubts if p.obstacle == BLOCKED for i in (p.a, p.b))
    found: dict[frozenset[int], Pair] = {}
    for pair in sorted(placing.doubts, key=_likelihood, reverse=True):
        clusters = frozenset(map(partition.first, (pair.a, pair.b)))
        is_open = len(clusters) == 2 and not partition.are_apart(pair.a, pair.b)
        is_crowded = max(blocked[pair.a], blocked[pair.b]) > limits.MOST_CONFLICTS
        if is_open and not (is_crowded and pair.obstacle == BLOCKED):
            found.setdefault(clusters, pair)
    return list(found.values())
