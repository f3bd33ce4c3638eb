"""The words and short patterns that the relation's head has a learnt vector for."""

from collections.abc import Iterator
from typing import Final

from ..compare.conflicts.edits import Edits, Item
from ..compare.conflicts.swaps import Swap
from .pair_features import substituted_pairs

_RAREST_NAMED: Final = 0.68  # A rarer word is known only by its class.


def _shape(items: list[Item], at: int) -> str:
    """A small word itself, a content word's class, or the sentence's edge."""
    if not 0 <= at < len(items):
        return "|"
    return items[at].word_class if items[at].is_content else items[at].term.lemma


def _name(item: Item) -> str:
    is_named = item.term.word.weight < _RAREST_NAMED and item.word_class not in ("name", "value")
    return item.term.lemma if is_named else item.word_class


def side_cues(edits: Edits, is_b: bool) -> Iterator[str]:
    """The words that one side alone has, and the places where it parts from the other."""
    items, only = (edits.b, edits.only_b) if is_b else (edits.a, edits.only_a)
    for k in only:
        yield f"only {_name(items[k])}"
        yield f"after {_shape(items, k - 1)} {_shape(items, k)}"
    for tile in edits.tiles:
        start = tile.in_b if is_b else tile.in_a
        for joint in (start, start + tile.size):
            yield f"joint {_shape(items, joint - 1)} {_shape(items, joint)}"
    yield f"opens {_shape(items, 0)}"


def pair_cues(edits: Edits, swaps: list[Swap]) -> Iterator[str]:
    """What stands in place of what, and what stands around words that changed places."""
    yield "pair"
    for both in substituted_pairs(edits):
        yield "for " + " ".join(sorted(map(_name, both)))
    for each in edits.substitutions:
        shapes = (
            " ".join(_shape(s, k) for k in run[:3])
            for s, run in ((edits.a, each.of_a), (edits.b, each.of_b))
        )
        yield "shapes " + " / ".join(sorted(shapes))
    for swap in swaps[:6]:
        between = [_shape(swap.between, k) for k in range(len(swap.between))]
        ends = sorted((swap.first[-1].word_class, swap.last[-1].word_class))
        yield f"swap {' '.join(ends)} {swap.excuse}"
        yield f"around {' '.join(between[:4])}"
        yield from (f"across {_name(item)}" for item in swap.between[:6])
        yield from (f"moved {_name(part[0])} {bool(between)}" for part in (swap.first, swap.last))
