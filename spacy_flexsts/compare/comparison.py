"""What comparing two texts yields."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from mypy_extensions import mypyc_attr

from ..storage import Array
from ..text.terms import Sentence, Text
from .alignment import Alignment, Matrix, View
from .conflicts.conflict import Conflict

TextPair = tuple[Text, Text]


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class SentenceMatch:
    """Two sentences compared. Side 0 looks from a, and side 1 from b.

    The links and the conflicts are worked out on request, because most scores need neither.
    """

    a: Sentence
    b: Sentence
    matrix: Matrix  # the strength of each link
    features: tuple[Array, Array]  # by side; the first feature says how well the sentences match
    links: Callable[[int], Iterable[tuple[int, int, str]]]  # a side's, as row, column and reason
    conflicts: Callable[[], Sequence[Conflict]] = tuple
    alignment: Alignment | None = None  # the default system's

    def view(self, side: int) -> View:
        """The default system's alignment, as one side sees it."""
        assert self.alignment is not None
        return View(self.alignment, bool(side))


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class Measurement:
    """What a system makes of two texts."""

    features: Array
    matches: tuple[list[SentenceMatch], list[SentenceMatch]]  # each sentence's best, by side
    fixed_score: float | None = None  # for equal or empty texts, where no head has a say

    def conflicts(self) -> list[Conflict]:
        matches = {id(match): match for side in self.matches for match in side}.values()
        return list(dict.fromkeys(conflict for match in matches for conflict in match.conflicts()))


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class Comparison:
    """Two texts, compared once. The relation, a merge and the explanation are all read from it."""

    a: Text
    b: Text
    score: float
    measured: Measurement
    is_reversed: bool  # whether that has b first

    def views_of_a(self) -> list[View]:
        """The default system's alignment for each sentence of a, or for the whole of a short a."""
        side = int(self.is_reversed)
        return [match.view(side) for match in self.measured.matches[side]]

    def swapped(self) -> "Comparison":
        return Comparison(self.b, self.a, self.score, self.measured, not self.is_reversed)

    def conflicts(self) -> list[Conflict]:
        found = self.measured.conflicts()
        return [Conflict(kind, y, x) for kind, x, y in found] if self.is_reversed else found


def is_reversed(a: Text, b: Text) -> bool:
    """Texts are measured in a fixed order, so that no tie or rounding can break the symmetry."""
    if a.source != b.source:
        return b.source < a.source
    return b.terms() < a.terms()  # The same words may be annotated differently.
