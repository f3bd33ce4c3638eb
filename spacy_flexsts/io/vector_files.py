"""Word vectors as word2vec text, which opens with its sizes, or GloVe text, which does not."""

import codecs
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
        # word2vec cuts a long word at a byte, even inside a character, so bad bytes say nothing
        # about the rest of the file. They are judged word by word.
        source.given_encoding = "utf-16" if source.head(2) == codecs.BOM_UTF16_LE else "utf-8"
        for number, line in enumerate(source.lines(errors="surrogateescape"), 1):
            fields = line.split()
            if not width and len(fields) == 2 and "".join(fields).isdecimal():
                promised, width = map(int, fields)
            elif fields:
                width, count = width or len(fields) - 1, count + 1
                is_short = len(fields) <= width and not line[0].isspace()
                vector = _numbers(fields[-width:])
                if not width or len(vector) != width or is_short or not np.isfinite(vector).all():
                    raise ValueError(
                        f"{source.name}, line {number}: expected a word and {width or 'its'} "
                        "numbers. Use word2vec or GloVe text, not a binary file."
                    )
                rows.setdefault(_word(fields[:-width]), vector)
    if count < promised:
        raise ValueError(
            f"{path} has {count:,} vectors, but its first line promises {promised:,}. "
            "Get the whole file, or correct that line if you shortened it."
        )
    if not rows:
        raise ValueError(f"{path} has no vectors. Use word2vec or GloVe text.")
    return VectorTable(list(rows), np.array(list(rows.values())))


def _numbers(fields: list[str]) -> Array:
    try:
        return np.array([field.replace(",", ".") for field in fields], np.float32)
    except ValueError:
        return np.zeros(0, np.float32)


def _word(fields: list[str]) -> str:
    word = " ".join(fields)  # NILC's and GloVe's files have a few words with spaces in them.
    if any("\udc80" <= character <= "\udcff" for character in word):
        word = word.encode(errors="surrogateescape").decode("cp1252", "replace")
    return normalise(word).replace("_", " ")


def write_vectors(path: Path, table: VectorTable) -> None:
    with replacing(path) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.write(f"{len(table.words)} {table.matrix.shape[1]}\n")
        for word, row in table.index.items():
            numbers = " ".join(f"{x:.6g}" for x in table.take([row])[0].tolist())
            file.write(f"{'_'.join(word.split()) or '_'} {numbers}\n")
