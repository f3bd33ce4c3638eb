"""Dice's coefficient over the n-grams of two sentences."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..storage import Array
from .profile import Profile

_SCRAMBLE = 0x9E3779B97F4A7C15  # Knuth's multiplicative hash
_MIX = np.array([_SCRAMBLE * 2**shift % 2**64 for shift in (0, 21, 42)], np.uint64).view(np.int64)
_HASH_BITS = 46  # which leaves room for the side, and for 65,536 pairs


def bigram_overlap(a: Profile, b: Profile) -> float:
    """Over the stems in order, each where it first occurs."""
    x, y = a.outline, b.outline
    return 2 * len(set(pairwise(x)).intersection(pairwise(y))) / (len(x) + len(y) - 2)


def trigram_overlaps(sides: Sequence[Profile]) -> Array:
    """Over the characters of each word with a break on either side, for sides 2p and 2p + 1.

    Each trigram becomes one number, of its pair, its hash and its side. Once sorted, a repeat
    differs from its neighbour in no bit, and a shared trigram in the last bit alone.
    """
    texts = [side.spelling for side in sides]
    letters = np.array(["\n".join(["", *texts, ""])]).view(np.int32)
    places = np.array([i // 2 << _HASH_BITS + 1 | i % 2 for i in range(len(sides))])
    keys = np.correlate(letters, _MIX) >> 63 - _HASH_BITS & (2**_HASH_BITS - 1 << 1)
    keys |= places.repeat([len(text) + 1 for text in texts])[:-1]
    keys = keys[letters[1:-1] != ord("\n")]
    keys.sort()
    steps, pairs = keys[1:] ^ keys[:-1], keys[1:] >> _HASH_BITS + 1
    distinct = np.bincount(pairs, steps > 0)
    distinct[0] += 1  # The very first has no neighbour before it.
    return np.asarray(2 * np.bincount(pairs, steps == 1) / distinct)
