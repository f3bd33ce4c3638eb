"""Link a word to its short form, and to the same word written apart."""

import re
from collections.abc import Iterator
from typing import Final

from ..text.terms import Term, Word
from . import rules
from .alignment import RuleLink, View

_VOWELS: Final = re.compile("[aeiouyáéíóúâêôãõ]")


def abbreviations(view: View) -> Iterator[RuleLink]:
    """Link acct to account: the short form's letters are the long one's, in order."""
    for i in view.unmatched:
        short = view.own.terms[i]
        if len(letters := short.word.plain) > rules.LONGEST_ABBREVIATION:
            continue
        for j in view.other_unmatched:
            long = view.other.words[j].plain
            is_longer = len(letters) + 2 <= len(long) <= rules.LONGEST_ABBREVIATED
            if is_longer and _holds(long, letters) and _may_be_short(short, view):
                yield RuleLink(view.cell(i, j), rules.ACRONYM_STRENGTH, "abbreviation")


def _holds(word: str, letters: str) -> bool:
    """Whether it starts with the first of the letters, and has the rest in their order."""
    found = 0
    for i in range(len(word)):
        if found < len(letters) and word[i] == letters[found]:
            found += 1
        elif not found:
            return False
    return found == len(letters)


def _may_be_short(term: Term, view: View) -> bool:
    """Without vowels, or with a dot after it in mid-sentence, or no word of the dictionary."""
    sentence, senses = view.own.sentence, view.own.knowledge.wordnet.senses
    after = sentence.text[term.end - sentence.start :][:3]
    is_in_capitals = term.text.isupper() and len(term.norm) > 1  # an acronym, or a size
    if term.kind != "word" or is_in_capitals:
        return False
    if len(after) == 3 and after.startswith(". ") and len(term.norm) <= 4:
        return term.text.istitle() or not senses(term.lemma)
    vowels = len(_VOWELS.findall(term.norm[1:]))
    is_rare = term.word.weight > rules.LEAST_UNMARKED_ACRONYM_RARITY
    is_clipped = is_rare and vowels == 1 and not _VOWELS.search(term.norm[:3])
    return len(term.norm) > 1 and (not vowels or (is_clipped and not senses(term.lemma)))


def joined_terms(view: View) -> Iterator[RuleLink]:
    """Link a term to a run of the other side's that spells it: ABC1234 and ABC 1234."""
    own, other = view.own.words, view.other.words
    for i in view.unmatched:
        if len(whole := own[i].plain) < 4:
            continue
        for first in view.other_unmatched:
            if whole.startswith(other[first].plain) and whole.isalnum() and not whole.isdecimal():
                for j in _run_that_spells(whole, other, first):
                    yield RuleLink(view.cell(i, j), 1.0, "spelling")


def _run_that_spells(whole: str, words: list[Word], first: int) -> list[int]:
    spelt = words[first].plain
    for last in range(first + 1, min(first + rules.MOST_JOINED, len(words))):
        spelt += words[last].plain
        if spelt == whole:
            return list(range(first, last + 1))
    return []
