"""Names that differ."""

from collections.abc import Iterator

from .. import rules
from ..alignment import Alignment, View
from .conflict import Conflict, conflict_from


def different_names(alignment: Alignment) -> Iterator[Conflict]:
    """Names conflict where each side has one that the other lacks."""
    if not (alignment.a.names and alignment.b.names):
        return
    from_a, from_b = alignment.views()
    if (own := _unmatched_names(alignment, from_a)) and (
        theirs := _unmatched_names(alignment, from_b)
    ):
        yield conflict_from(from_a, "name", own, theirs)


def _unmatched_names(alignment: Alignment, view: View) -> list[int]:
    without_partner = set(view.unmatched) - alignment.matched_by_rule(view)
    return [
        i
        for i in view.own.names
        if i in without_partner and view.cosines[i].max() < rules.SAME_NAME_COSINE
    ]
