"""Spread scoring, searching and counting over local processes or a Dask cluster."""

import multiprocessing
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from spacy.tokens import Doc

from ..batching import batches, total_length
from .loading import Source
from .reading import checked_texts
from .similarity import similarity_of
from .terms import reader_of

if TYPE_CHECKING:
    from ..learn.hal import Counts

T = TypeVar("T")
HIT_FIELDS = ("rank", "match_id", "match_text", "sts", "margin")
_PAIRS = 1_000
_LOADING = threading.Lock()


@lru_cache(maxsize=2)
def _load(source: Source) -> Any:
    return source.load_index() if source.index else similarity_of(source.load())


def loaded(source: Source) -> Any:
    """The index or the similarity component, loaded once a process however many threads ask."""
    with _LOADING:
        return _load(source)


def score_chunk(source: Source, pairs: Sequence[Sequence[str]]) -> list[float]:
    return list(loaded(source).score_pairs(pairs).tolist())


def search_chunk(
    source: Source, k: int, min_score: float, queries: Sequence[str]
) -> list[list[list[Any]]]:
    """For each query, a row of HIT_FIELDS a hit."""
    return [
        [
            [rank, h.id, h.text, round(h.score, 6), round(h.margin, 6)]
            for rank, h in enumerate(hits, 1)
        ]
        for hits in loaded(source).search(queries, k, min_score=min_score)
    ]


def count_chunk(source: Source, window: int, texts: Sequence[Any]) -> list["Counts"]:
    from ..learn.hal import count_neighbours

    return list(
        count_neighbours(reader_of(loaded(source)).many(checked_texts(texts, "texts")), window)
    )


@dataclass(frozen=True)
class Workers:
    """Results come in the order of the input, which is read only a few chunks ahead."""

    source: Source
    n_process: int = 1
    scheduler: str | None = None

    def score(self, pairs: Iterable[Sequence[str]]) -> Iterator[float]:
        chunks = batches(pairs, _PAIRS, size=150_000, length=total_length)
        return self._map(partial(score_chunk, self.source), chunks)

    def search(self, queries: Iterable[str], k: int, min_score: float) -> Iterator[list[list[Any]]]:
        return self._map(partial(search_chunk, self.source, k, min_score), batches(queries, 50))

    def count(self, texts: Iterable[str | Doc], window: int) -> Iterator["Counts"]:
        return self._map(
            partial(count_chunk, self.source, window), batches(texts, 20_000, size=3_000_000)
        )

    def _map(self, work: Callable[[Any], list[T]], chunks: Iterable[Any]) -> Iterator[T]:
        if self.n_process == 1 and not self.scheduler:
            yield from chain.from_iterable(map(work, chunks))
            return
        with self._executor() as (submit, ahead):
            waiting: deque[Any] = deque()
            for chunk in chunks:
                waiting.append(submit(work, chunk))
                if len(waiting) > ahead:
                    yield from waiting.popleft().result()
            while waiting:
                yield from waiting.popleft().result()

    @contextmanager
    def _executor(self) -> Iterator[tuple[Callable[..., Any], int]]:
        """A way to submit work, and how many chunks keep all the workers busy."""
        if self.scheduler:
            try:
                from distributed import Client
            except ImportError:
                raise ImportError(
                    '--scheduler needs Dask. From a clone, run: pip install ".[dask]"'
                ) from None
            with Client(self.scheduler, set_as_default=False) as client:
                threads = sum(client.nthreads().values())
                yield partial(client.submit, pure=False), 3 * max(threads, 2)
            return
        pool = ProcessPoolExecutor(self.n_process, multiprocessing.get_context("spawn"))
        try:
            yield pool.submit, 3 * self.n_process
        except BrokenExecutor:
            raise OSError(
                "A worker process died, perhaps for lack of memory. Lower --n-process."
            ) from None
        finally:
            pool.shutdown(cancel_futures=True)
