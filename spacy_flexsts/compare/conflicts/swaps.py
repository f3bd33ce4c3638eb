"""Words that both sentences have, but on opposite sides of a word that stayed between them."""

from collections.abc import Iterator
from itertools import combinations
from typing import Final, NamedTuple

from ..alignment import Alignment
from .conflict import Conflict
from .edits import Edits, Item, Tile

_MOST_TILES: Final = 16  # With more, the sentences are too unlike for their order to say anything.


class Swap(NamedTuple):
    """The first sentence has first, between, last, and the second has last, between, first."""

    first: list[Item]
    between: list[Item]
    last: list[Item]
    tiles: tuple[Tile, Tile]
    excuse: str  # why the swap may change nothing, or ""


def swaps_in(edits: Edits, alignment: Alignment) -> list[Swap]:
    """Each pair of tiles with terms that are in the opposite order. `between` may be empty."""

    def items(tile: Tile) -> list[Item]:
        return edits.a[tile.in_a : tile.in_a + tile.size]

    found = []
    bearing = [tile for tile in edits.tiles if any(_bears_meaning(item) for item in items(tile))]
    for x, y in combinations(bearing[:_MOST_TILES], 2):
        if y.in_b < x.in_b:
            kept = [t for t in edits.tiles if x.in_a < t.in_a < y.in_a and y.in_b < t.in_b < x.in_b]
            between = [item for tile in kept for item in items(tile)]
            excuse = _excuse(items(x), between, items(y), edits, alignment)
            found.append(Swap(items(x), between, items(y), (x, y), excuse))
    return found


def _bears_meaning(item: Item) -> bool:
    return item.position is not None and item.word_class not in ("unit", "connective")


def _excuse(
    first: list[Item], between: list[Item], last: list[Item], edits: Edits, alignment: Alignment
) -> str:
    cues = alignment.a.cues
    if not between:
        return "moved"
    if _joins_a_list(between, alignment):
        return "list"
    if first[0].word_class == last[0].word_class == "preposition":
        return "phrases"
    unmatched = edits.unmatched_a + edits.unmatched_b
    if any(item.term.norm in cues.agents | alignment.b.cues.agents for item in unmatched):
        return "passive"
    if all(item.word_class == "auxiliary" for item in between):
        return "copula"
    return "mutual" if any(item.term.lemma in cues.symmetric for item in between) else ""


def _joins_a_list(between: list[Item], alignment: Alignment) -> bool:
    """Whether some items are commas and words like "and", with perhaps one member of a list."""
    conjunctions, in_english = alignment.a.cues.conjunctions, alignment.a.details.in_english
    is_joint = [
        item.word_class == "punctuation"
        or item.term.norm in conjunctions
        or bool(item.small and in_english.get(item.small.meaning, item.small.meaning) == "but")
        for item in between
    ]
    is_member = between[0].term.norm == "," and is_joint[-1] and is_joint.count(False) <= 2
    return all(is_joint) or is_member


def swapped_words(edits: Edits, alignment: Alignment) -> Iterator[Conflict]:
    """Report the first swap that nothing excuses."""
    for swap in swaps_in(edits, alignment):
        if not swap.excuse:
            in_a, in_b = (
                tuple(item.term for item in items if item.position is not None)
                for items in (
                    swap.first + swap.last,
                    [item for t in swap.tiles[::-1] for item in edits.b[t.in_b : t.in_b + t.size]],
                )
            )
            yield Conflict("role", in_a, in_b)
            return
