"""How a file is read: what the user said of it, and what was then worked out."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .cells import Row

Scale = tuple[float, float]
SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "bar": "|", "none": ""}


@dataclass
class BadRows:
    skip: bool = False
    count: int = 0  # of those that were skipped


@dataclass(frozen=True, kw_only=True)
class Options:
    """What a user can say about a file. Whatever is unset is worked out from the file."""

    encoding: str | None = None
    separator: str | None = None  # a character, or a name in SEPARATORS
    sheet: str | int | None = None
    header: bool | None = None
    header_row: int | None = None
    columns: Sequence[str] = ()
    id: str | None = None
    label: str | None = None
    gold: str | None = None
    scale: Scale | None = None
    bad: BadRows = field(default_factory=BadRows)
    announce: Callable[[str], object] = lambda line: None  # hears how each file is read


class Layout(NamedTuple):
    """Everything that decides how a file is read. Columns are counted from 0."""

    format: str
    unit: str = "line"  # what a row's number counts
    encoding: str | None = None
    separator: str | None = None  # "" for one column
    sheet: str | None = None
    header_row: int | None = None
    first_row: int = 1
    names: Sequence[str] | None = None  # as the file gives them
    width: int = 0
    texts: Sequence[int] = ()
    id: int | None = None
    entry: int | None = None  # the label that several phrasings share
    gold: int | None = None
    relation: int | None = None
    remarks: Sequence[str] = ()
    scale: Scale | None = None  # where the format fixes the gold scale
    schema: Any = None  # Parquet's

    def name(self, column: int) -> str:
        return self.names[column] if self.names and column < len(self.names) else ""

    def label(self, column: int) -> str:
        return self.name(column) or f"column{column + 1}"

    def __str__(self) -> str:
        separators = {mark: name for name, mark in SEPARATORS.items()}
        parts = [self.format, self.encoding, self.sheet and f"sheet {self.sheet!r}"]
        if self.separator is not None:
            parts.append(f"separator {separators.get(self.separator, self.separator)}")
        if self.header_row:
            parts.append(f"header in {self.unit} {self.header_row}")
        if self.names is None or self.first_row > (self.header_row or 0) + 1:
            start = f"data from {self.unit} {self.first_row}"
            parts.append(start if self.names else f"no header, {start}")
        singles = {"id": self.id, "label": self.entry, "gold": self.gold, "relation": self.relation}
        for role, columns in (("text", self.texts), *((k, [i]) for k, i in singles.items())):
            labels = [repr(self.label(i)[:30]) for i in columns if i is not None]
            parts.append(f"{role} in {' and '.join(labels)}" if labels else None)
        return "; ".join(filter(None, [*parts, *self.remarks]))


class Grid(NamedTuple):
    """A file or sheet cut into cells, with the part of its layout that the format decides."""

    layout: Layout
    rows: Callable[[], Iterator[Row]]  # Each call starts again from the top.
