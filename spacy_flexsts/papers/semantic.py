"""Word measures from vectors, WordNet and knowledge bases."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ..storage import Array
from ..text.encoder import encode, require_encoder
from ..text.knowledge_base import Graph
from ..text.tables import Tables
from ..text.terms import Sentence, Term, Word
from ..text.vector_table import VectorTable
from ..text.wordnet import SenseInventory
from .surface import Dice, equalities


def cosines(table: VectorTable, a: Sequence[Word], b: Sequence[Word]) -> Array:
    return np.asarray(np.clip(table.vectors(a) @ table.vectors(b).T, 0, 1), float)


@dataclass(frozen=True)
class Vectors:
    """φ: the positive cosine in the pipeline's vector table, with any adaptation applied."""

    reason = "vector"

    def __call__(self, a: Sentence, b: Sentence, tables: Tables) -> Array:
        general = np.maximum(cosines(tables.vectors, a.words, b.words), equalities(a, b).form)
        return tables.adaptation.between(general, a, b) if tables.adaptation else general


@dataclass(frozen=True)
class WordNet:
    """FlexSTS formula 6: 0.5 e^(-αD), for a distance D of 0, 1 or 2."""

    alpha: float = 0.25
    reason = "synonym"

    def __call__(self, a: Sentence, b: Sentence, tables: Tables) -> Array:
        return 0.5 * np.exp(-self.alpha * self.distances(a, b, tables.knowledge.wordnet))

    @staticmethod
    def distances(a: Sentence, b: Sentence, wordnet: SenseInventory) -> Array:
        """D, or infinity. A disambiguated term has one sense, and any other has all of its own."""

        def around(term: Term) -> tuple[set[int], ...]:
            if term.sense:
                return wordnet.neighbourhood((wordnet.synset(term.sense),))
            senses = wordnet.senses(term.lemma) or wordnet.senses(term.norm)
            return wordnet.neighbourhood(tuple(senses))

        distances = np.where(equalities(a, b).lemma, 0.0, np.inf)
        near_a, near_b = ([around(term) for term in side] for side in (a, b))
        for view, sources, targets in ((distances, near_a, near_b), (distances.T, near_b, near_a)):
            holders: dict[int, list[int]] = {}
            for j, (senses, *_) in enumerate(targets):
                for sense in senses:
                    holders.setdefault(sense, []).append(j)
            for i, rings in enumerate(sources):
                for distance, ring in enumerate(rings):
                    for synset in ring.intersection(holders):
                        view[i, holders[synset]] = np.minimum(view[i, holders[synset]], distance)
        return distances


@dataclass(frozen=True)
class VectorsAndWordNet:
    """FlexSTS formula 7, capped at 1. `use_dice` is the paper's usaDice."""

    use_dice: bool = True
    alpha: float = 0.25
    reason = "related"

    def __call__(self, a: Sentence, b: Sentence, tables: Tables) -> Array:
        basic = Vectors()(a, b, tables)
        if self.use_dice:
            basic = np.where(basic == 0, Dice()(a, b, tables), basic)
        capped: Array = np.minimum(basic + WordNet(self.alpha)(a, b, tables), 1.0)
        return capped


def _graph(tables: Tables) -> Graph:
    if tables.graph is None:
        raise ValueError(
            "This word measure needs a knowledge base. Call load_graph(path) on the similarity "
            "component, or set graph in its [initialize] block."
        )
    return tables.graph


@dataclass(frozen=True)
class Inferential:
    """The mean Jaccard overlap of two concepts' preconditions and of their postconditions."""

    reason = "related"

    def __call__(self, a: Sentence, b: Sentence, tables: Tables) -> Array:
        total, sides = np.zeros((2, len(a), len(b)))
        for side in ("pre", "post"):
            shared, size_a, size_b = _graph(tables).overlap(side, a, b)
            total += shared / np.maximum(size_a + size_b - shared, 1)
            sides += size_a + size_b > 0
        return np.where(equalities(a, b).lemma, 1.0, total / np.maximum(sides, 1))


@dataclass(frozen=True)
class MilneWitten:
    """1 - (log max(|A|,|B|) - log |A∩B|) / (log W - log min(|A|,|B|)) over in-links."""

    reason = "related"

    def __call__(self, a: Sentence, b: Sentence, tables: Tables) -> Array:
        graph = _graph(tables)
        shared, size_a, size_b = graph.overlap("inlinks", a, b)
        with np.errstate(divide="ignore", invalid="ignore"):
            distance = np.log(np.maximum(size_a, size_b) / shared) / np.log(
                len(graph.concepts) / np.minimum(size_a, size_b)
            )
        related = np.clip(1 - np.nan_to_num(distance), 0, 1) * (shared > 0)
        return np.where(equalities(a, b).lemma, 1.0, related)


@dataclass(frozen=True)
class Contextual:
    """The positive cosine of two terms as a sentence-transformers model sees them in context."""

    name: str
    reason = "context"

    def __post_init__(self) -> None:
        require_encoder()

    @property
    def encoders(self) -> list[str]:
        return [self.name]

    def __call__(self, a: Sentence, b: Sentence, tables: Tables) -> Array:
        x, y = encode(self.name, (a, b))
        return np.asarray(np.clip(x.terms @ y.terms.T, 0, 1), float)
