"""A usearch graph, in which a vector's key is a hash of it.

So copies share one node, adding a vector twice does nothing, and the versions of a collection can
share one graph: each passes over the nodes that it has no row for.
"""

from collections.abc import Callable
from typing import Any
from zlib import crc32

import numpy as np

from ..storage import Array, State
from . import tuning

_HASHED = 2**62  # Lower keys are those of stand-ins.


def keys_of(vectors: Array) -> Array:
    factors = np.random.RandomState(0).randint(2**62, size=vectors.shape[1], dtype=np.int64)
    return np.asarray(np.einsum("ij,j->i", vectors, factors) % _HASHED + _HASHED)


class NeighbourGraph:
    def __init__(self, dimensions: int, state: State) -> None:
        """It starts empty unless `state` is whole, since usearch would crash on a damaged one."""
        from usearch.index import Index

        self._graph: Any = Index(ndim=dimensions, metric="cos", dtype="i8")
        if "graph" in state and crc32(state["graph"]) == state["graph crc"]:
            self._graph.load(state["graph"].data)
        self._graph.expansion_add = tuning.BUILDING_BREADTH
        self._graph.expansion_search = tuning.BULK_BREADTH

    def __len__(self) -> int:
        return len(self._graph)

    def add(self, keys: Array, vectors: Array) -> None:
        new = np.sort(np.unique(keys, return_index=True)[1])
        new = new[~self._graph.contains(keys[new])]
        if len(new):  # With more threads, the graph would vary by chance.
            self._graph.add(keys[new], vectors[new], threads=1)

    def nearest(self, queries: Array, breadth: int, *, is_bulk: bool) -> list[Array]:
        found = self._graph.search(queries, breadth, threads=0 if is_bulk else 1)
        return [each.keys.astype(np.int64) for each in ([found] if len(queries) == 1 else found)]

    def state(self, kept: Array, stand_ins: Callable[[Array], Array]) -> State:
        """With no vector but those of the `kept` keys.

        usearch keeps a removed vector until its place is used again, so a stand-in fills that
        place. One that is like the vector keeps the paths through it useful.
        """
        graph, keys = self._graph, np.asarray(self._graph.keys).astype(np.int64)
        if len(gone := np.setdiff1d(keys[keys >= _HASHED], kept)):
            vectors = stand_ins(np.vstack(graph.get(gone, np.int8)))
            graph = graph.copy()
            graph.remove(gone)
            graph.add(np.sum(keys < _HASHED) + np.arange(len(gone)), vectors, threads=1)
        saved = np.frombuffer(graph.save(), np.uint8)
        return {"graph": saved, "graph crc": crc32(saved.data)}
