"""Word measures that look only at how words are written."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ..storage import Array
from ..text.tables import Tables
from ..text.terms import VALUE_KINDS, Sentence

_LONGEST = 200  # letters of a word that are compared


class Equalities(NamedTuple):
    """Whether two terms have the same form (accents aside), lemma and stem. Each is (a, b)."""

    form: Array
    lemma: Array
    stem: Array


def equalities(a: Sentence, b: Sentence) -> Equalities:
    x, y = (np.array([(w.plain, w.lemma, w.stem) for w in side.words], object).T for side in (a, b))
    return Equalities(*(x[:, :, None] == y[:, None, :]))


def dice_coefficients(a: Sequence[str], b: Sequence[str]) -> Array:
    """2|X ∩ Y| / (|X| + |Y|) over the words' sets of character bigrams."""
    of_a, of_b = ([set(pairwise(word[:_LONGEST])) for word in side] for side in (a, b))
    return np.array([[2 * len(x & y) / (len(x) + len(y) or 1) for y in of_b] for x in of_a])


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
        same: Array = equalities(a, b).form.astype(float)
        return same


@dataclass(frozen=True)
class Dice:
    """FlexSTS formula 5. Corresponding pronouns, such as eu and me, share a lemma."""

    threshold: float = 2 / 3
    reason = "spelling"

    def __call__(self, a: Sentence, b: Sentence, tables: Tables) -> Array:
        same = equalities(a, b)
        is_alike = same.form | same.lemma | (_spelling(a, b) > self.threshold + 1e-9)
        return np.asarray(is_alike, float)


@dataclass(frozen=True)
class Lexical:
    """1 for the same lemma, 0.9 for the same stem, else 0.9 of a Dice coefficient over 0.5."""

    reason = "spelling"

    def __call__(self, a: Sentence, b: Sentence, tables: Tables) -> Array:
        same, dice = equalities(a, b), _spelling(a, b)
        by_form = np.where(same.form | same.lemma, 1.0, 0.9 * same.stem)
        return np.asarray(np.maximum(by_form, 0.9 * dice * (dice > 0.5)))
