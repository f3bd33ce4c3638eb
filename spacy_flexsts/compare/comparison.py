"""What comparing two texts yields."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from mypy_extensions import mypyc_attr

from ..storage import Array
from ..text.terms import Sentence, Text
from .alignment import Alignment
from .conflicts.conflict import Conflict
from .phrase_links import Wording

TextPair = tuple[Text, Text]


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class SentenceMatch:
    """Two sentences compared. Side 0 looks from a, and side 1 from b.

    The links and the conflicts are worked out on request, because most scores need neither.
    """

    a: Sentence
    b: Sentence
    matrix: Array  # (terms of a, terms of b): the strength of each link
    features: tuple[Array, Array]  # by side; the first feature says how well the sentences match
    links: Callable[[int], Iterable[tuple[int, int, str]]]  # a side's, as row, column and reason
    conflicts: Callable[[], Sequence[Conflict]] = tuple
    alignment: Alignment | None = None  # the default system's
    wordings: Sequence[Wording] = ()  # of a and b, in a model with an embedder


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class Comparison:
    """Two texts compared."""

    features: Array
    matches: tuple[list[SentenceMatch], list[SentenceMatch]]  # each sentence's best, by side
    fixed_score: float | None = None  # for equal or empty texts, where no head has a say

    def conflicts(self) -> list[Conflict]:
        matches = {id(match): match for side in self.matches for match in side}.values()
        return list(dict.fromkeys(conflict for match in matches for conflict in match.conflicts()))
