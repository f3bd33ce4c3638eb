"""Duplicates as one self-contained page to review. `review.html` is its frame."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

from rapidfuzz.distance import Indel

from ..explain.html import safe
from ..text.languages import get_language
from ..text.terms import unaccented
from .duplicates import Duplicates, Pair
from .report import status

_PAGE = 25  # items of a section that are shown at a time
_OPEN_VARIANTS, _OPEN_IDS = 4, 5  # of a cluster, and of a text: the rest are folded
_STYLED_VARIANTS = 100  # Any more are plain lines, which cost a browser far less than elements.
_CONTEXT = 120  # characters at each end of a stretch without marks: its middle is folded
_WORD = re.compile(r"\w+(?:[.,]\d+)*|[^\w\s.,;:!?]")
_MOST_MARKED = 5_000  # words of a text


@dataclass(frozen=True)
class Review:
    found: Duplicates
    texts: Mapping[Any, str]  # by id
    lang: str

    def page(self) -> str:
        clusters = sorted(self.found.clusters, key=len, reverse=True)
        items = {
            "clusters": list(map(self._cluster, clusters)),
            "pairs": list(map(self._pair, self._doubtful_pairs())),
        }
        titles = {"clusters": "Clusters by size", "pairs": "Pairs by doubt"}
        rest = json.dumps({name: each[_PAGE:] for name, each in items.items()}, ensure_ascii=False)
        return Template((Path(__file__).with_name("review.html")).read_text("utf-8")).substitute(
            lang=self.lang,
            title=self._say("Duplicates"),
            filter=self._say("Filter by any words or ids"),
            totals=self._totals(len(items["pairs"])),
            sections="".join(self._section(name, titles[name], items[name]) for name in items),
            rest=rest.replace("</", "<\\/"),
            page_size=_PAGE,
        )

    def _totals(self, pairs: int) -> str:
        repeats = sum(len(cluster) - 1 for cluster in self.found.clusters)
        totals = (
            ("texts", len(self.texts), ""),
            ("duplicates", repeats, ""),
            ("remain", len(self.texts) - repeats, ""),
            ("clusters", len(self.found.clusters), "#clusters"),
            ("pairs to review", pairs, "#pairs"),
        )
        cards = ((f"<b>{self._count(n)}</b>{self._say(name)}", link) for name, n, link in totals)
        return "".join(f'<a href="{to}">{x}</a>' if to else f"<div>{x}</div>" for x, to in cards)

    def _section(self, name: str, title: str, items: Sequence[str]) -> str:
        return (
            f'<section id="{name}"><h2>{self._say(title)}: '
            f"<span>{self._count(len(items))}</span></h2>"
            f"<div>{''.join(items[:_PAGE])}</div><button hidden>{self._say('Show more')}</button>"
            "</section>\n"
        )

    def _cluster(self, ids: Sequence[Any]) -> str:
        """The survivor in bold, and then each other wording once, the commonest first."""
        variants: dict[str, list[Any]] = {}
        for key in ids:
            variants.setdefault(_folded(self.texts[key]), []).append(key)
        first, *others = variants.values()
        others.sort(key=len, reverse=True)
        lines = [self._variant(keys, "span") for keys in others[:_STYLED_VARIANTS]]
        if plain := [f"{safe(self.texts[k[0]])} {_ids(k)}" for k in others[_STYLED_VARIANTS:]]:
            lines.append('<p class="lines">' + "\n".join(plain) + "</p>")
        if len(others) > _OPEN_VARIANTS + 1:
            title = f"+{self._count(len(others) - _OPEN_VARIANTS)} {self._say('other wordings')}"
            folded = "".join(lines[_OPEN_VARIANTS:])
            lines[_OPEN_VARIANTS:] = [
                f"<details><summary><small>{title}</small></summary>{folded}</details>"
            ]
        body = self._variant(first, "b") + "".join(lines)
        return f'<article class="cluster"><b>{self._count(len(ids))}</b><div>{body}</div></article>'

    def _variant(self, ids: Sequence[Any], tag: str) -> str:
        line = f"<{tag}>{_abridged(self.texts[ids[0]])}</{tag}>"
        line += f" × {self._count(len(ids))}" if len(ids) > 1 else ""
        listed = f"<small>{_ids(ids)}</small>"
        if len(ids) > _OPEN_IDS:
            return f"<details><summary>{line}</summary>{listed}</details>"
        return f"<p>{line} {listed}</p>"

    def _doubtful_pairs(self) -> Iterator[Pair]:
        """Each two wordings once an outcome, less those that are equal after normalisation."""
        seen = set()
        for pair in self.found.pairs:
            texts = (self.texts[key].casefold() for key in (pair.a, pair.b))
            case = status(pair), frozenset(" ".join(_WORD.findall(text)) for text in texts)
            if case not in seen and not (pair.merged and pair.score == 1):
                seen.add(case)
                yield pair

    def _pair(self, pair: Pair) -> str:
        sides = zip(_marked(self.texts[pair.a], self.texts[pair.b]), (pair.a, pair.b), strict=True)
        score = f"{pair.score:.2f}".replace(".", get_language(self.lang).numerals.decimal_mark)
        return (
            '<article class="pair">'
            + "".join(f"<p>{html} <small>{_ids([key])}</small></p>" for html, key in sides)
            + f'<p><b class="{status(pair)}">{self._say(status(pair))}</b> {score} '
            f"<small>{', '.join(map(self._say, pair.conflicts))}</small></p></article>"
        )

    def _say(self, english: str) -> str:
        return safe(get_language(self.lang).labels.get(english, english))

    def _count(self, number: int) -> str:
        has_comma = get_language(self.lang).numerals.decimal_mark == ","
        return f"{number:,}".replace(",", "." if has_comma else ",")


def _folded(text: str) -> str:
    return " ".join(text.casefold().split())


def _ids(ids: Iterable[Any]) -> str:
    return " ".join(f"#{safe(str(key))}" for key in ids)


def _marked(a: str, b: str) -> tuple[str, str]:
    """Both texts as HTML, with the words marked that are not in their longest common sequence."""
    words = [list(_WORD.finditer(text))[:_MOST_MARKED] for text in (a, b)]
    x, y = ([unaccented(word[0].casefold()) for word in side] for side in words)
    edits = Indel.editops(x, y)
    return (
        _with_marks(a, [words[0][edit.src_pos] for edit in edits if edit.tag == "delete"]),
        _with_marks(b, [words[1][edit.dest_pos] for edit in edits if edit.tag == "insert"]),
    )


def _with_marks(text: str, words: Sequence[re.Match[str]]) -> str:
    parts, done = [], 0
    for word in words:
        parts.append(f"{_abridged(text[done : word.start()])}<mark>{safe(word[0])}</mark>")
        done = word.end()
    return "".join(parts).replace("</mark> <mark>", " ") + _abridged(text[done:])


def _abridged(text: str) -> str:
    """A text as HTML. The middle of a long one, from a space to a space, shows only on a click."""
    start, end = text.find(" ", _CONTEXT) + 1, text.rfind(" ", 0, -_CONTEXT)
    if not start or end - start < _CONTEXT:
        return safe(text)
    middle = f'<span class="gap" tabindex="0"><span>{safe(text[start:end])}</span></span>'
    return safe(text[:start]) + middle + safe(text[end:])
