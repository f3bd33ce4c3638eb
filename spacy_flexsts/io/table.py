"""A user's file as a table with texts in it. Every command reads its input through here."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, zip_longest
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from ..text.analyser import MOST_CHARACTERS
from . import headings
from .cells import MISSING, Row, Uncomputed, as_text, is_absent, is_blank
from .columns import Columns
from .headings import IsHeader, plain_name, role_of
from .layout import BadRows, Grid, Layout, Options
from .records import grids
from .source import open_source

_SAMPLE, _FEW = 200, 20  # rows


class Purpose(NamedTuple):
    """What a command wants of a file."""

    pick: Callable[[Columns], Columns]
    may_be_one_column: bool = False
    is_header: IsHeader = headings.looks_like_header


PAIRS = Purpose(lambda columns: columns.with_texts(2))
TEXTS = Purpose(lambda columns: columns.with_texts(1), may_be_one_column=True)


def joined(texts: Sequence[str]) -> str:
    """One text, from the one or more columns that hold it."""
    return texts[0] if len(texts) == 1 else " ".join(filter(str.strip, texts))


@dataclass(frozen=True)
class Table:
    """Iterating streams each row with its texts."""

    name: str
    grid: Grid
    options: Options
    layout: Layout

    @property
    def header(self) -> list[str]:
        """The file's own names, or else ones that say what the columns hold."""
        layout, texts = self.layout, self.layout.texts
        made = {i: f"text{n}" if len(texts) > 1 else "text" for n, i in enumerate(texts, 1)}
        names = layout.name if layout.names else lambda i: made.get(i, layout.label(i))
        return list(map(names, range(layout.width)))

    def rows(self) -> Iterator[Row]:
        """The rows of data, each as wide as it is in the file."""
        passed, names = [], list(filter(None, self.layout.names or ()))
        is_report = self.layout.format in ("CSV", "XLSX") and self.layout.width > 1
        for row in self.grid.rows():
            if row.problem:
                self.reject(row, row.problem)
            elif row.number >= self.layout.first_row and (filled := row.filled()):
                is_header = self.layout.header_row and [str(c).strip() for c in filled] == names
                if is_header or (is_report and headings.is_total(row)):
                    passed.append(row.number)
                else:
                    yield row
        self.tell("totals and repeated headers, passed over", passed)

    def sample(self) -> list[Row]:
        return list(islice(self.rows(), _SAMPLE))

    def reject(self, row: Row, problem: str) -> None:
        """Refuse a bad row, or count it if the user chose to skip them."""
        if not self.options.bad.skip:
            raise ValueError(f"{self.place(row)}: {problem} Fix it, or pass --skip-bad-rows.")
        self.options.bad.count += 1

    def place(self, row: Row) -> str:
        return f"{self.name}, {self.layout.unit} {row.number}"

    def say(self, remark: str) -> None:
        self.options.announce(f"{self.name}: {remark}")

    def tell(self, what: str, numbers: Sequence[int]) -> None:
        if numbers:
            self.say(f"{what}: {len(numbers)}, from {self.layout.unit} {numbers[0]}.")

    def __iter__(self) -> Iterator[tuple[Row, list[str]]]:
        width, empty = self.layout.width, []
        for row in self.rows():
            if problem := self._problem(row.cells):
                self.reject(row, problem)
                continue
            cells = row.cells[:width] + [""] * (width - len(row.cells))
            texts = [as_text(cells[i]) for i in self.layout.texts]
            empty += [row.number] * any(map(is_blank, texts))
            yield row._replace(cells=cells, originals=row.originals[:width]), texts
        self.tell("rows with an empty text", empty)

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
        read = (*layout.texts, layout.id, layout.entry)
        failed = [i for i, cell in enumerate(cells) if isinstance(cell, Uncomputed)]
        if any(i in read or (i == layout.gold and not is_absent(cells[i])) for i in failed):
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
        yield replace(table, options=options)


def _likeliest(name: str, found: Sequence[Grid], purpose: Purpose, options: Options) -> Table:
    """Of the sheets that suit the purpose, the first that looks least like a cover or a legend."""
    tables, errors = [], []
    for grid in found:
        try:
            tables.append(_laid_out(name, grid, purpose, options))
        except ValueError as error:
            errors.append(error)
    if errors and not any(table.layout.width for table in tables):
        others = f" Or give --sheet one of {[grid.layout.sheet for grid in found]}."
        raise ValueError(f"{errors[0]}{others if found[1:] else ''}")

    def promise(table: Table) -> tuple[bool, bool, bool]:
        names = [plain_name(table.layout.name(i)) for i in table.layout.texts]
        is_named = any(role_of(n) in ("first", "text") and "descri" not in n for n in names)
        width = table.layout.width
        return is_named or len(table.sample()) >= _FEW, is_named or width > 1, width > 0

    return max(tables, key=promise) if tables[1:] else tables[0]


def _laid_out(name: str, grid: Grid, purpose: Purpose, options: Options) -> Table:
    """A quiet table: rows are counted and remarked on once, when the command reads them."""
    layout, table = grid.layout, partial(Table, name, grid, Options(bad=BadRows(options.bad.skip)))
    if layout.names is None:
        layout = layout._replace(first_row=options.header_row or 1)
        if top := table(layout).sample():
            start, is_header = _start(top, layout, purpose, options)
            is_header = is_header if options.header is None else options.header
            layout = layout._replace(first_row=top[start].number)
            layout = _with_header(layout, *top[start:]) if is_header else layout
    layout = layout._replace(width=_width(layout, table(layout).sample()))
    columns = Columns(name, layout, options, table(layout).sample(), table(layout).rows)
    return table(purpose.pick(columns).layout if columns.sample else layout)


def _with_header(layout: Layout, header: Row, *below: Row) -> Layout:
    """In a header of several rows, a column has its first name, unless a later one says more."""
    names, last = [as_text(cell).strip() for cell in header.cells], header
    while below[1:] and headings.continues_header(names, below[0], below[1:]):
        last, below = below[0], below[1:]
        both = zip_longest(names, [as_text(cell).strip() for cell in last.cells], fillvalue="")
        names = [max(two, key=lambda n: (role_of(n) not in ("", "other"), n > "")) for two in both]
    return layout._replace(header_row=header.number, first_row=last.number + 1, names=names)


def _start(top: list[Row], layout: Layout, purpose: Purpose, options: Options) -> tuple[int, bool]:
    if options.header_row:
        return 0, True
    if layout.format in ("text", "JSON") and len(top[0].cells) == 1:  # Any line may be a text.
        return 0, role_of(top[0].cells[0]) == "text"
    given = filter(None, [*options.columns, options.gold, options.id, options.label])
    named = {plain_name(name) for name in given if not name.isdecimal()}

    for i, row in enumerate(top[:10] if named and options.header is not False else ()):
        if named <= set(map(plain_name, row.cells)):
            return i, True
    return headings.find_start(top, purpose.is_header)


def _width(layout: Layout, sample: Sequence[Row]) -> int:
    """In CSV, a row that is longer than the rest holds a text that was cut at a separator."""
    if layout.format == "CSV" and (layout.names or sample):
        return len(layout.names) if layout.names else mode(len(row.cells) for row in sample)
    rows = [layout.names or [], *(row.cells for row in sample)]
    used = [i + 1 for row in rows for i, cell in enumerate(row) if not is_blank(cell)]
    return max([*used, 0 if layout.sheet else len(rows[0])])
