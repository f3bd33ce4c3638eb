"""What an index takes from a pipeline: how it reads, describes, scores and relates texts."""

from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, pairwise
from typing import Any, Protocol

from spacy.language import Language

from ..batching import batches
from ..compare.meaning import Meaning
from ..compare.scorer import Scorer
from ..explain.explanation import Explanation
from ..explain.reasons import explain, level
from ..index.collection import Collection
from ..index.criterion import Criterion, Newcomer, Pair, newcomer_batches
from ..index.duplicates import Judge
from ..index.entries import Describer, Entry
from ..index.hits import Hit, Span
from ..index.ranking import Candidate, Ranker
from ..index.tuning import BY_ENCODER, BY_MEANING
from ..memo import Memo
from ..relate.relator import Relator
from ..text.terms import Text
from .component import Component
from .reader import Reader
from .similarity_component import SimilarityComponent
from .terms_component import reader_of

_ANALYSED = 4_000  # texts whose analysis is kept


class Crew(Protocol):
    """What does a searcher's bulk work, perhaps in other processes."""

    @property
    def are_elsewhere(self) -> bool: ...

    def describe(self, texts: Iterable[str]) -> Iterator[Entry]: ...

    def judging(self) -> AbstractContextManager[Judge]: ...


@dataclass(frozen=True)
class Searcher:
    reader: Reader
    scorer: Scorer
    relator: Relator | None
    describer: Describer
    analysed: Memo[str, Text]

    @classmethod
    def of(cls, component: SimilarityComponent) -> "Searcher":
        reader, scorer = reader_of(component), component.current_scorer()
        describer = Describer(scorer.tables, getattr(scorer.system, "encoder", None))
        return cls(
            reader, scorer, component.current_relator(), describer, Memo(reader.string, _ANALYSED)
        )

    def ranker(self, collection: Collection) -> Ranker:
        scorer, describer = self.scorer, self.describer
        blend = BY_MEANING[scorer.tables.lang]
        if describer.encoder and isinstance(scorer.system, Meaning):
            # The stored vectors speak for the encoder, so that no candidate is encoded again.
            plain = Meaning(scorer.system.shipped_head, None, scorer.system.measures)
            scorer, blend = Scorer(plain, scorer.tables), BY_ENCODER
        ranker = Ranker(collection, scorer, describer, self.analysed.__getitem__, blend)
        # A guess says little of a head or a system of the user's own.
        is_usual = isinstance(scorer.system, Meaning) and not scorer.fitted
        return ranker if is_usual else replace(ranker, compared_from=0)

    def describe(self, texts: Iterable[str]) -> Iterator[Entry]:
        for batch in batches(texts, 256, size=200_000):
            yield from self.describer.entries(list(self.reader.many(batch)))

    def judge(self, criterion: Criterion, newcomers: Iterable[Newcomer]) -> Iterator[list[Pair]]:
        for batch in newcomer_batches(newcomers):
            yield from criterion.judge(self.scorer, self.relator, self.analysed, batch)

    def hits(self, ranker: Ranker, query: Text, best: list[Candidate], k: int) -> Iterator[Hit]:
        margins = (x - y for x, y in pairwise([*(each.score for each in best), 0.0]))
        for (row, score, _), margin in zip(best[:k], margins, strict=False):
            (key, text, metadata, label), span = ranker.collection.passage(row)
            why = partial(
                _explained, ranker.scorer, self.relator, query, ranker.text_of(row), score
            )
            yield Hit(key, text, score, margin, metadata, why, Span(*span), label)

    def __reduce__(self) -> tuple[Any, ...]:
        reader = replace(self.reader, nlp=_as_new(self.reader.nlp))
        analysed = Memo(reader.string, _ANALYSED)
        return Searcher, (reader, self.scorer, self.relator, self.describer, analysed)


def _as_new(nlp: Language) -> Language:
    """The components that annotate, with a Vocab that has no word of any text that they read."""
    ours = [name for name, each in nlp.components if isinstance(each, Component)]
    new = type(nlp).from_config(nlp.config, exclude=ours, meta=nlp.meta)
    new.from_bytes(nlp.to_bytes(exclude=["strings", *ours]), exclude=["strings", *ours])
    for label in chain.from_iterable(nlp.pipe_labels.values()):
        new.vocab.strings.add(label)
    return new


def _explained(
    scorer: Scorer, relator: Relator | None, query: Text, passage: Text, score: float
) -> Explanation:
    """A hit's explanation has the hit's score, in which the collection has a say too."""
    found = explain(scorer, relator, next(scorer.compare([(query, passage)])))
    is_raised = found.overall is not None and score - found.score >= 0.15 and not found.links
    return replace(
        found,
        score=score,
        level=level(score, scorer, found.relation),
        rests_on_overall=found.rests_on_overall or is_raised,
    )
