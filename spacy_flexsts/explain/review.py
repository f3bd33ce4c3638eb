"""Duplicates as one self-contained page, on which a person decides. Its script draws the data."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from rapidfuzz.distance import Indel

from ..text.languages import get_language
from ..text.terms import unaccented
from .terminal import cut_at, printable

_WORD = re.compile(r"\w+(?:[.,]\d+)*|[^\w\s.,;:!]")
_MOST_MARKED = 5_000  # words of a text


class Item(NamedTuple):
    id: str
    row: int  # as a spreadsheet numbers it
    text: str


def review_page(
    items: Mapping[Any, Item], pairs: Sequence[Any], decisions: Iterable[Sequence[str]], lang: str
) -> bytes:
    """`items` are all the texts, by the ids in `pairs`. `decisions` are those already taken."""
    decided = [row[:3] for row in decisions]
    named = {key for row in decided for key in row[:2]}
    paired = {key for pair in pairs for key in (pair.a, pair.b)}
    shown = {key: item for key, item in items.items() if key in paired or item.id in named}
    places = {key: place for place, key in enumerate(shown)}
    by_id = {item.id: places[key] for key, item in shown.items()}
    data = {
        "total": len(items),
        "texts": [item._replace(text=printable(item.text)) for item in shown.values()],
        "merges": [(places[p.a], places[p.b], p.score == 1) for p in reversed(pairs) if p.merged],
        "queue": [
            pair._asdict()
            | {"a": places[pair.a], "b": places[pair.b]}
            | {"parts": _in_parts(*(printable(items[key].text) for key in (pair.a, pair.b)))}
            for pair in pairs
            if not pair.merged
        ],
        "decided": [(by_id[a], by_id[b], decision.lower()) for a, b, decision in decided],
    }
    data["key"] = blake2b(json.dumps(data).encode(), digest_size=12).hexdigest()
    data |= {"lang": lang, "labels": get_language(lang).labels}
    written = json.dumps(data, ensure_ascii=False).replace("<", "\\u003c")
    frame = Path(__file__).with_name("review_page.html").read_text("utf-8")
    return frame.replace("$data", written).encode(errors="backslashreplace")


def _in_parts(a: str, b: str) -> list[list[str]]:
    """Each text, cut so that every second part is a word outside their longest common sequence."""
    words = [list(_WORD.finditer(text))[:_MOST_MARKED] for text in (a, b)]
    edits = Indel.editops(*([unaccented(word[0].casefold()) for word in side] for side in words))
    only_in_a = [words[0][edit.src_pos] for edit in edits if edit.tag == "delete"]
    only_in_b = [words[1][edit.dest_pos] for edit in edits if edit.tag == "insert"]
    return [cut_at(a, [w.span() for w in only_in_a]), cut_at(b, [w.span() for w in only_in_b])]
