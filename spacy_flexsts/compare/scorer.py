"""A system, its head and its tables: the one path from two texts to their comparison."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np

from ..batching import batches
from ..storage import Array
from ..text.analyser import Analyser
from ..text.languages import pair_language
from ..text.tables import Tables
from .comparison import Comparison, Measurement, TextPair, is_reversed
from .head import Head

_PAIRS, _CHARACTERS = 64, 100_000  # the most in a batch


class System(Protocol):
    """Turns two texts into features, which a head turns into the score."""

    @property
    def analyser(self) -> type[Analyser]: ...

    @property
    def feature_names(self) -> Sequence[str]: ...

    @property
    def highest_unequal_score(self) -> float: ...

    @property
    def reads_model_vectors(self) -> bool:
        """Whether it reads the model's vectors even where a pipeline has others."""

    def measure_pairs(self, pairs: Sequence[TextPair], tables: Tables) -> Iterator[Measurement]: ...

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

    def measure(self, pairs: Sequence[TextPair]) -> list[Measurement]:
        ordered = [(b, a) if is_reversed(a, b) else (a, b) for a, b in pairs]
        return list(self.system.measure_pairs(ordered, self.tables))

    def compare(self, pairs: Iterable[TextPair]) -> Iterator[Comparison]:
        for batch in pair_batches(pairs):
            measured = self.measure(batch)
            langs = [pair_language(a.lang, b.lang) for a, b in batch]
            features = np.array([each.features for each in measured])
            scores = np.zeros(len(batch))
            for lang in set(langs):
                rows = [row for row, own in enumerate(langs) if own == lang]
                scores[rows] = self.weigh(features[rows], lang)
            for (a, b), score, each in zip(batch, scores.tolist(), measured, strict=True):
                score = score if each.fixed_score is None else each.fixed_score
                yield Comparison(a, b, score, each, is_reversed(a, b))

    def score(self, pairs: Iterable[TextPair]) -> Iterator[float]:
        return (comparison.score for comparison in self.compare(pairs))

    def weigh(self, features: Array, lang: str) -> Array:
        if (head := self.head(lang)) is None:
            raise ValueError(
                "This system has no head yet. Call fit(rows) on the component, run "
                "'flexsts train', or give it pairs in the config's [initialize] block."
            )
        return head.predict(features).clip(0, self.system.highest_unequal_score)


def pair_batches(pairs: Iterable[TextPair]) -> Iterator[list[TextPair]]:
    return batches(pairs, _PAIRS, size=_CHARACTERS, length=_pair_length)


def _pair_length(pair: TextPair) -> int:
    return len(pair[0].source) + len(pair[1].source)
