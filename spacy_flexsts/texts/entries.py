"""What the default system works out once for a word, whatever its sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from struct import Struct

import numpy as np

from ..analysis.terms import Word
from ..words.relations import Related, get_relations
from ..words.vectors import shipped_vectors

CLASSES = ("values", "names", "verbs", "nouns", "negations")
_CLASS_OF = {"NUM": "values", "VERB": "verbs", "NOUN": "nouns"}
_RECORD = Struct("=4q7d")
RECORD = np.dtype([("keys", "i8", 3), ("row", "i8"), ("weights", "f8", 2 + len(CLASSES))])
"""The hashes of a word's norm, lemma and stem; its vector's row; and its rarity, its salience,
and its rarity again under its one of CLASSES."""


@dataclass(slots=True)
class Entry:
    """Bytes join into a batch's arrays far faster than arrays stack."""

    lang: str
    record: bytes  # one RECORD
    related: Related


def entries(words: Sequence[Word], lang: str) -> list[Entry]:
    return [
        entry if (entry := word.memo) and entry.lang == lang else _entry(word, lang)
        for word in words
    ]


def _entry(word: Word, lang: str) -> Entry:
    table = shipped_vectors(lang)
    row = table.row(word)
    by_class = [0.0] * len(CLASSES)
    if own := "negations" if word.kind == "negation" else _CLASS_OF.get(word.pos):
        by_class[CLASSES.index(own)] = word.weight
    record = _RECORD.pack(*word.keys, row, word.weight, table.salience[row], *by_class)
    word.memo = entry = Entry(lang, record, get_relations(lang).of(word))
    return entry
