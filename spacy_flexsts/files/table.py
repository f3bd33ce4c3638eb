"""A user's file as a table with texts in it. Every command reads its input through here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import Any

from ..analysis.analyser import MOST_CHARACTERS
from .columns import Columns, as_number, find_header, is_absent, is_blank, role_of
from .records import BadRows, Records, Row, read_records
from .source import Source, open_source

Scale = tuple[float, float]
_SAMPLE = 200
_LABELS = {"true": 1.0, "yes": 1.0, "sim": 1.0, "false": 0.0, "no": 0.0, "não": 0.0, "nao": 0.0}


@dataclass(frozen=True)
class Options:
    """What a user can say about a file. Whatever is unset is worked out from the file."""

    columns: Sequence[str] = ()
    gold: str | None = None
    scale: Scale | None = None
    encoding: str | None = None
    header: bool | None = None
    bad: BadRows = field(default_factory=BadRows)


class Table:
    """Rows are streamed, once. Iterating gives each row with its texts."""

    def __init__(self, name: str, records: Records, count: int | None, options: Options) -> None:
        self.name = name
        self.scale = options.scale or records.scale
        self._options = options
        rows = (row for row in records.rows if not all(map(is_blank, row.cells)))
        sample = list(islice(rows, _SAMPLE))
        header = records.header
        if header is None and sample:
            named = [*options.columns, options.gold or ""]
            start, has_header = find_header(sample, [n for n in named if n], options.header)
            header = [str(cell).strip() for cell in sample[start].cells] if has_header else None
            del sample[: start + has_header]
        widths = sorted(len(row.cells) for row in sample) or [0]
        width = widths[-1]
        if records.is_delimited:  # There a longer row is a text that was cut at a delimiter.
            width = len(header) if header else max(widths, key=widths.count)
        names = [*(header or []), *[""] * (width - len(header or []))]
        self.header = [name or f"column{i}" for i, name in enumerate(names, 1)]
        self.columns = Columns(name, self.header, sample)
        self.text_columns = self.columns.texts(count, options.columns) if sample else []
        if header is None:
            for number, i in enumerate(self.text_columns, 1):
                self.header[i] = f"text{number}" if len(self.text_columns) > 1 else "text"
        self._rows = chain(sample, rows)

    def __iter__(self) -> Iterator[tuple[Row, list[str]]]:
        width = len(self.header)
        for row in self._rows:
            if problem := self._problem(row):
                self._options.bad.report(f"{self.name}, {row.place}: {problem}")
                continue
            cells = row.cells[:width] + [""] * (width - len(row.cells))
            yield Row(row.place, cells), [str(cells[i]) for i in self.text_columns]

    def _problem(self, row: Row) -> str | None:
        width = len(self.header)
        if not all(map(is_blank, row.cells[width:])):
            return f"{len(row.cells)} cells, not {width}; quote a text that holds the separator."
        for i in self.text_columns:
            if i >= len(row.cells) and row.place.startswith("line"):
                return f"the text in column {self.header[i]} is missing."
            cell = row.cells[i] if i < len(row.cells) else ""
            if not isinstance(cell, str) and (is_absent(cell) or isinstance(cell, list | dict)):
                return f"column {self.header[i]} holds {str(cell)[:20]} in place of a text."
            if len(str(cell)) > MOST_CHARACTERS:
                return f"a text is over the limit of {MOST_CHARACTERS:,} characters."
        return None

    def gold_rows(self) -> Iterator[tuple[str, str, float | None]]:
        """Each pair with its gold score, or None where it has none."""
        column = (
            self.columns.gold(self._options.gold, self.text_columns) if self.text_columns else 0
        )
        low, high = self.scale or (0, 5)
        for row, (a, b) in self:
            cell = row.cells[column]
            gold = _LABELS.get(str(cell).strip().lower(), as_number(cell))
            if is_absent(cell) or (gold is not None and low <= gold <= high):
                yield a, b, gold
            else:
                self._options.bad.report(
                    f"{self.name}, {row.place}: the gold score {str(cell)[:20]!r} is no number "
                    f"from {low:g} to {high:g} (--scale sets another range)."
                )


@contextmanager
def open_table(
    path: Path | str, count: int | None, options: Options | None = None
) -> Iterator[Table]:
    """Open a file whose rows have `count` texts each; None takes one or two."""
    options = options or Options()
    with open_source(path, options.encoding) as source:
        if count != 2 and _is_plain_text(source, options):
            lines = enumerate(source.lines(), 1)
            records = Records(
                (Row(f"line {i}", [line.rstrip("\r\n")]) for i, line in lines), ["text"]
            )
        else:
            records = read_records(source, options.bad, may_be_one_column=count != 2)
        yield Table(source.name, records, count, options)


def _is_plain_text(source: Source, options: Options) -> bool:
    if source.suffix != ".txt" or options.columns:
        return False
    first = next((line for line in source.lines() if line.strip()), "")
    return not any(role_of(cell) == "text" for cell in first.split("\t"))


@dataclass(frozen=True)
class Labelled:
    """A file's pairs that have a gold score."""

    pairs: list[tuple[str, str]]
    gold: list[float]
    scale: Scale
    unlabelled: list[tuple[str, str]] = field(default_factory=list)
    is_scale_guessed: bool = False

    def rows(self) -> list[tuple[str, str, float]]:
        return [(a, b, gold) for (a, b), gold in zip(self.pairs, self.gold, strict=True)]

    def unit_rows(self) -> list[tuple[str, str, float]]:
        """The rows with gold scores from 0 to 1."""
        low, high = self.scale
        return [(a, b, (gold - low) / (high - low)) for a, b, gold in self.rows()]


def read_labelled(path: Path | str, options: Options | None = None) -> Labelled:
    with open_table(path, 2, options) as table:
        rows = list(table.gold_rows())
    gold = [value for _, _, value in rows if value is not None]
    scale = table.scale or (
        (0, 1) if max(gold, default=1) <= 1 else (0, 5) if min(gold) < 1 else (1, 5)
    )
    return Labelled(
        [(a, b) for a, b, value in rows if value is not None],
        gold,
        scale,
        [(a, b) for a, b, value in rows if value is None],
        is_scale_guessed=table.scale is None and scale == (1, 5),
    )


def read_answers(path: Path | str, options: Options) -> list[tuple[str, str]]:
    """Queries, each with the id of the text that answers it, or "" if none does."""
    with open_table(path, 1, options) as table:
        named = table.columns.with_role("id") or table.columns.with_role("gold")
        column = (
            named[0]
            if named and not options.gold
            else table.columns.named(options.gold or "id", "--gold NAME")
        )
        return [
            (text, "" if is_blank(row.cells[column]) else str(row.cells[column]).strip())
            for row, (text,) in table
        ]


@dataclass(frozen=True)
class Collection:
    texts: list[str]
    ids: list[Any]
    metadata: list[dict[str, Any]]


def read_collection(path: Path | str, options: Options, id_column: str | None = None) -> Collection:
    """Texts with their ids (by default a column named id, else 1, 2, 3) and their other cells."""
    with open_table(path, 1, options) as table:
        columns = table.columns
        by_name = [columns.named(id_column, "--id NAME")] if id_column else columns.with_role("id")
        used = {*table.text_columns, *by_name[:1]}
        found = Collection([], [], [])
        places: dict[Any, str] = {}
        for row, (text,) in table:
            key = _plain(row.cells[by_name[0]]) if by_name else len(found.ids) + 1
            is_id = isinstance(key, str | int) and key != ""
            if not is_id or key in places:
                problem = f"repeats {places[key]}" if is_id else "is no text or whole number"
                options.bad.report(
                    f"{table.name}, {row.place}: the id {key!r} {problem} (--id picks a column)."
                )
                continue
            places[key] = row.place
            cells = zip(table.header, row.cells, strict=True)
            found.texts.append(text)
            found.ids.append(key)
            found.metadata.append(
                {
                    k: _plain(v)
                    for i, (k, v) in enumerate(cells)
                    if i not in used and not is_blank(v)
                }
            )
    return found


def _plain(cell: Any) -> Any:
    """A cell as a JSON value."""
    if isinstance(cell, str):
        return cell.strip()
    return cell if isinstance(cell, int | float | list | dict) else str(cell)
