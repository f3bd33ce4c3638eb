"""How alike each two terms of a pair are, by form and by vector."""

import numpy as np

from ..storage import Array
from ..text.adaptation import Adaptation
from ..text.terms import Word
from . import rules
from .alignment import Alignment
from .evidence import Prepared


def matched(
    a: Prepared, b: Prepared, adaptation: Adaptation | None
) -> tuple[Alignment, list[float], list[float]]:
    """An alignment that no rule has added to, and each term's best strength by form."""
    x, y = a.profile, b.profile
    cosines = a.directions.dot(b.directions.T).astype(float)
    for i in a.without_vectors:
        cosines[i] = 0
    for j in b.without_vectors:
        cosines[:, j] = 0
    by_vector = np.maximum(cosines, 0)
    if adaptation:
        by_vector = adaptation.between(by_vector, x.sentence, y.sentence)
    matrix: Array = rules.COSINE_STRENGTH * by_vector
    form_a, form_b, cells = [0.0] * len(x.words), [0.0] * len(y.words), []
    known = {form for word in y.words for form in (word.plain, word.lemma, word.stem)}
    for i, own in enumerate(x.words):
        is_known = own.stem in known or own.lemma in known or own.plain in known
        for j in range(len(y.words) if is_known else 0):
            if strength := _by_form(own, y.words[j]):
                matrix[i, j] = max(strength, matrix.item(i, j))
                form_a[i], form_b[j] = max(form_a[i], strength), max(form_b[j], strength)
                cells.append((i, j))
    rows, columns = _zeros_of(form_a), _zeros_of(form_b)
    return Alignment(x, y, matrix, cells, cosines, rows, columns, {}, [], {}), form_a, form_b


def _by_form(x: Word, y: Word) -> float:
    if x.plain == y.plain or x.lemma == y.lemma:
        return 1.0
    return rules.STEM_STRENGTH if x.stem == y.stem else 0.0


def _zeros_of(strengths: list[float]) -> list[int]:
    return [i for i, strength in enumerate(strengths) if not strength]
