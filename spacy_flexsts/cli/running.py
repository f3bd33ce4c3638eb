"""What every command is wrapped in: option groups, the guard on outputs, signals and errors."""

import functools
import inspect
import io
import os
import signal
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import fields, is_dataclass
from pathlib import Path
from typing import Any

import typer

from ..io.guard import check_file, check_folder
from ..storage import check_writable
from .console import note
from .options import VECTOR_SUFFIXES, OutputFolder, OutputVectors

_OUTPUTS = ("output", "html")
"""The parameters that name what a command writes. Every other path is something that it reads."""


def wrapped(command: Callable[..., None]) -> Callable[..., None]:
    own = inspect.signature(command).parameters
    groups: dict[str, Any] = {
        name: each.annotation for name, each in own.items() if is_dataclass(each.annotation)
    }

    @functools.wraps(command)
    def run(**given: Any) -> None:
        with _errors_in_one_line(), _exiting_on_signals(), warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: note(f"Warning: {message}")
            _guard_outputs(given, own["output"].annotation if "output" in own else None)
            for name, group in groups.items():
                given[name] = group(**{each.name: given.pop(each.name) for each in fields(group)})
            command(**given)
            sys.stdout.flush()

    flat = [
        parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
        for name, each in own.items()
        for parameter in (
            inspect.signature(groups[name]).parameters.values() if name in groups else [each]
        )
    ]
    run.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    run.__annotations__ = {each.name: each.annotation for each in flat}
    return run


def _guard_outputs(given: Mapping[str, Any], output_type: Any) -> None:
    model = Path(given["model"]) if given.get("model") else None
    read = [value for name, value in given.items() if name not in _OUTPUTS] + [model]
    listed = (value if isinstance(value, list) else [value] for value in read)
    inputs = [path for paths in listed for path in paths if isinstance(path, Path)]
    for path in filter(None, map(given.get, _OUTPUTS)):
        check_writable(path)
        is_vectors_folder = (
            output_type is OutputVectors and path.suffix.lower() not in VECTOR_SUFFIXES
        )
        if output_type is OutputFolder or is_vectors_folder:
            check_folder(path, model)
        else:
            check_file(path, inputs)


@contextmanager
def _exiting_on_signals() -> Iterator[None]:
    """Exiting, unlike dying, removes a half-written file. What nohup ignores stays ignored."""
    known = [
        getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGQUIT") if hasattr(signal, name)
    ]
    fatal = [number for number in known if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda sent, frame: sys.exit(128 + sent))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)


@contextmanager
def _errors_in_one_line() -> Iterator[None]:
    """Turn what a user can cause into one line and an exit code."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # Piped data is UTF-8, whatever the locale.
        sys.stdout.reconfigure(encoding=None if sys.stdout.isatty() else "utf-8", errors="replace")
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit(141) from None
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        remedy = ". Check the path, its permissions and the free space." if error.strerror else ""
        note(f"Error: {place}{error.strerror or error}{remedy}")
        raise typer.Exit(1) from None
    except (ValueError, ImportError) as error:
        note(f"Error: {error}")
        raise typer.Exit(1) from None
