"""Rows of cells from delimited text, XLSX, JSONL and ASSIN XML."""

import csv
import json
import re
import warnings
import zipfile
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from .source import LONGEST_LINE, Source, check_expansion

MISSING: Any = type("Missing", (), {"__repr__": lambda self: "nothing"})()
"""The cell of a key that a JSONL line lacks."""
_SAMPLE = 200


class Row(NamedTuple):
    place: str  # such as "line 3"
    cells: list[Any]

    @property
    def number(self) -> int:
        return int(self.place.split()[-1])


@dataclass
class BadRows:
    """Refuses a bad row, or counts it if the user chose to skip them."""

    skip: bool = False
    count: int = 0

    def report(self, message: str) -> None:
        if not self.skip:
            raise ValueError(f"{message} Fix it, or pass --skip-bad-rows.")
        self.count += 1


@dataclass
class Records:
    rows: Iterator[Row]
    header: list[str] | None = None  # where the format itself names the columns
    scale: tuple[float, float] | None = None  # where the format fixes the gold scale
    is_delimited: bool = field(default=False, kw_only=True)


def read_records(source: Source, bad: BadRows, *, may_be_one_column: bool = False) -> Records:
    """The format goes by the file's content and extension."""
    if source.head(4) == b"PK\x03\x04":
        return Records(_xlsx(source))
    if source.head(4) == b"\xd0\xcf\x11\xe0":
        raise ValueError(
            f"{source.name} is an old or encrypted Excel file. Save it as XLSX or CSV."
        )
    first = next((line.strip() for line in source.lines() if line.strip()), "")
    is_sheet = source.suffix in (".csv", ".tsv")
    if source.suffix == ".xml" or (
        first.startswith(("<?xml", "<entail", "<!DOC")) and not is_sheet
    ):
        header = ["id", "entailment", "similarity", "t", "h"]
        return Records(_assin(source) if first else iter(()), header, (1.0, 5.0))
    if source.suffix in (".jsonl", ".ndjson", ".json") or (first.startswith('{"') and not is_sheet):
        return _jsonl(source, bad)
    layouts = [_layout(source, delimiter) for delimiter in "\t;,|"]
    share, delimiter, width = max(layouts, key=lambda layout: layout[0])
    if may_be_one_column and share < 0.95 and _is_one_column(source, delimiter):
        delimiter, width = "\x1f", 1
    return Records(_delimited(source.lines(), delimiter, width), is_delimited=True)


def _is_one_column(source: Source, delimiter: str) -> bool:
    """Whether the delimiter is only punctuation, which a space follows."""
    return not any(
        re.search(rf"[{delimiter}](?![ \d])|^\d+[{delimiter}]", re.sub('"[^"]*"', "_", line))
        for line in islice(source.lines(), _SAMPLE)
    )


def _layout(source: Source, delimiter: str) -> tuple[float, str, int]:
    """The share of rows that a delimiter cuts into one same number of cells, and that number."""
    rows = islice(_delimited(source.lines(), delimiter, 0), _SAMPLE)
    widths = [len(row.cells) for row in rows if any(row.cells)]
    if delimiter == "\t":  # TSV often has no quoting, and then its quotes would mislead.
        widths = [line.count("\t") + 1 for line in islice(source.lines(), _SAMPLE) if line.strip()]
    counts = Counter(width for width in widths if width > 1)
    width = max(counts, key=lambda each: (counts[each], each), default=1)
    # A title's commas say nothing, and a tab is hardly ever part of a text.
    share = (counts.total() if delimiter == "\t" else counts[width]) / max(len(widths), 1)
    return share + 0.2 * (share > 0.4 and delimiter in "\t;"), delimiter, width


def _delimited(lines: Iterable[str], delimiter: str, width: int) -> Iterator[Row]:
    """Read CSV quoting where it is sound. A stray quote is text, and swallows no line."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    fresh = iter(lines)
    returned: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := (returned.popleft() if returned else next(fresh, "")):
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            cells = next(csv.reader(feed(), delimiter=delimiter, strict=True), None)
        except csv.Error:
            cells = None
        if not taken:
            return
        # Lines that are whole rows by themselves stay so, whatever their quotes suggest.
        are_rows = width > 1 and all(
            line.count(delimiter) == width - 1 for line in taken if line.strip()
        )
        if cells is None or (are_rows and (len(taken) > 1 or len(cells) != width)):
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            cells = taken[0].rstrip("\r\n").split(delimiter)
            if len(cells) > width and delimiter != "\t":
                cells = next(csv.reader(taken, delimiter=delimiter))
        yield Row(f"line {number}", cells)
        number += len(taken)
        taken.clear()


def _xlsx(source: Source) -> Iterator[Row]:
    """The rows of the first worksheet that has any."""
    import openpyxl

    try:
        with zipfile.ZipFile(source.file) as archive:
            sizes = [(entry.compress_size, entry.file_size) for entry in archive.infolist()]
        check_expansion(source.name, *map(sum, zip(*sizes, strict=True)))
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(source.file, read_only=True, data_only=True)
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs save wrong ones.
            has_cells = False
            for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
                has_cells = has_cells or any(cell is not None for cell in cells)
                yield Row(f"row {number}", ["" if cell is None else cell for cell in cells])
            if has_cells:
                return
    except (zipfile.BadZipFile, KeyError, SyntaxError, OSError) as error:
        raise ValueError(
            f"{source.name} is a damaged XLSX file, or another kind of zip ({error}). "
            "Save it again as XLSX or CSV."
        ) from None


def _jsonl(source: Source, bad: BadRows) -> Records:
    def objects(bad: BadRows) -> Iterator[tuple[str, dict[str, Any]]]:
        for number, line in enumerate(source.lines(), 1):
            try:
                value = json.loads(line) if line.strip() else {}
            except (ValueError, RecursionError) as error:
                problem = getattr(error, "msg", "too long a number or too deep")
                problem += "; JSONL has one object a line" * line.lstrip().startswith("[")
                bad.report(f"{source.name}, line {number}: broken JSON ({problem}).")
                continue
            if not isinstance(value, dict):
                bad.report(f"{source.name}, line {number}: each line must be one JSON object.")
            elif value:
                yield f"line {number}", value

    keys = list({key: None for _, value in objects(BadRows(bad.skip)) for key in value})
    rows = (Row(place, [value.get(key, MISSING) for key in keys]) for place, value in objects(bad))
    return Records(rows, keys)


class _Reader:
    """Lines as a file, so that the XML parser gets text that is already decoded."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._has_begun = False

    def read(self, size: int) -> str:
        for line in self._lines:
            if self._has_begun or (line := line.lstrip()):
                self._has_begun = True
                return line
        return ""


def _assin(source: Source) -> Iterator[Row]:
    from defusedxml import DefusedXmlException, ElementTree

    number = 0
    try:
        events = ElementTree.iterparse(_Reader(source.lines()), events=("start", "end"))
        _, root = next(events)
        for event, element in events:
            if event == "end" and element.tag.lower() == "pair":
                number += 1
                texts = {child.tag.lower(): "".join(child.itertext()) for child in element}
                fields = {name.lower(): value for name, value in element.items()}
                cells = [fields.get(name, "") for name in ("id", "entailment", "similarity")]
                yield Row(
                    f"pair {number}", [*cells, texts.get("t", MISSING), texts.get("h", MISSING)]
                )
                root.clear()
    except DefusedXmlException:
        raise ValueError(
            f"{source.name} declares XML entities, which are refused. Remove them."
        ) from None
    except ElementTree.ParseError as error:
        raise ValueError(f"{source.name}: broken XML, {error}. Repair it there.") from None
    if not number and len(root):
        raise ValueError(f"{source.name} has no <pair> elements. XML must be in ASSIN's format.")
