"""The shape of a language's small words, tenses and value rules."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import NamedTuple


class SmallWord(NamedTuple):
    """Two words of one family with different meanings tell two texts apart."""

    family: str
    meaning: str


class Courtesies(NamedTuple):
    """Phrases between commas, with contractions undone. Any of them may stand between marks."""

    openings: str  # may also open a sentence with no mark after them
    closings: str  # may also close one with no mark before them
    asides: str


@dataclass(frozen=True, kw_only=True)
class Details:
    courtesies: Courtesies
    question_openers: frozenset[str]  # make a question even with no question mark
    fillers: frozenset[str]  # the stop words that mean nothing even to an exact reading
    small_words: Mapping[str, SmallWord]
    in_english: Mapping[str, str]  # each meaning of a small word, for a pair of two languages
    alike_prepositions: tuple[frozenset[str], ...]  # of different meanings, but often exchanged
    directions: frozenset[str]  # the meanings of the prepositions that tell who does what to whom
    tense_words: Mapping[str, str]  # past, present, future or conditional
    tense_of: Callable[[str, str, Callable[[str], bool]], str]
    """The tense of a form or "", given its lemma and a test of whether a lemma can be a verb."""
    version: str
    range_word: str
    numbered: frozenset[str]  # nouns after which I, V and X are numerals
    # Rules in the notation of `text/grammar.py`, by when they run.
    before_numbers: str
    before_dates: str
    after_units: str


def small_words(**families: str) -> dict[str, SmallWord]:
    """Read each family as groups of equal words between semicolons. The first names its group."""
    return {
        word: SmallWord(family, group.split()[0])
        for family, groups in families.items()
        for group in groups.split(";")
        for word in group.split()
    }


def forms(**by_meaning: str) -> dict[str, str]:
    return {word: meaning for meaning, listed in by_meaning.items() for word in listed.split()}
