"""Where chunks of work can run, and what is said when that place fails."""

import logging
import multiprocessing
import os
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")
WORKERLESS_SECONDS = 30
"""How long a Dask cluster may have no worker."""


class Executor(NamedTuple):
    submit: Callable[..., Any]
    result: Callable[[Any], Any]  # waits for what `submit` returned
    workers: int

    def map(self, work: Callable[[Any], list[T]], chunks: Iterable[Any]) -> Iterator[T]:
        waiting: deque[Any] = deque()
        for chunk in chunks:
            waiting.append(self.submit(work, chunk))
            if len(waiting) > 3 * self.workers:
                yield from self.result(waiting.popleft())
        while waiting:
            yield from self.result(waiting.popleft())


@contextmanager
def local_processes(count: int) -> Iterator[Executor]:
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _end_with_parent)
    told: set[str] = set()

    def result(future: Future[tuple[Any, list[Warning]]]) -> Any:
        found, warned = future.result()
        for warning in warned:
            if str(warning) not in told:
                told.add(str(warning))
                warnings.warn(warning, stacklevel=2)
        return found

    try:
        yield Executor(lambda work, chunk: pool.submit(_with_warnings, work, chunk), result, count)
    except BrokenExecutor:
        raise OSError(
            "A worker process died, perhaps for lack of memory. Lower --n-process."
        ) from None
    finally:
        pool.shutdown(cancel_futures=True)


def _with_warnings(work: Callable[[Any], Any], chunk: Any) -> tuple[Any, list[Any]]:
    """A worker hands its warnings to the parent, which gives each of them once."""
    with warnings.catch_warnings(record=True) as caught:
        return work(chunk), [each.message for each in caught]


def _end_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so each one watches it."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def dask_cluster(address: str, tell: Callable[[str], object]) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise ImportError(
            '--scheduler needs Dask. From a clone, run: pip install ".[dask]"'
        ) from None

    with ExitStack() as stack:
        # Dask logs a traceback for each failure that we report in a line. Only commands come here.
        logging.disable(logging.CRITICAL)
        stack.callback(logging.disable, logging.NOTSET)
        client = stack.enter_context(Client(address, set_as_default=False, timeout=10))
        try:
            threads = sum(client.nthreads().values())
            result = partial(_patient_result, client, address, tell)
            yield Executor(partial(client.submit, pure=False), result, max(threads, 2))
        except KilledWorker:
            raise OSError("Dask's workers keep dying, perhaps for lack of memory.") from None
        except Exception as error:
            is_lost = client.status != "running" or isinstance(error, CancelledError)
            if not (is_lost or type(error).__name__ == "CommClosedError"):
                raise
            raise OSError(
                f"Lost the Dask scheduler at {address}. Start it, and run again."
            ) from None


def _patient_result(client: Any, address: str, tell: Callable[[str], object], future: Any) -> Any:
    """Wait as long as the cluster has workers, and a while longer for one that is starting them."""
    deadline = None
    while True:
        try:
            return future.result(timeout=1)
        except TimeoutError:
            if client.nthreads():
                deadline = None
            elif deadline is None:
                tell(f"The Dask scheduler has no workers. Waiting {WORKERLESS_SECONDS} s for one.")
                deadline = time.monotonic() + WORKERLESS_SECONDS
            elif time.monotonic() > deadline:
                raise OSError(
                    f"The Dask scheduler has no workers. Start some: dask worker {address}"
                ) from None
