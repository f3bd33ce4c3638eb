"""Two sentences with the links between their terms."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Final, NamedTuple

import numpy as np
from mypy_extensions import mypyc_attr

from ..storage import Array
from ..text.profile import Profile
from ..text.thesaurus import SharedConcept
from . import rules

_HIGHEST: Final = np.maximum.reduce
Cell = tuple[int, int]
"""The position of a term of a, and that of a term of b."""


class RuleLink(NamedTuple):
    cell: Cell
    strength: float
    reason: str


class PhraseLink(NamedTuple):
    """The stretches of the two texts that a link by phrases joins, as character offsets."""

    a: tuple[int, int]
    b: tuple[int, int]


@mypyc_attr(acyclic=True)
class View:
    """An alignment as one side sees it. The matrices have a row for each of its own terms."""

    __slots__ = ("_alignment", "is_b", "other", "other_unmatched", "own", "unmatched")

    def __init__(self, alignment: "Alignment", is_b: bool) -> None:
        self._alignment, self.is_b = alignment, is_b
        self.own = alignment.b if is_b else alignment.a
        self.other = alignment.a if is_b else alignment.b
        self.unmatched = alignment.unmatched_b if is_b else alignment.unmatched_a
        self.other_unmatched = alignment.unmatched_a if is_b else alignment.unmatched_b

    @property
    def matrix(self) -> Array:
        return self._alignment.matrix.T if self.is_b else self._alignment.matrix

    @property
    def cosines(self) -> Array:
        return self._alignment.cosines.T if self.is_b else self._alignment.cosines

    def strengths(self) -> list[float]:
        """For each of its own terms, that of its best link."""
        return self._alignment.strengths(self.is_b)

    def cell(self, own: int, other: int) -> Cell:
        return (other, own) if self.is_b else (own, other)

    def partners(self) -> list[int]:
        """For each of its own terms, the position of the best match.

        A tie goes to the one whose neighbours match, and then to the nearest.
        """
        matrix = self.matrix
        rows, columns = (np.arange(size) / size for size in matrix.shape)
        ranked = matrix - 1e-9 * np.abs(rows[:, None] - columns)
        ranked[:-1, :-1] += 2e-6 * matrix[1:, 1:]
        ranked[1:, 1:] += 1e-6 * matrix[:-1, :-1]
        return list(ranked.argmax(axis=1).tolist())


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class Alignment:
    """Nothing changes an alignment: a stage that has more to say returns a new one."""

    a: Profile
    b: Profile
    matrix: Array  # (terms of a, terms of b): the strength of each link
    by_form: list[Cell]  # the terms with the same form, lemma or stem
    cosines: Array
    unmatched_a: list[int]  # the terms whose form, lemma and stem the other side lacks
    unmatched_b: list[int]
    reasons: dict[Cell, str]  # for each pair of terms that a rule has matched
    antonyms: list[SharedConcept]  # candidates, among the unmatched terms
    phrases: dict[Cell, PhraseLink]
    _best: list[list[float]] = field(default_factory=list)

    def strengths(self, of_b: bool) -> list[float]:
        """For each term of one side, that of its best link."""
        if not self._best:
            self._best = [_HIGHEST(self.matrix, 1).tolist(), _HIGHEST(self.matrix, 0).tolist()]
        return self._best[of_b]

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
        matrix, reasons = self.matrix.copy(), dict(self.reasons)
        for cell, strength, reason in links:
            matrix[cell] = max(matrix[cell], strength)
            if strength >= rules.MATCHED:
                reasons.setdefault(cell, reason)
        return self.relinked(matrix, reasons, self.phrases)

    def without_link(self, cell: Cell) -> "Alignment":
        matrix = self.matrix.copy()
        matrix[cell] = 0
        return self.relinked(matrix, self.reasons, self.phrases)

    def relinked(
        self, matrix: Array, reasons: dict[Cell, str], phrases: dict[Cell, PhraseLink]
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
        cells = [view.cell(own, other) for own, other in enumerate(view.partners())]
        return [
            (*cell, self.reasons.get(cell, "phrase" if cell in self.phrases else "vector"))
            for cell in cells
            if self.matrix[cell] >= rules.SHOWN
        ]
