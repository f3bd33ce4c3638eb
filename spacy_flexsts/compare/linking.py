"""Link synonyms, values, misspellings and acronyms by rule."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Final

from rapidfuzz import process
from rapidfuzz.distance import OSA

from ..text.calendar import date_parts
from ..text.terms import Word
from ..text.thesaurus import SharedConcept
from . import rules
from .abbreviations import abbreviations, joined_terms
from .alignment import Alignment, RuleLink, View


def linked(plain: Alignment) -> Alignment:
    """The rules look only at the terms that have no partner of the same form or stem."""
    a, b, rows, columns = plain.a, plain.b, plain.unmatched_a, plain.unmatched_b
    if not (rows and columns):
        return plain
    synonyms, antonyms = a.knowledge.thesaurus.between(
        a.words, b.words, rows, columns, b.knowledge.thesaurus
    )
    links = list(_synonyms(plain, synonyms))
    for view in plain.views():
        for linker in _LINKERS:
            links.extend(linker(view))
    found = plain.with_links(links) if links else plain
    return replace(found, antonyms=antonyms) if antonyms else found


def _synonyms(alignment: Alignment, synonyms: list[SharedConcept]) -> Iterator[RuleLink]:
    """WordNet's senses include rare ones, so there the vectors must agree a little too."""
    for shared in synonyms:
        cell, strength = (shared.i, shared.j), rules.SYNONYM_STRENGTH
        if shared.source == "wordnet":
            strength = min(strength, rules.WORDNET_STRENGTH + alignment.cosines[shared.i][shared.j])
        yield RuleLink(cell, strength, "synonym")


def compatible_values(view: View) -> Iterator[RuleLink]:
    """A date agrees with a part of itself, 50% with half, and 2º with a 2 that lacks its sign."""
    own, other = view.own.words, view.other.words
    for i in view.own.values:
        for j in view.other.values:
            x, y = own[i], other[j]
            is_unsigned = x.norm == f"{y.lemma}º" and _next(own, i) == _next(other, j)
            if _is_part_of_date(x, y) or (i in view.unmatched and (is_unsigned or _is_share(x, y))):
                yield RuleLink(view.cell(i, j), rules.COMPATIBLE_STRENGTH, "compatible value")


def _next(words: list[Word], at: int) -> str:
    """The form that follows tells "2 via" from "2 vias"."""
    return words[at + 1].norm if at + 1 < len(words) else ""


def _is_share(x: Word, y: Word) -> bool:
    is_percentage = x.norm.endswith("%") and x.norm[0].isdecimal()
    are_shares = is_percentage and y.norm.startswith("0.") and x.kind == y.kind == "number"
    return are_shares and abs(float(x.stem) - 100 * float(y.stem)) < 1e-6


def _is_part_of_date(x: Word, y: Word) -> bool:
    if "date" not in (x.kind, y.kind) or not {x.kind, y.kind} <= {"date", "number"}:
        return False
    if not all(word.lemma[-1].isdecimal() or word.lemma[0] not in "+-" for word in (x, y)):
        return False  # A relative date, such as -2d, has no parts.
    return date_parts(x) <= date_parts(y)


def misspellings(view: View) -> Iterator[RuleLink]:
    """Only a rare or corrected word may be a misspelling: hired is not fired."""
    own, other = view.own.words, view.other
    for i in view.unmatched:
        word = own[i]
        is_corrected = word.base not in (word.norm, word.lemma)
        is_doubtful = is_corrected or word.weight > rules.LEAST_MISSPELT_RARITY
        if not (is_doubtful and word.kind == "word" and len(word.norm) <= rules.LONGEST_MISSPELT):
            continue
        forms = {j: other.words[j].norm for j in view.other_unmatched if j not in other.values}
        nearest = process.extractOne(
            word.norm,
            forms,
            scorer=OSA.normalized_similarity,
            score_cutoff=rules.LEAST_SPELLING_SIMILARITY,
        )
        if nearest:
            _, similarity, j = nearest
            yield RuleLink(
                view.cell(i, j), min(similarity, rules.MOST_SPELLING_STRENGTH), "spelling"
            )


def acronyms(view: View) -> Iterator[RuleLink]:
    """Link a word to a run of the other side's terms, mostly unmatched, whose initials spell it."""
    initials = "".join([word.norm[:1] for word in view.other.words])
    for i in view.unmatched:
        term = view.own.terms[i]
        if (first := initials.find(term.word.norm)) < 0:
            continue
        may_be_acronym = term.text.isupper() or term.word.pos in ("", "PROPN")
        if not (
            may_be_acronym and 1 < len(term.norm) <= rules.LONGEST_ACRONYM and term.kind == "word"
        ):
            continue
        expansion = range(first, first + len(term.norm))
        if sum(j not in view.other_unmatched for j in expansion) > len(expansion) // 3:
            continue
        is_marked = term.text.isupper() and not view.own.sentence.text.isupper()
        if (
            is_marked
            or len(expansion) > 2
            or term.word.weight > rules.LEAST_UNMARKED_ACRONYM_RARITY
        ):
            for j in expansion:
                yield RuleLink(view.cell(i, j), rules.ACRONYM_STRENGTH, "acronym")


def translations(view: View) -> Iterator[RuleLink]:
    """Between two languages, link the words that are each other's nearest, if they are near."""
    if view.is_b or view.own.knowledge is view.other.knowledge:
        return
    for i in view.unmatched:
        j, cosine = _nearest(view, i)
        if cosine >= rules.LEAST_TRANSLATION_COSINE and _nearest(view.flipped(), j)[0] == i:
            strength = max(rules.MATCHED, rules.COSINE_STRENGTH * cosine)
            yield RuleLink((i, j), strength, "translation")


def _nearest(view: View, own: int) -> tuple[int, float]:
    cosines = view.cosines(own)
    return cosines.index(max(cosines)), max(cosines)


_LINKERS: Final = (
    compatible_values,
    misspellings,
    acronyms,
    abbreviations,
    joined_terms,
    translations,
)
"""Each links terms of one side to the other's."""
