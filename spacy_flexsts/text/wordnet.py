"""A model's WordNet tables: the senses of a lemma, and the links between senses."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Final

import numpy as np

from ..memo import Memo
from ..storage import State, unpack

_CLASSES: Final = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class _Lists:
    """Lists of integers, stored end to end."""

    def __init__(self, state: State, name: str) -> None:
        self._items = memoryview(state[f"{name}.items"])
        self.counts = memoryview(state[f"{name}.counts"])
        self._ends = np.append(0, np.cumsum(state[f"{name}.counts"], dtype=int)).data

    def __getitem__(self, row: int) -> list[int]:
        items: list[int] = self._items[self._ends[row] : self._ends[row + 1]].tolist()
        return items


class SenseInventory:
    """Synsets are numbered in the order of WordNet 3.0, which OpenWordNet-PT shares."""

    def __init__(self, lemmas: Path, graph: Path) -> None:
        """`lemmas` has one language's senses, and `graph` the links that all languages share."""
        state = unpack("wordnet", lemmas)
        self.lemmas: tuple[str, ...] = tuple(state["lemmas"])
        self._rows = dict(zip(self.lemmas, range(len(self.lemmas)), strict=True))
        self._senses = _Lists(state, "senses")
        self._graph = unpack("wordnet", graph)
        self._links: Memo[str, _Lists] = Memo(partial(_Lists, self._graph))
        self._verbs = range(self.synset("00000000-v"), self.synset("00000000-a"))
        self._compounds: frozenset[str] = frozenset()
        self.neighbourhood = Memo(self._neighbourhood, 20_000).__getitem__

    def senses(self, lemma: str) -> list[int]:
        """A lemma's significant senses, the commonest first."""
        row = self._rows.get(lemma)
        return [] if row is None else self._senses[row]

    def senses_in_class(self, lemma: str, pos: str) -> list[int]:
        """Those of a lemma's senses that have a word class, or else all of them."""
        senses = self.senses(lemma)
        return [s for s in senses if self.name(s)[-1] == _CLASSES.get(pos)] or senses

    def can_be_verb(self, lemma: str) -> bool:
        return any(sense in self._verbs for sense in self.senses(lemma))

    def follow(self, relation: str, synsets: Iterable[int]) -> set[int]:
        """The synsets that one step along a relation, such as "hypernym", leads to."""
        links = self._links[relation]
        return {target for synset in synsets if links.counts[synset] for target in links[synset]}

    def name(self, synset: int) -> str:
        """The synset's offset and class, such as 02084071-n."""
        number = int(self._graph["names"][synset])
        return f"{number % 10**8:08}-{'nvar'[number // 10**8]}"

    def synset(self, name: str) -> int:
        """The inverse of `name`."""
        number = "nvar".index(name[-1]) * 10**8 + int(name[:8])
        return int(np.searchsorted(self._graph["names"], number))

    @property
    def compounds(self) -> frozenset[str]:
        if not self._compounds:
            self._compounds = frozenset(lemma for lemma in self.lemmas if " " in lemma)
        return self._compounds

    def _neighbourhood(self, senses: tuple[int, ...]) -> tuple[set[int], set[int], set[int]]:
        """The synsets at distance 0, 1 and 2 by the relations of FlexSTS formula 6."""
        above, similar = self.follow("hypernym", senses), self.follow("similar", senses)
        glossed = {*senses, *above, *self.follow("hyponym", senses)}
        return (
            set(senses),
            above | similar | self.follow("derived", senses),
            self.follow("hypernym", above)
            | self.follow("similar", similar)
            | self.follow("head", glossed),
        )
