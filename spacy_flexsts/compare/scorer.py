"""A system, its head and its tables: the one path from two texts to a score."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from ..batching import batches
from ..storage import Array
from ..text.languages import pair_language
from ..text.tables import Tables
from ..text.terms import Text
from .comparison import Comparison, TextPair
from .head import Head
from .model import Model

_PAIRS, _CHARACTERS = 64, 100_000  # the most in a batch


class System(Protocol):
    """Turns two texts into features, which a head turns into the score."""

    @property
    def model(self) -> Model: ...

    @property
    def feature_names(self) -> Sequence[str]: ...

    @property
    def reads_model_vectors(self) -> bool:
        """Whether it reads the model's vectors even where a pipeline has others."""

    def compare(self, pairs: Sequence[TextPair], tables: Tables) -> Iterator[Comparison]: ...

    def for_fitting(self) -> "System":
        """The system whose features a user's own head reads."""

    def head(self, lang: str) -> Head | None:
        """The head to use until one is fitted."""


@dataclass(frozen=True, slots=True)
class Scorer:
    system: System
    tables: Tables
    fitted: Mapping[str, Head] = field(default_factory=dict)  # by the language of a pair

    def head(self, lang: str) -> Head | None:
        return self.fitted.get(lang) or self.system.head(lang)

    def compare(self, pairs: Iterable[TextPair]) -> Iterator[Comparison]:
        """Each pair's comparison, with its texts swapped where `is_reversed` says so."""
        for batch in _batches(pairs):
            yield from self.system.compare(batch, self.tables)

    def judge(self, pairs: Iterable[TextPair]) -> Iterator[tuple[float, Comparison]]:
        """Each pair's score, with the comparison that gave it."""
        for batch in _batches(pairs):
            comparisons = list(self.system.compare(batch, self.tables))
            langs = [pair_language(a.lang, b.lang) for a, b in batch]
            features = np.array([each.features for each in comparisons])
            scores = np.zeros(len(batch))
            for lang in set(langs):
                rows = [row for row, own in enumerate(langs) if own == lang]
                scores[rows] = self.weigh(features[rows], lang)
            for score, each in zip(scores.tolist(), comparisons, strict=True):
                yield score if each.fixed_score is None else each.fixed_score, each

    def score(self, pairs: Iterable[TextPair]) -> Iterator[float]:
        return (score for score, _ in self.judge(pairs))

    def weigh(self, features: Array, lang: str) -> Array:
        if (head := self.head(lang)) is None:
            raise ValueError(
                "This system has no head yet. Call fit(rows) on the component, run "
                "'flexsts train', or give it pairs in the config's [initialize] block."
            )
        return head.predict(features).clip(0, self.system.model.rules.most_unequal_score)


def _batches(pairs: Iterable[TextPair]) -> Iterator[list[TextPair]]:
    return pair_batches((b, a) if is_reversed(a, b) else (a, b) for a, b in pairs)


def pair_batches(pairs: Iterable[TextPair]) -> Iterator[list[TextPair]]:
    return batches(pairs, _PAIRS, size=_CHARACTERS, length=_pair_length)


def _pair_length(pair: TextPair) -> int:
    return len(pair[0].source) + len(pair[1].source)


def is_reversed(a: Text, b: Text) -> bool:
    """Texts are compared in a fixed order, so that no tie or rounding can break the symmetry."""
    if a.source != b.source:
        return b.source < a.source
    return b.terms() < a.terms()  # The same words may be annotated differently.
