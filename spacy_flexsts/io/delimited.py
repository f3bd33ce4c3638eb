"""CSV and its kin. What is valid under RFC 4180 is read as that says, by Python's `csv`."""

import csv
import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from itertools import dropwhile, islice, pairwise
from statistics import mode

from .cells import Row
from .headings import is_heading, is_typed, role_of
from .layout import SEPARATORS, Grid, Layout, Options
from .source import LONGEST_LINE, Source

_SAMPLE = 200


def delimited_grid(source: Source, options: Options, *, may_be_one_column: bool) -> Grid:
    declared = re.fullmatch(r'"?sep=(.)"?\s*', next(source.lines(), ""), re.IGNORECASE)  # Excel's

    def lines() -> Iterator[str]:
        return ("\n" if declared and not i else line for i, line in enumerate(source.lines()))

    if given := options.separator:
        separator = SEPARATORS.get(given.lower().replace("\\t", "tab"), given)
        if len(separator) > 1 or separator in ('"', "\r", "\n"):
            raise ValueError(f"--separator must be one character, or {', '.join(SEPARATORS)}.")
    else:
        separator = declared[1] if declared else _separator(source, may_be_one_column)
    mark, layout = separator or "\x1f", Layout("CSV", separator=separator)
    if not (width := _unquoted_width(lines, mark)):
        return Grid(
            layout, lambda: (row for row, _ in _records(lines(), mark, int(bool(declared))))
        )
    return Grid(
        layout._replace(remarks=["its quotes are not valid CSV, so each line is a row"]),
        lambda: (Row(i, _loose_cells(line, mark, width)) for i, line in enumerate(lines(), 1)),
    )


def _records(lines: Iterable[str], mark: str, unseen: int = 0) -> Iterator[tuple[Row, bool]]:
    """Each record, and whether its quotes are valid. An invalid quote swallows no further line."""
    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    unread, returned = iter(lines), deque[str]()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while line := (returned.popleft() if returned else next(unread, "")):
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            cells, raw = next(csv.reader(feed(), delimiter=mark, strict=True)), "".join(taken)
            # `csv` lets a quote pass in a cell that is not itself quoted.
            is_valid = all('"' + c.replace('"', '""') + '"' in raw for c in cells if '"' in c)
        except StopIteration:
            return
        except csv.Error:
            returned.extendleft(reversed(taken[1:]))
            del taken[1:]
            is_valid = False
        if not is_valid and len(taken) == 1:
            cells = _loose_cells(taken[0], mark)
        yield Row(number, cells, unseen_lines=unseen), is_valid
        number, unseen = number + len(taken), unseen + len(taken) - 1
        taken.clear()


def _loose_cells(line: str, mark: str, width: int = 0) -> list[str]:
    """Cut one line. A quote is text, unless it encloses a whole cell and leaves `width` of them."""
    line, m = line.rstrip("\r\n"), re.escape(mark)
    found = re.findall(rf'{m}(?: *+"((?:[^"]|"")*+)" *+(?={m}|$)|([^{m}]*))', mark + line)
    cells = [quoted.replace('""', '"') or plain for quoted, plain in found]
    return cells if len(cells) >= width else line.split(mark)


def _unquoted_width(lines: Callable[[], Iterator[str]], mark: str) -> int:
    """The cells in each line, if all have as many and the standard reading fails; else 0.

    It fails if it is ragged, or for TSV, which often has no quoting, invalid.
    """
    counts = (x.count(mark) for x in dropwhile(lambda x: mark not in x, lines()) if x.strip())
    if not (first := next(counts, 0)) or any(count != first for count in counts):
        return 0
    widths = set()
    for row, is_valid in dropwhile(lambda each: len(each[0].cells) < 2, _records(lines(), mark)):
        widths |= {len(row.cells)} if row.filled() else set()
        if len(widths) > 1 or (mark == "\t" and not is_valid):
            return first + 1
    return 0


def _separator(source: Source, may_be_one_column: bool) -> str:
    """The mark that cuts the first rows most evenly, or "" if it is only their punctuation."""
    samples = {
        mark: [each for each in islice(_records(source.lines(), mark), _SAMPLE) if each[0].filled()]
        for mark in (",;\t|" if source.suffix == ".csv" else "\t,;|")  # A tie goes to the first.
    }
    mark = max(samples, key=lambda mark: _evenness(samples[mark], mark))
    rows = [row.cells for row, _ in samples[mark]]
    widths = set(map(len, rows))
    if widths <= {1}:
        return ""
    has_header = any(len(cells) > 1 and all(map(is_heading, cells)) for cells in rows[:10])
    tight = sum(_is_tight(cells, mark) for cells in rows)
    if len(widths) == 1:  # valid as it is, unless every text happens to have one comma
        is_numbered = is_typed([cells[0] for cells in rows])
        return "" if may_be_one_column and not (has_header or tight or is_numbered) else mark
    is_named = len(rows[0]) == 1 and role_of(rows[0][0]) == "text"
    is_title = is_typed([cells[0] for cells in rows[1:]]) or not may_be_one_column
    is_punctuation = not has_header and (tight <= len(rows) / 2 or (is_named and not is_title))
    return "" if is_punctuation and (may_be_one_column or is_named) else mark


def _evenness(sample: list[tuple[Row, bool]], mark: str) -> float:
    """1 if every row is valid, has the commonest width, and is cut where no punctuation stands."""
    cut = [(row.cells, is_valid) for row, is_valid in sample if len(row.cells) > 1]
    commonest = mode(len(cells) for cells, _ in cut) if cut else 0
    faults = ((len(c) != commonest, not is_valid, not _is_tight(c, mark)) for c, is_valid in cut)
    return sum(0.6 ** sum(each) for each in faults) / max(len(sample), 1)


def _is_tight(cells: list[str], mark: str) -> bool:
    """Whether some cut is neither before a space, as punctuation is, nor a decimal comma."""
    return any(
        not after.startswith(" ")
        and not (mark == "," and before[-1:].isdigit() and after[:1].isdigit())
        for before, after in pairwise(cells)
    )
