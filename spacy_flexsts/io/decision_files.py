"""A reviewer's decisions: rows of two ids and merge or apart, perhaps with the two texts."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from .columns import Columns
from .datasets import TextTable
from .headings import plain_name
from .layout import Options
from .table import Purpose, open_table

_WANTED = ("a", "b", "decision", "texta", "textb")


def _places(names: Iterable[Any]) -> list[int]:
    """Of the ids, the decision and any texts. A list of pairs calls the ids id_a and id_b."""
    plain = [plain_name(name).removeprefix("id") for name in names]
    counts = [count for count in (5, 3) if {*_WANTED[:count]} <= {*plain}]
    return [plain.index(name) for name in _WANTED[: max(counts, default=0)]]


def has_decisions(path: Path, options: Options) -> bool:
    """Only a true file can be looked into first, and then read."""
    if not path.is_file():
        return False
    quiet = replace(options, announce=lambda line: None)
    with open_table(path, Purpose(lambda columns: columns), quiet) as table:
        return bool(_places(table.header))


def read_decisions(
    path: Path | str,
    announce: Callable[[str], object] = lambda line: None,
    reviewed: TextTable | None = None,
) -> list[list[str]]:
    """Each row as a, b and decision, and then any texts. One with no decision is passed over."""

    def pick(columns: Columns) -> Columns:
        names = columns.layout.names
        if not (places := _places(names or _WANTED[: columns.layout.width])):
            raise columns.error("is no file of decisions", "the columns a, b and decision")
        return columns.with_layout(texts=places)

    purpose = Purpose(pick, is_header=lambda row, below: bool(_places(row.cells)))
    with open_table(path, purpose, Options(announce=announce)) as table:
        # Whoever wrote the file kept a cell from being a formula by an apostrophe.
        rows = ([re.sub(r"^'(?=\s*[-=+@])", "", cell).strip() for cell in row] for _, row in table)
        decided = [row for row in rows if row[2]]
    if reviewed and reviewed.layout.id is None:
        _check_texts(path, decided, reviewed.texts_by_id)
    return decided


def _check_texts(path: Path | str, rows: Iterable[list[str]], texts: Mapping[Any, str]) -> None:
    """Ids that were counted from 1 would name other texts in a file that has changed."""
    letters = {str(key): re.sub(r"\W", "", text) for key, text in texts.items()}
    for a, b, _, *seen in rows:
        for key, text in zip((a, b), seen, strict=False):
            if key in letters and letters[key] != re.sub(r"\W", "", text):
                raise ValueError(
                    f"{path}: text {key} was {text[:40]!r} when it was decided on, and is now "
                    "another. Use the file that was reviewed, or give both an id column."
                )
