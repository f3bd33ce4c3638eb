"""How alike each two terms of a pair are, by form and by vector."""

import numpy as np

from ..text.adaptation import Adaptation
from ..text.terms import Word
from . import rules
from .alignment import Alignment, Matrix
from .evidence import Prepared


def matched(
    a: Prepared, b: Prepared, adaptation: Adaptation | None
) -> tuple[Alignment, list[float], list[float]]:
    """An alignment that no rule has added to, and each term's best strength by form."""
    x, y = a.profile, b.profile
    cosines = _cosines(a, b)
    by_vector = cosines
    if adaptation:
        by_vector = adaptation.between(np.maximum(cosines, 0), x.sentence, y.sentence).tolist()
    form_a, form_b, cells, matrix = [0.0] * len(x.words), [0.0] * len(y.words), [], []
    for i, own in enumerate(x.words):
        row = [rules.COSINE_STRENGTH * cosine if cosine > 0 else 0.0 for cosine in by_vector[i]]
        for j, other in enumerate(y.words):
            if strength := _by_form(own, other):
                row[j] = max(strength, row[j])
                form_a[i], form_b[j] = max(form_a[i], strength), max(form_b[j], strength)
                cells.append((i, j))
        matrix.append(row)
    rows, columns = _zeros_of(form_a), _zeros_of(form_b)
    return Alignment(x, y, matrix, cells, cosines, rows, columns, {}, [], {}), form_a, form_b


def _cosines(a: Prepared, b: Prepared) -> Matrix:
    """0 for a term that is no listed word."""
    found: Matrix = a.levels.dot(b.levels.T).tolist()
    for i, own in enumerate(a.pieces):
        row = found[i]
        for j, other in enumerate(b.pieces):
            are_words = own.is_word and other.is_word
            row[j] = row[j] / (own.length * other.length) if are_words else 0.0
    return found


def _by_form(x: Word, y: Word) -> float:
    if x.plain == y.plain or x.lemma == y.lemma:
        return 1.0
    return rules.STEM_STRENGTH if x.stem == y.stem else 0.0


def _zeros_of(strengths: list[float]) -> list[int]:
    return [i for i, strength in enumerate(strengths) if not strength]
