"""Read what a user knows about words: a glossary, or a knowledge base."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from ..text.knowledge_base import Edge
from ..text.tokens import normalise
from .cells import Row, Uncomputed, as_text, is_blank
from .columns import Columns
from .headings import column_of, is_typed, plain_name
from .layout import Options
from .table import Purpose, open_table

_TERMS = (
    r"(?:termo?|equivalente?|synonym|sinonimo|acronym|acronimo|sigla|abbreviation|abrevia\w+|"
    r"expansion|expansao|porextenso|fullform|meaning|significado|nome|name|word|palavra|variante?|"
    r"alias|canonical|jargon|jargao|traducao|translation|pt|en)s?\d*|(?:termo|nome)\w+o|\w+term",
)
_NOTES = r"(?:notes?|notas?|obs\w*|com+ent\w+|categor\w+|area|fonte|source|origem|autor|author)"
_DEFINITIONS = r"descri\w+|defini\w+"
_EDGES = (
    "head|subject|sujeito|source|from|origem|page|pagina",
    "relation|predicate|relacao",
    "tail|object|objeto|target|to|destino|linkedpage",
    "side|tipo",
)


def _is_header(names: Sequence[str], row: Row, below: Sequence[Row]) -> bool:
    """Only names tell, because terms and concepts are as short as any header."""
    plain = [plain_name(cell) for cell in row.filled()]
    if is_typed(plain) and plain == list(map(str, range(len(plain)))):  # as pandas writes
        return True
    known = "|".join([*names, *_EDGES, _NOTES, _DEFINITIONS])
    return sum(bool(re.fullmatch(known, name)) for name in plain) >= 2


def _pick(names: Sequence[str], columns: Columns) -> Columns:
    """The columns with one of the names. Where under two have one, the first two without notes."""
    layout, everything = columns.layout, range(columns.layout.width)
    plain = [plain_name(layout.name(i)) for i in everything]
    found = [i for name in names for i in everything if re.fullmatch(name, plain[i])]
    if columns.options.columns:
        found = [columns.named(name, "columns=A,B") for name in columns.options.columns]
    elif layout.names is None:
        third = column_of(columns.sample, 2) if names == _TERMS else []
        if len({*map(str, third)}) < len(third):
            raise columns.error("has no header, and its third column may hold notes", "columns=1,2")
        return columns.with_layout(remarks=[*layout.remarks, "all columns are read"])
    elif len(found) < 2:
        wordy = [
            i for i in everything if i not in found and not is_typed(column_of(columns.sample, i))
        ]
        has_target = "target" in plain or "destino" in plain  # Beside it, a source is no note.
        others = [i for i in wordy if has_target or not re.fullmatch(_NOTES, plain[i])]
        found = sorted([*found, *others][:2])
    unread = ", ".join(
        repr(layout.name(i)) for i in everything if layout.name(i) and i not in found
    )
    remarks = [*layout.remarks, f"columns left out: {unread}"] if unread else layout.remarks
    return columns.with_layout(texts=found, remarks=remarks)


def _terms_in(cell: Any, heading: str) -> list[Any]:
    """A cell under a heading such as "synonyms" may list several."""
    if isinstance(cell, list):
        return cell
    is_plural = re.fullmatch(_TERMS[0], plain_name(heading)) and heading.lower().endswith("s")
    return re.split("[,;|]", cell) if is_plural and type(cell) is str else [cell]


def _rows(
    path: Path | str, names: Sequence[str], options: Options | None
) -> Iterator[tuple[str, list[str]]]:
    """Each row's place, and the filled cells of its chosen columns."""
    purpose = Purpose(partial(_pick, names), is_header=partial(_is_header, names))
    with open_table(path, purpose, options) as table:
        chosen = table.layout.texts
        # Where no column is left out, a row may also go on past the header.
        reads_all = len(chosen) in (0, table.layout.width) and not (options and options.columns)
        for row in table.rows():
            present = [i for i in chosen if i < len(row.cells)]
            cells = [
                term for i in present for term in _terms_in(row.cells[i], table.layout.name(i))
            ]
            cells += row.cells[len(chosen) :] if reads_all else []
            if any(isinstance(cell, Uncomputed) for cell in cells):
                raise ValueError(f"{table.place(row)}: its formulas have no saved values. Save it.")
            yield table.place(row), [as_text(cell).strip() for cell in cells if not is_blank(cell)]


def read_glossary(path: Path | str, options: Options | None = None) -> list[list[str]]:
    """Each row lists terms that mean the same."""
    groups = []
    for place, cells in _rows(path, _TERMS, options):
        if len(cells) < 2:
            raise ValueError(f"{place}: a row needs two terms that mean the same. Add one.")
        groups.append(cells)
    return groups


def read_edges(path: Path | str, lang: str, options: Options | None = None) -> Iterator[Edge]:
    """ConceptNet's assertions in one language, or rows of head, [relation,] tail[, pre|post]."""
    for place, cells in _rows(path, _EDGES, options):
        if len(cells) >= 4 and cells[0].startswith("/a/"):
            relation, head, tail = (cell.split("/") for cell in cells[1:4])
            if head[1:3] == tail[1:3] == ["c", lang] and min(len(head), len(tail)) > 3:
                yield Edge(_concept(head[3]), relation[-1].lower(), _concept(tail[3]))
        elif len(cells) == 2:
            yield Edge(_concept(cells[0]), "link", _concept(cells[1]))
        elif len(cells) in (3, 4):
            side = plain_name(cells[3])[:3] if len(cells) == 4 else ""
            side = side if side in ("pre", "pos") else ""
            yield Edge(_concept(cells[0]), plain_name(cells[1]), _concept(cells[2]), side)
        else:
            raise ValueError(f"{place}: expected head, relation and tail. Fix the row.")


def _concept(name: str) -> str:
    return normalise(name).replace("_", " ")
