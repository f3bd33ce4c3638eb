"""Word similarity fitted to a domain, held as a sparse update to a general one."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..storage import Array, State
from .terms import Sentence


@dataclass(frozen=True, eq=False)
class Adaptation:
    """φ(x, y) = min(1, decay · φ₀(x, y) + update(x, y)) for corpus words, else φ₀(x, y)."""

    words: list[str]
    cells: Array  # sorted positions in the update: row * len(words) + column
    values: Array
    decay: float

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: i for i, word in enumerate(self.words)}

    def apply(self, general: Array, a: Sequence[str], b: Sequence[str]) -> Array:
        rows, columns = (np.array([self.index.get(w, -1) for w in side], int) for side in (a, b))
        is_seen = (rows >= 0)[:, None] & (columns >= 0)
        adapted = self.decay * general + self.update(rows[:, None], columns)
        return np.where(is_seen, np.minimum(adapted, 1.0), general)

    def between(self, general: Array, a: Sentence, b: Sentence) -> Array:
        return self.apply(general, *([word.norm for word in side.words] for side in (a, b)))

    def update(self, rows: Array, columns: Array) -> Array:
        wanted = rows * len(self.words) + columns
        if not len(self.cells):
            return np.zeros(wanted.shape)
        at = np.minimum(np.searchsorted(self.cells, wanted), len(self.cells) - 1)
        return np.where(self.cells[at] == wanted, self.values[at], 0.0)

    def state(self) -> State:
        return {name: getattr(self, name) for name in ("words", "cells", "values", "decay")}


UNCHANGED = Adaptation([], np.zeros(0, np.int64), np.zeros(0, np.float32), 1.0)
