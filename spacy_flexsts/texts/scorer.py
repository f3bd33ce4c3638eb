"""A system, its head and its tables: the one path from two texts to a score."""

from dataclasses import dataclass

from ..analysis.terms import Text
from ..words.tables import Tables
from .comparison import Comparison, System
from .explanation import Explanation, explain
from .head import Head


@dataclass(frozen=True, slots=True)
class Scorer:
    system: System
    head: Head | None
    tables: Tables

    def compare(self, a: Text, b: Text) -> Comparison:
        """The texts go in a fixed order, so that no tie or rounding can break the symmetry."""
        return self.system.compare(*((b, a) if _is_reversed(a, b) else (a, b)), self.tables)

    def score_of(self, comparison: Comparison) -> float:
        if comparison.score is not None:
            return comparison.score
        if self.head is None:
            raise ValueError(
                "This system has no head yet. Call fit(rows) on the component, run "
                "'flexsts train', or give it pairs in the config's [initialize] block."
            )
        return min(max(self.head.predict(comparison.features), 0.0), 1.0)

    def score(self, a: Text, b: Text) -> float:
        return self.score_of(self.compare(a, b))

    def explain(self, a: Text, b: Text) -> Explanation:
        comparison = self.compare(a, b)
        score = self.score_of(comparison)
        return explain(a, b, comparison, score, self.tables.lang, is_reversed=_is_reversed(a, b))


def _is_reversed(a: Text, b: Text) -> bool:
    if a.source != b.source:
        return b.source < a.source
    return list(b.terms()) < list(a.terms())  # The same words may be annotated differently.
