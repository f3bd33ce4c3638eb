"""Tell a file's format, and cut it into cells."""

import json
import re
from collections.abc import Callable, Iterable
from itertools import chain, count, islice
from typing import Any

import srsly
from defusedxml import DefusedXmlException, ElementTree

from .cells import MISSING, Row
from .delimited import delimited_grid
from .headings import is_heading, names_a_text
from .layout import Grid, Layout, Options
from .source import LONGEST_DOCUMENT, Source

_STSB_NAMES = "genre file year id score sentence1 sentence2 source1 source2".split()
_RASA_ENTITY = re.compile(r"\[([^][]+)\](?:\([^)]*\)|\{[^}]*\}|\[\s*\{[^]]*\])")


def grids(source: Source, options: Options, *, may_be_one_column: bool) -> list[Grid]:
    """The tables that a file may hold, the likeliest first. Content counts before extension."""
    magic = source.head(4)
    if magic == b"PK\x03\x04":
        from .workbook import sheet_grids

        return list(sheet_grids(source, options.sheet))
    if magic == b"\xd0\xcf\x11\xe0":
        raise ValueError(f"{source.name} is an old or encrypted Excel file. Save it as XLSX.")
    if options.sheet is not None:
        raise ValueError(f"{source.name} is no XLSX file, so it has no sheets. Drop --sheet.")
    if magic == b"PAR1":
        from .parquet import parquet_grid

        return [parquet_grid(source)]
    found = None if options.separator else _text_grid(source, options, may_be_one_column)
    layout, rows = found or delimited_grid(source, options, may_be_one_column=may_be_one_column)
    if layout.separator == "" and may_be_one_column and _is_plain(source, options):
        layout, rows = _lines(source)
    return [Grid(layout._replace(encoding=source.encoding), rows)]


def _is_plain(source: Source, options: Options) -> bool:
    """Whether a file of one column is lines of text. As CSV, its quotes could join some of them."""
    first = next(filter(str.strip, source.lines()), "").strip().strip('"')
    has_header = options.header or options.header_row or is_heading(first) or names_a_text(first)
    return source.suffix not in (".csv", ".tsv") and bool(options.separator or not has_header)


def _lines(source: Source) -> Grid:
    return _numbered(Layout("text"), lambda: ([line.rstrip("\r\n")] for line in source.lines()))


def _text_grid(source: Source, options: Options, may_be_one_column: bool) -> Grid | None:
    """None for CSV and its kin."""
    start = source.head(4096).decode(source.encoding, "ignore").lstrip("\ufeff \t\r\n")
    is_page = re.match(r"(?i)<(?:!doctype html|html|head|meta|table)\b", start)
    if is_page or source.suffix in (".md", ".html", ".htm", ".rtf"):
        raise ValueError(
            f"{source.name} is markup, such as a web page or Markdown. Save its table as XLSX or "
            "CSV, or give --separator none to take each line as a text."
        )
    if re.match(r"main-\w+\t[\w.-]+\t\d{4}", start):  # Some of its rows go on to name sources.
        rows = [line.rstrip("\r\n").split("\t") for line in source.lines()]
        return _numbered(Layout("STS Benchmark", names=_STSB_NAMES, scale=(0, 5)), lambda: rows)
    if source.suffix in (".csv", ".tsv") or not start:
        return None
    if source.suffix == ".txt" and may_be_one_column and not (options.columns or _is_table(start)):
        return _lines(source)
    if source.suffix == ".xml" or start.startswith(("<?xml", "<entail", "<!DOC")):
        return _assin(source)
    if source.suffix in (".yml", ".yaml"):
        return _rasa(source)
    is_json = re.match(r'\{\s*"|\[\s*[][{"]', start)
    return _json(source) if is_json or source.suffix in (".json", ".jsonl", ".ndjson") else None


def _is_table(start: str) -> bool:
    """Whether a .txt file opens with a header, or has a tab inside most of its lines."""
    lines = [line.strip() for line in start.splitlines() if line.strip()] or [""]
    names = sum(map(is_heading, re.split("[\t,;|]", lines[0])))
    return names + ("\t" in lines[0]) > 1 or sum("\t" in x for x in lines) > len(lines) / 2


def _json(source: Source) -> Grid:
    opening = list(islice(filter(str.strip, source.lines(longest=LONGEST_DOCUMENT)), 2))
    are_objects = opening[1:] and isinstance(_parsed(opening[0]), dict)
    if are_objects or (source.suffix in (".jsonl", ".ndjson") and opening[0].lstrip()[0] != "["):
        return _objects(Layout("JSONL"), lambda: map(_parsed, source.lines()))
    items = _items(source, _parsed(source.text()))
    if any(isinstance(item, dict) for item in items):
        return _objects(Layout("JSON", "item"), lambda: items)
    rows = [item if isinstance(item, list) else [item] for item in items]
    return _numbered(Layout("JSON", "item"), lambda: rows)


def _parsed(text: str) -> Any:
    """The value, or else the error."""
    try:
        return json.loads(text.rstrip() or "{}")
    except (ValueError, RecursionError) as error:
        return error


def _items(source: Source, document: Any) -> list[Any]:
    """A JSON document's rows: itself, the one array of objects in it, or pandas' columns."""
    if isinstance(document, list):
        return document
    if isinstance(document, Exception):
        raise ValueError(f"{source.name}: broken JSON ({document}). Repair it there.")
    parts = list(document.values()) if isinstance(document, dict) else []
    arrays = [part for part in parts if isinstance(part, list) and {*map(type, part)} == {dict}]
    if len(arrays) == 1:
        return arrays[0]
    if parts and all(isinstance(part, dict) and all(map(str.isdecimal, part)) for part in parts):
        keys = dict.fromkeys(chain(*parts))
        return [{name: column.get(key) for name, column in document.items()} for key in keys]
    if parts and source.suffix != ".json" and not any(isinstance(p, list | dict) for p in parts):
        return [document]  # JSONL of one line
    raise ValueError(f"{source.name} holds one object. Save its rows as an array of objects.")


def _objects(layout: Layout, values: Callable[[], Iterable[Any]]) -> Grid:
    """Every key of any object is a column."""
    keys = list({key: None for value in values() if isinstance(value, dict) for key in value})

    def row(number: int, value: Any) -> Row:
        if isinstance(value, dict):
            return Row(number, [value.get(key, MISSING) for key in keys])
        cause = getattr(value, "msg", f"each {layout.unit} must be one object")
        return Row(number, [], problem=f"broken JSON ({cause}).")

    return Grid(layout._replace(names=keys), lambda: map(row, count(1), values()))


def _rasa(source: Source) -> Grid:
    """The examples of Rasa's training data, without their entities' markup."""
    text, rows = source.text(), []
    try:
        for block in (block for block in srsly.yaml_loads(text)["nlu"] if "intent" in block):
            given = block["examples"]
            listed = isinstance(given, list)
            texts = [x["text"] for x in given] if listed else re.findall(r"(?m)^\s*- *(.*)", given)
            rows += [[block["intent"], _RASA_ENTITY.sub(r"\1", each).strip()] for each in texts]
    except (ValueError, TypeError, KeyError, RecursionError):
        raise ValueError(f"{source.name} is not Rasa's NLU data. Save it as CSV.") from None
    return _numbered(Layout("Rasa", "example", names=["intent", "text"], entry=0), lambda: rows)


def _assin(source: Source) -> Grid:
    try:
        root = ElementTree.fromstring(source.text().lstrip())
    except DefusedXmlException:
        raise ValueError(f"{source.name} declares XML entities. Remove them.") from None
    except ElementTree.ParseError as error:
        raise ValueError(f"{source.name}: broken XML, {error}. Repair it there.") from None
    names, rows = ["id", "entailment", "similarity", "t", "h"], list[list[Any]]()
    for pair in (element for element in root.iter() if element.tag.lower() == "pair"):
        parts = [*pair.items(), *((child.tag, "".join(child.itertext())) for child in pair)]
        fields = dict.fromkeys(names[:3], "") | {name.lower(): value for name, value in parts}
        rows.append([fields.get(name, MISSING) for name in names])
    if len(root) and not rows:
        raise ValueError(f"{source.name} has no <pair> elements. XML must be in ASSIN's format.")
    return _numbered(Layout("ASSIN XML", "pair", names=names, scale=(1, 5)), lambda: rows)


def _numbered(layout: Layout, cells: Callable[[], Iterable[list[Any]]]) -> Grid:
    return Grid(layout, lambda: map(Row, count(1), cells()))
