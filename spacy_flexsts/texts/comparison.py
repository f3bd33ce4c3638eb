"""What comparing two texts yields, and the shape of a system."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from ..analysis.terms import Sentence, Term, Text
from ..storage import Array
from ..words.tables import Tables
from .head import Head

TextPair = tuple[Text, Text]


class Conflict(NamedTuple):
    """The terms on which two texts disagree. The kinds are listed in `conflicts.KINDS`."""

    kind: str
    a: tuple[Term, ...]
    b: tuple[Term, ...]


@dataclass(slots=True)
class Match:
    """Two sentences compared. Side 0 looks from a, and side 1 from b."""

    a: Sentence
    b: Sentence
    matrix: Array
    features: tuple[Array, Array]  # by side; the first feature says how well the sentences match
    links: Callable[[int], Iterable[tuple[int, int, str]]]
    """A side's links, as row, column and why two different words are alike."""
    conflicts: Callable[[], Sequence[Conflict]] = tuple
    """Both are worked out on request, because most scores need neither."""


@dataclass(slots=True)
class Comparison:
    features: Array
    matches: tuple[list[Match], list[Match]]  # the best match of each sentence of a, and of b
    score: float | None = None  # set where no head has a say

    def conflicts(self) -> list[Conflict]:
        matches = (match for side in self.matches for match in side)
        return list(dict.fromkeys(conflict for match in matches for conflict in match.conflicts()))


class System(Protocol):
    """Turns two texts into features, which a head turns into the score."""

    @property
    def feature_names(self) -> Sequence[str]: ...

    def compare(self, pairs: Sequence[TextPair], tables: Tables) -> Iterator[Comparison]: ...

    def for_fitting(self) -> "System":
        """The system whose features a user's own head reads."""

    def head(self, lang: str) -> Head | None:
        """The head to use until one is fitted."""
