"""The data that word measures read, and the shape of a word measure."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from ..storage import Array
from .adaptation import Adaptation
from .embedder import Embedder
from .knowledge import Knowledge, Taught
from .knowledge_base import Graph
from .terms import Sentence
from .vector_table import VectorTable


@dataclass(frozen=True, slots=True)
class Tables:
    """The model's knowledge of words, with all that a pipeline has loaded or learnt besides."""

    knowledge: Knowledge
    graph: Graph | None = None
    attached: VectorTable | None = None
    adaptation: Adaptation | None = None  # of `vectors`
    model_adaptation: Adaptation | None = None  # of the model's vectors, which the default reads
    foreign: Knowledge | None = None  # of the other language, in a pipeline that reads both
    taught: Mapping[str, Taught] = field(default_factory=dict)  # by language

    def of(self, lang: str) -> "Tables":
        """The tables for a text in one of the pipeline's languages."""
        if lang == self.knowledge.lang or self.foreign is None:
            return self
        return replace(self, knowledge=self.foreign, foreign=self.knowledge)

    @property
    def embedder(self) -> Embedder:
        taught = self.taught.get(self.knowledge.lang)
        return taught.embedder if taught else self.knowledge.embedder

    @property
    def lang(self) -> str:
        return self.knowledge.lang

    @property
    def vectors(self) -> VectorTable:
        return self.attached or self.knowledge.vectors


WordMeasure = Callable[[Sentence, Sentence, Tables], Array]
"""Gives the similarity in [0, 1] of each term of one sentence with each term of another."""


def measured(measure: WordMeasure, a: Sentence, b: Sentence, tables: Tables) -> Array:
    """A measure's matrix, checked and clipped, because the measure may be a user's own."""
    matrix = np.asarray(measure(a, b, tables), float)
    if matrix.shape != (len(a), len(b)) or not np.isfinite(matrix).all():
        raise ValueError(
            f"The word measure must return finite numbers of shape {(len(a), len(b))}, "
            f"one row a term of its first argument, but it returned shape {matrix.shape}."
        )
    return matrix.clip(0, 1)
