import math

import numpy as np
import pytest
from scipy import sparse

from spacy_flexsts.papers import hal


def counts(analyse, texts, window, size=99):
    words, matrix = hal.merge_counts(hal.count_neighbours(map(analyse["en"], texts), window), size)
    cells = matrix.tocoo()
    return {
        (words[i], words[j]): n
        for i, j, n in zip(cells.row, cells.col, cells.data, strict=True)
        if i < j
    }


def test_the_window_covers_open_class_lemmas_within_a_sentence(analyse):
    found = counts(analyse, ["The cats saw Maria eat 3 fish. Dogs eat."], window=1)
    assert found == {("cat", "see"): 1, ("eat", "see"): 1, ("eat", "fish"): 1, ("eat", "dog"): 1}


def test_counts_do_not_depend_on_the_parts(analyse, sample, monkeypatch):
    texts = [b for _, b, _ in sample["en"]]
    whole = counts(analyse, texts, 4, size=50)
    monkeypatch.setattr(hal, "_PART", 20)
    assert counts(analyse, texts, 4, size=50) == whole


def test_ppmi():
    weighted = hal.ppmi(sparse.csr_array([[3.0, 1], [1, 3]])).toarray()
    assert weighted == pytest.approx(np.eye(2) * math.log(3 * 8 / 16))


@pytest.mark.parametrize("weighting", ["ppmi", "log"])
def test_words_of_like_contexts_are_neighbours(make, weighting):
    texts = [f"{pet} eats food and sleeps" for pet in ("cat", "dog")]
    texts += [f"{vehicle} burns fuel and rusts" for vehicle in ("car", "truck")]
    tables = [make("en").add_pipe("flexsts_vectors") for _ in range(2)]
    for table in tables:
        table.build(texts, weighting=weighting, exponent=1)
    assert tables[0].neighbours("Cat", 1) == [("dog", pytest.approx(1, abs=1e-3))]
    assert np.array_equal(tables[0].table.matrix, tables[1].table.matrix)


def test_too_small_a_corpus_is_refused(make):
    with pytest.raises(ValueError, match="more text"):
        make("en").add_pipe("flexsts_vectors").build(["the", "cat"])
