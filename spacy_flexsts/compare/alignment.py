"""Two sentences with the links between their terms."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from mypy_extensions import mypyc_attr

from ..text.profile import Profile
from ..text.thesaurus import SharedConcept
from . import rules

Matrix = list[list[float]]
"""A row for each term of a. For so few numbers, lists are quicker than NumPy."""
Cell = tuple[int, int]
"""The position of a term of a, and that of a term of b."""


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class RuleLink:
    cell: Cell
    strength: float
    reason: str


class PhraseLink(NamedTuple):
    """The stretches of the two texts that a link by phrases joins, as character offsets."""

    a: tuple[int, int]
    b: tuple[int, int]


@mypyc_attr(acyclic=True)
class View:
    """An alignment as one side sees it."""

    def __init__(self, alignment: "Alignment", is_b: bool) -> None:
        self._alignment, self.is_b = alignment, is_b
        self.own = alignment.b if is_b else alignment.a
        self.other = alignment.a if is_b else alignment.b
        self.unmatched = alignment.unmatched_b if is_b else alignment.unmatched_a
        self.other_unmatched = alignment.unmatched_a if is_b else alignment.unmatched_b

    def strength(self, own: int, other: int) -> float:
        i, j = self.cell(own, other)
        return self._alignment.matrix[i][j]

    def cosines(self, own: int) -> list[float]:
        cosines = self._alignment.cosines
        return [row[own] for row in cosines] if self.is_b else cosines[own]

    def flipped(self) -> "View":
        return View(self._alignment, not self.is_b)

    def strengths(self) -> list[float]:
        """For each of its own terms, that of its best link."""
        return self._alignment.strengths(self.is_b)

    def cell(self, own: int, other: int) -> Cell:
        return (other, own) if self.is_b else (own, other)

    def partner(self, own: int) -> int:
        """The position of a term's best match.

        A tie goes to the one whose neighbours match, and then to the nearest.
        """
        rows, columns = len(self.own.words), len(self.other.words)
        best, highest = 0, -1.0
        for other in range(columns):
            rank = self.strength(own, other) - 1e-9 * abs(own / rows - other / columns)
            if own + 1 < rows and other + 1 < columns:
                rank += 2e-6 * self.strength(own + 1, other + 1)
            if own and other:
                rank += 1e-6 * self.strength(own - 1, other - 1)
            if rank > highest:
                best, highest = other, rank
        return best


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class Alignment:
    """Nothing changes an alignment: a stage that has more to say returns a new one."""

    a: Profile
    b: Profile
    matrix: Matrix  # the strength of each link
    by_form: list[Cell]  # the terms with the same form, lemma or stem
    cosines: Matrix
    unmatched_a: list[int]  # the terms whose form, lemma and stem the other side lacks
    unmatched_b: list[int]
    reasons: dict[Cell, str]  # for each pair of terms that a rule has matched
    antonyms: list[SharedConcept]  # candidates, among the unmatched terms
    phrases: dict[Cell, PhraseLink]
    _best: tuple[list[float], list[float]] | None = None

    def strengths(self, of_b: bool) -> list[float]:
        """For each term of one side, that of its best link."""
        if self._best is None:
            self._best = _highest(self.matrix)
        return self._best[1] if of_b else self._best[0]

    @property
    def is_mixed(self) -> bool:
        """Whether the two sentences are in different languages."""
        return self.a.knowledge is not self.b.knowledge

    def views(self) -> tuple[View, View]:
        return View(self, False), View(self, True)

    def matched_by_rule(self, view: View) -> set[int]:
        return {j if view.is_b else i for i, j in self.reasons}

    def with_links(self, links: Iterable[RuleLink]) -> "Alignment":
        """A link only ever raises a strength, and the first reason given for a match stands."""
        matrix, reasons = [row.copy() for row in self.matrix], self.reasons.copy()
        for link in links:
            i, j = link.cell
            matrix[i][j] = max(matrix[i][j], link.strength)
            if link.strength >= rules.MATCHED:
                reasons.setdefault(link.cell, link.reason)
        return self.relinked(matrix, reasons, self.phrases)

    def without_link(self, cell: Cell) -> "Alignment":
        matrix = [row.copy() for row in self.matrix]
        matrix[cell[0]][cell[1]] = 0.0
        return self.relinked(matrix, self.reasons, self.phrases)

    def relinked(
        self, matrix: Matrix, reasons: dict[Cell, str], phrases: dict[Cell, PhraseLink]
    ) -> "Alignment":
        return Alignment(
            self.a,
            self.b,
            matrix,
            self.by_form,
            self.cosines,
            self.unmatched_a,
            self.unmatched_b,
            reasons,
            self.antonyms,
            phrases,
        )

    def shown_links(self, side: int) -> list[tuple[int, int, str]]:
        """The best link of each term of a (side 0) or b (side 1), if it is strong enough."""
        view = self.views()[side]
        cells = [view.cell(own, view.partner(own)) for own in range(len(view.own.words))]
        return [
            (i, j, self.reasons.get((i, j), "phrase" if (i, j) in self.phrases else "vector"))
            for i, j in cells
            if self.matrix[i][j] >= rules.SHOWN
        ]


def _highest(matrix: Matrix) -> tuple[list[float], list[float]]:
    """In each row, and in each column."""
    of_rows, of_columns = [], matrix[0].copy()
    for row in matrix:
        highest = 0.0
        for j, strength in enumerate(row):
            highest = strength if strength > highest else highest
            if strength > of_columns[j]:
                of_columns[j] = strength
        of_rows.append(highest)
    return of_rows, of_columns
