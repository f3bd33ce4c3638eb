"""Link a phrase to a word or a phrase that means the same: money back and refund."""

from typing import NamedTuple

from ..storage import Array
from . import rules
from .alignment import Alignment, PhraseLink, View
from .evidence import Prepared


class _Unit(NamedTuple):
    """A word or a phrase: the positions of its terms, and its span in the text."""

    terms: list[int]
    span: tuple[int, int]


def with_phrases(alignment: Alignment, a: Prepared, b: Prepared) -> Alignment:
    """Like a link by vectors, one by phrases raises a strength, but makes no two words equal."""
    from_a, from_b = alignment.views()
    phrases_a, phrases_b = _phrases(a, from_a), _phrases(b, from_b)
    for x, direction in phrases_a:
        found = [(y, float(direction.dot(other))) for y, other in phrases_b]
        for y, cosine in found + _near_words(direction, b, from_b):
            alignment = _linked(alignment, x, y, rules.COSINE_STRENGTH * cosine)
    for y, direction in phrases_b:
        for x, cosine in _near_words(direction, a, from_a):
            alignment = _linked(alignment, x, y, rules.COSINE_STRENGTH * cosine)
    return alignment


def _phrases(side: Prepared, view: View) -> list[tuple[_Unit, Array]]:
    """The idioms of which no word has a match, with their directions."""
    found, terms = [], side.profile.terms
    for phrase in side.idioms:
        first, second = phrase.split(" ")
        for at in range(len(side.tokens) - 1):
            left, right = side.tokens[at], side.tokens[at + 1]
            if left.word.norm == first and right.word.norm == second:
                inside = [
                    i for i, term in enumerate(terms) if left.start <= term.start <= right.start
                ]
                kinds = [terms[i].word.kind for i in inside]
                is_loose = all(view.strengths()[i] < rules.MATCHED for i in inside)
                if is_loose and "word" in kinds and "negation" not in kinds:
                    unit = _Unit(inside, (left.start, right.end))
                    found.append((unit, side.embedder.directions[phrase]))
    return found


def _near_words(direction: Array, side: Prepared, view: View) -> list[tuple[_Unit, float]]:
    """Those that have no match, with their cosines."""
    found = []
    products: list[float] = side.levels.dot(direction).tolist()
    for i, term in enumerate(side.profile.terms):
        cosine, is_loose = products[i] / side.pieces[i].length, view.strengths()[i] < rules.MATCHED
        if cosine >= rules.LEAST_PHRASE_STRENGTH and is_loose and term.word.kind == "word":
            found.append((_Unit([i], (term.start, term.end)), cosine))
    return found


def _linked(alignment: Alignment, x: _Unit, y: _Unit, strength: float) -> Alignment:
    """The phrase must say more than its words do alone."""
    if strength < rules.LEAST_PHRASE_STRENGTH:
        return alignment
    cells = [(i, j) for i in x.terms for j in y.terms]
    by_words = [alignment.matrix[i][j] for i, j in cells if (i, j) not in alignment.phrases]
    is_opposed = any((i, j) in cells for i, j, _ in alignment.antonyms)
    if is_opposed or strength <= max([0.0, *by_words]) + rules.LEAST_PHRASE_GAIN:
        return alignment
    matrix, phrases = [row.copy() for row in alignment.matrix], alignment.phrases.copy()
    for i, j in cells:
        if strength > matrix[i][j]:
            matrix[i][j], phrases[i, j] = strength, PhraseLink(x.span, y.span)
    return alignment.relinked(matrix, alignment.reasons, phrases)
