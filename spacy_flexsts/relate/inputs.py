"""Two compared sentences as the relation's head reads them."""

from collections.abc import Iterable
from typing import Final, NamedTuple
from zlib import crc32

import numpy as np

from ..compare.comparison import SentenceMatch
from ..compare.conflicts.edits import Edits
from ..compare.conflicts.small_words import tensed_words
from ..compare.conflicts.swaps import Swap, swaps_in
from ..storage import Array
from ..text.languages import pair_language
from .cues import pair_cues, side_cues
from .pair_features import pair_features, side_features
from .remainders import other_sides, remainders

CUE_ROWS: Final = 2**15
"""Cues share this many vectors, by their hashes."""


class Inputs(NamedTuple):
    """One pair, seen with one of its sentences first."""

    numbers: Array  # float32
    cues: Array  # rows of the head's table


BothWays = tuple[Inputs, Inputs]
"""A pair's inputs with a first, and with b first."""


def both_ways(matches: list[SentenceMatch], scripts: list[Edits]) -> list[BothWays]:
    """The matches are of the model's own features, and `scripts` has the edits of each."""
    of_pairs, of_sides, cues = [], [], []
    for match, edits in zip(matches, scripts, strict=True):
        alignment = match.alignment
        assert alignment is not None
        swaps, kinds = swaps_in(edits, alignment), {each.kind for each in match.conflicts()}
        of_pairs.append(pair_features(edits, alignment, swaps, kinds))
        for view, tenses in zip(alignment.views(), tensed_words(edits, alignment), strict=True):
            of_sides.append(side_features(edits, view, tenses))
        cues += _cue_rows(edits, swaps, pair_language(match.a.lang, match.b.lang))
    left = remainders(
        [items for edits in scripts for items in (edits.unmatched_a, edits.unmatched_b)],
        [wording for match in matches for wording in match.wordings],
    )
    features = [match.features[0] for match in matches]
    shared = np.hstack([features, np.array(of_pairs, float), left.of_pairs], dtype=np.float32)
    own = np.hstack([np.array(of_sides, float), left.of_sides], dtype=np.float32)
    numbers = np.hstack([shared.repeat(2, axis=0), own, own[other_sides(len(own))]])
    rows = list(map(Inputs, numbers, cues))
    return list(zip(rows[::2], rows[1::2], strict=True))


def _cue_rows(edits: Edits, swaps: list[Swap], lang: str) -> list[Array]:
    """With a first, and with b first."""
    common = _hashed(f"{lang} both ", _encoded(pair_cues(edits, swaps)))
    of_a, of_b = _encoded(side_cues(edits, False)), _encoded(side_cues(edits, True))
    return [
        np.array(common + _hashed(f"{lang} 1 ", first) + _hashed(f"{lang} 2 ", second), np.intp)
        for first, second in ((of_a, of_b), (of_b, of_a))
    ]


def _encoded(cues: Iterable[str]) -> list[bytes]:
    return [cue.encode("utf-8", "replace") for cue in dict.fromkeys(cues)]


def _hashed(prefix: str, cues: list[bytes]) -> list[int]:
    """A cue's row is given by the CRC-32 of the prefix and the cue together."""
    start = crc32(prefix.encode())
    return [crc32(cue, start) % CUE_ROWS for cue in cues]
