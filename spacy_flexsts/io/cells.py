"""Rows and their cells, in any format."""

import datetime
import json
import math
import re
from collections.abc import Sequence
from typing import Any, NamedTuple

MISSING: Any = type("Missing", (), {"__repr__": lambda self: "nothing"})()
"""The cell of a key that a JSON object lacks."""


class Uncomputed(str):
    """A spreadsheet's formula whose value was never saved, or the error that it gave."""


class Styled(NamedTuple):
    """A value with the spreadsheet cell that says how it looks."""

    value: Any
    look: Any

    def as_code(self) -> str | None:
        """A whole number as a format such as 00000-000 shows it, since its zeros are part of it."""
        mask = re.sub(r'["\\]', "", self.look.number_format)
        is_mask = re.fullmatch(r"0[0./ -]+", mask) and not re.fullmatch(
            r"0+\.0+", self.look.number_format
        )
        if not (is_mask and type(self.value) is int and 0 <= self.value < 10 ** mask.count("0")):
            return None
        return mask.replace("0", "{}").format(*str(self.value).zfill(mask.count("0")))


class Row(NamedTuple):
    number: int  # from 1, as an editor counts: the line on which it starts, or the sheet's row
    cells: list[Any]
    looks: Sequence[Any] = ()  # for each cell of a spreadsheet, None if it has no format

    def filled(self) -> list[Any]:
        return [cell for cell in self.cells if not is_blank(cell)]

    def as_written(self) -> list[Any]:
        """The cells with their formats, to be copied to an output."""
        styled = zip(self.cells, self.looks, strict=False)
        return [Styled(c, look) if look else c for c, look in styled] + self.cells[
            len(self.looks) :
        ]


def is_blank(cell: Any) -> bool:
    return cell is None or cell is MISSING or (isinstance(cell, str) and not cell.strip())


def is_absent(cell: Any) -> bool:
    """Whether a cell is one of the ways to write that there is no number."""
    return is_blank(cell) or str(cell).strip().lower() in ("na", "n/a", "nan", "null", "-", "#n/a")


def as_number(cell: Any) -> float | None:
    """A decimal comma is as good as a point: scores have no thousands."""
    try:
        number = float(cell.replace(",", ".").replace("−", "-") if isinstance(cell, str) else cell)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def as_text(cell: Any) -> str:
    if isinstance(cell, Styled):
        return cell.as_code() or as_text(cell.value)
    if isinstance(cell, list | dict):
        return json.dumps(cell, ensure_ascii=False, default=str)
    if isinstance(cell, datetime.datetime):  # A spreadsheet's dates are midnights.
        return str(cell).removesuffix(" 00:00:00")
    return "" if cell is None or cell is MISSING else str(cell)
