"""What every family of differences reports."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from ...text.terms import Term
from ..alignment import View

MAJOR_KINDS: Final = ("negation", "antonym", "number", "unit", "date", "time", "name", "role")
MINOR_KINDS: Final = tuple(
    "direction tense modal question quantifier connective pronoun bound symbol".split()
)
CONFLICT_KINDS: Final = (*MAJOR_KINDS, "substitution", *MINOR_KINDS)
OF_VALUES: Final = frozenset({"number", "unit", "date", "time", "bound"})


class Conflict(NamedTuple):
    """The terms on which two texts disagree."""

    kind: str
    a: tuple[Term, ...]
    b: tuple[Term, ...]


def conflict_from(view: View, kind: str, own: Iterable[int], other: Iterable[int]) -> Conflict:
    """A conflict between the terms at these positions, as one side of an alignment sees them."""
    ours = tuple(view.own.terms[i] for i in own)
    theirs = tuple(view.other.terms[j] for j in other)
    return Conflict(kind, theirs, ours) if view.is_b else Conflict(kind, ours, theirs)


def is_among(term: Term, terms: tuple[Term, ...]) -> bool:
    """As `in`, but most terms differ in their offsets, which are quick to compare."""
    return any(each.start == term.start and each == term for each in terms)
