"""Write rows in the format that a path's extension names, atomically."""

import csv
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TextIO
from xml.sax.saxutils import escape, quoteattr

from ..explain.terminal import printable
from ..storage import replacing
from .cells import MISSING, NOT_IN_XML, as_json, as_text, unstyled
from .headings import role_of
from .layout import Layout

Rows = Iterable[Sequence[Any]]
SUFFIXES = (".csv", ".tsv", ".json", ".jsonl", ".xlsx", ".parquet")
_NUMBER = re.compile(r"[-+]\d*+(?:[.,\s]\d{3})*+[.,]?\d*+(?:[eE][-+]?\d+)? ?%?")


def new_names(names: Sequence[str], taken: Iterable[Any]) -> list[str]:
    """Names for added columns that none of the user's own has: sts, or else sts_new."""
    used, found = set(taken), list[str]()
    for name in names:
        while name in used or name in found:
            name += "_new"
        found.append(name)
    return found


def distinct_keys(header: Sequence[str]) -> list[str]:
    """For formats in which every column needs a name of its own."""
    keys = [f"{name}_{i}" if name in header[: i - 1] else name for i, name in enumerate(header, 1)]
    return new_names([key if header[i] else f"column{i + 1}" for i, key in enumerate(keys)], ())


def write_rows(path: Path | None, header: Sequence[str], rows: Rows, schema: Any = None) -> None:
    """With no path, write CSV to standard output. `schema` is that of a Parquet input."""
    if path is None:
        if sys.stdout.isatty():
            header = [printable(name) for name in header]
            rows = ([printable(as_text(cell)) for cell in row] for row in rows)
        _delimited(sys.stdout, header, rows, ",")
        return
    suffix = path.suffix.lower()
    with replacing(path) as scratch:
        if suffix == ".xlsx":
            from .workbook import write_xlsx

            write_xlsx(scratch, header, rows)
        elif suffix == ".parquet":
            from .parquet import write_parquet

            write_parquet(scratch, distinct_keys(header), rows, schema)
        else:
            with scratch.open("w", encoding="utf-8", errors="backslashreplace", newline="") as file:
                if suffix in (".json", ".jsonl"):
                    _json(file, distinct_keys(header), rows, as_array=suffix == ".json")
                else:
                    _delimited(file, header, rows, "\t" if suffix == ".tsv" else ",")


def write_submission(
    path: Path, layout: Layout, rows: Rows, entailment: Callable[[str], str] | None = None
) -> None:
    """ASSIN's XML. The cell after a row's own is its score, which goes onto the scale of 1 to 5.

    With `entailment`, that gives ASSIN's name for the relation in the last cell.
    """
    ids = [i for i in range(layout.width) if role_of(layout.name(i)) == "id"]
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.write('<?xml version="1.0" encoding="utf-8"?>\n<entailment-corpus>\n')
        for number, row in enumerate(rows, 1):
            cells = (row[ids[0]] if ids else number, *(row[i] for i in layout.texts))
            key, t, h = (NOT_IN_XML.sub("\ufffd", as_text(cell)) for cell in cells)
            relation = f' entailment="{entailment(row[-1])}"' if entailment else ""
            score = 1 + 4 * row[layout.width]
            file.write(
                f'  <pair{relation} id={quoteattr(key)} similarity="{score:.6f}">\n'
                f"    <t>{escape(t)}</t>\n    <h>{escape(h)}</h>\n  </pair>\n"
            )
        file.write("</entailment-corpus>\n")


def _inert(cell: Any) -> str:
    """A spreadsheet would run a cell that starts like a formula; an apostrophe keeps it text."""
    text = as_text(cell)
    is_formula = isinstance(unstyled(cell), str) and text.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{text}" if is_formula and not _NUMBER.fullmatch(text) else text


def _delimited(file: TextIO, header: Sequence[str], rows: Rows, delimiter: str) -> None:
    # csv quotes a lone carriage return only if lines end in one, so they do until they are written.
    def write(line: str) -> None:
        file.write(line.removesuffix("\r\n") + "\n" if file is sys.stdout else line)

    writer = csv.writer(SimpleNamespace(write=write), delimiter=delimiter)
    writer.writerow(map(_inert, header))
    writer.writerows(map(_inert, row) for row in rows)


def _json(file: TextIO, keys: Sequence[str], rows: Rows, *, as_array: bool) -> None:
    file.write("[\n" if as_array else "")
    for number, row in enumerate(rows):
        record = {k: unstyled(c) for k, c in zip(keys, row, strict=True) if c is not MISSING}
        file.write(("," if as_array and number else "") + as_json(record) + "\n")
    file.write("]\n" if as_array else "")
