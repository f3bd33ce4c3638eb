"""Read and write Parquet, a batch at a time."""

import datetime
import pickle
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any

from ..batching import batches
from .cells import MISSING, Row, as_text, unstyled
from .layout import Grid, Layout
from .source import Source

try:
    import pyarrow as arrow
    from pyarrow import parquet
except ImportError:
    raise ImportError("Parquet needs pyarrow. Run: pip install pyarrow") from None

_ROW_GROUP = 20_000
_TYPES = (
    ({bool}, arrow.bool_()),
    ({int}, arrow.int64()),
    ({int, float}, arrow.float64()),
    ({datetime.datetime}, arrow.timestamp("us")),
    ({list}, arrow.list_(arrow.float64())),
)
"""The Arrow type for a column that holds only these Python types. Any other is text."""


def parquet_grid(source: Source) -> Grid:
    explained = partial(source.damage_explained, "Parquet file", arrow.ArrowException, OSError)
    with explained():
        file = parquet.ParquetFile(source.file)

    def rows() -> Iterator[Row]:
        numbers = count(1)
        with explained():
            for columns in (batch.columns for batch in file.iter_batches(1_000)):
                for i, cells in enumerate(zip(*map(_values, columns), strict=True)):
                    yield Row(next(numbers), list(cells), [(column, i) for column in columns])

    schema = file.schema_arrow
    return Grid(Layout("Parquet", unit="row", names=schema.names, schema=schema), rows)


def _values(column: Any) -> Any:
    try:
        return column.to_pylist()
    except ValueError:  # Without pandas, Python has no type for nanoseconds.
        return column.cast("string").to_pylist()


def write_parquet(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]], source_schema: Any
) -> None:
    """A Parquet input's columns are copied. Other types show only at the end, so rows wait."""
    copied = {field.name: field.type for field in source_schema or ()}
    kinds: dict[str, set[type]] = {name: set() for name in header}
    with tempfile.TemporaryFile() as spool:
        for batch in batches(rows, _ROW_GROUP):
            columns = {}
            for name, cells in zip(header, zip(*batch, strict=True), strict=True):
                if name in copied:  # Python's values lack the categories' order, and nanoseconds.
                    columns[name] = arrow.concat_arrays([c.slice(i, 1) for _, (c, i) in cells])
                else:
                    columns[name] = [None if c is MISSING else unstyled(c) for c in cells]
                    kinds[name] |= {_kind(cell) for cell in columns[name] if cell not in (None, "")}
            pickle.dump(columns, spool)
        types = {name: copied.get(name, _type(kinds[name])) for name in header}
        schema = arrow.schema(types, getattr(source_schema, "metadata", None))
        end = spool.tell()
        spool.seek(0)
        with parquet.ParquetWriter(path, schema) as writer:
            while spool.tell() < end:
                group = list(map(_converted, pickle.load(spool).values(), schema.types))
                writer.write_table(arrow.table(group, schema=schema))


def _kind(cell: Any) -> type:
    """A whole number too long for a float to hold is kept as text, as is any list but a vector."""
    if type(cell) is list:
        return list if {*map(type, cell)} == {float} else str
    return str if type(cell) is int and abs(cell) > 2**53 else type(cell)


def _type(kinds: set[type]) -> Any:
    return next((each for allowed, each in _TYPES if kinds and kinds <= allowed), arrow.string())


def _converted(column: Any, arrow_type: Any) -> Any:
    if isinstance(column, arrow.Array):
        return column
    if arrow_type == arrow.string():
        return [None if cell is None else as_text(cell) for cell in column]
    return [None if cell == "" else cell for cell in column]
