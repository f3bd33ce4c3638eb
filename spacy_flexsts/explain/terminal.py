"""Users' text and explanations for a terminal, and the lines that a page shows too."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from itertools import pairwise

from rich.text import Text

from ..relate.relation import SentenceVerdict
from ..text.excerpts import Excerpt
from .changes import changes_of
from .findings import RESTS_ON_OVERALL, Findings

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_COLOURS = {"linked": "green", "unmatched": "yellow", "conflict": "bold red"}
_MOST_DECIDING = 12  # words of a text that are shown


def printable(text: str) -> str:
    """Replace each control character by one harmless character, so that offsets still hold."""
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def joined(excerpts: Iterable[Excerpt]) -> str:
    return printable(", ".join(excerpt.text for excerpt in excerpts)) or "–"


def cut_at(text: str, spans: Iterable[tuple[int, int]]) -> list[str]:
    """A text in parts, of which every second one is a run of the spans, which are in order."""
    cuts: list[int] = []
    for start, end in spans:
        if cuts and not text[cuts[-1] : start].strip():
            cuts[-1] = max(cuts[-1], end)
        else:
            cuts += [start, end]
    return [text[start:end] for start, end in pairwise([0, *cuts, len(text)])]


def headline(explanation: Findings) -> str:
    """On the score's scale a contradiction is a detail, which is not what a reader takes it for."""
    if explanation.relation and explanation.relation.label == "contradicts":
        return explanation.translate("contradict each other")
    return explanation.level


def verdict(explanation: Findings) -> str:
    """The relation in one line, with its probability and the first words that decided it."""
    if (relation := explanation.relation) is None:
        return ""
    line = f"{explanation.translate(relation.label)} ({relation.probabilities[relation.label]:.2f})"
    sides = [words[:_MOST_DECIDING] for words in (relation.words_a, relation.words_b)]
    is_worded = any(sides) and not explanation.has_sentences()
    return f"{line}: {' ≠ '.join(map(joined, sides))}" if is_worded else line


def marked_changes(explanation: Findings) -> tuple[str, list[tuple[str, list[str], list[str]]]]:
    """How many there are of each kind; and each one's kind, and its sentences cut by `cut_at`."""
    relation, label = explanation.relation, explanation.translate
    assert relation is not None
    changes = changes_of(relation)
    kinds = [change.kind for change in changes]
    totals = [f"{label(kind)} {kinds.count(kind)}" for kind in ("changed", "added", "dropped")]
    return " · ".join(totals), [
        (kind, _marked(a, relation.words_a if b else ()), _marked(b, relation.words_b if a else ()))
        for kind, (a, b) in zip(kinds, changes, strict=True)
    ]


def _marked(sentence: SentenceVerdict | None, words: Sequence[Excerpt]) -> list[str]:
    if sentence is None:
        return []
    start = sentence.start
    first, last = (bisect_left(words, at, key=lambda w: w.start) for at in (start, sentence.end))
    spans = ((word.start - start, word.end - start) for word in words[first:last])
    return cut_at(printable(sentence.text), spans)


def coloured(explanation: Findings) -> Text:
    label = explanation.translate
    shown = Text.assemble((f"{explanation.score:.4f}", "bold"), f"  {headline(explanation)}")
    sections: dict[str, Sequence[str | Text]] = {}
    if explanation.relation:
        sections["Relation"] = [verdict(explanation)]
    if explanation.has_sentences():
        sections["Changes"] = _change_lines(explanation)
    if explanation.shows_links():
        shown += Text.assemble("\n", *(_text_line(explanation, side) for side in "ab"))
        sections |= _word_sections(explanation)
    for title, lines in sections.items():
        if lines:
            indented = (part for line in lines for part in ("\n  ", line))
            shown += Text.assemble((f"\n\n{label(title)}", "bold"), *indented)
    return shown


def _change_lines(explanation: Findings) -> list[str | Text]:
    """The deciding words stand in brackets, which show without colours too."""
    totals, changes = marked_changes(explanation)
    lines: list[str | Text] = [totals]
    for kind, *sides in changes:
        lines.append(Text(explanation.translate(kind), "bold"))
        for sign, colour, parts in zip("-+", ("red", "green"), sides, strict=True):
            styled = [(f"[{x}]", f"bold {colour}") if i % 2 else x for i, x in enumerate(parts)]
            lines += [Text.assemble((f"  {sign} ", colour), *styled)] if parts else []
    return lines


def _text_line(explanation: Findings, side: str) -> Text:
    line = Text(printable(getattr(explanation, f"text_{side}")))
    for excerpt, mark in explanation.marked(side):
        line.stylize(_COLOURS[mark], excerpt.start, excerpt.end)
    return Text.assemble(f"\n{side.upper()}: ", line)


def _word_sections(explanation: Findings) -> dict[str, list[str]]:
    label, unmatched = explanation.translate, (explanation.unmatched_a, explanation.unmatched_b)
    links = [
        f"{link.strength:.2f}  {joined([link.a])} ↔ {joined([link.b])}  ({label(link.reason)})"
        for link in explanation.links
    ]
    return {
        "Links": links + [f"{label(RESTS_ON_OVERALL)}."] * explanation.rests_on_overall,
        "Unmatched": [f"{side}: {joined(x)}" for side, x in zip("AB", unmatched, strict=True) if x],
        "Conflicts": [
            f"{label(c.kind)}: {joined(c.a)} ≠ {joined(c.b)}" for c in explanation.conflicts
        ],
    }
