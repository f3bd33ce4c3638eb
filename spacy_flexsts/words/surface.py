"""Word measures that look only at how words are written."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from zlib import crc32

import numpy as np

from ..analysis.terms import KEYS, VALUE_KINDS, Sentence
from ..storage import Array
from .tables import Tables


def keys(sentence: Sentence) -> Array:
    """Shape (3, terms): hashes of each term's norm, lemma and stem."""
    if "keys" not in sentence.memo:
        joined = b"".join([word.keys for word in sentence.words])
        sentence.memo["keys"] = np.frombuffer(joined, KEYS).T.astype(np.uint32)
    found: Array = sentence.memo["keys"]
    return found


def equalities(a: Sentence, b: Sentence) -> Array:
    """Shape (3, a, b): whether two terms have the same norm, lemma and stem."""
    equal: Array = keys(a)[:, :, None] == keys(b)[:, None, :]
    return equal


@lru_cache(maxsize=50_000)
def _bigrams(word: str) -> frozenset[int]:
    data = [crc32(word[i : i + 2].encode(errors="replace")) for i in range(len(word[:200]) - 1)]
    return frozenset(data)


def dice_coefficients(a: Sequence[str], b: Sequence[str]) -> Array:
    """2|X ∩ Y| / (|X| + |Y|) over the words' sets of character bigrams."""
    sets = [_bigrams(word) for word in (*a, *b)]
    sizes = np.array([len(each) for each in sets])
    grams, columns = np.unique([gram for each in sets for gram in each], return_inverse=True)
    has = np.zeros((len(sets), len(grams)))
    has[np.repeat(np.arange(len(sets)), sizes), columns] = 1
    shared = has[: len(a)] @ has[len(a) :].T
    coefficients: Array = 2 * shared / np.maximum(sizes[: len(a), None] + sizes[len(a) :], 1)
    return coefficients


def _spelling(a: Sentence, b: Sentence) -> Array:
    """Dice coefficients of lemmas. Values and pronouns are equal or not, never alike."""
    lemmas = (
        ["" if w.kind in VALUE_KINDS or w.pos == "PRON" else w.lemma for w in side.words]
        for side in (a, b)
    )
    return dice_coefficients(*lemmas)


@dataclass(frozen=True)
class Exact:
    """1 for the same normalised form, else 0."""

    def __call__(self, a: Sentence, b: Sentence, tables: Tables) -> Array:
        same: Array = equalities(a, b)[0].astype(float)
        return same


@dataclass(frozen=True)
class Dice:
    """FlexSTS formula 5. Corresponding pronouns, such as eu and me, share a lemma."""

    threshold: float = 2 / 3
    reason = "spelling"

    def __call__(self, a: Sentence, b: Sentence, tables: Tables) -> Array:
        is_alike = equalities(a, b)[:2].any(axis=0) | (_spelling(a, b) > self.threshold + 1e-9)
        return np.asarray(is_alike, float)


@dataclass(frozen=True)
class Lexical:
    """1 for the same lemma, 0.9 for the same stem, else 0.9 of a Dice coefficient over 0.5."""

    reason = "spelling"

    def __call__(self, a: Sentence, b: Sentence, tables: Tables) -> Array:
        same_norm, same_lemma, same_stem = equalities(a, b)
        dice = _spelling(a, b)
        return np.where(
            same_norm | same_lemma, 1.0, 0.9 * np.maximum(same_stem, dice * (dice > 0.5))
        )
