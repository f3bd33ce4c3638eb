"""Choose which sentences of two long texts are worth comparing."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

import numpy as np

from ..storage import Array
from ..text.terms import Sentence

MOST_CONSIDERED = 1_024
"""A sentence chooses among at most this many of the other text, which keeps the work linear."""
_BLOCK = 64  # sentences that choose at once
_CANDIDATES_EACH = 12  # sentences that each one brings into its block's choice


def partner_pairs(a: Sequence[Sentence], b: Sequence[Sentence], k: int) -> list[tuple[int, int]]:
    """The positions of the pairs in which either sentence is among the other's k likeliest."""
    return sorted({*_likeliest(a, b, k), *((i, j) for j, i in _likeliest(b, a, k))})


def _likeliest(a: Sequence[Sentence], b: Sequence[Sentence], k: int) -> Iterator[tuple[int, int]]:
    """For each sentence of a, the k of b that share most weight in stems, then the nearest."""
    if len(b) <= k:
        yield from ((i, j) for i in range(len(a)) for j in range(len(b)))
        return
    bags = _unit_bags([*a, *b])
    for rows, columns in _blocks(a, b):
        apart = np.abs(rows[:, None] / len(a) - columns / len(b))
        shared = (bags[len(a) + columns] @ bags[rows].T).toarray().T
        chosen = columns[np.argpartition(1e-6 * apart - shared, k - 1, axis=1)[:, :k]]
        yield from zip(np.repeat(rows, k).tolist(), chosen.ravel().tolist(), strict=True)


def _unit_bags(sentences: Sequence[Sentence]) -> Any:
    """A sparse matrix of shape (sentences, stems), whose rows have length 1."""
    from scipy.sparse import csr_array

    columns: dict[str, int] = {}
    indices: list[int] = []
    weights, ends = [], [0]
    for sentence in sentences:
        bag = {columns.setdefault(w.stem, len(columns)): w.weight for w in sentence.words}
        indices += bag
        weights.append(np.array(list(bag.values())) / np.hypot.reduce(list(bag.values())))
        ends.append(len(indices))
    return csr_array((np.concatenate(weights), indices, ends))


def _blocks(a: Sequence[Sentence], b: Sequence[Sentence]) -> Iterator[tuple[Array, Array]]:
    """Blocks of a's positions, each with the positions in b that it chooses among.

    In a long text those are the sentences at about the same place, and the ones that hold the
    same stems as one of the block, or its rarest stem.
    """
    holders: dict[object, list[int]] = {}
    for j, sentence in enumerate(b if len(b) > MOST_CONSIDERED else ()):
        for key in _keys(sentence):
            holders.setdefault(key, []).append(j)
    nearby = MOST_CONSIDERED - _BLOCK * _CANDIDATES_EACH if holders else len(b)
    for first in range(0, len(a), _BLOCK):
        rows = np.arange(first, min(first + _BLOCK, len(a)))
        start = int(np.clip(rows.mean() / len(a) * len(b) - nearby / 2, 0, len(b) - nearby))
        columns = set(range(start, start + nearby))
        for sentence in a[first : first + _BLOCK] if holders else ():
            rarest_first = sorted((holders.get(key, []) for key in _keys(sentence)), key=len)
            columns.update(islice(chain.from_iterable(rarest_first), _CANDIDATES_EACH))
        yield rows, np.array(sorted(columns))


def _keys(sentence: Sentence) -> list[object]:
    stems = tuple(dict.fromkeys(word.stem for word in sentence.words))
    return [stems, *stems]
