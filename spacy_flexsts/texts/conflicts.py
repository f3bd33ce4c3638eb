"""Find what two aligned sentences disagree on: polarity, values and names."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from ..analysis.terms import Term, unaccented
from .alignment import MATCHED, Alignment
from .comparison import Conflict
from .profile import Profile
from .roles import swapped_roles

KINDS = ("negation", "antonym", "number", "unit", "date", "time", "name", "role")
_SCOPE = 6
_FAMILIES = {
    "number": "number",
    "ordinal": "number",
    "code": "number",
    "date": "date",
    "time": "time",
}


def settle_polarity(alignment: Alignment) -> list[Conflict]:
    """Opposites lose their link, unless a negation makes them agree. This changes the matrix."""
    has_any = alignment.opposites or alignment.a.negations or alignment.b.negations
    return list(_polarity(alignment)) if has_any else []


def all_conflicts(alignment: Alignment, of_polarity: list[Conflict]) -> list[Conflict]:
    return [
        *of_polarity,
        *_opposed_stop_words(alignment),
        *_values(alignment),
        *_names(alignment),
        *swapped_roles(alignment),
    ]


def _scopes(side: Profile) -> dict[int, list[int]]:
    """The terms that each negation denies: what follows in its clause, or else what precedes."""
    scopes = {}
    for at in side.negations:
        scope = side.clause(at, 1, _SCOPE)
        if scope and side.words[scope[0]].norm in side.meaning.false_negations:
            continue
        # With nothing in its clause it is an answer, a tag question or "No. 5".
        if scope := scope or (side.clause(at, -1, 2) if at + 1 not in side.values else []):
            scopes[at] = [i for i in scope if i not in side.negations]
    return scopes


def _antonyms(alignment: Alignment) -> list[tuple[int, int]]:
    a, b = alignment.a, alignment.b
    found = set()
    for i, j, concept in alignment.opposites:
        is_listed = isinstance(concept, str) and "|" in concept
        # A negative prefix makes a rarer word, which rules out inform and form. WordNet's rare
        # senses are ruled out by their vectors, because opposites share a topic.
        root, prefixed = sorted((a.words[i], b.words[j]), key=lambda word: len(word.lemma))
        is_derived = isinstance(concept, str) and prefixed.weight > root.weight + 0.04
        if is_listed or is_derived or alignment.cosines[i, j] > 0.25:
            found.add((i, j))
    pairs = sorted(found)
    # A word with a synonym on the other side is accounted for.
    agreed = [cell for cell in alignment.reasons if cell not in pairs]
    return [(i, j) for i, j in pairs if not any(i == x or j == y for x, y in agreed)]


def _polarity(alignment: Alignment) -> Iterator[Conflict]:
    a, b = alignment.a, alignment.b
    scopes = (_scopes(a), _scopes(b))
    for i, j in _antonyms(alignment):
        deniers = [
            [at for at, scope in scopes[side].items() if own in scope[:3]]
            for side, own in enumerate((i, j))
        ]
        if bool(deniers[0]) == bool(deniers[1]):
            alignment.matrix[i, j] = 0
            scopes[0].pop(i, None)  # never against always is one conflict, not two
            scopes[1].pop(j, None)
            yield Conflict("antonym", (a.terms[i],), (b.terms[j],))
            continue
        alignment.link(0, i, j, 0.85, "negated opposite")
        for side, partner in enumerate((j, i)):
            for at in deniers[side]:
                alignment.link(side, at, partner, 0.85, "negated opposite")
                del scopes[side][at]
    for side in (0, 1):
        for at, scope in scopes[side].items():
            if conflict := _unanswered(alignment, side, at, scope, scopes[1 - side]):
                yield conflict


def _opposed_stop_words(alignment: Alignment) -> Iterator[Conflict]:
    """Off against on, where the on was filtered out."""
    for side in (0, 1):
        own, other, loose, _ = alignment.view(side)
        for i in loose:
            if opposite := own.meaning.opposed_stop_words.get(own.words[i].norm):
                pattern = rf"(?i)\b{opposite}\b"
                if len(re.findall(pattern, other.text)) > len(re.findall(pattern, own.text)):
                    yield _sided("antonym", side, (own.terms[i],), ())


def _sided(kind: str, side: int, own: tuple[Term, ...], other: tuple[Term, ...]) -> Conflict:
    return Conflict(kind, other, own) if side else Conflict(kind, own, other)


def _unanswered(
    alignment: Alignment, side: int, at: int, scope: list[int], theirs: dict[int, list[int]]
) -> Conflict | None:
    """A conflict if the other side states, and does not deny, what this negation denies."""
    own, other, _, loose = alignment.view(side)
    matrix = alignment.matrix.T if side else alignment.matrix
    best = alignment.partners(side)
    partners = {
        i: best[i]
        for i in scope
        if matrix[i, best[i]] >= min(max(matrix[:, best[i]].max(), 0.55), MATCHED)
    }
    # The denied word may be a light one (não pode sair), or have gone with no word in its place.
    may_skip = not theirs and (not loose or (scope and own.words[scope[0]].weight < 0.45))
    stated = [i for i in scope[: 2 if may_skip else 1] if i in partners]
    if not stated and scope:
        return None
    for denier, their_scope in theirs.items():
        if not scope or not {*partners.values()}.isdisjoint(their_scope):
            alignment.link(side, at, denier, 0.85, "synonym")
            return None
    for j in loose:
        word = other.words[j]
        is_negative = not own.meaning.implicit_negations.isdisjoint((word.lemma, word.norm))
        if is_negative and not any(j in each for each in theirs.values()):
            alignment.link(side, at, j, 0.85, "negated opposite")
            return None
    denied = tuple(own.terms[i] for i in sorted([at, *stated[:1]]))
    plain = tuple(other.terms[partners[i]] for i in stated[:1])
    return _sided("negation", side, denied, plain)


def _values(alignment: Alignment) -> Iterator[Conflict]:
    a, b, matrix = alignment.a, alignment.b, alignment.matrix
    if not (a.values or b.values):
        return
    lemmas_a, lemmas_b = ({side.words[i].lemma for i in side.values} for side in (a, b))
    for i in a.values:
        for j in b.values:
            x, y = a.words[i], b.words[j]
            is_measured = x.kind == y.kind == "number" and x.lemma != x.stem and y.lemma != y.stem
            if (
                is_measured
                and x.stem == y.stem
                and x.lemma not in lemmas_b
                and y.lemma not in lemmas_a
            ):
                yield Conflict("unit", tuple(a.terms[i : i + 2]), tuple(b.terms[j : j + 2]))
    left_a = [
        i for i in a.values if matrix[i].max() < MATCHED or _is_unanswered_value(alignment, 0, i)
    ]
    left_b = [
        j for j in b.values if matrix[:, j].max() < MATCHED or _is_unanswered_value(alignment, 1, j)
    ]
    for family in ("number", "date", "time"):
        own, theirs = (
            tuple(side.terms[i] for i in left if _FAMILIES[side.words[i].kind] == family)
            for side, left in ((a, left_a), (b, left_b))
        )
        if own and theirs:
            yield Conflict(family, own, theirs)
    for side, left, others in ((0, left_a, left_b), (1, left_b, left_a)):
        if not others:
            yield from _against_singular(alignment, side, left)


def _is_unanswered_value(alignment: Alignment, side: int, i: int) -> bool:
    """Days and months have close vectors, so only a rule or the same stem answers a value."""
    is_ruled = any(cell[side] == i for cell in alignment.reasons)
    return i in alignment.view(side)[2] and not is_ruled


def _against_singular(alignment: Alignment, side: int, left: list[int]) -> Iterator[Conflict]:
    """Two pills against a pill."""
    own, other, _, _ = alignment.view(side)
    for i in left:
        if own.words[i].kind == "number" and own.words[i].norm != "1" and i + 1 < len(own.terms):
            partner = _same_form(own.terms[i + 1], other.terms)
            is_counted = not own.terms[i + 1].lead
            if partner and is_counted and not own.meaning.singulars.isdisjoint(partner.lead[-1:]):
                yield _sided("number", side, tuple(own.terms[i : i + 2]), (partner,))


def _same_form(term: Term, others: Sequence[Term]) -> Term | None:
    """The first with the same norm or lemma, or else the first with the same stem."""
    norm = unaccented(term.norm)
    close = (each for each in others if each.lemma == term.lemma or unaccented(each.norm) == norm)
    return next(chain(close, (each for each in others if each.stem == term.stem)), None)


def _names(alignment: Alignment) -> Iterator[Conflict]:
    """Each side names something that the other does not."""
    if not (alignment.a.names and alignment.b.names):
        return
    strangers = []
    for side in (0, 1):
        own, _, loose, _ = alignment.view(side)
        explained = {cell[side] for cell in alignment.reasons}
        cosines = alignment.cosines.T if side else alignment.cosines
        names = [i for i in own.names if i in loose and i not in explained]
        strangers.append(tuple(own.terms[i] for i in names if cosines[i].max() < 0.85))
        if not strangers[-1]:
            return
    yield Conflict("name", *strangers)
