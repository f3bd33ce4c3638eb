"""A system, its head and its tables: the one path from two texts to a score."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

import numpy as np

from ..analysis.terms import Text
from ..batching import batches
from ..words.tables import Tables
from .comparison import Comparison, System, TextPair
from .explanation import Explanation, explain
from .head import Head

_PAIRS, _CHARACTERS = 256, 100_000  # the most in a batch


@dataclass(frozen=True, slots=True)
class Scorer:
    system: System
    head: Head | None
    tables: Tables

    def compare(self, pairs: Iterable[TextPair]) -> Iterator[Comparison]:
        return chain.from_iterable(self._compared(pairs))

    def judge(self, pairs: Iterable[TextPair]) -> Iterator[tuple[float, Comparison]]:
        """Each pair's score, with the comparison that gave it."""
        for batch in self._compared(pairs):
            yield from zip(self._scores(batch), batch, strict=True)

    def score(self, pairs: Iterable[TextPair]) -> Iterator[float]:
        return chain.from_iterable(map(self._scores, self._compared(pairs)))

    def explain(self, a: Text, b: Text) -> Explanation:
        ((score, comparison),) = self.judge([(a, b)])
        return explain(a, b, comparison, score, self.tables.lang, is_reversed=_is_reversed(a, b))

    def _compared(self, pairs: Iterable[TextPair]) -> Iterator[list[Comparison]]:
        """The texts go in a fixed order, so that no tie or rounding can break the symmetry."""
        ordered = ((b, a) if _is_reversed(a, b) else (a, b) for a, b in pairs)
        batched = batches(ordered, _PAIRS, size=_CHARACTERS, length=_length)
        return (list(self.system.compare(batch, self.tables)) for batch in batched)

    def _scores(self, batch: list[Comparison]) -> list[float]:
        if self.head is None:
            raise ValueError(
                "This system has no head yet. Call fit(rows) on the component, run "
                "'flexsts train', or give it pairs in the config's [initialize] block."
            )
        scores = self.head.predict(np.array([each.features for each in batch])).tolist()
        return [
            min(max(score, 0.0), 1.0) if each.score is None else each.score
            for score, each in zip(scores, batch, strict=True)
        ]


def _length(pair: TextPair) -> int:
    return len(pair[0].source) + len(pair[1].source)


def _is_reversed(a: Text, b: Text) -> bool:
    if a.source != b.source:
        return b.source < a.source
    return list(b.terms()) < list(a.terms())  # The same words may be annotated differently.
