"""The edit script between two sentences, over all of their words, the small ones too."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Final

from mypy_extensions import mypyc_attr

from ...text.languages.language import SmallWord
from ...text.profile import Profile
from ...text.terms import VALUE_KINDS, Term
from ..alignment import Alignment, Cell

CONTENT_CLASSES: Final = ("value", "name", "symbol", "NOUN", "VERB", "ADJ", "ADV", "word")


@mypyc_attr(acyclic=True)
class Item:
    """One token of a sentence."""

    def __init__(
        self, term: Term, position: int | None, word_class: str, small: SmallWord | None
    ) -> None:
        self.term, self.small = term, small
        self.position = position  # among the sentence's terms; None for a filtered word
        # One of CONTENT_CLASSES, a small word's family, negation, unit, auxiliary or punctuation.
        self.word_class = word_class
        self.is_content = word_class in CONTENT_CLASSES


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class Substitution:
    """Unmatched items of each sentence that stand in the same place."""

    of_a: list[int]
    of_b: list[int]
    is_enclosed: bool  # the place is the same on both sides of them, and not on one alone


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class Edits:
    a: list[Item]
    b: list[Item]
    partners: dict[int, int]  # one to one, from items of a to items of b, in a's order
    only_a: list[int]  # the items that nothing of the other sentence stands for
    only_b: list[int]
    substitutions: list[Substitution]

    @property
    def unmatched_a(self) -> list[Item]:
        return [self.a[i] for i in self.only_a]

    @property
    def unmatched_b(self) -> list[Item]:
        return [self.b[j] for j in self.only_b]


def edits_between(alignment: Alignment) -> Edits:
    a, b = (items_of(side, in_english=alignment.is_mixed) for side in (alignment.a, alignment.b))
    cells = _equal_cells(a, b, alignment)
    partners = _one_to_one(cells, a, b)
    # A repeated word, or each word of an acronym's expansion, is covered without its own partner.
    shared = [(i, j) for i, j in cells if a[i].is_content or b[j].is_content]
    spare_a, spare_b = _others(a, set(partners)), _others(b, set(partners.values()))
    covered_a, covered_b = {i for i, _ in shared}, {j for _, j in shared}
    # But where a repeated word has another in its place, as in yes, yes and yes, no, it counts.
    for each in _substitutions(a, b, spare_a, spare_b, partners):
        if each.is_enclosed and len(each.of_a) == len(each.of_b) == 1:
            covered_a.discard(each.of_a[0])
            covered_b.discard(each.of_b[0])
    only_a = [i for i in spare_a if i not in covered_a]
    only_b = [j for j in spare_b if j not in covered_b]
    substitutions = list(_substitutions(a, b, only_a, only_b, partners))
    return Edits(a, b, partners, only_a, only_b, substitutions)


def _others(items: list[Item], taken: set[int]) -> list[int]:
    return [k for k in range(len(items)) if k not in taken]


def items_of(side: Profile, *, in_english: bool = False) -> list[Item]:
    """A sentence's terms and filtered words in order, less articles and quotes."""
    cues, positions, items = side.cues, side.sentence.positions(), []
    for place, token in enumerate(side.sentence.tokens):
        word, position = token.word, positions[place]
        is_mute = word.kind == "punctuation" and word.norm not in ",;:()"
        if is_mute or (position is None and word.norm in cues.fillers):
            continue
        if position is None:
            term = Term(word, word.norm, token.start, token.end)
        else:
            term = side.terms[position]
        small = cues.small_words.get(word.norm)
        small = small if word.kind == "word" and not word.lemma.isupper() else None
        if small and in_english:
            small = small._replace(meaning=cues.in_english.get(small.meaning, small.meaning))
        word_class = small.family if small else _class_of(term, position, side)
        items.append(Item(term, position, word_class, small))
    return items


def _class_of(term: Term, position: int | None, side: Profile) -> str:
    word = term.word
    if position is None:
        return "punctuation" if word.kind == "punctuation" else "auxiliary"
    if word.kind != "word":
        return "value" if word.kind in VALUE_KINDS else word.kind
    if not word.norm[-1].isalnum():
        return "symbol"
    if position in side.names:
        return "name"
    return word.pos if word.pos in CONTENT_CLASSES else "word"


def _equal_cells(a: list[Item], b: list[Item], alignment: Alignment) -> set[Cell]:
    """The items that say the same: terms by form or by a rule, and small words by their meaning.

    Close vectors are not enough, because knee and shoulder have those too.
    """
    at_a, at_b = _places(a), _places(b)
    linked: list[Cell] = [*alignment.by_form, *alignment.reasons]
    cells = {(at_a[i], at_b[j]) for i, j in linked if i in at_a and j in at_b}
    holders: dict[object, list[int]] = {}
    for j, item in enumerate(b):
        if item.small or item.position is None:
            holders.setdefault(item.small or item.term.word.lemma, []).append(j)
    for i, item in enumerate(a):
        if item.small or item.position is None:
            cells.update((i, j) for j in holders.get(item.small or item.term.word.lemma, ()))
    return cells


def _places(items: list[Item]) -> dict[int | None, int]:
    """For the position of each term that is no small word, its place among the items."""
    return {item.position: k for k, item in enumerate(items) if not item.small}


def _one_to_one(cells: set[Cell], a: list[Item], b: list[Item]) -> dict[int, int]:
    """Greedy string tiling: the runs with the most content first, and of equals the nearest."""
    runs = []
    for i, j in cells:
        if (i - 1, j - 1) not in cells:
            size = 1
            while (i + size, j + size) in cells:
                size += 1
            worth = size + sum(item.position is not None for item in a[i : i + size])
            is_exact = a[i].term.word.norm == b[j].term.word.norm
            runs.append((-worth, not is_exact, abs(i / len(a) - j / len(b)), i, j, size))
    partners: dict[int, int] = {}
    taken = set()
    for *_, i, j, size in sorted(runs):
        for step in range(size):
            if i + step not in partners and j + step not in taken:
                partners[i + step] = j + step
                taken.add(j + step)
    return dict(sorted(partners.items()))


def _runs(positions: list[int]) -> list[list[int]]:
    runs: list[list[int]] = []
    for k in positions:
        if runs and runs[-1][-1] == k - 1:
            runs[-1].append(k)
        else:
            runs.append([k])
    return runs


def _substitutions(
    a: list[Item], b: list[Item], only_a: list[int], only_b: list[int], partners: dict[int, int]
) -> Iterator[Substitution]:
    """Pair the runs of unmatched items whose neighbours are partners, or the sentences' ends."""
    anchors = partners | {-1: -1, len(a): len(b)}
    unused = _runs(only_b)
    for own in _runs(only_a):
        before, after = anchors.get(own[0] - 1), anchors.get(own[-1] + 1)
        fits = [(run[0] - 1 == before) + (run[-1] + 1 == after) for run in unused]
        if any(fits):
            yield Substitution(own, unused.pop(fits.index(max(fits))), max(fits) == 2)
