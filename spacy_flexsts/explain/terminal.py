"""Users' text and explanations for a terminal."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from ..text.excerpts import Excerpt
from .findings import RESTS_ON_OVERALL, Findings, labeller

if TYPE_CHECKING:
    from rich.text import Text

_CONTROLS = re.compile("[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_MOST_DECIDING = 12  # words of a text that are shown


def printable(text: str) -> str:
    """Replace each control character by one harmless character, so that offsets still hold."""
    return _CONTROLS.sub(lambda match: " " if match[0].isspace() else "\ufffd", text)


def joined(excerpts: Iterable[Excerpt]) -> str:
    return printable(", ".join(excerpt.text for excerpt in excerpts)) or "–"


def verdict(explanation: Findings) -> str:
    """The relation in one line, with its probability and the first words that decided it."""
    if (relation := explanation.relation) is None:
        return ""
    line = f"{labeller(explanation)(relation.label)} ({relation.probabilities[relation.label]:.2f})"
    sides = [words[:_MOST_DECIDING] for words in (relation.words_a, relation.words_b)]
    return f"{line}: {' ≠ '.join(map(joined, sides))}" if any(sides) else line


def coloured(explanation: Findings) -> "Text":
    """Linked words are green, unmatched ones yellow and conflicts red."""
    from rich.text import Text

    label = labeller(explanation)

    shown = Text.assemble((f"{explanation.score:.4f}", "bold"), f"  {explanation.level}\n")
    for side in "ab":
        line = Text(printable(getattr(explanation, f"text_{side}")))
        for style, excerpts in (
            ("green", [getattr(link, side) for link in explanation.links]),
            ("yellow", getattr(explanation, f"unmatched_{side}")),
            ("bold red", [each for c in explanation.conflicts for each in getattr(c, side)]),
        ):
            for excerpt in excerpts:
                line.stylize(style, excerpt.start, excerpt.end)
        shown.append(f"\n{side.upper()}: ").append_text(line)
    unmatched = (explanation.unmatched_a, explanation.unmatched_b)
    relation = explanation.relation
    sections = {
        "Relation": [verdict(explanation)] if relation else [],
        "Links": [
            f"{link.strength:.2f}  {joined([link.a])} ↔ {joined([link.b])}  ({label(link.reason)})"
            for link in explanation.links
        ],
        "Unmatched": [f"{side}: {joined(x)}" for side, x in zip("AB", unmatched, strict=True) if x],
        "Conflicts": [
            f"{label(c.kind)}: {joined(c.a)} ≠ {joined(c.b)}" for c in explanation.conflicts
        ],
    }
    if explanation.rests_on_overall:
        sections["Links"].append(f"{label(RESTS_ON_OVERALL)}.")
    for title, lines in sections.items():
        if lines:
            shown.append(f"\n\n{label(title)}", "bold").append("".join(f"\n  {x}" for x in lines))
    return shown
