"""A list's bullets and enumerators are layout, and say nothing: renumbering changes no clause."""

import re
from typing import Final

from .quantities import ROMAN_NUMERALS

_MARKER: Final = re.compile(
    r"""
    ^[ \t]*+ (?P<marker>
        [-*·–—] (?=[ \t]++\S) | [•◦▪‣]
      | \(? (?P<label> [1-9]\d?(?:\.[1-9]\d?){0,4}+ | [ivx]{2,6} | [IVX]{2,6} | [A-Za-z] )
        (?P<mark> [.)] | [ ][-–—] )? (?=[ \t]++["“(]?(?P<word>[^\W\d]++))
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
_OPENS_AN_ITEM: Final = re.compile(r"\W|\d|\w{1,6}+(?:[.)]| [-–—])")  # This is quick to rule out.
_ARTICLES: Final = ("The", "An", "O", "Os", "As", "Um", "Uma")  # A may be amperes.

Place = tuple[int, ...]
"""(2, 1) for 2.1. Letters stand under -1 and Roman numerals under -2, so c) is (-1, 3)."""


def without_list_markers(text: str, measures: set[str]) -> str:
    """As long as the text, with a blank line before each item. `measures` are units and scales."""
    if "\n" not in text and not _OPENS_AN_ITEM.match(text):
        return text
    found = [each for each in _MARKER.finditer(text) if _may_be_marker(each, measures)]
    if not found:
        return text
    places = {_place(each["label"]) for each in found if each["label"]}
    sequence = {p for place in places for after in _next(place) & places for p in (place, after)}
    characters = list(text)
    for each in found:
        if not each["label"] or _place(each["label"]) in sequence or _is_plainly_one(each, text):
            start, end = each.span("marker")
            characters[start:end] = "\n".ljust(end - start)
    return "".join(characters)


def _may_be_marker(match: re.Match[str], measures: set[str]) -> bool:
    """With no dot or bracket after it, only the likes of "2.1 Rent" and "II - rent" may be one."""
    label, mark, word = match["label"], match["mark"], match["word"]
    if not label or mark in (".", ")"):
        return True
    if "." in label:
        return word[0].isupper() and word.lower() not in measures
    return bool(mark) and label in ROMAN_NUMERALS


def _is_plainly_one(match: re.Match[str], text: str) -> bool:
    """Out of sequence, it may be an initial, an amount, or the end of a wrapped sentence."""
    if not match["label"][0].isdecimal():
        return match["mark"] == ")"
    before = text[max(match.start() - 8, 0) : match.start()].rstrip()
    is_marked = match["mark"] in (".", ")") or match["word"] in _ARTICLES
    return is_marked and before[-1:] in ("", ".", ";")


def _place(label: str) -> Place:
    if label[0].isdecimal():
        return tuple(map(int, label.split(".")))
    roman = ROMAN_NUMERALS.get(label.upper())
    return (-2, roman) if roman else (-1, ord(label[0].upper()) - ord("A") + 1)


def _next(place: Place) -> set[Place]:
    """After 2.1 may come 2.1.1, 2.2, 3 or 3.1."""
    later = [(*place[:level], number + 1) for level, number in enumerate(place) if number > 0]
    return {*later, *((*each, 1) for each in (place, *later))}
