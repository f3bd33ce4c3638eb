"""The data that word measures read, and the shape of a word measure."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ..analysis.terms import Sentence, Word
from ..storage import Array
from .adaptation import Adaptation
from .graph import Graph
from .vectors import VectorTable, shipped_vectors


@dataclass(frozen=True, slots=True)
class Tables:
    """Everything a pipeline has loaded or learnt about words. The parts themselves hold no data."""

    lang: str
    attached: VectorTable | None = None
    adaptation: Adaptation | None = None
    graph: Graph | None = None
    emphasis: Callable[[str], float] | None = None  # a search's factor on a stem's weight

    @property
    def vectors(self) -> VectorTable:
        return self.attached or shipped_vectors(self.lang)

    def emphasised(self, weights: Array, words: Iterable[Word]) -> Array:
        if self.emphasis is None:
            return weights
        factors = [self.emphasis(word.stem) for word in words]
        return weights * factors


WordMeasure = Callable[[Sentence, Sentence, Tables], Array]
"""Gives the similarity in [0, 1] of each term of one list with each term of another."""
