"""A user's file as a table with texts in it. Every command reads its input through here."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from statistics import mode

from ..text.analyser import MOST_CHARACTERS
from .cells import MISSING, Row, Uncomputed, as_text, is_absent, is_blank
from .columns import Columns
from .headings import IsHeader, find_start, looks_like_header, plain_name, role_of
from .layout import BadRows, Grid, Layout, Options
from .records import grids
from .source import open_source

_SAMPLE, _FEW = 200, 20  # rows


@dataclass(frozen=True)
class Purpose:
    """What a command wants of a file."""

    pick: Callable[[Columns], Columns]
    may_be_one_column: bool = False
    is_header: IsHeader = looks_like_header


PAIRS = Purpose(lambda columns: columns.with_texts(2))
TEXTS = Purpose(lambda columns: columns.with_texts(1), may_be_one_column=True)


def joined(texts: Sequence[str]) -> str:
    """One text, from the one or more columns that hold it."""
    return texts[0] if len(texts) == 1 else " ".join(filter(str.strip, texts))


@dataclass(frozen=True)
class Table:
    """Iterating streams each row with its texts."""

    name: str
    layout: Layout
    grid: Grid
    bad: BadRows

    @property
    def header(self) -> list[str]:
        """The file's own names, or else ones that say what the columns hold."""
        layout, texts = self.layout, self.layout.texts
        if layout.names is not None:
            return [layout.name(i) for i in range(layout.width)]
        made = {i: f"text{n}" if len(texts) > 1 else "text" for n, i in enumerate(texts, 1)}
        return [made.get(i, layout.label(i)) for i in range(layout.width)]

    def rows(self, bad: BadRows | None = None) -> Iterator[Row]:
        """The filled rows under the header, each as wide as it is in the file."""
        rows = self.grid.rows(bad or self.bad)
        return (row for row in rows if row.number >= self.layout.first_row and row.filled())

    def place(self, row: Row) -> str:
        return f"{self.name}, {self.layout.unit} {row.number}"

    def __iter__(self) -> Iterator[tuple[Row, list[str]]]:
        width = self.layout.width
        for row in self.rows():
            if problem := self._problem(row.cells):
                self.bad.report(f"{self.place(row)}: {problem}")
                continue
            cells = row.cells[:width] + [""] * (width - len(row.cells))
            yield (
                Row(row.number, cells, row.looks[:width]),
                [as_text(cells[i]) for i in self.layout.texts],
            )

    def _problem(self, cells: Sequence[object]) -> str | None:
        layout = self.layout
        if not all(map(is_blank, cells[layout.width :])):
            return f"{len(cells)} cells, not {layout.width}; quote a text that holds the separator."
        for i in layout.texts:
            cell = cells[i] if i < len(cells) else ("" if layout.sheet else MISSING)
            is_null = (cell is None or cell != cell) and layout.format != "Parquet"
            if cell is MISSING or is_null or isinstance(cell, list | dict | bytes):
                return f"column {layout.label(i)} holds {str(cell)[:20]} in place of a text."
            if len(as_text(cell)) > MOST_CHARACTERS:
                return f"a text is over the limit of {MOST_CHARACTERS:,} characters."
        read = [
            cell for i, cell in enumerate(cells) if i in (*layout.texts, layout.id, layout.entry)
        ]
        read += [cell for i, cell in enumerate(cells) if i == layout.gold and not is_absent(cell)]
        if any(isinstance(cell, Uncomputed) for cell in read):
            return "its formulas have no saved values, or failed; save it in a spreadsheet."
        return None


@contextmanager
def open_table(
    path: Path | str, purpose: Purpose, options: Options | None = None
) -> Iterator[Table]:
    """Work out a file's layout, and announce it."""
    options = options or Options()
    with open_source(path, options.encoding) as source:
        found = grids(source, options, may_be_one_column=purpose.may_be_one_column)
        table = _likeliest(source.name, found, purpose, options)
        options.announce(f"Reading {source.name} as {table.layout}.")
        yield table


def _likeliest(name: str, found: Sequence[Grid], purpose: Purpose, options: Options) -> Table:
    """Of the sheets that suit the purpose, the first that looks least like a cover or a legend."""
    tables, errors = [], []
    for grid in found:
        try:
            tables.append(_laid_out(name, grid, purpose, options))
        except ValueError as error:
            errors.append(error)
    if errors and not any(table.layout.width for table in tables):
        sheets = [grid.layout.sheet for grid in found]
        raise (
            ValueError(f"{errors[0]} Or give --sheet one of {sheets}.") if sheets[1:] else errors[0]
        )

    def promise(table: Table) -> tuple[bool, bool, bool]:
        names = [table.layout.name(i) for i in table.layout.texts]
        is_named = any(
            role_of(n) in ("first", "text") and "descri" not in plain_name(n) for n in names
        )
        is_long = len(list(islice(table.rows(), _FEW))) == _FEW
        return is_named or is_long, table.layout.width > 1 or is_named, table.layout.width > 0

    return max(tables, key=promise) if tables[1:] else tables[0]


def _laid_out(name: str, grid: Grid, purpose: Purpose, options: Options) -> Table:
    unseen = BadRows(options.bad.skip)  # Bad rows are counted once, when the table is read.
    layout = replace(grid.layout, first_row=options.header_row or 1)
    sample = list(islice(Table(name, layout, grid, unseen).rows(), _SAMPLE))
    if layout.names is None and sample:
        start, has_header = _start(sample, layout, purpose, options)
        first, sample = sample[start], sample[start + has_header :]
        layout = replace(layout, first_row=first.number + has_header)
        if has_header:
            names = [as_text(cell).strip() for cell in first.cells]
            layout = replace(layout, header_row=first.number, names=names)
    elif layout.names is not None:
        layout = replace(layout, first_row=1)
    table = Table(name, replace(layout, width=_width(layout, sample)), grid, options.bad)
    if not sample:
        return table
    columns = Columns(name, table.layout, options, sample, lambda: table.rows(unseen))
    return replace(table, layout=purpose.pick(columns).layout)


def _start(
    sample: Sequence[Row], layout: Layout, purpose: Purpose, options: Options
) -> tuple[int, bool]:
    if options.header_row:
        return 0, options.header is not False
    if layout.format == "text" or (
        layout.format == "JSON" and len(sample[0].cells) == 1
    ):  # Any line may be a text, however short.
        is_named = role_of(sample[0].cells[0]) == "text"
        return 0, is_named if options.header is None else options.header
    given = filter(None, [*options.columns, options.gold, options.id, options.label])
    named = {plain_name(name) for name in given if not name.isdecimal()}

    def is_header(row: Row, below: Sequence[Row]) -> bool:
        return not named.isdisjoint(map(plain_name, row.cells)) or purpose.is_header(row, below)

    for i, row in enumerate(sample[:10] if named and options.header is None else ()):
        if named <= set(map(plain_name, row.cells)):
            return i, True
    start, has_header = find_start(sample, is_header)
    return start, has_header if options.header is None else options.header


def _width(layout: Layout, sample: Sequence[Row]) -> int:
    """In CSV, a row that is longer than the rest holds a text that was cut at a separator."""
    if layout.format == "CSV" and (layout.names or sample):
        return len(layout.names) if layout.names else mode(len(row.cells) for row in sample)
    rows = [layout.names or [], *(row.cells for row in sample)]
    used = [i + 1 for row in rows for i, cell in enumerate(row) if not is_blank(cell)]
    return max([*used, 0 if layout.sheet else len(rows[0])])
