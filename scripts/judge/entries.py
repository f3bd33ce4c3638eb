"""Choose the judge's vocabulary, and what each entry's vector is made of."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from spacy_flexsts.relate.vocabulary import WORD_START, Vocabulary
from spacy_flexsts.storage import Array
from spacy_flexsts.text.knowledge import Knowledge

from .translations import Mixture

_SPECIAL = ("[CLS]", "[SEP]", "[UNK]")
_COMMONEST_PIECES = 12_000  # of the base model's, of any kind
_ENGLISH_WORDS = 25_000
_SOURCES = 5  # pieces in a mixture
_SHIFTED = {"word": 3_000, "stem": 11_000, "ending": 1_200}


class Entries(NamedTuple):
    pieces: list[str]
    base_ids: Array  # for each piece, its number in the base model
    portuguese: list[str]
    sources: Array  # (Portuguese words, _SOURCES): the pieces of each word's translations
    shares: Array  # of those
    shift_rows: Array  # (Portuguese words, 3): learnt vectors that are added; row 0 is zero


SHIFT_ROWS = 1 + sum(_SHIFTED.values())


def choose_entries(
    base: Mapping[str, int], pt: Knowledge, en: Knowledge, mixtures: Mapping[str, Mixture]
) -> Entries:
    ids = _chosen_pieces(base, en)
    english, words = Vocabulary(list(ids), []), list(mixtures)
    sources, shares = np.zeros((2, len(words), _SOURCES))
    for row, word in enumerate(words):
        weights = Counter[int]()
        for translation, weight in mixtures[word].items():
            pieces = [
                p for w in translation.lower().split() for p in english.pieces(WORD_START + w)
            ]
            for piece in pieces:
                weights[piece] += weight / len(pieces)  # type: ignore[assignment]
        for column, (piece, weight) in enumerate(weights.most_common(_SOURCES)):
            sources[row, column], shares[row, column] = piece, weight
    shares /= shares.sum(axis=1, keepdims=True)
    return Entries(
        list(ids),
        np.array(list(ids.values())),
        words,
        sources.astype(np.uint16),
        shares.astype(np.float16),
        _shift_rows(words, pt),
    )


def _chosen_pieces(base: Mapping[str, int], en: Knowledge) -> dict[str, int]:
    """Texts are read in lower case, so each piece stands for its commonest spelling."""
    ids = {name: base[name] for name in _SPECIAL}
    words = {WORD_START + word for word in en.lexicon.words[:_ENGLISH_WORDS]}
    for piece in sorted(base, key=base.__getitem__):
        if piece.startswith(("[", "<")) and len(piece) > 1:
            continue
        is_character = len(piece.removeprefix(WORD_START)) <= 1 and piece[-1] < "\u0250"
        if base[piece] < _COMMONEST_PIECES or is_character or piece.lower() in words:
            ids.setdefault(piece.lower(), base[piece])
    return ids


def _shift_rows(words: Iterable[str], pt: Knowledge) -> Array:
    """A translation loses person and tense, which the shift of a word's ending can bring back.

    The rows depend on the lexicon alone, so a checkpoint holds when the translations improve.
    """

    def keys(word: str) -> dict[str, str]:
        return {"word": word, "stem": pt.lexicon.word(word).stem, "ending": word[3:][-3:]}

    rows: dict[tuple[str, str], int] = {}
    taken = Counter[str]()
    for word in pt.lexicon.words:
        if word.isalpha() and pt.lexicon.accented(word) == word and len(rows) < SHIFT_ROWS - 1:
            for kind, key in keys(word).items():
                if key and (kind, key) not in rows and taken[kind] < _SHIFTED[kind]:
                    rows[kind, key] = len(rows) + 1
                    taken[kind] += 1
    return np.array([[rows.get(key, 0) for key in keys(w).items()] for w in words], np.uint16)
