"""Whether two texts of a collection are duplicates, and how sure that is."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ..compare.comparison import TextPair
from ..compare.scorer import Scorer
from ..relate.relator import Relator
from ..text.sameness import sentence_reading
from ..text.terms import Text

USUAL_THRESHOLD = 0.8
"""Of the score, for a model without relations, and for a pair to be worth a look."""
_FLAG_MARGIN = 0.4  # A conflict lowers the score, so a pair with one is listed this far under.
_LEAST_DOUBT = 0.2  # the chance of being equivalent from which a pair is listed
_LEAST_SURE = 0.7  # and from which it is merged, since a wrong merge costs more than a miss
_LEAST_RELATED = 0.45  # the score under which a pair is neither merged nor listed
_FEWEST_SHARING = 4  # texts, for a sentence to be the collection's
Boilerplate = frozenset[tuple[str, ...]]


class Decision(NamedTuple):
    score: float
    conflicts: tuple[str, ...]
    is_match: bool  # by the relation or the score
    is_blocked: bool  # by a conflict of a chosen kind
    is_notable: bool  # worth a person's time, if the pair is not merged
    sureness: float  # how far it is from being decided the other way


@dataclass(frozen=True)
class Criterion:
    threshold: float | None  # With None, duplicates are the texts that are equivalent.
    blocking: frozenset[str]  # kinds of conflict
    boilerplate: Boilerplate = frozenset()

    def judge(
        self, scorer: Scorer, relator: Relator | None, pairs: Sequence[TextPair]
    ) -> Iterator[Decision]:
        if self.threshold is None:
            assert relator is not None
            return self._by_relation(scorer, relator, pairs)
        return self._by_score(scorer, self.threshold, pairs)

    def _by_score(
        self, scorer: Scorer, threshold: float, pairs: Sequence[TextPair]
    ) -> Iterator[Decision]:
        for comparison in scorer.compare(pairs):
            score = comparison.score
            kinds = tuple(dict.fromkeys(each.kind for each in comparison.conflicts()))
            is_blocked = not self.blocking.isdisjoint(kinds)
            is_notable = score >= threshold - _FLAG_MARGIN * bool(kinds)
            sureness = abs(score - threshold) + is_blocked
            yield Decision(score, kinds, score >= threshold, is_blocked, is_notable, sureness)

    def _by_relation(
        self, scorer: Scorer, relator: Relator, pairs: Sequence[TextPair]
    ) -> Iterator[Decision]:
        pairs = [(self._own_part(a, b), self._own_part(b, a)) for a, b in pairs]
        compared = list(scorer.compare(pairs))
        related = iter(relator.equivalence(c for c in compared if c.score >= _LEAST_RELATED))
        for comparison in compared:
            if (score := comparison.score) < _LEAST_RELATED:
                yield Decision(score, (), False, False, False, 1.0)
                continue
            chance, kinds = (
                next(related),
                tuple(dict.fromkeys(c.kind for c in comparison.conflicts())),
            )
            is_alike = score >= USUAL_THRESHOLD - _FLAG_MARGIN * bool(kinds)
            is_blocked = not self.blocking.isdisjoint(kinds)
            is_notable = chance >= _LEAST_DOUBT or is_alike
            sureness = abs(chance - _LEAST_SURE)
            yield Decision(score, kinds, chance >= _LEAST_SURE, is_blocked, is_notable, sureness)

    def _own_part(self, text: Text, other: Text) -> Text:
        """However common a sentence is, it counts if only one of the two texts has it."""
        if not (self.boilerplate and len(text.sentences) > 1):
            return text
        shared = self.boilerplate.intersection(map(sentence_reading, other.sentences))
        own = tuple(s for s in text.sentences if sentence_reading(s) not in shared)
        return replace(text, sentences=own or text.sentences)


def boilerplate_of(sample: Iterable[Text]) -> Boilerplate:
    """The sentences, such as a footer, that most of a collection's distinct texts have."""
    readings = [set(map(sentence_reading, text.sentences)) for text in sample]
    counts = Counter(sentence for each in readings for sentence in each)
    fewest = max(_FEWEST_SHARING, len(readings) // 2 + 1)
    return frozenset(sentence for sentence, count in counts.items() if count >= fewest)
