"""Results go to standard output; progress, notes and errors to standard error."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from rich import box
from rich import progress as bars
from rich.console import Console
from rich.table import Table
from rich.text import Text

from ..explain.terminal import printable

T = TypeVar("T")


def note(message: str) -> None:
    print(printable(" ".join(message.split())), file=sys.stderr)


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Yields a function to call after each step."""
    if not sys.stderr.isatty():
        yield lambda: None
        return
    console = Console(stderr=True)
    columns = (label, bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn())
    with bars.Progress(*columns, console=console, redirect_stdout=False, transient=True) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)


def tracked(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    with progress(label, total) as advance:
        for item in items:
            yield item
            advance()


def show(renderable: Any) -> None:
    Console(width=None if sys.stdout.isatty() else 200).print(renderable)


def show_table(
    header: Sequence[str], rows: Iterable[Sequence[Any]], title: str | None = None
) -> None:
    table = Table(title=Text(printable(title)) if title else None, box=box.SIMPLE_HEAD)
    for name in header:
        table.add_column(Text(printable(name)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(_cell_text(cell))) for cell in row))
    show(table)


def _cell_text(cell: Any) -> str:
    if cell is None:
        return "undefined"
    if isinstance(cell, list):
        return " to ".join(map(_cell_text, cell))
    return f"{cell:.3f}" if isinstance(cell, float) else str(cell)


def show_json(value: Any) -> None:
    from ..io.cells import as_json

    print(as_json(value, indent=2, ensure_ascii=True))
