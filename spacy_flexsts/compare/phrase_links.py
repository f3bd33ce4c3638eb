"""Link a phrase to a word or a phrase that means the same: money back and refund."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import accumulate, pairwise

from mypy_extensions import mypyc_attr

from ..storage import Array
from ..text.embedder import Embedder
from ..text.profile import Profile
from ..text.terms import Sentence, Token
from . import rules
from .alignment import Alignment, PhraseLink
from .grid import Grid


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class Wording:
    """A sentence as its embedder reads it."""

    embedder: Embedder
    tokens: list[Token]  # with offsets into the whole text
    phrases: dict[int, str]  # the known ones, by the position of their first token
    vector: Array  # the sum of its pieces' vectors


def wordings(sentences: Iterable[Sentence], embedder: Embedder) -> list[Wording]:
    found = []
    for sentence in sentences:
        tokens = embedder.tokens(sentence)
        norms = [token.word.norm for token in tokens]
        phrases = embedder.phrases(norms)
        found.append(
            Wording(embedder, tokens, phrases, embedder.sum(norms + list(phrases.values())))
        )
    return found


@mypyc_attr(acyclic=True)
class _Unit:
    """A word or a phrase: its piece, the positions of its terms, and its span in the text."""

    __slots__ = ("piece", "span", "terms")

    def __init__(self, piece: str, terms: list[int], span: tuple[int, int]) -> None:
        self.piece, self.terms, self.span = piece, terms, span


def with_phrases(
    grid: Grid, alignments: list[Alignment], a: list[Wording], b: list[Wording]
) -> list[Alignment]:
    """Like a link by vectors, one by phrases raises a strength, but makes no two words equal."""
    best_a, best_b = grid.best(grid.cells([each.matrix for each in alignments]))
    loose_a = grid.a.positions(best_a < rules.MATCHED)
    loose_b = grid.b.positions(best_b < rules.MATCHED)
    tried, units_a, units_b = [], [], []
    for pair, alignment in enumerate(alignments):
        own, theirs = _words(alignment.a, loose_a[pair]), _words(alignment.b, loose_b[pair])
        if own and theirs:
            own += _phrases(alignment.a, a[pair], loose_a[pair])
            theirs += _phrases(alignment.b, b[pair], loose_b[pair])
            phrases_a, phrases_b = _of_several_words(own), _of_several_words(theirs)
            if phrases_a or phrases_b:  # A word is only ever set against a phrase.
                tried.append(pair)
                units_a.append(own if phrases_b else phrases_a)
                units_b.append(theirs if phrases_a else phrases_b)
    vectors_a, vectors_b = _directions(units_a, a[0].embedder), _directions(units_b, b[0].embedder)
    linked = list(alignments)
    for pair, own, theirs, x, y in zip(tried, units_a, units_b, vectors_a, vectors_b, strict=True):
        linked[pair] = _linked(alignments[pair], own, theirs, rules.COSINE_STRENGTH * x.dot(y.T))
    return linked


def _words(side: Profile, loose: list[int]) -> list[_Unit]:
    """The words that have no match."""
    terms = side.terms
    return [
        _Unit(terms[i].word.norm, [i], (terms[i].start, terms[i].end))
        for i in loose
        if terms[i].word.kind == "word"
    ]


def _phrases(side: Profile, wording: Wording, loose: list[int]) -> list[_Unit]:
    """The known phrases of which no word has a match."""
    units: list[_Unit] = []
    for first, phrase in wording.phrases.items():
        left, right = wording.tokens[first], wording.tokens[first + 1]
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


def _directions(units: list[list[_Unit]], embedder: Embedder) -> list[Array]:
    """For each sentence, a row for each of its units."""
    found = embedder.directions([unit.piece for own in units for unit in own])
    return [found[start:end] for start, end in pairwise(accumulate(map(len, units), initial=0))]


def _linked(
    alignment: Alignment, own: list[_Unit], theirs: list[_Unit], strengths: Array
) -> Alignment:
    matrix, phrases = alignment.matrix, {}
    rows, columns = (strengths >= rules.LEAST_PHRASE_STRENGTH).nonzero()
    for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
        x, y = own[row], theirs[column]
        if " " not in x.piece + y.piece:
            continue
        cells, strength = [(i, j) for i in x.terms for j in y.terms], strengths[row, column]
        # The phrase must say more than its words do alone.
        by_words = max(alignment.matrix[cell] for cell in cells)
        is_opposed = any((i, j) in cells for i, j, _ in alignment.antonyms)
        if strength > by_words + rules.LEAST_PHRASE_GAIN and not is_opposed:
            matrix = matrix.copy()
            for cell in cells:
                if strength > matrix[cell]:
                    matrix[cell], phrases[cell] = strength, PhraseLink(x.span, y.span)
    return alignment.relinked(matrix, alignment.reasons, phrases) if phrases else alignment
