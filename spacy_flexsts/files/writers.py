"""Write rows in the format that a path's extension names, atomically."""

import csv
import json
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TextIO
from xml.sax.saxutils import escape, quoteattr

from ..storage import replacing
from ..texts.terminal import printable
from .columns import role_of
from .records import MISSING

Rows = Iterable[Sequence[Any]]
SUFFIXES = (".csv", ".tsv", ".jsonl", ".xlsx")
_NUMBER = re.compile(r"[-+]\d+(?:[.,]\d+)?")
_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_EXCEL_CELL, _EXCEL_ROWS = 32_767, 1_048_576


def check_output(
    path: Path | None, inputs: Sequence[Path | None], suffixes: Sequence[str] = ()
) -> None:
    """Refuse, before any work, an output that would replace an input or has no known format."""
    if path is None:
        return
    if path.exists() and any(each and each.exists() and path.samefile(each) for each in inputs):
        raise ValueError(f"{path} is also the input. Choose another output path.")
    if suffixes and path.suffix.lower() not in suffixes:
        raise ValueError(f"{path}: the output's extension must be one of {', '.join(suffixes)}.")


def write_rows(path: Path | None, header: Sequence[str], rows: Rows) -> None:
    """With no path, write CSV to standard output."""
    if path is None:
        if sys.stdout.isatty():
            header = [printable(name) for name in header]
            rows = ([printable(_text(cell)) for cell in row] for row in rows)
        _delimited(sys.stdout, header, rows, ",")
        return
    suffix = path.suffix.lower()
    with replacing(path) as scratch:
        if suffix == ".xlsx":
            _xlsx(scratch, header, rows)
            return
        with scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
            if suffix == ".jsonl":
                _jsonl(file, header, rows)
            else:
                _delimited(file, header, rows, "\t" if suffix == ".tsv" else ",")


def write_submission(path: Path, header: Sequence[str], texts: Sequence[int], rows: Rows) -> None:
    """ASSIN's XML. The last cell of a row is its score, which goes onto the scale of 1 to 5."""
    ids = [i for i, name in enumerate(header) if role_of(name) == "id"]
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="utf-8"?>\n<entailment-corpus>\n')
        for number, row in enumerate(rows, 1):
            key, t, h = (
                _NOT_IN_XML.sub("\ufffd", _text(cell))
                for cell in (row[ids[0]] if ids else number, *(row[i] for i in texts))
            )
            file.write(
                f'  <pair id={quoteattr(key)} similarity="{1 + 4 * row[-1]:.6f}">\n'
                f"    <t>{escape(t)}</t>\n    <h>{escape(h)}</h>\n  </pair>\n"
            )
        file.write("</entailment-corpus>\n")


def _text(cell: Any) -> str:
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False)
    return "" if cell is None or cell is MISSING else str(cell)


def _inert(cell: Any) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text."""
    text = _text(cell)
    is_formula = isinstance(cell, str) and text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula and not _NUMBER.fullmatch(text) else text


def _delimited(file: TextIO, header: Sequence[str], rows: Rows, delimiter: str) -> None:
    # With any other ending, csv leaves a lone carriage return unquoted.
    ending = "\n" if file is sys.stdout else "\r\n"
    writer = csv.writer(file, delimiter=delimiter, lineterminator=ending)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)


def _jsonl(file: TextIO, header: Sequence[str], rows: Rows) -> None:
    keys = [f"{key}_{i + 1}" if key in header[:i] else key for i, key in enumerate(header)]
    for row in rows:
        record = {key: cell for key, cell in zip(keys, row, strict=True) if cell is not MISSING}
        file.write(json.dumps(record, ensure_ascii=False, default=str) + "\n")


def _xlsx(path: Path, header: Sequence[str], rows: Rows) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def cell(value: Any) -> Any:
        if not isinstance(value, str | list | dict):
            return None if value is MISSING else value
        text = _NOT_IN_XML.sub(lambda match: f"_x{ord(match[0]):04X}_", _text(value))
        if len(text) > _EXCEL_CELL:
            raise ValueError(f"An XLSX cell holds {_EXCEL_CELL:,} characters. Write CSV instead.")
        written = WriteOnlyCell(sheet, text)
        written.data_type = "s"  # never a formula
        return written

    try:
        sheet.append([cell(name) for name in header])
        for number, row in enumerate(rows, 2):
            if number > _EXCEL_ROWS:
                raise ValueError(f"An XLSX sheet holds {_EXCEL_ROWS:,} rows. Write CSV instead.")
            sheet.append([cell(value) for value in row])
    except BaseException:
        sheet.close()
        raise
    book.save(path)
