"""The passages nearest to a vector: exactly in a small collection, by a graph in a large one."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..storage import Array, State
from . import tuning
from .column import Column, Lookup, top
from .neighbour_graph import NeighbourGraph, keys_of

_CELLS = 4_000_000  # the most cosines that are held at once


@dataclass(frozen=True, eq=False)
class VectorIndex:
    """The vectors are int8, so their products are exact, and the same in any batch."""

    vectors: Column
    scales: Column
    graph: NeighbourGraph | None = None
    rows: Lookup = field(default_factory=Lookup)  # by their keys in the graph

    @classmethod
    def from_state(cls, state: State) -> "VectorIndex":
        vectors = state.get("vectors", np.zeros((0, 0), np.int8))
        return cls(Column(vectors), Column(_inverse_lengths(vectors)))._linked(0, state)

    def __len__(self) -> int:
        return len(self.vectors)

    def __getitem__(self, rows: Any) -> Array:
        return np.asarray(self.vectors.values[rows])

    def plus(self, vectors: Array) -> "VectorIndex":
        scales = self.scales.plus(_inverse_lengths(vectors))
        grown = replace(self, vectors=self.vectors.plus(vectors), scales=scales)
        return grown._linked(0 if self.graph is None else len(self), {})

    def _linked(self, first: int, saved: State) -> "VectorIndex":
        """With the rows from `first` on in the graph, if there are enough for one."""
        if len(self) <= tuning.MOST_EXACT:
            return self
        keys, graph = keys_of(self[first:]), self.graph or NeighbourGraph(len(self[0]), saved)
        graph.add(keys, self[first:])
        return replace(self, graph=graph, rows=self.rows.plus(keys, np.arange(first, len(self))))

    @cached_property
    def _floats(self) -> Array:
        return self[:].astype(np.float32)

    def cosines(self, queries: Array, rows: Array) -> Array:
        """Shape (queries, rows)."""
        floats = queries.astype(np.float32)
        if self.graph is None and 4 * len(rows) > len(self):  # Taking them would cost more.
            products = (floats @ self._floats.T)[:, rows]
        else:
            products = floats @ self[rows].astype(np.float32).T
        return np.asarray(products * _inverse_lengths(queries)[:, None] * self.scales.values[rows])

    def asked_cosines(self, queries: Array, askers: Array, rows: Array) -> Array:
        """Of each row with one of the queries."""
        products = np.vecdot(queries.astype(np.float32)[askers], self[rows].astype(np.float32))
        return np.asarray(products * _inverse_lengths(queries)[askers] * self.scales.values[rows])

    def paired_cosines(self, first: Array, second: Array) -> Array:
        products = np.einsum("ij,ij->i", self[first], self[second], dtype=np.int32)
        return np.asarray(products * self.scales.values[first] * self.scales.values[second])

    def nearest(
        self, queries: Array, count: int, is_allowed: Array, *, is_bulk: bool = False
    ) -> list[Array]:
        """For each query, the `count` nearest of the allowed rows, the nearest first.

        Where others crowd them out, a graph is searched more widely, and then not used at all.
        With `is_bulk`, it is first searched less widely, and on every core.
        """
        found = [np.zeros(0, int)] * len(queries)
        left = list(range(len(queries)))
        usual = max(count, tuning.BULK_BREADTH if is_bulk else tuning.QUERY_BREADTH)
        for breadth in (usual, 8 * usual):
            if self.graph and left:
                near = self.graph.nearest(queries[left], breadth, is_bulk=is_bulk)
                for place, keys in zip(left, near, strict=True):
                    rows, _ = self.rows.find(keys)
                    found[place] = rows[is_allowed[rows]][:count]
                left = [place for place in left if len(found[place]) < count]
        if left:
            allowed = np.flatnonzero(is_allowed)
            blocks = np.array_split(allowed, len(allowed) // (tuning.MOST_EXACT + 1) + 1)
            for some in np.array_split(left, len(left) * len(allowed) // _CELLS + 1):
                cosines = np.hstack([self.cosines(queries[some], block) for block in blocks])
                for place, row in zip(some, cosines, strict=True):
                    found[place] = allowed[top(row, count)]
        return found

    def state(self, is_live: Array, *, with_graph: bool) -> State:
        def stand_ins(vectors: Array) -> Array:
            return self[np.concatenate(self.nearest(vectors, 1, is_live, is_bulk=True))]

        vectors = self[:] if is_live.all() else self[is_live]
        if not (with_graph and self.graph and len(vectors) > tuning.MOST_EXACT):
            return {"vectors": vectors}
        return {"vectors": vectors} | self.graph.state(keys_of(vectors), stand_ins)


def _inverse_lengths(vectors: Array) -> Array:
    squares = np.einsum("ij,ij->i", vectors, vectors, dtype=np.int32)
    return np.asarray(1 / np.sqrt(np.maximum(squares, 1)), np.float32)
