"""Tell a file's format, and cut it into cells."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import chain, dropwhile, islice
from types import SimpleNamespace
from typing import Any

from .cells import MISSING, Row
from .delimited import delimited_grid
from .headings import role_of
from .layout import BadRows, Grid, Layout, Options
from .source import Source
from .workbook import sheet_grids

_LONGEST_ARRAY = 2**30


def grids(source: Source, options: Options, *, may_be_one_column: bool) -> list[Grid]:
    """The tables that a file may hold, the likeliest first. Content counts before extension."""
    magic = source.head(4)
    if magic == b"PK\x03\x04":
        return sheet_grids(source, options.sheet)
    if magic == b"\xd0\xcf\x11\xe0":
        raise ValueError(f"{source.name} is an old or encrypted Excel file. Save it as XLSX.")
    if options.sheet is not None:
        raise ValueError(f"{source.name} is no XLSX file, so it has no sheets. Drop --sheet.")
    if magic == b"PAR1":
        return [_parquet(source)]
    start = source.head(4096).decode(source.encoding, "ignore").lstrip("\ufeff \t\r\n")
    if options.separator or source.suffix in (".csv", ".tsv") or not start:
        return [delimited_grid(source, options, may_be_one_column=may_be_one_column)]
    if source.suffix == ".txt" and may_be_one_column and not options.columns:
        names = start.splitlines()[0].split("\t")
        if len(names) == 1 or "text" not in map(role_of, names):
            return [_plain_text(source)]
    if source.suffix == ".xml" or start.startswith(("<?xml", "<entail", "<!DOC")):
        names = ["id", "entailment", "similarity", "t", "h"]
        layout = Layout(
            format="ASSIN XML", unit="pair", encoding=source.encoding, names=names, scale=(1, 5)
        )
        return [Grid(layout, lambda bad: _assin_rows(source))]
    if source.suffix in (".json", ".jsonl", ".ndjson") or re.match(r'\{\s*"|\[\s*[][{"]', start):
        return [_json_array(source, options) if start[0] == "[" else _json_lines(source, options)]
    return [delimited_grid(source, options, may_be_one_column=may_be_one_column)]


def _plain_text(source: Source) -> Grid:
    return Grid(
        Layout(format="text", encoding=source.encoding),
        lambda bad: (Row(i, [line.rstrip("\r\n")]) for i, line in enumerate(source.lines(), 1)),
    )


def _json_lines(source: Source, options: Options) -> Grid:
    def values(bad: BadRows) -> Iterator[tuple[int, Any]]:
        for number, line in enumerate(source.lines(), 1):
            try:
                yield number, json.loads(line) if line.strip() else {}
            except (ValueError, RecursionError) as error:
                problem = getattr(error, "msg", "too long a number or too deep")
                bad.report(
                    f"{source.name}, line {number}: broken JSON ({problem}); "
                    "it must be one array, or one object a line."
                )

    found = [value for _, value in islice(values(BadRows(options.bad.skip)), 2) if value]
    if source.suffix == ".json" and len(found) == 1 and not _is_record(found[0]):
        raise ValueError(f"{source.name} holds one object. Save its rows as an array of objects.")
    return _objects(source, options, values, "JSONL", "line")


def _is_record(value: Any) -> bool:
    """Whether a lone object is one row, and not a whole table or a mapping."""
    items = value.items() if isinstance(value, dict) else ()
    return any(role_of(key) and isinstance(cell, str) for key, cell in items)


def _json_array(source: Source, options: Options) -> Grid:
    text = "".join(source.lines(longest=_LONGEST_ARRAY))
    try:
        items = list(enumerate(json.loads(text), 1))
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{source.name}: broken JSON ({error}). Repair it there.") from None
    if any(isinstance(item, dict) for _, item in items):
        return _objects(source, options, lambda bad: iter(items), "JSON", "item")
    rows = [Row(number, item if isinstance(item, list) else [item]) for number, item in items]
    return Grid(
        Layout(format="JSON", unit="item", encoding=source.encoding), lambda bad: iter(rows)
    )


def _objects(
    source: Source,
    options: Options,
    values: Callable[[BadRows], Iterator[tuple[int, Any]]],
    format: str,
    unit: str,
) -> Grid:
    """Every key of any object is a column."""

    def objects(bad: BadRows) -> Iterator[tuple[int, dict[str, Any]]]:
        for number, value in values(bad):
            if isinstance(value, dict):
                yield number, value
            else:
                bad.report(f"{source.name}, {unit} {number}: each {unit} must be one JSON object.")

    keys = list({key: None for _, value in objects(BadRows(options.bad.skip)) for key in value})
    return Grid(
        Layout(format=format, unit=unit, encoding=source.encoding, names=keys),
        lambda bad: (
            Row(i, [value.get(key, MISSING) for key in keys]) for i, value in objects(bad)
        ),
    )


def require_pyarrow() -> Any:
    try:
        import pyarrow.parquet
    except ImportError:
        raise ImportError("Parquet needs pyarrow. Run: pip install pyarrow") from None
    return pyarrow


def _parquet(source: Source) -> Grid:
    arrow = require_pyarrow()
    damaged = f"{source.name} is a damaged Parquet file. Get it again."
    try:
        file = arrow.parquet.ParquetFile(source.file)
    except (arrow.ArrowException, OSError):
        raise ValueError(damaged) from None

    def rows(bad: BadRows) -> Iterator[Row]:
        batches = (
            zip(*(c.to_pylist() for c in b.columns), strict=True) for b in file.iter_batches(1_000)
        )
        try:
            yield from (Row(i, list(row)) for i, row in enumerate(chain.from_iterable(batches), 1))
        except (arrow.ArrowException, OSError):
            raise ValueError(damaged) from None

    schema = file.schema_arrow
    return Grid(Layout(format="Parquet", unit="row", names=schema.names, schema=schema), rows)


def _assin_rows(source: Source) -> Iterator[Row]:

    from defusedxml import DefusedXmlException, ElementTree

    filled = dropwhile(str.isspace, source.lines())
    lines = chain([next(filled).lstrip()], filled)
    decoded = SimpleNamespace(read=lambda size: next(lines, ""))
    number = 0
    try:
        events = ElementTree.iterparse(decoded, events=("start", "end"))
        _, root = next(events)
        for event, element in events:
            if event == "end" and element.tag.lower() == "pair":
                number += 1
                texts = {child.tag.lower(): "".join(child.itertext()) for child in element}
                fields = {name.lower(): value for name, value in element.items()}
                cells = [fields.get(name, "") for name in ("id", "entailment", "similarity")]
                yield Row(number, [*cells, texts.get("t", MISSING), texts.get("h", MISSING)])
                root.clear()
    except DefusedXmlException:
        raise ValueError(f"{source.name} declares XML entities. Remove them.") from None
    except ElementTree.ParseError as error:
        raise ValueError(f"{source.name}: broken XML, {error}. Repair it there.") from None
    if not number and len(root):
        raise ValueError(f"{source.name} has no <pair> elements. XML must be in ASSIN's format.")
