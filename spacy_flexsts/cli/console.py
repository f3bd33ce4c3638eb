"""Results go to standard output; progress, notes and errors to standard error."""

import functools
import io
import json
import os
import signal
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

import typer

from ..texts.terminal import printable

T = TypeVar("T")


def note(message: str) -> None:
    print(printable(" ".join(message.split())), file=sys.stderr)


def guarded(command: Callable[..., None]) -> Callable[..., None]:
    """Turn what a user can cause into one line and an exit code."""

    @functools.wraps(command)
    def run(*args: Any, **kwargs: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):  # Piped data is UTF-8, whatever the locale.
            sys.stdout.reconfigure(
                encoding=None if sys.stdout.isatty() else "utf-8", errors="replace"
            )
        # Exiting, unlike dying, removes a half-written scratch file.
        previous = signal.signal(signal.SIGTERM, lambda *_: sys.exit(128 + signal.SIGTERM))
        try:
            command(*args, **kwargs)
            sys.stdout.flush()
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise typer.Exit(141) from None
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            remedy = (
                ". Check the path, its permissions and the free space." if error.strerror else ""
            )
            note(f"Error: {place}{error.strerror or error}{remedy}")
            raise typer.Exit(1) from None
        except (ValueError, ImportError) as error:
            note(f"Error: {error}")
            raise typer.Exit(1) from None
        finally:
            signal.signal(signal.SIGTERM, previous)

    return run


@contextmanager
def progress(label: str, total: int | None = None) -> Iterator[Callable[[], None]]:
    """Yields a function to call after each step."""
    from rich import progress as bars
    from rich.console import Console

    console = Console(stderr=True)
    columns = (label, bars.BarColumn(), bars.MofNCompleteColumn(), bars.TimeElapsedColumn())
    with bars.Progress(
        *columns,
        console=console,
        disable=not console.is_terminal,
        redirect_stdout=False,
        transient=True,
    ) as bar:
        task = bar.add_task(label, total=total)
        yield lambda: bar.advance(task)


def tracked(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    with progress(label, total) as advance:
        for item in items:
            yield item
            advance()


def show(renderable: Any) -> None:
    from rich.console import Console

    Console(width=None if sys.stdout.isatty() else 200).print(renderable)


def show_table(
    header: Sequence[str], rows: Iterable[Sequence[Any]], title: str | None = None
) -> None:
    from rich import box
    from rich.table import Table
    from rich.text import Text

    table = Table(title=Text(printable(title)) if title else None, box=box.SIMPLE_HEAD)
    for name in header:
        table.add_column(Text(printable(name)), overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable(cell_text(cell))) for cell in row))
    show(table)


def cell_text(cell: Any) -> str:
    if cell is None:
        return "undefined"
    if isinstance(cell, list):
        return " to ".join(map(cell_text, cell))
    return f"{cell:.3f}" if isinstance(cell, float) else str(cell)


def show_json(value: Any) -> None:
    print(json.dumps(value, indent=2))
