"""Word vectors as word2vec text, which opens with its sizes, or GloVe text, which does not."""

from contextlib import suppress
from pathlib import Path

import numpy as np

from ..storage import Array, replacing
from ..text.tokens import normalise
from ..text.vector_table import VectorTable
from .source import open_source


def read_vectors(path: Path | str) -> VectorTable:
    rows: dict[str, Array] = {}
    promised = width = count = 0
    with open_source(path) as source:
        # word2vec cuts a long word at a byte, even inside a character, which spoils that word only.
        for number, line in enumerate(source.lines(errors="replace"), 1):
            fields = line.split()
            if not width and len(fields) == 2 and "".join(fields).isdecimal():
                promised, width = map(int, fields)
            elif fields:
                width, count = width or len(fields) - 1, count + 1
                is_short = len(fields) <= width and not line[0].isspace()
                vector = np.zeros(0, np.float32)
                with suppress(ValueError):
                    vector = np.array([x.replace(",", ".") for x in fields[-width:]], np.float32)
                if not width or len(vector) != width or is_short or not np.isfinite(vector).all():
                    raise ValueError(
                        f"{source.name}, line {number}: expected a word and {width or 'its'} "
                        "numbers. Use word2vec or GloVe text, not a binary file."
                    )
                word = " ".join(fields[:-width])  # A few of NILC's and GloVe's words have spaces.
                rows.setdefault(normalise(word).replace("_", " "), vector)
    if count < promised:
        raise ValueError(
            f"{path} has {count:,} vectors, but its first line promises {promised:,}. "
            "Get the whole file, or correct that line if you shortened it."
        )
    if not rows:
        raise ValueError(f"{path} has no vectors. Use word2vec or GloVe text.")
    return VectorTable(list(rows), np.array(list(rows.values())))


def write_vectors(path: Path, table: VectorTable) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.write(f"{len(table.words)} {table.matrix.shape[1]}\n")
        for word, row in table.index.items():
            numbers = " ".join(f"{x:.6g}" for x in table.take([row])[0].tolist())
            file.write(f"{'_'.join(word.split()) or '_'} {numbers}\n")
