"""Read what a user knows about words: a glossary, or a knowledge base."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import filterfalse, takewhile
from pathlib import Path
from typing import Any

from ..text.knowledge_base import Edge
from ..text.tokens import normalise
from .cells import Row, Uncomputed, as_text, is_absent, is_counter, unstyled
from .columns import Columns
from .headings import column_of, is_typed, plain_name
from .layout import Options
from .table import Purpose, Table, open_table

_TERMS = (
    r"(?:termo?|equivalente?|synonym|sinonimo|acronym|acronimo|sigla|abbreviation|abrevia\w+|"
    r"expansion|expansao|porextenso|fullform|meaning|significado|nome|name|word|palavra|variante?|"
    r"alias|canonical|jargon|jargao|traducao|translation|pt|en)s?\d*|(?:termo|nome)\w+o|\w+term|"
    r"de|para|(?:short|long)(?:form)?"
)
_NOTES = (
    r"notes?|notas?|obs\w*|com+ent\w+|categor\w+|area|sec?tor|depart\w+|grupo|group|tema|topic|"
    r"fonte|source|origem|autor|author"
)
_DEFINITIONS = r"descri\w+|defini\w+"
_EDGES = (
    "head|subject|sujeito|source|from|origem|page|pagina",
    "relation|predicate|relacao",
    "tail|object|objeto|target|to|destino|linkedpage",
    "side|tipo",
)


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    """Terms and concepts are as short as any header, so only names tell, or a count under it."""
    plain = [plain_name(cell) for cell in row.filled()]
    is_over_count = below[1:] and is_counter(column_of(below, 0)) and not is_typed(row.cells[:1])
    if is_over_count or is_counter(plain):  # as pandas writes
        return True
    known = "|".join([_TERMS, *_EDGES, _NOTES, _DEFINITIONS])
    return sum(bool(re.fullmatch(known, name)) for name in plain) >= 2


def _pick(names: Sequence[str], columns: Columns) -> Columns:
    """The columns with one of the names. Where under two have one, the first two without notes."""
    layout, everything = columns.layout, range(columns.layout.width)
    plain = [plain_name(layout.name(i)) for i in everything]
    found = [i for name in names for i in everything if re.fullmatch(name, plain[i])]
    wordy = [i for i in everything if not is_typed(columns.cells(i))]
    # Were its cells terms, a column of categories would make all of their rows equal.
    suspects = [i for i in everything if names != _EDGES and not re.match(_DEFINITIONS, plain[i])]
    repeating = {i for i in suspects if _repeats(columns.sample, i)}
    if columns.options.columns:
        found, repeating = [columns.named(n, "columns=A,B") for n in columns.options.columns], set()
    elif layout.names is None:
        found = wordy if wordy[1:] and names != _EDGES else list(everything)
    elif len(found) < 2:
        has_target = "target" in plain or "destino" in plain  # Beside it, a source is no note.
        others = [i for i in wordy if has_target or not re.fullmatch(_NOTES, plain[i])]
        found = sorted([*found, *(i for i in others if i not in {*found, *repeating})][:2])
    if len(found) < 2 or (found[2:] and repeating & {*found[2 if layout.names else 0 :]}):
        problem = "does not show which columns hold its terms: two are needed, and no categories"
        raise columns.error(problem, "columns=1,2, or their names")
    unread = ", ".join(repr(layout.label(i)) for i in everything if i not in found)
    columns = columns.with_layout(texts=found)
    return columns.with_remark(f"columns left out: {unread}") if unread else columns


def _repeats(rows: Sequence[Row], column: int) -> bool:
    distinct = column_of(list({str(row.cells): row for row in rows}.values()), column)
    cells = [as_text(cell).casefold() for cell in distinct if not is_absent(cell)]
    return len(set(cells)) < 0.9 * len(cells)


def _terms_in(cell: Any, heading: str) -> list[Any]:
    """A cell under a heading such as "synonyms" may list several."""
    if isinstance(cell, list):
        return cell
    is_plural = re.fullmatch(_TERMS, plain_name(heading)) and heading.lower().endswith("s")
    return re.split("[,;|]", cell) if is_plural and type(cell) is str else [cell]


def _rows(table: Table) -> Iterator[tuple[Row, list[str]]]:
    """Each row, and the cells of its chosen columns."""
    layout = table.layout
    # Unless columns were chosen or left out by name, a row may also go on past the others.
    is_whole = layout.names is None or len(layout.texts) == layout.width
    for row in table.rows():
        cells = [x for i in layout.texts for x in _terms_in(unstyled(row.at(i)), layout.name(i))]
        cells += row.cells[layout.width :] if is_whole and not table.options.columns else []
        if any(isinstance(cell, Uncomputed) and not is_absent(cell) for cell in cells):
            raise ValueError(f"{table.place(row)}: its formulas have no saved values. Save it.")
        yield row, [as_text(cell).strip() for cell in cells]


def read_glossary(path: Path | str, options: Options | None = None) -> list[list[str]]:
    """Each row lists terms that mean the same."""
    purpose = Purpose(partial(_pick, [_TERMS]), is_header=_is_header)
    with open_table(path, purpose, options) as table:
        groups = {row.number: list(filterfalse(is_absent, cells)) for row, cells in _rows(table)}
        lone = [number for number, group in groups.items() if len(group) < 2]
        table.tell("terms with no synonym, passed over", lone)
    return [group for group in groups.values() if group[1:]]


def read_edges(path: Path | str, lang: str, options: Options | None = None) -> Iterator[Edge]:
    """ConceptNet's assertions in one language, or rows of head, [relation,] tail[, pre|post]."""
    with open_table(path, Purpose(partial(_pick, _EDGES), is_header=_is_header), options) as table:
        names = [plain_name(table.layout.name(i)) for i in table.layout.texts]
        has_relations = any(re.fullmatch(_EDGES[1], name) for name in names)
        for row, given in _rows(table):
            cells = list(takewhile(bool, given))
            if len(cells) >= 4 and cells[0].startswith("/a/"):
                relation, head, tail = (cell.split("/") for cell in cells[1:4])
                if head[1:3] == tail[1:3] == ["c", lang] and min(len(head), len(tail)) > 3:
                    yield Edge(_concept(head[3]), relation[-1].lower(), _concept(tail[3]))
            elif len(cells) == 2 and not has_relations:
                yield Edge(_concept(cells[0]), "link", _concept(cells[1]))
            elif len(cells) in (3, 4):
                source, kind, target, *rest = map(_concept, cells)
                side = "".join(each[:3] for each in rest if each[:3] in ("pre", "pos"))
                yield Edge(source, plain_name(kind), target, side)
            else:
                raise ValueError(f"{table.place(row)}: expected head, relation and tail. Fix it.")


def _concept(name: str) -> str:
    return normalise(name).replace("_", " ")
