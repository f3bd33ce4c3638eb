import math
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import linear_sum_assignment

from spacy_flexsts.papers import iterative
from spacy_flexsts.papers.iterative import AdaptSettings, Corpus, align_all, align_pairs, iterate
from spacy_flexsts.text.vector_table import VectorTable

corpora = st.lists(
    st.lists(st.integers(0, 7), min_size=1, max_size=6).map(np.array), min_size=2, max_size=6
)


def random_phi(seed):
    upper = np.triu(np.random.default_rng(seed).random((8, 8)), 1)
    phi = upper + upper.T + np.eye(8)
    return phi * (phi > 0.5)


@given(corpora, st.integers(0, 99))
def test_maximum_alignment_equals_the_naive_loop(sentences, seed):
    phi, naive = random_phi(seed), np.zeros((8, 8))
    for xs, ys in permutations(sentences, 2):
        for x in xs:
            y = max(ys, key=lambda y, x=x: phi[x, y])
            naive[x, y] += phi[x, y] > 0
    every_pair = np.array(list(combinations(range(len(sentences)), 2)))
    assert np.array_equal(align_all(sentences, sparse.csr_array(phi)).toarray(), naive)
    assert np.array_equal(
        align_pairs(sentences, every_pair, sparse.csr_array(phi), "maximum").toarray(), naive
    )


@given(corpora, st.integers(0, 99))
def test_hungarian_alignment_reaches_the_naive_total(sentences, seed):
    phi = random_phi(seed)
    blocks = (phi[np.ix_(xs, ys)] for xs, ys in permutations(sentences, 2))
    naive = sum(block[linear_sum_assignment(block, maximize=True)].sum() for block in blocks)
    every_pair = np.array(list(combinations(range(len(sentences)), 2)))
    counts = align_pairs(sentences, every_pair, sparse.csr_array(phi), "hungarian").toarray()
    assert (counts * phi).sum() == pytest.approx(naive)


@pytest.mark.parametrize("update", ["add", "average"])
def test_one_round_on_paper(analyse, update):
    table = VectorTable(["love", "cats", "dogs"], np.array([[0, 0, 1], [1, 0, 0], [0.6, 0.8, 0]]))
    corpus = Corpus.from_texts(map(analyse["en"], ["love cats", "love dogs"]))
    (adaptation,) = iterate(corpus, table, AdaptSettings(eta=0.25, rounds=1, update=update))
    # Links: love-love twice, and cats-dogs once each way. Their PPMI is log 2 and log 4.
    b = math.log(2) / math.log(4)
    phi = adaptation.apply(
        np.array([[0.6, 0, 0.3], [0, 1, 0.3]]), ["cats", "love"], ["dogs", "love", "new"]
    )
    expected = {
        "add": [[0.85, 0, 0.3], [0, 1, 0.3]],
        "average": [[0.8, 0, 0.3], [0, (1 + b) / 2, 0.3]],
    }
    assert phi == pytest.approx(np.array(expected[update]))


def test_candidate_pairs_are_seeded_and_linear(analyse, sample):
    corpus = Corpus.from_texts(analyse["en"](b) for _, b, _ in sample["en"])
    first, again, other = (
        iterative.candidate_pairs(corpus, AdaptSettings(seed=s)) for s in (0, 0, 1)
    )
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    assert len(first) <= 8 * len(corpus.sentences)


def test_adaptation_shows_in_tokens_neighbours_and_vectors(make, sample, sts):
    nlp = make("en", "Vectors")
    absent = sts(nlp, "violin", "guitar")
    moved = nlp.get_pipe("flexsts_similarity").adapt([b for _, b, _ in sample["en"]], eta=0.3)
    a, b, before, after = moved[0]
    x, y = nlp(a)[0], nlp(b)[0]
    assert before < after <= 1
    assert x._.sts(y) == pytest.approx(after)
    assert dict(nlp.get_pipe("flexsts_vectors").neighbours(a))[b] == pytest.approx(after)
    assert abs(x._.sts_vector @ y._.sts_vector - after) < (after - before) / 2
    assert sts(nlp, "violin", "guitar") == absent
