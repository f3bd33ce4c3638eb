"""The families, passages and labels that models wrote for this project. See written/README.md."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from spacy_flexsts.text.terms import unaccented

WRITTEN = Path(__file__).parent / "written"
CHECKS = Path("tests/checks")
_NEAR = 0.75  # the share of their words that two texts have in common


class Line(NamedTuple):
    mark: str
    pt: str
    en: str


def checks(name: str) -> list[dict[str, str]]:
    return list(map(json.loads, (CHECKS / f"{name}.jsonl").read_text("utf-8").splitlines()))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", unaccented(text.lower())))


@cache
def _checked_by_word() -> dict[str, list[frozenset[str]]]:
    lines = (line for file in sorted(CHECKS.glob("*.jsonl")) for line in checks(file.stem))
    about = ("lang", "kind", "want")
    found = defaultdict(list)
    for words in {_words(text) for line in lines for key, text in line.items() if key not in about}:
        for word in words:
            found[word].append(words)
    return found


def is_near_a_check(text: str) -> bool:
    words, by_word = _words(text), _checked_by_word()
    # A near text lacks at most a quarter of the words, so it has one of that many and one more.
    rarest = sorted(words, key=lambda word: len(by_word.get(word, ())))[: len(words) // 4 + 1]
    others = (other for word in rarest for other in by_word.get(word, ()))
    return any(len(words & other) >= _NEAR * len(words | other) for other in others)


@cache
def courtesies(place: str, lang: str) -> list[str]:
    """Each "opening", or each "closing"."""
    rows = (WRITTEN / "courtesies.tsv").read_text("utf-8").splitlines()
    return [getattr(x, lang) for x in (Line(*row.split("\t")) for row in rows) if x.mark == place]


def _groups(folder: str) -> Iterator[list[Line]]:
    for file in sorted((WRITTEN / folder).glob("*.txt")):
        for group in re.split(r"\n\s*\n", file.read_text("utf-8").strip()):
            cells = ([cell.strip() for cell in line.split("|")] for line in group.splitlines())
            yield [Line(*each) for each in cells if len(each) == 3 and all(each)]


@cache
def groups(folder: str) -> list[list[Line]]:
    """The "families" or the "claims", less each group that comes near a line of tests/checks."""
    return [
        group
        for group in _groups(folder)
        if len(group) > 1 and not any(is_near_a_check(text) for x in group for text in x[1:])
    ]
