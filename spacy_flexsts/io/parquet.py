"""Write rows as Parquet, a batch at a time."""

import datetime
import pickle
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from ..batching import batches
from .cells import MISSING, as_text
from .records import require_pyarrow

_ROW_GROUP = 20_000
_TYPES = (
    ({bool}, "bool"),
    ({int}, "int64"),
    ({int, float}, "float64"),
    ({datetime.datetime}, "timestamp[us]"),
    ({list}, "vector"),
)
"""The Arrow type for a column that holds only these Python types. Any other is text."""


def write_parquet(
    path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]], source_schema: Any
) -> None:
    """A Parquet input's columns keep their types. The rest show only at the end, so rows wait."""
    arrow = require_pyarrow()
    held: list[set[type]] = [set() for _ in header]
    with tempfile.TemporaryFile() as spool:
        groups = 0
        for batch in batches(rows, _ROW_GROUP):
            columns = [
                [None if c is MISSING else c for c in each] for each in zip(*batch, strict=True)
            ]
            for kinds, column in zip(held, columns, strict=True):
                kinds.update(_kind(cell) for cell in column if cell is not None and cell != "")
            pickle.dump(columns, spool)
            groups += 1
        types = {field.name: field.type for field in source_schema or ()}
        known = list(map(types.get, header))
        chosen = [
            given or _arrow_type(arrow, _type(kinds))
            for given, kinds in zip(known, held, strict=True)
        ]
        schema = arrow.schema(
            zip(header, chosen, strict=True), getattr(source_schema, "metadata", None)
        )
        spool.seek(0)
        with arrow.parquet.ParquetWriter(path, schema) as writer:
            for _ in range(groups):
                columns = [
                    column if given else _converted(column, _type(kinds))
                    for column, given, kinds in zip(pickle.load(spool), known, held, strict=True)
                ]
                writer.write_table(arrow.table(columns, schema=schema))


def _kind(cell: Any) -> type:
    """A whole number too long for a float to hold is kept as text, as is any list but a vector."""
    if type(cell) is list:
        return list if {*map(type, cell)} == {float} else str
    return str if type(cell) is int and abs(cell) > 2**53 else type(cell)


def _type(kinds: set[type]) -> str:
    return next((name for allowed, name in _TYPES if kinds and kinds <= allowed), "string")


def _arrow_type(arrow: Any, name: str) -> Any:
    return arrow.list_(arrow.float64()) if name == "vector" else arrow.type_for_alias(name)


def _converted(column: list[Any], arrow_type: str) -> list[Any]:
    if arrow_type == "string":
        return [None if cell is None else as_text(cell) for cell in column]
    return [None if cell == "" else cell for cell in column]
