"""Write rows as XLSX. Text stays text, and a cell from a spreadsheet keeps its format."""

import datetime
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from pathlib import Path
from typing import Any

from .cells import MISSING, Styled, as_text

NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# XML would also turn a carriage return into a line feed, and a reader would decode _x000D_.
_TO_ESCAPE = re.compile(NOT_IN_XML.pattern + "|\r|_(?=x[0-9A-Fa-f]{4}_)")
_LONGEST_CELL, _MOST_ROWS = 32_767, 1_048_576
_LOOKS = ("number_format", "font", "fill", "border", "alignment")


def write_xlsx(path: Path, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell

    book = Workbook(write_only=True)
    sheet = book.create_sheet()

    def written(cell: Any) -> Any:
        value, original = cell if isinstance(cell, Styled) else (cell, None)
        made = WriteOnlyCell(sheet, _storable(value))
        if isinstance(made.value, str):
            made.data_type = "s"  # never a formula
        for name in _LOOKS if hasattr(original, "font") else ():
            setattr(made, name, getattr(original, name))
        return made

    try:
        sheet.append(list(map(written, header)))
        for number, row in enumerate(rows, 2):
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
