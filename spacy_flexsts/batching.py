"""Take a stream a bounded piece at a time."""

import gc
import math
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import Any, TypeVar

T = TypeVar("T")


def batches(
    items: Iterable[T], most: int, *, size: float = math.inf, length: Callable[[Any], int] = len
) -> Iterator[list[T]]:
    """Lists of at most `most` items, cut short once their lengths add up to `size`."""
    batch: list[T] = []
    held = 0
    for item in items:
        batch.append(item)
        held += length(item)
        if held >= size or len(batch) == most:
            yield batch
            batch, held = [], 0
    if batch:
        yield batch


def total_length(texts: Iterable[Sized]) -> int:
    return sum(map(len, texts))


@contextmanager
def collector_paused() -> Iterator[None]:
    """Hold off the cycle collector for one batch.

    A batch makes thousands of objects that all die with it. A collector that meets them alive
    takes them for long-lived, and soon walks the whole heap to no purpose.
    """
    if not gc.isenabled():  # The program's choice, or another thread's pause: not ours to end.
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
