"""A spaCy pipeline's own vectors, as a table."""

from collections.abc import Sequence

import numpy as np
from spacy.vocab import Vocab

from ..storage import Array
from ..text.terms import Word
from ..text.vector_table import VectorTable, unit_rows


class FloretTable(VectorTable):
    """Floret makes a vector for any word from its n-grams, so it lists none of its own.

    `words` are the ones to list as neighbours and to export.
    """

    def __init__(self, vocab: Vocab, words: Sequence[str]) -> None:
        self._floret = vocab.vectors
        super().__init__(words, self._floret.get_batch(words))

    def vectors(self, words: Sequence[Word]) -> Array:
        return unit_rows(self._floret.get_batch([word.norm for word in words]))


def vocab_table(vocab: Vocab, common_words: Sequence[str]) -> VectorTable:
    vectors = vocab.vectors
    if vectors.mode == "floret":
        return FloretTable(vocab, common_words)
    rows: dict[str, int] = {}
    for key, row in vectors.key2row.items():
        word = vocab.strings[key]
        if word.islower() or word.lower() not in rows:
            rows[word.lower()] = row
    if not rows:
        raise ValueError(
            'source = "vocab" needs a pipeline with vectors, such as en_core_web_md. '
            'Load one, or use source = "shipped".'
        )
    return VectorTable(list(rows), vectors.data, np.array(list(rows.values())))
