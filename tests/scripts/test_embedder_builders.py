"""The builders of the embedder and of the relation's training pairs, on tiny inputs."""

from random import Random
from types import SimpleNamespace

import numpy as np
import pytest

from scripts.builders import pieces, student
from scripts.judge.minimal_pairs import Maker
from scripts.judge.phrasebook import PHRASEBOOKS
from spacy_flexsts.model import DEFAULT
from spacy_flexsts.relate.labels import LABELS
from spacy_flexsts.text.embedder import Embedder
from spacy_flexsts.text.vector_table import unit_rows

EN = DEFAULT.knowledge("en")


@pytest.fixture
def spelt_by_length(monkeypatch):
    """A word's only n-gram is its length."""
    monkeypatch.setattr(pieces, "SPELLING_ROWS", 4)
    monkeypatch.setattr(pieces, "spelling_rows", lambda word: [len(word)])


def test_pieces_are_common_words_and_whatever_recurs(monkeypatch):
    monkeypatch.setattr(pieces, "_compounds", lambda *_: [])
    texts = ["zorb jams"] * 5 + ["quux hums"] * 3 + ["frob"] * 2
    chosen = pieces.choose(EN, ["the", "of"], texts, ["blip"])
    assert chosen.words == ["the", "of", "blip", "hums", "jams", "quux", "zorb"]
    assert chosen.phrases == ["zorb jams"]


def test_the_embedder_sums_the_rows_that_training_did(spelt_by_length, tmp_path):
    """The vectors are halved, because the median word has a length of 2."""
    files = {"pieces": tmp_path / "pieces.npz", "piece vectors": tmp_path / "pieces.npy"}
    knowledge = SimpleNamespace(files=files, tokenizer=EN.tokenizer)
    vocabulary = pieces.Vocabulary(knowledge, ["log", "in", "cat"], ["log in"])
    pieces.write(vocabulary, np.array([[2, 0], [0, 1], [0, 4], [-1, 1]], np.float32), {})
    embedder = Embedder(EN.tokenizer, EN.lexicon, tuple(files.values()), None)
    for text, rows, total in (("Log in", [0, 1, 3], [0.5, 1]), ("in cats", [1, 2], [0, 2.5])):
        assert vocabulary.bag(text) == rows
        assert embedder.total(embedder.norms(text)) == pytest.approx(total, abs=0.01)


def test_spelling_vectors_on_paper(spelt_by_length):
    """With an n-gram of its own for each word, a ridge of 3 keeps a quarter of its direction."""
    found = pieces.spelling_vectors(["a", "bb"], np.array([[3, 4], [0, -2]], np.float32), ridge=3)
    assert found == pytest.approx(np.array([[0, 0], [0.15, 0.2], [0, -0.25], [0, 0]]))


def test_the_student_learns_a_phrase_that_its_words_do_not_show():
    pytest.importorskip("torch", reason="needs the encoder extra")
    axes = np.eye(4, dtype=np.float32)
    starts = np.vstack([axes[:2], np.zeros((1, 4), np.float32)])
    given = student.Pieces(starts, starts[:, :1], np.full(3, 0.5, np.float32), np.arange(3))
    bags, targets = [[0], [1], [0, 1, 2]], axes[[0, 1, 3]]
    recipe = student.Recipe(epochs=60, rate=0.05, hidden=4, dropout=0)
    vectors = student.train(given, bags, targets, recipe)
    sums = unit_rows(np.array([vectors[bag].sum(axis=0) for bag in bags]))
    assert (sums * targets).sum(axis=1).min() > 0.9
    assert np.array_equal(vectors, student.train(given, bags, targets, recipe))


def test_a_bridge_carries_unseen_texts_to_the_other_teacher():
    pytest.importorskip("torch", reason="needs the encoder extra")
    sources = np.random.default_rng(0).normal(size=(120, 4)).astype(np.float32)
    targets = unit_rows(sources[:, [2, 0, 1]])
    carry = student.bridge(sources[:100], targets[:100], epochs=20)
    assert (carry(sources[100:]) * targets[100:]).sum(axis=1).mean() > 0.9


@pytest.mark.parametrize(
    ("change", "text", "expected"),
    [
        ("negated", "The shop is not open", "The shop is open"),
        ("swapped", "Then Maria paid Pedro", "Then Pedro paid Maria"),
        ("list_turned", "I sell apples and pears", "I sell pears and apples"),
        ("list_turned", "I sell apples", None),
        ("misspelt", "I ran", None),
    ],
)
def test_a_change_does_what_its_name_says(change, text, expected):
    maker = Maker(EN, [text], Random(0))
    changed = getattr(maker, change)(text, maker._items(text))
    assert (changed and " ".join(changed.split())) == expected


@pytest.mark.parametrize("lang", list(PHRASEBOOKS))
def test_made_pairs_depend_only_on_the_seed(sample, lang):
    sentences = [a for a, _, _ in sample[lang][::5]]
    first, again, other = (
        list(Maker(DEFAULT.knowledge(lang), sentences, Random(seed)).pairs(40))
        for seed in (0, 0, 1)
    )
    assert first == again != other
    assert {label for _, _, labels in first for label in labels} == set(LABELS)
    assert all(a != b for a, b, labels in first if "equivalent" not in labels)
