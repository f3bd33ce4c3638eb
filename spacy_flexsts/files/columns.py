"""Find a table's header, and which columns hold the texts, the gold score and the id."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ..analysis.terms import unaccented
from .records import MISSING, Row

_TEXT = (
    "sentence|sentenca|sent|frase|text|texto|question|pergunta|questao|query|consulta|"
    "mensagem|message|descricao|description"
)
_ROLES = {
    "first": rf"(?:{_TEXT}|s|t|q)(?:1|a)|t|a|premise|premissa",
    "second": rf"(?:{_TEXT}|s|t|q)(?:2|b)|h|b|hypothesis|hipotese",
    "text": rf"(?:{_TEXT})s?",
    "gold": r"gold|goldscore|score|(?:similarity|relatedness)(?:score)?|similaridade|semelhanca|"
    r"nota|pontuacao|label|rotulo|sim|isduplicate|duplicate|duplicad[oa]|match",
    "id": r"id|pairid|idpar|codigo|code|key|chave|index|indice|n|no|nº|num|numero",
    "other": r"resposta|answer|categoria|category|titulo|title|data|date|fonte|source",
}


def plain_name(cell: Any) -> str:
    return re.sub(r"[\W_]", "", unaccented(str(cell)).lower())


def role_of(cell: Any) -> str:
    name = plain_name(cell)
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, name)), "")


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


def find_header(
    sample: Sequence[Row], named: Sequence[str], has_header: bool | None
) -> tuple[int, bool]:
    """Where the table starts, past any title, and whether that row is a header."""
    filled = [[cell for cell in row.cells if not is_blank(cell)] for row in sample]
    widest = sorted(map(len, filled))[len(filled) * 3 // 4]
    wanted = {plain_name(name) for name in named if not name.isdecimal()}
    for i, cells in enumerate(filled[:10] if has_header is not False else []):
        known = sum(bool(role_of(cell)) or plain_name(cell) in wanted for cell in cells)
        # What stands above a header is narrower than it, or is set off by an empty row.
        is_set_off = i == 1 and sample[1].number > sample[0].number + 1
        is_top = is_set_off or all(len(above) < len(cells) for above in filled[:i])
        if is_top and known >= min(widest, 2) and all(as_number(cell) is None for cell in cells):
            return i, True
    start = 0
    while widest > 1 and len(filled[start]) == 1 and (widest > 2 or len(sample[start].cells) == 1):
        start += 1
    if has_header is None:
        has_header = _looks_like_header(sample[start].cells, sample[start + 1 :], wanted)
    return start, has_header


def _looks_like_header(cells: Sequence[Any], below: Sequence[Row], wanted: set[str]) -> bool:
    if any(as_number(cell) is not None for cell in cells):
        return False
    names = [str(cell).strip() for cell in cells if not is_blank(cell)]
    if wanted & set(map(plain_name, names)):
        return True
    if any(len(name.split()) > 4 or name[-1] in ".?!" for name in names):
        return False
    columns = [_column(below, i) for i in range(len(cells))]
    if any(_is_numeric(c) and not is_absent(cell) for cell, c in zip(cells, columns, strict=True)):
        return True
    are_sentences = all(" " in str(cell).strip() for cell in max(columns, key=_mean_length))
    are_labels = len(names) > 1 and bool(below) and are_sentences and " " not in "".join(names)
    are_titles = len(names) > 1 and all(role_of(n.split()[0]) in ("text", "other") for n in names)
    return are_labels or are_titles


def _column(rows: Sequence[Row], i: int) -> list[Any]:
    return [row.cells[i] for row in rows if i < len(row.cells) and not is_blank(row.cells[i])]


def _is_numeric(column: Sequence[Any]) -> bool:
    numbers = [as_number(cell) is not None for cell in column if not is_absent(cell)]
    return sum(numbers) > len(numbers) / 2 or (len(numbers) == 2 and any(numbers))


def _mean_length(column: Sequence[Any]) -> float:
    return sum(len(str(cell)) for cell in column) / max(len(column), 1)


@dataclass(frozen=True)
class Columns:
    """Picks columns by the user's choice, else by their names, else by what they hold."""

    file: str
    header: Sequence[str]
    sample: Sequence[Row]

    def named(self, name: str, option: str) -> int:
        for names, wanted in (
            (self.header, name),
            ([*map(plain_name, self.header)], plain_name(name)),
        ):
            if wanted in names:
                return names.index(wanted)
        if name.isdecimal() and 1 <= int(name) <= len(self.header):
            return int(name) - 1
        raise self._error(f"has no column {name!r}", option)

    def with_role(self, role: str) -> list[int]:
        return [i for i, name in enumerate(self.header) if role_of(name) == role]

    def texts(self, count: int | None, names: Sequence[str]) -> list[int]:
        option = "--column NAME" if count == 1 else "--columns A,B"
        if names:
            if count and len(names) != count:
                raise self._error(f"needs {count} text columns, not {len(names)}", option)
            return [self.named(name, option) for name in names]
        wordy = [
            i
            for i, name in enumerate(self.header)
            if (cells := _column(self.sample, i)) and not _is_numeric(cells)
            if role_of(name) not in ("id", "gold")
        ]
        spaced = [i for i in wordy if any(" " in str(c).strip() for c in _column(self.sample, i))]
        by_name = self.with_role("first") + self.with_role("second") if count != 1 else []
        for found in (by_name, self.with_role("text"), wordy, spaced):
            if len(found) in ((count,) if count else (1, 2)) and {*by_name[:1]} <= {*found}:
                return found
        wanted = "two columns hold the texts" if count == 2 else "column holds the text"
        raise self._error(f"does not show which {wanted}", option)

    def gold(self, name: str | None, texts: Sequence[int]) -> int:
        if name:
            return self.named(name, "--gold NAME")
        numeric = [
            i
            for i, heading in enumerate(self.header)
            if i not in texts and role_of(heading) != "id" and heading != "sts"
            if _is_numeric(_column(self.sample, i))
        ]
        unfilled = [i for i in range(len(self.header)) if not _column(self.sample, i)]
        for found in (self.with_role("gold"), numeric, [] if numeric else unfilled):
            if len(found) == 1:
                return found[0]
        raise self._error("does not show which column holds the gold score", "--gold NAME")

    def _error(self, problem: str, option: str) -> ValueError:
        listed = ", ".join(name[:30] for name in self.header[:12])
        return ValueError(f"{self.file} {problem}. Its columns are: {listed}. Use {option}.")
