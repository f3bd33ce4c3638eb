"""Dice's coefficient over the n-grams of two sentences."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ..storage import Array
from .profile import Profile

_SCRAMBLE = 0x9E3779B97F4A7C15  # Knuth's multiplicative hash
# Three letters times these are the hash of their code points, packed into 21 bits each.
_MIX = np.array([(_SCRAMBLE << bits) % 2**64 for bits in (0, 21, 42)], np.uint64).view(np.int64)
_PAIR_SHIFT = 47  # A key has the pair from this bit up, the side in bit 0, and the hash between.
_HASH_MASK = 2**_PAIR_SHIFT - 2


def bigram_overlap(a: Profile, b: Profile) -> float:
    """Over the stems in order, each where it first occurs."""
    x, y = a.outline, b.outline
    return 2 * len(set(pairwise(x)).intersection(pairwise(y))) / (len(x) + len(y) - 2)


def trigram_overlaps(sides: Sequence[Profile]) -> Array:
    """Over the characters of each word with a space on either side, for sides 2p and 2p + 1.

    Each trigram becomes one number, of its pair, its hash and its side. Once sorted, a repeat
    differs from its neighbour in no bit, and a shared trigram in the last bit alone.
    """
    letters = np.array(["\n".join(["", *[side.spelling for side in sides], ""])]).view(np.int32)
    is_break = letters == ord("\n")
    letters[is_break] = ord(" ")
    keys = (np.correlate(letters, _MIX) >> (64 - _PAIR_SHIFT)) & _HASH_MASK
    places = np.array([((i // 2) << _PAIR_SHIFT) | (i % 2) for i in range(len(sides))])
    keys |= places.repeat([len(side.spelling) + 1 for side in sides])[:-1]
    keys = np.sort(keys[~is_break[1:-1]])
    steps, pairs = keys[1:] ^ keys[:-1], keys[1:] >> _PAIR_SHIFT
    distinct = np.bincount(pairs, steps > 0)
    distinct[0] += 1  # The very first has no neighbour before it.
    return np.asarray(2 * np.bincount(pairs, steps == 1) / distinct)
