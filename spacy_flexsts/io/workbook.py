"""Read and write XLSX."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.cell.read_only import EMPTY_CELL
from openpyxl.utils import range_boundaries
from openpyxl.utils.escape import unescape

from .cells import MISSING, NOT_IN_XML, Row, Styled, Uncomputed, as_text
from .layout import Grid, Layout
from .source import Source, check_expansion

_EMPTY_CELL = rb"<c [^>]*+>(?:(?<=/>)|(?:<v ?/>|<v></v>)?</c>)"
_EMPTY_ROW = re.compile(rb"<row r=[^>]*+>(?:(?<=/>)|(?:%b)*+</row>)" % _EMPTY_CELL)
_MERGED = re.compile(rb"""mergeCell ref=["']([A-Z]+\d+:[A-Z]+\d+)""")
# XML would also turn a carriage return into a line feed, and a reader would decode _x000D_.
_TO_ESCAPE = re.compile(NOT_IN_XML.pattern + "|\r|_(?=x[0-9A-Fa-f]{4}_)")
_LONGEST_CELL, _MOST_ROWS = 32_767, 1_048_576
_LOOKS = ("number_format", "font", "fill", "border", "alignment")


def sheet_grids(source: Source, wanted: str | int | None) -> Iterator[Grid]:
    """The sheet that is wanted, by name or number; else the visible ones, the active one first."""
    # Damage surfaces as a dozen types, from zlib to the XML parser.
    explained = partial(source.damage_explained, "XLSX file, or another kind of zip", Exception)
    with explained():
        archive = zipfile.ZipFile(source.file)
    unpacked = sum(entry.file_size for entry in archive.infolist())
    check_expansion(source.name, source.file.seek(0, io.SEEK_END), unpacked)
    with explained(), warnings.catch_warnings(action="ignore"):
        # A program that cannot compute formulas saves 0 or nothing, and asks Excel to do it.
        is_pending = b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml")
        copy, merged = _prepared(archive)
        values = openpyxl.load_workbook(copy, read_only=True, data_only=True)
        formulas = openpyxl.load_workbook(copy, read_only=True)

    def value(saved: Any, typed: Any) -> Any:
        is_unsaved = saved.value is None or (is_pending and saved.value == 0)
        if typed.data_type == "f" and saved.data_type == "n" and is_unsaved:
            return Uncomputed(getattr(typed.value, "text", typed.value))
        if isinstance(saved.value, str):  # An error is such as #REF!
            return Uncomputed(saved.value) if saved.data_type == "e" else unescape(saved.value)
        return "" if saved.value is None else saved.value

    def rows(title: str) -> Iterator[Row]:
        with explained():
            ranges = merged[values[title]._worksheet_path]
            both = (_filled_rows(book[title], ranges) for book in (values, formulas))
            for number, (saved, typed) in enumerate(zip(*both, strict=True), 1):
                originals = [cell if getattr(cell, "has_style", False) else None for cell in saved]
                yield Row(number, list(map(value, saved, typed)), originals)

    titles = [sheet.title for sheet in values.worksheets]
    chosen = [title for title in titles if values[title].sheet_state == "visible"]
    chosen.sort(key=lambda title: values[title] is not values.active)
    if wanted is not None:
        chosen = [title for title in titles if title.strip().lower() == str(wanted).strip().lower()]
        chosen = chosen or [title for i, title in enumerate(titles, 1) if str(i) == str(wanted)]
    if not chosen:
        raise ValueError(f"{source.name} has no such sheet. Give --sheet one of {titles}.")
    for title in chosen:
        others = ", ".join(repr(each) for each in titles if each != title)
        remarks = [f"sheets not read: {others}"] if others else []
        yield Grid(Layout("XLSX", "row", sheet=title, remarks=remarks), partial(rows, title))


def _prepared(archive: zipfile.ZipFile) -> tuple[io.BytesIO, dict[str, list[bytes]]]:
    """A copy for openpyxl to stream, and each part's merged ranges, which a stream gives last.

    The copy has no empty rows, which cost as much to parse as full ones. And it spells "x005F_"
    in other ways, since openpyxl deletes that, and an escaped "_x0020_" would become a space.
    """
    copy, merged = io.BytesIO(), {}
    with zipfile.ZipFile(copy, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as written:
        for name in archive.namelist():
            xml = _EMPTY_ROW.sub(b"", archive.read(name)).replace(b"_x005F_", b"_x005f_")
            written.writestr(name, xml.replace(b"x005F_", b"_x0078_005F_"))
            merged[name] = _MERGED.findall(xml)
    return copy, merged


def _filled_rows(sheet: Any, merged: list[bytes]) -> Iterator[list[Any]]:
    """Each row's cells. A merged cell stands in each of its rows, and in its first column."""
    sheet.reset_dimensions()  # Some programs save wrong ones.
    bounds = (range_boundaries(each.decode()) for each in merged)
    last_rows = {(top, left - 1): bottom for left, top, _, bottom in bounds}
    held: dict[int, tuple[int, Any]] = {}  # by column: a merged cell's last row, and the cell
    for number, row in enumerate(sheet.iter_rows(), 1):
        cells = dict(enumerate(row))
        held |= {i: (last_rows[number, i], row[i]) for i in cells if (number, i) in last_rows}
        cells |= {i: cell for i, (last, cell) in held.items() if row and number <= last}
        yield [cells.get(i, EMPTY_CELL) for i in range(max(cells, default=-1) + 1)]


def write_xlsx(path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Text stays text, and a cell from a spreadsheet keeps its format."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()

    def written(cell: Any) -> Any:
        value, original = cell if isinstance(cell, Styled) else (cell, None)
        made = openpyxl.cell.WriteOnlyCell(sheet, _storable(value))
        if isinstance(made.value, str):
            made.data_type = "s"  # never a formula
        for name in _LOOKS if hasattr(original, "font") else ():
            setattr(made, name, getattr(original, name))
        return made

    try:
        for number, row in enumerate(chain([header], rows), 1):
            if number > _MOST_ROWS:
                raise ValueError(f"An XLSX sheet holds {_MOST_ROWS:,} rows. Write CSV instead.")
            sheet.append(list(map(written, row)))
    except BaseException:
        sheet.close()
        raise
    book.save(path)


def _storable(value: Any) -> Any:
    """The value itself if a spreadsheet can hold it exactly, and else its text."""
    if value is None or value is MISSING or value == "":
        return None
    is_time = isinstance(value, datetime.date | datetime.time | datetime.timedelta)
    if is_time and getattr(value, "tzinfo", None) is None:
        return value
    if isinstance(value, int | float | Decimal) and -(10**15) < value < 10**15:
        return value
    text = _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", as_text(value))
    if len(text) > _LONGEST_CELL:
        raise ValueError(f"An XLSX cell holds {_LONGEST_CELL:,} characters. Write CSV instead.")
    return text
