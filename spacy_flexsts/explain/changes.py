"""What a second text changed, added and dropped, read from the verdicts on their sentences."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..relate.relation import SUPPORTED, Relation, SentenceVerdict


class Change(NamedTuple):
    a: SentenceVerdict | None
    b: SentenceVerdict | None

    @property
    def kind(self) -> str:
        return "changed" if self.a and self.b else "dropped" if self.a else "added"


def changes_of(relation: Relation) -> list[Change]:
    """In the order of the second text. A sentence that was only moved or reworded is in none."""
    a, b = relation.sentences_a, relation.sentences_b
    best_of_a, best_of_b = _best_evidence(a, b), _best_evidence(b, a)
    votes = Counter([*best_of_a.items(), *((x, y) for y, x in best_of_b.items())])
    later: dict[SentenceVerdict, SentenceVerdict] = {}
    earlier: dict[SentenceVerdict, SentenceVerdict] = {}
    for (x, y), _ in votes.most_common():  # Two that choose each other come first.
        is_elsewhere = (x.verdict == SUPPORTED and best_of_a.get(x) != y) or (
            y.verdict == SUPPORTED and best_of_b.get(y) != x
        )
        if not (is_elsewhere or x in later or y in earlier):
            later[x], earlier[y] = y, x
    placed = [(y.start, Change(earlier.get(y), y)) for y in b]
    after = -1  # A dropped sentence follows the place of the one before it.
    for x in a:
        if x in later:
            after = later[x].start
        else:
            placed.append((after, Change(x, None)))
    return [
        change
        for _, change in sorted(placed, key=lambda each: each[0])
        if any(sentence and sentence.verdict != SUPPORTED for sentence in change)
    ]


def _best_evidence(
    own: Sequence[SentenceVerdict], other: Sequence[SentenceVerdict]
) -> dict[SentenceVerdict, SentenceVerdict]:
    by_start = {sentence.start: sentence for sentence in other}
    return {each: by_start[each.evidence[0].start] for each in own if each.evidence}
