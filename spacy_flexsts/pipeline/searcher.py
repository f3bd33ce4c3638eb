"""What an index takes from a pipeline: how it reads, describes, scores and relates texts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial

from ..batching import batches
from ..compare.meaning import Meaning
from ..compare.scorer import Scorer
from ..explain.explanation import Explanation
from ..explain.reasons import explain, level
from ..index.collection import Collection
from ..index.criterion import Criterion, Newcomer, Pair, newcomer_batches
from ..index.entries import Describer, Entry
from ..index.ranking import BY_ENCODER, BY_MEANING, Ranker
from ..memo import Memo
from ..relate.relator import Relator
from ..text.terms import Text
from .reader import Reader
from .similarity_component import SimilarityComponent
from .terms_component import reader_of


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
            reader, scorer, component.current_relator(), describer, Memo(reader.string, 4_000)
        )

    def ranker(self, collection: Collection) -> Ranker:
        scorer, describer = self.scorer, self.describer
        blend = BY_MEANING[scorer.tables.lang]
        if describer.encoder and isinstance(scorer.system, Meaning):
            # The stored vectors speak for the encoder, so that no candidate is encoded again.
            plain = replace(scorer.system, encoder=None, is_for_fitting=False)
            scorer, blend = Scorer(plain, scorer.tables), BY_ENCODER
        return Ranker(collection, scorer, describer, self.analysed.__getitem__, blend)

    def describe(self, texts: Iterable[str]) -> Iterator[Entry]:
        for batch in batches(texts, 256, size=200_000):
            yield from self.describer.entries(list(self.reader.many(batch)))

    def judge(self, criterion: Criterion, newcomers: Iterable[Newcomer]) -> Iterator[list[Pair]]:
        for batch in newcomer_batches(newcomers):
            yield from criterion.judge(self.scorer, self.relator, self.analysed, batch)

    def explainer(
        self, scorer: Scorer, query: Text, passage: Text, score: float
    ) -> "partial[Explanation]":
        return partial(_explained, scorer, self.relator, query, passage, score)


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
