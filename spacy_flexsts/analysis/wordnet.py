"""The shipped WordNet tables: the senses of a lemma, and the links between senses."""

from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

import numpy as np

from ..storage import SHIPPED, State, unpack

_CLASSES = {"NOUN": "n", "PROPN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class _Lists:
    """Lists of integers, stored end to end."""

    def __init__(self, state: State, name: str) -> None:
        self._items = memoryview(state[f"{name}.items"])
        self.counts = memoryview(state[f"{name}.counts"])
        self._ends = np.append(0, np.cumsum(state[f"{name}.counts"], dtype=int)).data

    def __getitem__(self, row: int) -> list[int]:
        items: list[int] = self._items[self._ends[row] : self._ends[row + 1]].tolist()
        return items


class WordNet:
    """Synsets are numbered in the order of WordNet 3.0, which OpenWordNet-PT shares."""

    def __init__(self, code: str) -> None:
        state = unpack("wordnet", SHIPPED / f"wordnet-{code}.npz")
        self.lemmas: tuple[str, ...] = tuple(state["lemmas"])
        self._rows = dict(zip(self.lemmas, range(len(self.lemmas)), strict=True))
        self._senses = _Lists(state, "senses")
        self.neighbourhood = lru_cache(maxsize=20_000)(self._neighbourhood)

    def senses(self, lemma: str) -> list[int]:
        """A lemma's significant senses, the commonest first."""
        row = self._rows.get(lemma)
        return [] if row is None else self._senses[row]

    def senses_in_class(self, lemma: str, pos: str) -> list[int]:
        senses = self.senses(lemma)
        return [s for s in senses if self.name(s)[-1] == _CLASSES.get(pos)] or senses

    def follow(self, relation: str, synsets: Iterable[int]) -> set[int]:
        links = _links(relation)
        return {target for synset in synsets if links.counts[synset] for target in links[synset]}

    def name(self, synset: int) -> str:
        """The synset's offset and class, such as 02084071-n."""
        number = int(_graph()["names"][synset])
        return f"{number % 10**8:08}-{'nvar'[number // 10**8]}"

    @cached_property
    def verbs(self) -> range:
        return range(self.synset("00000000-v"), self.synset("00000000-a"))

    def synset(self, name: str) -> int:
        number = "nvar".index(name[-1]) * 10**8 + int(name[:8])
        return int(np.searchsorted(_graph()["names"], number))

    @cached_property
    def compounds(self) -> frozenset[str]:
        return frozenset(lemma for lemma in self.lemmas if " " in lemma)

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


@cache
def _graph() -> State:
    return unpack("wordnet", SHIPPED / "wordnet.npz")


@cache
def _links(relation: str) -> _Lists:
    return _Lists(_graph(), relation)


@cache
def get_wordnet(code: str) -> WordNet:
    return WordNet(code)
