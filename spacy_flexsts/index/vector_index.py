"""The passages nearest to a vector: exactly in a small collection, by usearch in a large one."""

from typing import Any

import numpy as np

from ..storage import Array, State
from .column import Column, top

MOST_EXACT = 50_000
"""Past this many passages, the nearest come from an approximate graph."""
_CELLS = 4_000_000  # the most cosines that are held at once
# How many neighbours the graph keeps in view: as it grows, for a query, and for each of its texts.
_BUILDING_BREADTH, _QUERY_BREADTH, _BULK_BREADTH = 72, 256, 40


class VectorIndex:
    """The vectors are int8, so their products are exact, and the same in any batch."""

    def __init__(self, vectors: Array) -> None:
        self._vectors = Column(vectors)
        self._scales = Column(_inverse_lengths(vectors))
        self._keys = Column(np.arange(len(vectors)))  # rising; a row keeps its own in the graph
        self._graph: Any = None
        self._floats: Array | None = None

    def __len__(self) -> int:
        return len(self._vectors)

    def __getitem__(self, rows: Any) -> Array:
        return np.asarray(self._vectors.values[rows])

    def add(self, vectors: Array) -> None:
        if not len(self):  # Only now is it known how wide an encoder's vectors are.
            self._vectors = Column(vectors[:0])
        first = len(self._graph) if self._graph is not None else len(self)
        keys = np.arange(first, first + len(vectors))
        self._vectors.extend(vectors)
        self._scales.extend(_inverse_lengths(vectors))
        self._keys.extend(keys)
        self._floats = None
        if self._graph is None and len(self) > MOST_EXACT:
            self._graph, keys, vectors = _new_graph(vectors.shape[1]), self._keys.values, self[:]
        if self._graph is not None:
            self._graph.add(keys, vectors, threads=1)  # With more, the graph would vary by chance.

    def forget(self, rows: Array) -> None:
        """usearch keeps a removed vector until its place is used again, so fill that place."""
        if self._graph is not None and len(rows):
            keys = self._keys.values[rows]
            self._graph.remove(keys)
            noise = np.random.default_rng(keys[0]).integers(-127, 128, self[rows].shape, np.int8)
            self._graph.add(keys, noise, threads=1)

    def cosines(self, queries: Array, rows: Array) -> Array:
        """Shape (queries, rows)."""
        is_all = len(rows) == len(self) <= MOST_EXACT and np.array_equal(rows, np.arange(len(self)))
        if is_all and self._floats is None:
            self._floats = self[:].astype(np.float32)
        floats: Any = self._floats if is_all else self[rows].astype(np.float32)
        products = queries.astype(np.float32) @ floats.T
        return np.asarray(products * _inverse_lengths(queries)[:, None] * self._scales.values[rows])

    def paired_cosines(self, first: Array, second: Array) -> Array:
        products = np.einsum("ij,ij->i", self[first], self[second], dtype=np.int32)
        return np.asarray(products * self._scales.values[first] * self._scales.values[second])

    def nearest(
        self,
        queries: Array,
        count: int,
        is_allowed: Array,
        *,
        is_sparse: bool = False,
        is_bulk: bool = False,
    ) -> list[Array]:
        """For each query, up to `count` allowed rows. With `is_sparse`, few may be allowed.

        With `is_bulk`, a graph is searched less widely, and on every core.
        """
        if self._graph is not None and not is_sparse:
            return [
                rows[is_allowed[rows]][:count] for rows in self._from_graph(queries, count, is_bulk)
            ]
        allowed = np.arange(len(self)) if is_allowed.all() else np.flatnonzero(is_allowed)
        blocks = np.array_split(allowed, len(allowed) // (MOST_EXACT + 1) + 1)
        found = []
        for some in np.array_split(queries, len(queries) * len(allowed) // _CELLS + 1):
            if len(some):
                cosines = np.hstack([self.cosines(some, block) for block in blocks])
                found += [allowed[top(row, count)] for row in cosines]
        return found

    def _from_graph(self, queries: Array, count: int, is_bulk: bool) -> list[Array]:
        breadth = max(count, _BULK_BREADTH if is_bulk else _QUERY_BREADTH)
        found = self._graph.search(queries, breadth, threads=0 if is_bulk else 1)
        each = [found.keys] if len(queries) == 1 else [matches.keys for matches in found]
        known, rows = self._keys.values, []
        for keys in (keys.astype(np.int64) for keys in each):
            places = np.searchsorted(known, keys).clip(max=len(known) - 1)
            rows.append(places[known[places] == keys])  # The others were removed long ago.
        return rows

    def state(self, rows: Array) -> State:
        state = {"vectors": self[:] if len(rows) == len(self) else self[rows]}
        if self._graph is None or len(rows) <= MOST_EXACT:
            return state
        return state | {
            "keys": self._keys.values[rows],
            "graph": np.frombuffer(self._graph.save(), np.uint8),
        }

    @classmethod
    def from_state(cls, state: State) -> "VectorIndex":
        index = cls(state["vectors"])
        if "graph" in state:
            index._keys, index._graph = Column(state["keys"]), _new_graph(index[:].shape[1])
            index._graph.load(state["graph"].data)
            index._graph.expansion_add = _BUILDING_BREADTH
            index._graph.expansion_search = _BULK_BREADTH
        return index

    def __reduce__(self) -> tuple[Any, ...]:
        return VectorIndex.from_state, (self.state(np.arange(len(self))),)


def _new_graph(dimensions: int) -> Any:
    from usearch.index import Index

    return Index(
        ndim=dimensions,
        metric="cos",
        dtype="i8",
        expansion_add=_BUILDING_BREADTH,
        expansion_search=_BULK_BREADTH,
    )


def _inverse_lengths(vectors: Array) -> Array:
    squares = np.einsum("ij,ij->i", vectors, vectors, dtype=np.int32)
    return np.asarray(1 / np.sqrt(np.maximum(squares, 1)), np.float32)
