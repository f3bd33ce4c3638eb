"""Read what a user knows about words: a glossary, a knowledge base, or word vectors."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from ..analysis.tokens import normalise
from ..storage import replacing
from ..words.graph import Edge
from ..words.vectors import VectorTable
from .columns import is_blank, plain_name
from .records import BadRows, read_records
from .source import open_source

_HEADINGS = frozenset(
    "term termo terms termos equivalent equivalente equivalents equivalentes synonym sinonimo "
    "synonyms sinonimos acronym sigla abbreviation abreviatura expansion expansao meaning "
    "significado nome name word "
    "palavra variant variante alias canonical head relation tail subject "
    "predicate object source target from to sujeito relacao objeto origem destino side tipo".split()
)


def _rows(path: Path | str) -> Iterator[tuple[str, list[str]]]:
    """Each row's place and filled cells, past any title. A header can leave out other columns."""
    with open_source(path) as source:
        rows = (
            row for row in read_records(source, BadRows()).rows if not all(map(is_blank, row.cells))
        )
        top = list(islice(rows, 5))
        while len(top) > 1 and sum(not is_blank(cell) for cell in top[0].cells) == 1:
            del top[0]
        names = [plain_name(cell).rstrip("0123456789") for cell in top[0].cells] if top else []
        others = {i for i, name in enumerate(names) if name and name not in _HEADINGS}
        has_header = sum(name in _HEADINGS for name in names) >= 2
        for place, cells in chain(top[has_header:], rows):
            kept = (cell for i, cell in enumerate(cells) if not (has_header and i in others))
            yield (
                f"{source.name}, {place}",
                [str(cell).strip() for cell in kept if not is_blank(cell)],
            )


def read_glossary(path: Path | str) -> list[list[str]]:
    """Each row lists terms that mean the same."""
    groups = []
    for place, cells in _rows(path):
        if len(cells) < 2:
            raise ValueError(f"{place}: a row needs two terms that mean the same. Add one.")
        groups.append(cells)
    return groups


def read_edges(path: Path | str, lang: str) -> Iterator[Edge]:
    """ConceptNet's assertions in one language, or rows of head, [relation,] tail[, pre|post]."""
    for place, cells in _rows(path):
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


def read_vectors(path: Path | str) -> VectorTable:
    """word2vec text, which opens with its sizes, or GloVe text, which does not."""
    rows: dict[str, np.ndarray] = {}
    width = 0
    with open_source(path) as source:
        for number, line in enumerate(source.lines(), 1):
            fields = line.split()
            if not width and len(fields) == 2 and "".join(fields).isdecimal():
                width = int(fields[1])
            elif fields:
                width = width or len(fields) - 1
                try:
                    # NILC's and GloVe's files have a few words with spaces in them.
                    numbers = [field.replace(",", ".") for field in fields[-width:]]
                    vector = np.array(numbers, np.float32)
                except ValueError:
                    vector = np.zeros(0, np.float32)
                is_short = len(fields) <= width and not line[0].isspace()
                if not width or len(vector) != width or is_short or not np.isfinite(vector).all():
                    raise ValueError(
                        f"{source.name}, line {number}: expected a word and {width or 'its'} "
                        "numbers. Use word2vec or GloVe text, not a binary file."
                    )
                rows.setdefault(normalise(" ".join(fields[:-width])).replace("_", " "), vector)
    if not rows:
        raise ValueError(f"{path} has no vectors. Use word2vec or GloVe text.")
    return VectorTable(list(rows), np.array(list(rows.values())))


def write_vectors(path: Path, table: VectorTable) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.write(f"{len(table.words)} {table.matrix.shape[1]}\n")
        for word, row in table.index.items():
            numbers = " ".join(f"{x:.6g}" for x in table.take([row])[0].tolist())
            file.write(f"{'_'.join(word.split()) or '_'} {numbers}\n")
