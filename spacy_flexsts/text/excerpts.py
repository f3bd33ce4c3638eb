"""Terms as the stretches of text that a reader sees."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from .terms import Term, Text

_FURTHEST = 40  # characters by which an excerpt is widened


@dataclass(frozen=True, order=True)
class Excerpt:
    """Whole words of a text, by their character offsets."""

    start: int
    end: int
    text: str


def excerpt(text: Text, start: int, end: int) -> Excerpt:
    """A stretch, widened to whole words: can't in place of its n't."""
    earliest, latest = start - _FURTHEST, end + _FURTHEST
    while start > earliest and _is_inside_word(text.source, start):
        start -= 1
    while end < latest and _is_inside_word(text.source, end):
        end += 1
    return Excerpt(start, end, text.source[start:end])


def excerpts(text: Text, terms: Iterable[Term]) -> tuple[Excerpt, ...]:
    return tuple(sorted({excerpt(text, term.start, term.end) for term in terms}))


def _is_inside_word(source: str, at: int) -> bool:
    if not 0 < at < len(source) or source[at - 1] == " " or source[at] == " ":
        return False
    return all(
        unicodedata.category(c)[0] in "LM" or (c in "'’" and source[at + 1 : at + 2].isalpha())
        for c in source[at - 1 : at + 1]
    )
