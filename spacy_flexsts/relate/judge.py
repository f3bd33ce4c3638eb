"""The judge: a small DeBERTa that reads two passages together. It runs on NumPy alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..batching import batches
from ..memo import Memo
from ..storage import Array, State
from .labels import LABELS
from .vocabulary import Coded, Vocabulary

_HEADS, _HEAD_WIDTH = 6, 64
_BATCH = 640  # entries: enough for quick products, and few enough to stay in the cache


class _Affine(NamedTuple):
    weights: Array
    bias: Array

    def __call__(self, x: Array) -> Array:
        y: Array = x @ self.weights.T
        y += self.bias
        return y

    def normalised(self, x: Array) -> Array:
        """Layer normalisation, in place."""
        x -= x.mean(axis=1, keepdims=True)
        x *= (np.vecdot(x, x)[:, None] / x.shape[1] + 1e-7) ** -0.5
        x *= self.weights
        x += self.bias
        return x


class _Layer:
    def __init__(self, state: State, number: int) -> None:
        def part(name: str) -> _Affine:
            return _affine(state, f"{number}.{name}")

        scale = np.float32((3 * _HEAD_WIDTH) ** -0.5)
        self._query = _Affine(*(scale * each for each in part("query")))
        self._key, self._value, self._mix = part("key"), part("value"), part("mix")
        self._widen, self._narrow = part("widen"), part("narrow")
        self._first_norm, self._second_norm = part("first norm"), part("second norm")
        # Each is (heads, head width, distances).
        self._distance_keys, self._distance_queries = (
            np.ascontiguousarray(each.reshape(-1, _HEADS, _HEAD_WIDTH).transpose(1, 2, 0))
            for each in (self._key(state["distances"])[::-1], self._query(state["distances"]))
        )

    def __call__(self, x: Array, padding: Array, *, is_last: bool) -> Array:
        """`x` is (pairs × length, width), and `padding` (pairs, length)."""
        attended = self._attend(x, padding)
        if is_last:  # Only each pair's opening entry is read.
            x, attended = x[:: padding.shape[1]], attended[:: padding.shape[1]]
        x = self._first_norm.normalised(self._mix(attended) + x)
        return self._second_norm.normalised(self._narrow(_gelu(self._widen(x))) + x)

    def _attend(self, x: Array, padding: Array) -> Array:
        """Content to content, content to distance, and distance to content."""
        queries, keys, values = (
            each(x).reshape(*padding.shape, _HEADS, _HEAD_WIDTH).transpose(2, 0, 1, 3)
            for each in (self._query, self._key, self._value)
        )
        scores = queries @ keys.mT
        scores += _by_distance(queries, self._distance_keys)
        scores += _by_distance(keys, self._distance_queries).mT
        scores += padding[:, None]
        scores -= scores.max(axis=3, keepdims=True)
        weights = np.exp(scores, out=scores)
        weights /= weights.sum(axis=3, keepdims=True)
        return np.asarray((weights @ values).transpose(1, 2, 0, 3).reshape(x.shape))


class Judge:
    def __init__(self, state: State) -> None:
        self.vocabulary = Vocabulary(state["pieces"], state["portuguese"])
        self._layers = [_Layer(state, number) for number in range(state["layers"])]
        self._norm, self._pooler, self._head = (
            _affine(state, x) for x in ("norm", "pooler", "head")
        )
        self._tables = {name: each for name, each in state.items() if "." not in name}
        self._vectors = Memo(self._vector, 30_000)

    def logits(self, pairs: Sequence[Coded]) -> Array:
        """Shape (pairs, LABELS). A pair's row is the same in any batch, up to rounding."""
        found = np.zeros((len(pairs), len(LABELS)))
        lengths = [len(pair.entries) for pair in pairs]
        shortest_first = sorted(range(len(pairs)), key=lengths.__getitem__)
        for rows in batches(shortest_first, 32, size=_BATCH, length=lengths.__getitem__):
            found[rows] = self._forward([pairs[row] for row in rows])
        return found

    def _forward(self, pairs: Sequence[Coded]) -> Array:
        """The longest pair comes last."""
        marks, length = self._tables["marks"], len(pairs[-1].entries)
        x = np.zeros((len(pairs), length, marks.shape[1]), np.float32)
        padding = np.zeros((len(pairs), length), np.float32)
        for row, pair in enumerate(pairs):
            x[row, : len(pair.entries)] = marks[pair.marks] + [
                self._vectors[e] for e in pair.entries
            ]
            padding[row, len(pair.entries) :] = -np.inf
        hidden = x.reshape(-1, marks.shape[1])
        for layer in self._layers:
            hidden = layer(hidden, padding, is_last=layer is self._layers[-1])
        return self._head(_gelu(self._pooler(hidden)))

    def _vector(self, entry: int) -> Array:
        """A Portuguese word's is the mean of its translations', plus its learnt shifts."""
        tables = self._tables
        word = entry - len(tables["pieces"])
        if word < 0:
            return np.asarray(self._norm.normalised(_rows(tables, "piece vectors", [entry]))[0])
        mixed = tables["shares"][word, None] @ _rows(
            tables, "piece vectors", tables["sources"][word]
        )
        shifts = _rows(tables, "shifts", tables["shift_rows"][word])
        return np.asarray(self._norm.normalised(mixed)[0] + shifts.sum(axis=0))


def _by_distance(x: Array, table: Array) -> Array:
    """Cell [head, pair, i, j] is x[head, pair, i] · table[head, :, j - i], from its middle."""
    heads, pairs, length, _ = x.shape
    reach = table.shape[2] // 2
    if length > reach:  # Beyond the table's reach, all distances count as its longest.
        beyond = np.arange(-length, length + 1).clip(-reach, reach) + reach
        table, reach = table[:, :, beyond], length
    near = table[:, :, reach - length + 1 : reach + length]
    products = (x.reshape(heads, -1, _HEAD_WIDTH) @ near).reshape(heads, pairs, -1)
    # Taking rows one cell shorter shifts each row one place further than the last.
    return np.asarray(
        products[..., length - 1 : -1].reshape(heads, pairs, length, -1)[..., :length]
    )


def _gelu(x: Array) -> Array:
    y: Array = x * x
    y *= 0.044715 * 0.7978846
    y += 0.7978846
    y *= x
    np.tanh(y, out=y)
    y += 1
    y *= x
    y *= 0.5
    return y


def _rows(state: State, name: str, rows: Sequence[int] | Array | slice) -> Array:
    """Matrices are stored as int8, with a scale for each row."""
    return np.asarray(state[name][rows] * state[f"{name} scales"][rows, None])


def _affine(state: State, name: str) -> _Affine:
    is_matrix = state[name].ndim == 2
    return _Affine(
        _rows(state, name, slice(None)) if is_matrix else state[name], state[f"{name} bias"]
    )
