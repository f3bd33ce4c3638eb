"""Run the finders of conflicts, and keep what is worth reporting."""

from typing import Final

from .. import rules
from ..alignment import Alignment
from .conflict import OF_VALUES, Conflict, is_among
from .minimal import minimal_differences
from .polarity import Polarity, opposed_stop_words
from .roles import swapped_roles
from .values import different_names, different_values

_FINDERS: Final = (
    opposed_stop_words,
    different_values,
    different_names,
    swapped_roles,
    minimal_differences,
)


def find_conflicts(polarity: Polarity) -> list[Conflict]:
    """Values that differ are always reported, and any other conflict if the rest matches.

    A free paraphrase often has a negation, an opposite or a name that the other lacks.
    """
    alignment = polarity.alignment
    conflicts = polarity.conflicts + [each for find in _FINDERS for each in find(alignment)]
    found: list[Conflict] = []
    for conflict in conflicts:
        is_repeat = any(_is_within(conflict, earlier) for earlier in found)
        if not is_repeat and (
            conflict.kind in OF_VALUES or _context(conflict, alignment) >= rules.LEAST_CONTEXT
        ):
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
