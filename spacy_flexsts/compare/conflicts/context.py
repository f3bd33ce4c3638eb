"""Which of the conflicts that were found are worth reporting."""

from collections.abc import Sequence
from typing import Final

from ..alignment import Alignment
from .conflict import Conflict, is_among

OF_VALUES: Final = frozenset({"number", "unit", "date", "time", "bound"})


def worth_reporting(conflicts: Sequence[Conflict], alignment: Alignment) -> list[Conflict]:
    """Values that differ always are. Any other conflict is only if the rest of the texts match.

    A free paraphrase often has a negation, an opposite or a name that the other lacks.
    """
    least = alignment.rules.least_context
    if not (least and conflicts):
        return list(conflicts)
    found: list[Conflict] = []
    for conflict in conflicts:
        is_repeat = any(_is_within(conflict, earlier) for earlier in found)
        if not is_repeat and (conflict.kind in OF_VALUES or _context(conflict, alignment) >= least):
            found.append(conflict)
    return found


def _is_within(conflict: Conflict, earlier: Conflict) -> bool:
    """Whether an earlier conflict has named these words, as an antonym does a substitution's."""
    is_second_role = conflict.kind == earlier.kind == "role"
    return is_second_role or ({*conflict.a} <= {*earlier.a} and {*conflict.b} <= {*earlier.b})


def _context(conflict: Conflict, alignment: Alignment) -> float:
    """The coverage of the terms that take no part in a conflict; 1 if there are none."""
    covered = total = 1e-9
    for view, own in zip(alignment.views(), (conflict.a, conflict.b), strict=True):
        for term, best in zip(view.own.terms, view.strengths(), strict=True):
            if not is_among(term, own):
                covered += term.word.weight * best
                total += term.word.weight
    return covered / total
