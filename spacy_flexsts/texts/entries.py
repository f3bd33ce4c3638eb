"""What the default system works out once for a word, whatever its sentence."""

from collections.abc import Sequence
from struct import Struct

import numpy as np

from ..analysis.terms import KEYS, Word
from ..words.relations import Concepts, get_relations
from ..words.vectors import shipped_vectors

CLASSES = ("values", "names", "verbs", "nouns", "negations")
_CLASS_OF = {"NUM": "values", "VERB": "verbs", "NOUN": "nouns"}
RECORD = np.dtype([("keys", KEYS), ("row", "i4"), ("weights", "f8", 2 + len(CLASSES))])
"""A word's keys; its vector's row; and its rarity, its salience, and its rarity again under its
one of CLASSES. As bytes, records join into a batch's arrays far faster than arrays stack."""
_AFTER_KEYS = Struct(f"=i{2 + len(CLASSES)}d")

Entry = tuple[str, bytes, str, str, str, Concepts, Concepts]
"""The language; the RECORD; the start of the norm, and its initial; the stem; the concepts and the
foes. It is a plain tuple, which the cycle collector learns to skip."""


def entries(words: Sequence[Word], lang: str) -> list[Entry]:
    return [
        entry if (entry := word.memo) and entry[0] == lang else _entry(word, lang) for word in words
    ]


def _entry(word: Word, lang: str) -> Entry:
    table = shipped_vectors(lang)
    row = table.row(word)
    by_class = [0.0] * len(CLASSES)
    if own := "negations" if word.kind == "negation" else _CLASS_OF.get(word.pos):
        by_class[CLASSES.index(own)] = word.weight
    record = word.keys + _AFTER_KEYS.pack(row, word.weight, table.salience[row], *by_class)
    concepts, foes = get_relations(lang).of(word)
    word.memo = entry = (lang, record, word.norm[:40], word.norm[:1], word.stem, concepts, foes)
    return entry
