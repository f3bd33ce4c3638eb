"""Numbers, units, dates, times and names that differ."""

from collections.abc import Iterator

from ...text.terms import BOUNDS, Word
from .. import rules
from ..alignment import Alignment, View
from .conflict import Conflict, conflict_from


def different_values(alignment: Alignment) -> Iterator[Conflict]:
    """Values conflict where each side has one, of the same kind, that the other lacks."""
    a, b = alignment.a, alignment.b
    if not (a.values or b.values):
        return
    yield from _different_units(alignment)
    from_a, from_b = alignment.views()
    left_a, left_b = _unmatched_values(alignment, from_a), _unmatched_values(alignment, from_b)
    for kind in ("number", "date", "time", "unit") if left_a and left_b else ():
        own = [i for i in left_a if _conflict_kind(a.words[i]) == kind]
        theirs = [j for j in left_b if _conflict_kind(b.words[j]) == kind]
        if own and theirs:
            yield conflict_from(from_a, kind, own, theirs)
    if not left_b:
        yield from _against_singular(from_a, left_a)
    if not left_a:
        yield from _against_singular(from_b, left_b)


def _conflict_kind(value: Word) -> str:
    """A rate, such as /d for "per day", is a unit."""
    if value.kind in ("date", "time"):
        return value.kind
    return "unit" if value.norm.startswith("/") else "number"


def _different_units(alignment: Alignment) -> Iterator[Conflict]:
    """Find one number with two units, as in 5 mg and 5 g.

    A number's stem is its bare value, and its lemma includes its unit.
    """
    a, b = alignment.a, alignment.b
    of_a, of_b = ({i: side.words[i].lemma.lstrip(BOUNDS) for i in side.values} for side in (a, b))
    lemmas_a, lemmas_b = set(of_a.values()), set(of_b.values())
    for i in a.values:
        for j in b.values:
            x, y = a.words[i], b.words[j]
            have_units = x.kind == y.kind == "number" and of_a[i] != x.stem and of_b[j] != y.stem
            is_unanswered = of_a[i] not in lemmas_b and of_b[j] not in lemmas_a
            if have_units and x.stem == y.stem and is_unanswered:
                yield Conflict("unit", tuple(a.terms[i : i + 2]), tuple(b.terms[j : j + 2]))


def _unanswered(alignment: Alignment, view: View) -> set[int]:
    """Days, months and names have close vectors, so only a rule or the same stem answers one."""
    return set(view.unmatched) - alignment.matched_by_rule(view)


def _unmatched_values(alignment: Alignment, view: View) -> list[int]:
    unanswered = _unanswered(alignment, view)
    return [i for i in view.own.values if i in unanswered or view.strengths()[i] < rules.MATCHED]


def _against_singular(view: View, values: list[int]) -> Iterator[Conflict]:
    """Find a count whose noun the other side has with a singular article: two pills, a pill."""
    own, other = view.own, view.other
    for i in values:
        is_count = own.words[i].kind == "number" and own.words[i].norm != "1"
        if is_count and i + 1 < len(own.terms) and not own.terms[i + 1].preceding_tokens:
            noun = own.words[i + 1]
            same = [
                j for j, x in enumerate(other.words) if x.lemma == noun.lemma or x.stem == noun.stem
            ]
            if same and other.cues.singulars & {*other.terms[same[0]].preceding_tokens[-1:]}:
                yield conflict_from(view, "number", [i, i + 1], same[:1])


def different_names(alignment: Alignment) -> Iterator[Conflict]:
    """Names conflict where each side has one that the other lacks."""
    if alignment.a.names and alignment.b.names:
        own, theirs = (_unmatched_names(alignment, view) for view in alignment.views())
        if own and theirs:
            yield conflict_from(alignment.views()[0], "name", own, theirs)


def _unmatched_names(alignment: Alignment, view: View) -> list[int]:
    names = sorted(_unanswered(alignment, view).intersection(view.own.names))
    return [i for i in names if max(view.cosines(i)) < rules.SAME_NAME_COSINE]
