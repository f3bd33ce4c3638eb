"""Rows and their cells, in any format."""

import datetime
import json
import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..text.phrases import is_placeholder

MISSING: Any = type("Missing", (), {"__repr__": lambda self: "nothing"})()
"""The cell of a key that a JSON object lacks."""
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_TRUTHS = dict.fromkeys("true t yes y verdadeiro v sim s".split(), 1.0)
_TRUTHS |= dict.fromkeys("false f no n falso não nao".split(), 0.0)


class Uncomputed(str):
    """A spreadsheet's formula whose value was never saved, or the error that it gave."""


class Styled(NamedTuple):
    """A value with its original, from which an output of the same format copies the rest."""

    value: Any
    original: Any  # a spreadsheet's cell, or a Parquet column and a position in it


class Row(NamedTuple):
    number: int  # from 1, as an editor counts: the line on which it starts, or the sheet's row
    cells: list[Any]
    originals: Sequence[Any] = ()  # None for a spreadsheet's cell that has no format
    problem: str = ""  # why it could not be cut into cells
    unseen_lines: int = 0  # above it, that a spreadsheet shows as no row: in cells, or sep=

    def filled(self) -> list[Any]:
        return [cell for cell in self.cells if not is_blank(cell)]

    def at(self, column: int | None) -> Any:
        """One cell, with its format. It is empty if the row or the table has no such column."""
        if column is None or column >= len(self.cells):
            return ""
        original = self.originals[column] if column < len(self.originals) else None
        return Styled(self.cells[column], original) if original else self.cells[column]

    def as_written(self) -> list[Any]:
        """The cells with their formats, to be copied to an output."""
        return list(map(self.at, range(len(self.cells))))


def unstyled(cell: Any) -> Any:
    """The value, but a whole number as a format such as 00000-000 shows it: it is a code."""
    if not isinstance(cell, Styled):
        return cell
    style = getattr(cell.original, "number_format", "")
    mask = re.sub(r'["\\]', "", style)
    is_mask = re.fullmatch(r"0[0./ -]+", mask) and not re.fullmatch(r"0+\.0+", style)
    if is_mask and type(cell.value) is int and 0 <= cell.value < 10 ** mask.count("0"):
        return mask.replace("0", "{}").format(*str(cell.value).zfill(mask.count("0")))
    return cell.value


def is_blank(cell: Any) -> bool:
    return not cell.strip() if isinstance(cell, str) else cell in (None, MISSING) or cell != cell


def is_absent(cell: Any) -> bool:
    """Whether a cell that is not read as a text says that it has no value."""
    return is_blank(cell) or is_placeholder(str(cell))


def as_number(cell: Any) -> float | None:
    """A decimal comma is as good as a point: scores have no thousands."""
    try:
        number = float(cell.replace(",", ".").replace("−", "-") if isinstance(cell, str) else cell)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def as_score(cell: Any) -> float | None:
    return _TRUTHS.get(str(cell).strip().lower(), as_number(cell))


def is_counter(cells: Sequence[Any]) -> bool:
    return any(list(map(as_number, cells)) == [*range(n, n + len(cells))] for n in (0, 1, 2))


def as_text(cell: Any) -> str:
    cell = unstyled(cell)
    if isinstance(cell, list | dict):
        return as_json(cell)
    if isinstance(cell, datetime.datetime):  # A spreadsheet's dates are midnights.
        return str(cell).removesuffix(" 00:00:00")
    return "" if cell is None or cell is MISSING else str(cell)


def as_json(value: Any, *, indent: int | None = None, ensure_ascii: bool = False) -> str:
    """Python would write NaN and Infinity, which are not JSON. They become null."""
    finite = json.loads(json.dumps(value, default=as_text), parse_constant=lambda name: None)
    return json.dumps(finite, indent=indent, ensure_ascii=ensure_ascii)
