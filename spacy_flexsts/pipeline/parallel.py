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
from ..index.criterion import Criterion, Newcomer, Pair, newcomer_batches
from .checks import checked_texts
from .executors import Executor, dask_cluster, local_processes
from .index import Index
from .loading import PipelineSpec
from .requests import Request
from .searcher import Searcher
from .similarity_component import similarity_of
from .vectors_component import word_reader_of

if TYPE_CHECKING:
    from ..index.duplicates import Judge
    from ..index.entries import Entry
    from ..papers.hal import Counts

T = TypeVar("T")
_LOADING = threading.Lock()


@lru_cache(maxsize=2)
def _load(spec: PipelineSpec) -> Any:
    return Index.load(spec.load(), spec.index) if spec.index else similarity_of(spec.load())


def loaded(spec: PipelineSpec) -> Any:
    """The index or the similarity component, loaded once a process however many threads ask."""
    with _LOADING:
        return _load(spec)


def score_chunk(spec: PipelineSpec, pairs: Sequence[Sequence[str]]) -> list[float]:
    return list(loaded(spec).score_pairs(pairs).tolist())


def relate_chunk(spec: PipelineSpec, pairs: Sequence[Sequence[str]]) -> list[list[float]]:
    """Each pair's probabilities."""
    return [list(each.probabilities.values()) for each in loaded(spec).relate_pairs(pairs)]


def cells_chunk(
    spec: PipelineSpec, with_relation: bool, pairs: Sequence[Sequence[str]]
) -> list[list[Any]]:
    """The cells that are added to each pair's row."""
    component = loaded(spec)
    compared = list(component.compare_pairs(pairs))
    columns: list[list[Any]] = [[round(each.score, 6) for each in compared]]
    if with_relation:
        columns.append([each.label for each in component.required_relator().relate(compared)])
    return list(map(list, zip(*columns, strict=True)))


def embed_chunk(spec: PipelineSpec, texts: Sequence[str]) -> Any:
    return loaded(spec).embed(texts)


def search_chunk(
    spec: PipelineSpec, request: Request, queries: Sequence[str]
) -> list[list[list[Any]]]:
    return request.rows(loaded(spec), queries)


@lru_cache(maxsize=2)
def _searcher(spec: PipelineSpec) -> Searcher:
    return Searcher.of(loaded(spec))


def describe_chunk(spec: PipelineSpec, texts: Sequence[str]) -> list["Entry"]:
    return list(_searcher(spec).describe(texts))


def judge_chunk(
    spec: PipelineSpec, criterion: Criterion, newcomers: Sequence[Newcomer]
) -> list[list[Pair]]:
    return list(_searcher(spec).judge(criterion, newcomers))


def count_chunk(spec: PipelineSpec, window: int, texts: Sequence[Any]) -> list["Counts"]:
    from ..papers.hal import count_neighbours

    analysed = word_reader_of(loaded(spec)).many(checked_texts(texts, "texts"))
    return list(count_neighbours(analysed, window))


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

    def score(self, pairs: Iterable[Sequence[str]]) -> Iterator[float]:
        return self._map(partial(score_chunk, self.spec), _of_pairs(pairs))

    def relate(self, pairs: Iterable[Sequence[str]]) -> Iterator[list[float]]:
        return self._map(partial(relate_chunk, self.spec), _of_pairs(pairs))

    def cells(self, pairs: Iterable[Sequence[str]], with_relation: bool) -> Iterator[list[Any]]:
        return self._map(partial(cells_chunk, self.spec, with_relation), _of_pairs(pairs))

    @contextmanager
    def judging(self) -> Iterator["Judge"]:
        """Texts are judged in waves, and the same workers serve them all."""
        with self._executor() as executor:
            yield lambda criterion, newcomers: executor.map(
                partial(judge_chunk, self.spec, criterion), newcomer_batches(newcomers)
            )

    def embed(self, texts: Iterable[str]) -> Iterator[Any]:
        return self._map(partial(embed_chunk, self.spec), batches(texts, 4_000, size=500_000))

    def describe(self, texts: Iterable[str]) -> Iterator["Entry"]:
        return self._map(partial(describe_chunk, self.spec), batches(texts, 2_048, size=500_000))

    def search(self, queries: Iterable[str], request: Request) -> Iterator[list[list[Any]]]:
        return self._map(partial(search_chunk, self.spec, request), batches(queries, 256))

    def count(self, texts: Iterable[str | Doc], window: int) -> Iterator["Counts"]:
        return self._map(
            partial(count_chunk, self.spec, window), batches(texts, 20_000, size=3_000_000)
        )

    def _map(self, work: Callable[[Any], list[T]], chunks: Iterable[Any]) -> Iterator[T]:
        if not self.are_elsewhere:
            yield from chain.from_iterable(map(work, chunks))
            return
        with self._executor() as executor:
            yield from executor.map(work, chunks)

    def _executor(self) -> AbstractContextManager[Executor]:
        if self.scheduler:
            return dask_cluster(self.scheduler, self.tell)
        return local_processes(self.n_process)


def _of_pairs(pairs: Iterable[Sequence[str]]) -> Iterator[list[Sequence[str]]]:
    return batches(pairs, 1_000, size=150_000, length=total_length)
