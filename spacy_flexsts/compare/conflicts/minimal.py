"""The conflicts that show in an edit script. Each needs a text around it that matches."""

from collections.abc import Iterator
from math import inf
from typing import Final

from ...text.profile import Profile
from ...text.terms import BOUNDS
from .. import rules
from ..alignment import Alignment
from .conflict import Conflict, is_among
from .edits import Edits, edits_between
from .small_words import (
    different_directions,
    different_persons,
    different_small_words,
    different_tenses,
    open_against_closed,
)
from .substitutions import lookalikes, substituted_words
from .swaps import swapped_words

_FINDERS: Final = (
    different_directions,
    different_tenses,
    different_persons,
    different_small_words,
    open_against_closed,
    substituted_words,
    swapped_words,
)


def minimal_differences(alignment: Alignment) -> Iterator[Conflict]:
    """Between free paraphrases small words differ all the time, and mean nothing by it.

    So a difference counts only if next to no other content differs, however long the sentences.
    """
    if _is_reworded(alignment) and not (_has_bound(alignment.a) or _has_bound(alignment.b)):
        return
    edits = edits_between(alignment)
    yield from lookalikes(edits, alignment)
    for find in _FINDERS:
        for conflict in find(edits, alignment):
            # Beside a substitution, even a near word shows that the sentence has been reworded.
            least = inf if find is substituted_words else rules.LEAST_REWORDED_STRENGTH
            if _other_content(edits, alignment, conflict, least) == 0:
                yield conflict


def _is_reworded(alignment: Alignment) -> bool:
    """Whether a side has more words without a link than one difference accounts for."""
    least = rules.LEAST_REWORDED_STRENGTH
    for view in alignment.views():
        if sum([strength < least for strength in view.strengths()]) > rules.MOST_UNLINKED:
            return True
    return False


def _has_bound(side: Profile) -> bool:
    return any(side.words[i].norm[0] in BOUNDS for i in side.values)


def _other_content(edits: Edits, alignment: Alignment, conflict: Conflict, least: float) -> int:
    """How many content words have no match, nor a link this strong, besides the conflict's own."""
    sides = (edits.a, edits.only_a, conflict.a), (edits.b, edits.only_b, conflict.b)
    return sum(
        item.is_content
        and not is_among(item.term, terms)
        and view.strengths()[item.position or 0] < least
        for (items, only, terms), view in zip(sides, alignment.views(), strict=True)
        for item in map(items.__getitem__, only)
    )
