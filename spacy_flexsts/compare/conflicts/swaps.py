"""Words that both sentences have, but on opposite sides of a word that stayed between them."""

from collections.abc import Iterator
from itertools import combinations

from ...text.languages.language import Cues
from .. import rules
from ..alignment import Alignment
from .conflict import Conflict
from .edits import Edits, Item


def swapped_words(edits: Edits, alignment: Alignment) -> Iterator[Conflict]:
    """Find "first, between, last" against "last, between, first", where the order matters."""
    a, b, partners = edits.a, edits.b, edits.partners
    tiles = _tiles(partners)
    bearing = [tile for tile in tiles if any(_bears_meaning(a[i]) for i in tile)]
    for first, last in combinations(bearing[: rules.MOST_TILES], 2):
        start, end = partners[last[0]], partners[first[0]]
        between = [a[i] for i, j in partners.items() if first[-1] < i < last[0] and start < j < end]
        are_phrases = a[first[0]].word_class == a[last[0]].word_class == "preposition"
        if between and not (are_phrases or _is_either_way(between, edits, alignment)):
            sides = [a[i] for i in first + last], [b[partners[i]] for i in last + first]
            terms = (tuple(x.term for x in side if x.position is not None) for side in sides)
            yield Conflict("role", *terms)
            return


def _tiles(partners: dict[int, int]) -> list[list[int]]:
    """The runs of a's items that b has too, in the same order."""
    tiles: list[list[int]] = []
    for i, j in partners.items():
        if partners.get(i - 1) != j - 1:
            tiles.append([])
        tiles[-1].append(i)
    return tiles


def _bears_meaning(item: Item) -> bool:
    return item.position is not None and item.word_class not in ("unit", "connective")


def _is_either_way(between: list[Item], edits: Edits, alignment: Alignment) -> bool:
    """Whether the swap is in a list, or around a passive, a copula or a verb such as meet."""
    cues, unmatched = alignment.a.cues, edits.unmatched_a + edits.unmatched_b
    return (
        _joins_a_list(between, cues)
        or any(item.term.norm in cues.agents | alignment.b.cues.agents for item in unmatched)
        or all(item.word_class == "auxiliary" for item in between)
        or any(item.term.lemma in cues.symmetric for item in between)
    )


def _joins_a_list(between: list[Item], cues: Cues) -> bool:
    """Whether some items are commas and words like "and", with perhaps one member of a list."""
    is_joint = [
        item.word_class == "punctuation"
        or item.term.norm in cues.conjunctions
        or bool(item.small and cues.in_english.get(item.small.meaning, item.small.meaning) == "but")
        for item in between
    ]
    is_member = between[0].term.norm == "," and is_joint[-1] and is_joint.count(False) <= 2
    return all(is_joint) or is_member
