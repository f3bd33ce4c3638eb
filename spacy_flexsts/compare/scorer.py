"""A system, its head and its tables: the one path from two texts to their comparison."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

import numpy as np

from ..batching import batches
from ..storage import Array
from ..text.analyser import Analyser
from ..text.languages import pair_language
from ..text.tables import Tables
from .comparison import Comparison, Measurement, TextPair, is_reversed
from .head import Head

_PAIRS, _CHARACTERS = 64, 100_000  # the most in a batch
_FEW_PAIRS = 8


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

    @property
    def encoders(self) -> list[str]:
        """The names of the sentence-transformers models that it reads."""

    def measure_pairs(self, pairs: Sequence[TextPair], tables: Tables) -> Iterator[Measurement]: ...

    def for_fitting(self) -> "System":
        """The system whose features a user's own head reads."""

    def head(self, lang: str) -> Head | None:
        """The head to use until one is fitted."""


class Summary(NamedTuple):
    """All that a pair's score is made from."""

    lang: str
    features: Array
    fixed_score: float | None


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
        for batch in batches(pairs, _PAIRS, size=_CHARACTERS, length=_pair_length):
            measured = self.measure(batch)
            scores = self._scores(list(map(_summary, batch, measured)))
            for (a, b), score, each in zip(batch, scores, measured, strict=True):
                yield Comparison(a, b, score, each, is_reversed(a, b))

    def score(self, pairs: Iterable[TextPair]) -> Iterator[float]:
        for batch in batches(self.summaries(pairs), 256):
            yield from self._scores(batch)

    def summaries(self, pairs: Iterable[TextPair]) -> Iterator[Summary]:
        """Few pairs are held at once, which spares the CPU's cache and the garbage collector."""
        most = _PAIRS if self.system.encoders else _FEW_PAIRS
        for batch in batches(pairs, most, size=_CHARACTERS, length=_pair_length):
            yield from map(_summary, batch, self.measure(batch))

    def _scores(self, summaries: list[Summary]) -> list[float]:
        scores: dict[int, float] = {}
        for lang in {each.lang for each in summaries}:
            rows = [row for row, each in enumerate(summaries) if each.lang == lang]
            features = np.array([summaries[row].features for row in rows])
            scores.update(zip(rows, self.weigh(features, lang).tolist(), strict=True))
        return [
            scores[i] if x.fixed_score is None else x.fixed_score for i, x in enumerate(summaries)
        ]

    def weigh(self, features: Array, lang: str) -> Array:
        if (head := self.head(lang)) is None:
            raise ValueError(
                "This system has no head yet. Call fit(rows) on the component, run "
                "'flexsts train', or give it pairs in the config's [initialize] block."
            )
        return head.predict(features).clip(0, self.system.highest_unequal_score)


def _summary(pair: TextPair, measured: Measurement) -> Summary:
    lang = pair_language(pair[0].lang, pair[1].lang)
    return Summary(lang, measured.features, measured.fixed_score)


def _pair_length(pair: TextPair) -> int:
    return len(pair[0].source) + len(pair[1].source)
