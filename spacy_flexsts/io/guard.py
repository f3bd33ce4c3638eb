"""Refuse, before any work, an output path that would destroy something."""

import json
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path


def check_file(path: Path, inputs: Iterable[Path]) -> None:
    """`inputs` may hold folders, of a corpus or of a pipeline, and "-" for standard input."""
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Give the output file's own name.")
    if path.is_file() and any(os.path.samestat(path.stat(), each) for each in _stats(inputs)):
        raise ValueError(f"{path} is also the input. Choose another output path.")


def check_folder(path: Path, base: Path | None = None) -> None:
    """A pipeline may replace only one of our own, or the `base` that it was made from."""
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return
    is_base = base is not None and base.exists() and path.samefile(base)
    config = b"" if _components(path) is None else (path / "config.cfg").read_bytes()
    if not (config and (is_base or b'factory = "flexsts_' in config)):
        problem = "exists and is no saved pipeline with flexsts in it"
        raise ValueError(f"{path} {problem}. Choose a new or empty folder.")


def _components(folder: Path) -> list[str] | None:
    """The names of a saved pipeline's components; None for any other folder."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        if (folder / "config.cfg").is_file():
            return list(map(str, json.loads((folder / "meta.json").read_bytes())["components"]))
    return None


def _stats(inputs: Iterable[Path]) -> Iterator[os.stat_result]:
    for path in inputs:
        if str(path) == "-":
            with suppress(OSError, ValueError):  # Standard input need not be a file.
                yield os.fstat(sys.stdin.fileno())
        elif (components := _components(path)) is not None:
            parts = ["config.cfg", "meta.json", "tokenizer", "vocab", *components]
            yield from _stats(path / part for part in parts if (path / part).parent == path)
        elif path.is_dir():
            yield from (file.stat() for file in path.rglob("*") if file.is_file())
        elif path.exists():
            yield path.stat()
