"""Link a phrase to a word or a phrase that means the same: money back and refund."""

from mypy_extensions import mypyc_attr

from ..storage import Array
from ..text.profile import Profile
from . import rules
from .alignment import Alignment, PhraseLink
from .evidence import Prepared


@mypyc_attr(acyclic=True)
class _Unit:
    """A word or a phrase: its piece, the positions of its terms, and its span in the text."""

    __slots__ = ("piece", "span", "terms")

    def __init__(self, piece: str, terms: list[int], span: tuple[int, int]) -> None:
        self.piece, self.terms, self.span = piece, terms, span


def with_phrases(alignment: Alignment, a: Prepared, b: Prepared) -> Alignment:
    """Like a link by vectors, one by phrases raises a strength, but makes no two words equal."""
    loose_a, loose_b = _loose(alignment.strengths(False)), _loose(alignment.strengths(True))
    own, theirs = _words(a.profile, loose_a), _words(b.profile, loose_b)
    if not (own and theirs):
        return alignment
    own, theirs = own + _phrases(a, loose_a), theirs + _phrases(b, loose_b)
    phrases_a, phrases_b = _of_several_words(own), _of_several_words(theirs)
    if not (phrases_a or phrases_b):
        return alignment
    # A word is only ever set against a phrase.
    own, theirs = own if phrases_b else phrases_a, theirs if phrases_a else phrases_b
    x, y = _directions(own, a), _directions(theirs, b)
    return _linked(alignment, own, theirs, x.dot(y.T))


def _loose(strengths: list[float]) -> list[int]:
    return [i for i, strength in enumerate(strengths) if strength < rules.MATCHED]


def _words(side: Profile, loose: list[int]) -> list[_Unit]:
    """The words that have no match."""
    terms = side.terms
    return [
        _Unit(terms[i].word.norm, [i], (terms[i].start, terms[i].end))
        for i in loose
        if terms[i].word.kind == "word"
    ]


def _phrases(prepared: Prepared, loose: list[int]) -> list[_Unit]:
    """The known phrases of which no word has a match."""
    units: list[_Unit] = []
    side = prepared.profile
    for first, phrase in prepared.phrases.items():
        left, right = prepared.tokens[first], prepared.tokens[first + 1]
        inside = _term_at(left.start, side) + _term_at(right.start, side)
        if inside and all(i in loose and i not in side.negations for i in inside):
            units.append(_Unit(phrase, inside, (left.start, right.end)))
    return units


def _of_several_words(units: list[_Unit]) -> list[_Unit]:
    """The phrases, and any compound, which is a single term."""
    return [unit for unit in units if " " in unit.piece]


def _term_at(start: int, side: Profile) -> list[int]:
    """The position of the last term that starts at an offset, if there is one."""
    for i in range(len(side.terms) - 1, -1, -1):
        if side.terms[i].start == start:
            return [i]
    return []


def _directions(units: list[_Unit], side: Prepared) -> Array:
    return side.embedder.directions([unit.piece for unit in units])


def _linked(
    alignment: Alignment, own: list[_Unit], theirs: list[_Unit], cosines: Array
) -> Alignment:
    matrix, phrases = alignment.matrix, {}
    rows, columns = (cosines >= rules.LEAST_PHRASE_STRENGTH / rules.COSINE_STRENGTH).nonzero()
    for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
        x, y = own[row], theirs[column]
        if " " not in x.piece + y.piece:
            continue
        cells = [(i, j) for i in x.terms for j in y.terms]
        strength = rules.COSINE_STRENGTH * cosines.item(row, column)
        # The phrase must say more than its words do alone.
        by_words = max(alignment.matrix[cell] for cell in cells)
        is_opposed = any((i, j) in cells for i, j, _ in alignment.antonyms)
        if strength > by_words + rules.LEAST_PHRASE_GAIN and not is_opposed:
            matrix = matrix.copy()
            for cell in cells:
                if strength > matrix[cell]:
                    matrix[cell], phrases[cell] = strength, PhraseLink(x.span, y.span)
    return alignment.relinked(matrix, alignment.reasons, phrases) if phrases else alignment
