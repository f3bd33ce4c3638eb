"""A user's knowledge base, as the sets that the knowledge-base measures compare."""

from array import array
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ..storage import Array, State
from .terms import Sentence

# ConceptNet's and InferenceNet's relations, by whether they tell when a concept applies or what
# follows from it.
PRECONDITIONS = frozenset(
    "isa partof hasa madeof hasproperty propertyof definedas atlocation locationof instanceof "
    "hasprerequisite prerequisiteeventof hasfirstsubevent firstsubeventof motivatedbygoal "
    "motivationof createdby derivedfrom hascontext mannerof pre".split()
)
POSTCONDITIONS = frozenset(
    "causes causesdesire usedfor capableof hassubevent subeventof haslastsubevent lastsubeventof "
    "desires desireof desirouseffectof effectof receivesaction capableofreceivingaction entails "
    "pos".split()
)
_SETS = ("pre", "post", "inlinks")


class Edge(NamedTuple):
    head: str
    relation: str
    tail: str
    side: str = ""  # "pre" or "pos", where the file says so


@dataclass(frozen=True, eq=False)
class Graph:
    concepts: list[str]
    sets: State  # for each of _SETS, a concept's members as CSR "indptr" and "indices"

    @classmethod
    def from_edges(cls, edges: Iterable[Edge]) -> "Graph":
        concepts: dict[str, int] = {}
        conditions: dict[tuple[str, int], int] = {}
        cells = {name: array("q") for name in _SETS}
        for head, relation, tail, side in edges:
            source, target = (concepts.setdefault(name, len(concepts)) for name in (head, tail))
            cells["inlinks"].append(target << 32 | source)
            kind = side or relation
            if kind in PRECONDITIONS or kind in POSTCONDITIONS:
                condition = conditions.setdefault((relation, target), len(conditions))
                cells["pre" if kind in PRECONDITIONS else "post"].append(source << 32 | condition)
        sets = {}
        for name, packed in cells.items():
            unique = np.unique(np.array(packed, np.int64))
            sets[f"{name}.indptr"] = np.searchsorted(unique >> 32, np.arange(len(concepts) + 2))
            sets[f"{name}.indices"] = (unique & 0xFFFFFFFF).astype(np.int32)
        return cls(list(concepts), sets)

    def overlap(self, name: str, a: Sentence, b: Sentence) -> tuple[Array, Array, Array]:
        """The sizes of the terms' sets' intersections (a, b), of a's (a, 1) and of b's (1, b)."""
        x, y = (self._matrices[name][self._rows(side)] for side in (a, b))
        used = np.union1d(x.indices, y.indices)
        shared = (x[:, used] @ y[:, used].T).toarray()
        return shared, np.diff(x.indptr)[:, None], np.diff(y.indptr)[None, :]

    def _rows(self, sentence: Sentence) -> list[int]:
        index, empty = self._index, len(self.concepts)
        return [index.get(word.norm, index.get(word.lemma, empty)) for word in sentence.words]

    @cached_property
    def _index(self) -> dict[str, int]:
        return {concept: i for i, concept in enumerate(self.concepts)}

    @cached_property
    def _matrices(self) -> dict[str, Any]:
        from scipy.sparse import csr_array

        matrices = {}
        for name in _SETS:
            indices, indptr = self.sets[f"{name}.indices"], self.sets[f"{name}.indptr"]
            shape = (len(indptr) - 1, indices.max(initial=0) + 1)
            matrices[name] = csr_array((np.ones(len(indices)), indices, indptr), shape=shape)
        return matrices

    def state(self) -> State:
        return {"concepts": self.concepts} | self.sets

    @classmethod
    def from_state(cls, state: State) -> "Graph":
        return cls(state["concepts"], {k: v for k, v in state.items() if k != "concepts"})
