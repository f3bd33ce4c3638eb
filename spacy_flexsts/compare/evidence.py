"""What the default system's features are computed from, and the shape of a group of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..storage import Array
from ..text.profile import Profile
from .alignment import Alignment
from .conflicts.conflict import Conflict
from .grid import Grid, Terms
from .phrase_links import Wording
from .weighting import TermArrays


class Side(NamedTuple):
    """The first sentences of a batch of pairs, or the second ones."""

    terms: Terms
    profiles: Sequence[Profile]
    wordings: Sequence[Wording]
    arrays: TermArrays
    by_meaning: Array  # for each term, the strength of its best link
    by_form: Array  # the same, by form and stem alone

    def rarity_of(self, shares: Array | float) -> Array:
        """For each sentence, the sum of a share of each term's rarity."""
        return self.terms.sums(self.arrays.rarity * shares)


class Evidence(NamedTuple):
    """A batch of pairs."""

    grid: Grid
    alignments: Sequence[Alignment]
    sides: tuple[Side, Side]
    conflicts: Sequence[Callable[[], Sequence[Conflict]]]  # each pair's, worked out on request

    @property
    def total_rarity(self) -> Array:
        """For each pair, that of the terms of both sides."""
        a, b = self.sides
        return a.rarity_of(1) + b.rarity_of(1)

    @property
    def coverage(self) -> Array:
        """For each pair, the share of that rarity which has a link."""
        a, b = self.sides
        covered = a.rarity_of(a.by_meaning) + b.rarity_of(b.by_meaning)
        return np.asarray(covered / self.total_rarity)


@dataclass(frozen=True)
class Features:
    """Some features, and the function that gives each one's value for every pair of a batch.

    A name is a family, a colon and a feature. The ablation leaves out one family at a time.
    """

    names: tuple[str, ...]
    values: Callable[[Evidence], Sequence[Array]]
