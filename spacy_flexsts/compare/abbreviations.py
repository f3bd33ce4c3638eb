"""Further links by rule: short forms, and one word or value that is written in two ways."""

import re
from collections.abc import Iterator
from typing import Final

from ..text.terms import Term, Word
from . import rules
from .alignment import RuleLink, View

_VOWELS: Final = re.compile("[aeiouyáéíóúâêôãõ]")
_MOST_JOINED: Final = 5  # terms


def abbreviations(view: View) -> Iterator[RuleLink]:
    """Link acct to account: the short form's letters are the long one's, in order."""
    for i in view.unmatched:
        short = view.own.terms[i]
        if short.kind != "word" or len(short.norm) > 5 or not _may_be_short(short, view):
            continue
        pattern = re.compile(".*?".join(map(re.escape, short.word.plain)))
        for j in view.other_unmatched:
            long = view.other.words[j]
            if len(short.norm) + 2 <= len(long.norm) <= 20 and pattern.match(long.plain):
                yield RuleLink(view.cell(i, j), rules.ACRONYM_STRENGTH, "abbreviation")


def _may_be_short(term: Term, view: View) -> bool:
    """Without vowels, or with a dot after it in mid-sentence, or no word of the dictionary."""
    sentence = view.own.sentence
    after = sentence.text[term.end - sentence.start :][:3]
    if term.text.isupper() and len(term.norm) > 1:  # an acronym, or a code such as a size
        return False
    if len(after) == 3 and after.startswith(". ") and len(term.norm) <= 4:
        return term.text.istitle() or not view.own.knowledge.wordnet.senses(term.lemma)
    vowels = len(_VOWELS.findall(term.norm[1:]))
    is_unknown = term.word.weight > 0.55 and not view.own.knowledge.wordnet.senses(term.lemma)
    return len(term.norm) > 1 and (
        not vowels or (is_unknown and vowels == 1 and _opens_with_consonants(term))
    )


def _opens_with_consonants(term: Term) -> bool:
    return not _VOWELS.search(term.norm[:3])


def joined_terms(view: View) -> Iterator[RuleLink]:
    """Link a term to a run of the other side's that spells it: ABC1234 and ABC 1234."""
    own, other = view.own.words, view.other.words
    wanted = {own[i].plain: i for i in view.unmatched if len(own[i].plain) > 3}
    for whole, i in wanted.items():
        for first in view.other_unmatched:
            if whole.startswith(other[first].plain) and whole.isalnum() and not whole.isdecimal():
                for j in _run_that_spells(whole, other, first):
                    yield RuleLink(view.cell(i, j), 1.0, "spelling")


def _run_that_spells(whole: str, words: list[Word], first: int) -> list[int]:
    spelt = words[first].plain
    for last in range(first + 1, min(first + _MOST_JOINED, len(words))):
        spelt += words[last].plain
        if spelt == whole:
            return list(range(first, last + 1))
    return []


def equal_amounts(view: View) -> Iterator[RuleLink]:
    """Link half to 50%, and a number to the ordinal that was typed without its sign."""
    for i in view.own.values:
        own = view.own.words[i]
        for j in view.other.values if i in view.unmatched else ():
            theirs = view.other.words[j]
            is_share = own.norm.endswith("%") and own.kind == theirs.kind == "number"
            is_share &= theirs.norm.startswith("0.") and own.norm[0].isdecimal()
            if (is_share and abs(float(own.stem) - 100 * float(theirs.stem)) < 1e-6) or (
                own.kind == "ordinal" and own.norm == f"{theirs.lemma}º" and _next(view, i, j)
            ):
                yield RuleLink(view.cell(i, j), rules.DATE_PART_STRENGTH, "compatible value")


def _next(view: View, i: int, j: int) -> bool:
    """Whether the same form follows both: "2 via" and "2ª via", but not "2 vias"."""
    return [w.norm for w in view.own.words[i + 1 : i + 2]] == [
        w.norm for w in view.other.words[j + 1 : j + 2]
    ]
