from zlib import crc32

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from spacy_flexsts.relate.inputs import CUE_ROWS, _encoded, _hashed
from spacy_flexsts.relate.remainders import _support


def test_the_support_of_unmatched_words_on_paper():
    """One side has words of lengths 2 and 1, and the other a word at a cosine of 0.6 and 0.8."""
    words = [np.array([[2, 0], [0, 1]], np.float32), np.array([[3, 4]], np.float32)]
    other_wholes = np.array([[1, 0], [0, 1]], np.float32)
    first, second = np.transpose(_support(words, other_wholes))
    np.testing.assert_allclose(first, [1 / 2, 0.8, 0.6, 0.8, 0, 1], atol=1e-6)
    np.testing.assert_allclose(second, [1 / 2, 1, 0.8, 0.8, 0.8, 1], atol=1e-6)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=5))
def test_the_support_in_a_batch_is_that_of_each_pair_alone(sizes):
    random = np.random.default_rng(0)
    words = [random.normal(size=(size, 4)).astype(np.float32) for pair in sizes for size in pair]
    wholes = random.normal(size=(len(words), 4)).astype(np.float32)
    alone = [_support(words[i : i + 2], wholes[i : i + 2]) for i in range(0, len(words), 2)]
    assert np.array_equal(_support(words, wholes), np.hstack(alone))


@given(st.text(), st.text())
def test_a_cue_is_hashed_together_with_its_prefix(prefix, cue):
    assert _hashed(prefix, _encoded([cue])) == [crc32((prefix + cue).encode()) % CUE_ROWS]
