"""Spread the commands' work over local processes or a Dask cluster."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from spacy.tokens import Doc

from ..batching import batches, total_length
from ..index.criterion import Criterion, newcomer_batches
from ..index.duplicates import Judge
from ..index.entries import Entry
from ..relate.relation import Relation
from .checks import checked_texts
from .executors import Executor, dask_cluster, local_processes
from .index import Index
from .loading import PipelineSpec
from .requests import Request
from .searcher import Searcher
from .similarity_component import SimilarityComponent, similarity_of
from .terms_component import word_reader_of

if TYPE_CHECKING:
    from ..papers.hal import Counts

T = TypeVar("T")
Pairs = Iterable[Sequence[str]]
Job = Callable[[Any, Any], Iterable[T]]  # takes what `loaded` gives, and a chunk
_LOADING = threading.Lock()


@lru_cache(maxsize=2)
def _load(spec: PipelineSpec) -> Any:
    return Index.load(spec.load(), spec.index) if spec.index else similarity_of(spec.load())


def loaded(spec: PipelineSpec) -> Any:
    """The index or the similarity component, loaded once a process however many threads ask."""
    with _LOADING:
        return _load(spec)


def _run(spec: PipelineSpec, job: Job[T], chunk: Any) -> list[T]:
    return list(job(loaded(spec), chunk))


def _cells(with_relation: bool, component: SimilarityComponent, pairs: Pairs) -> Iterable[Any]:
    compared = list(component.compare_pairs(pairs))
    columns: list[list[Any]] = [[round(each.score, 6) for each in compared]]
    if with_relation:
        columns.append([each.label for each in component.required_relator().relate(compared)])
    return zip(*columns, strict=True)


_searcher = lru_cache(maxsize=2)(Searcher.of)


def _describe(component: SimilarityComponent, texts: Iterable[str]) -> Iterable[Entry]:
    return _searcher(component).describe(texts)


def _judge(criterion: Criterion, component: SimilarityComponent, newcomers: Any) -> Iterable[Any]:
    return _searcher(component).judge(criterion, newcomers)


def _count(window: int, component: SimilarityComponent, texts: Any) -> Iterable["Counts"]:
    from ..papers.hal import count_neighbours

    return count_neighbours(word_reader_of(component).many(checked_texts(texts, "texts")), window)


@dataclass(frozen=True)
class Workers:
    """Results come in the order of the input, which is read only a few chunks ahead."""

    spec: PipelineSpec
    n_process: int = 1
    scheduler: str | None = None
    tell: Callable[[str], object] = lambda line: None  # hears why the work is waiting

    @property
    def are_elsewhere(self) -> bool:
        return self.n_process > 1 or bool(self.scheduler)

    def score(self, pairs: Pairs) -> Iterator[float]:
        return self._map(SimilarityComponent.score_pairs, _of_pairs(pairs))

    def relate(self, pairs: Pairs) -> Iterator[Relation]:
        return self._map(SimilarityComponent.relate_pairs, _of_pairs(pairs))

    def cells(self, pairs: Pairs, with_relation: bool) -> Iterator[tuple[Any, ...]]:
        """Those that are added to each pair's row."""
        return self._map(partial(_cells, with_relation), _of_pairs(pairs))

    @contextmanager
    def judging(self) -> Iterator[Judge]:
        """Texts are judged in waves, and the same workers serve them all."""
        with self._executor() as executor:
            yield lambda criterion, newcomers: executor.map(
                partial(_run, self.spec, partial(_judge, criterion)), newcomer_batches(newcomers)
            )

    def embed(self, texts: Iterable[str]) -> Iterator[Any]:
        return self._map(SimilarityComponent.embed, batches(texts, 4_000, size=500_000))

    def describe(self, texts: Iterable[str]) -> Iterator[Entry]:
        return self._map(_describe, batches(texts, 2_048, size=500_000))

    def search(self, queries: Iterable[str], request: Request) -> Iterator[list[list[Any]]]:
        return self._map(request.rows, batches(queries, 256))

    def count(self, texts: Iterable[str | Doc], window: int) -> Iterator["Counts"]:
        return self._map(partial(_count, window), batches(texts, 20_000, size=3_000_000))

    def _map(self, job: Job[T], chunks: Iterable[Any]) -> Iterator[T]:
        work = partial(_run, self.spec, job)
        if not self.are_elsewhere:
            yield from chain.from_iterable(map(work, chunks))
            return
        with self._executor() as executor:
            yield from executor.map(work, chunks)

    def _executor(self) -> AbstractContextManager[Executor]:
        if self.scheduler:
            return dask_cluster(self.scheduler, self.tell)
        return local_processes(self.n_process)


def _of_pairs(pairs: Pairs) -> Iterator[Pairs]:
    return batches(pairs, 1_000, size=150_000, length=total_length)
