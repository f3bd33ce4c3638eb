"""The papers' systems: one word measure and one aligner, or a regression over several such."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, Self

import numpy as np

from ..compare.comparison import Measurement, SentenceMatch, TextPair
from ..compare.head import Head
from ..compare.passages import Passages, align_sentences
from ..compare.scorer import System
from ..storage import Array
from ..text.analyser import Analyser
from ..text.tables import Tables, WordMeasure, measured
from ..text.terms import Sentence
from .aligners import Aligner, Links, Maximum, SameType, grammatical_types
from .filtering import PapersAnalyser

Normaliser = Literal["each", "both", "shorter"]
_LONGEST = 400
_PARTNERS = 16
_IDENTITY = Head(["alignment"], np.zeros(1), np.ones(1), 0.0)
_HEAVY = {"NOUN", "PROPN", "VERB", "PRON", "NUM"}


@dataclass(frozen=True)
class Symbolic:
    """FlexSTS formulas 1 to 4, and Kajiwara's S_A, S_M and S_H."""

    measure: WordMeasure
    aligner: Aligner = field(default_factory=Maximum)
    weights: Mapping[str, float] = field(default_factory=dict)
    by_frequency: bool = False
    penalties: bool = False
    normaliser: Normaliser = "each"
    split_sentences: bool = True
    feature_names = ("alignment",)
    reads_model_vectors = False
    analyser = PapersAnalyser
    highest_unequal_score = 1.0

    def __post_init__(self) -> None:
        if any(weight < 0 for weight in self.weights.values()):
            raise ValueError(f"The weights must be 0 or more, but they are {dict(self.weights)}.")

    @property
    def encoders(self) -> list[str]:
        return getattr(self.measure, "encoders", [])

    def head(self, lang: str) -> Head:
        return _IDENTITY

    def for_fitting(self) -> Self:
        return self

    def measure_pairs(self, pairs: Sequence[TextPair], tables: Tables) -> Iterator[Measurement]:
        passages = Passages(0 if self.split_sentences else _LONGEST, _LONGEST, _PARTNERS)
        for measurement in align_sentences(
            pairs, lambda sentences: (self._match(a, b, tables) for a, b in sentences), passages
        ):
            yield measurement or Measurement(np.zeros(1), ([], []), fixed_score=0.0)

    def _match(self, a: Sentence, b: Sentence, tables: Tables) -> SentenceMatch:
        """FlexSTS formula 3, in both directions."""
        matrix = measured(self.measure, a, b, tables)
        ahead, back = self.aligner(matrix, a, b), self.aligner(matrix.T, b, a)
        p_a, p_b = self._weights(a), self._weights(b)
        totals = np.array(
            [
                p_a @ self._strengths(matrix, ahead, a, b, tables),
                p_b @ self._strengths(matrix.T, back, b, a, tables),
            ]
        )
        sizes = np.array([p_a.sum(), p_b.sum()])
        if self.normaliser != "each":
            totals[:] = totals.mean()
            sizes[:] = sizes.mean() if self.normaliser == "both" else sizes.min()
        scores = (totals / np.maximum(sizes, 1e-12)).clip(0, 1)

        def links(side: int) -> list[tuple[int, int, str]]:
            reason = getattr(self.measure, "reason", "similar")
            cells = np.transpose(back[::-1] if side else ahead).tolist()
            return [(i, j, reason) for i, j in cells if matrix[i, j] > 0]

        return SentenceMatch(a, b, matrix.tolist(), (scores[:1], scores[1:]), links)

    def _weights(self, sentence: Sentence) -> Array:
        """P: a term's weight by its tag or function, times its rarity if asked."""
        weights = np.array([word.weight if self.by_frequency else 1.0 for word in sentence.words])
        if not self.weights:
            return weights
        by = self.aligner.by if isinstance(self.aligner, SameType) else None
        types = grammatical_types(sentence, by) if by else [term.pos for term in sentence]
        return np.asarray(weights * [self.weights.get(each, 1.0) for each in types])

    def _strengths(
        self, matrix: Array, links: Links, a: Sentence, b: Sentence, tables: Tables
    ) -> Array:
        """The mean θ over each term's links, and 0 for a term with none."""
        rows, columns = links
        counts = np.maximum(np.bincount(rows, minlength=len(a)), 1)
        strengths: Array = np.bincount(rows, matrix[rows, columns], minlength=len(a)) / counts
        if not self.penalties:
            return strengths
        # Han et al. 2013: a term with no match, or matched to its opposite, counts against.
        cost = np.array([term.word.weight * (1 if term.pos in _HEAVY else 0.5) for term in a])
        penalised = np.where(strengths < 0.05, -cost, strengths)
        if not any(word.kind == "negation" for word in a.words + b.words):
            linked = set(zip(rows.tolist(), columns.tolist(), strict=True))
            relations = tables.knowledge.thesaurus
            _, antonyms = relations.between(a.words, b.words, [*range(len(a))], [*range(len(b))])
            for i, j, _ in antonyms:
                if strengths[i] < 0.05 or ((i, j) in linked and a[i].lemma != b[j].lemma):
                    penalised[i] = -0.5
        return penalised


@dataclass(frozen=True)
class Learned:
    """FlexSTS section 4.1: other systems' scores as the features of a regression."""

    systems: Sequence[System]
    highest_unequal_score = 1.0

    @property
    def analyser(self) -> type[Analyser]:
        """The papers' own, unless the default system is among the features."""
        kinds = {system.analyser for system in self.systems}
        return Analyser if Analyser in kinds else PapersAnalyser

    @property
    def reads_model_vectors(self) -> bool:
        return any(system.reads_model_vectors for system in self.systems)

    @property
    def feature_names(self) -> Sequence[str]:
        return [
            f"{name} {i}" for i, each in enumerate(self.systems, 1) for name in each.feature_names
        ]

    @property
    def encoders(self) -> list[str]:
        return [name for system in self.systems for name in system.encoders]

    def head(self, lang: str) -> None:
        return None

    def for_fitting(self) -> Self:
        return self

    def measure_pairs(self, pairs: Sequence[TextPair], tables: Tables) -> Iterator[Measurement]:
        for parts in zip(
            *(system.measure_pairs(pairs, tables) for system in self.systems), strict=True
        ):
            ahead, back = ([match for part in parts for match in part.matches[i]] for i in (0, 1))
            features = np.concatenate([part.features for part in parts])
            yield Measurement(features, (ahead, back), fixed_score=None if ahead else 0.0)
