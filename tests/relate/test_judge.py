"""The judge against DeBERTa's formulas, written slowly, and what it is given to read."""

import numpy as np
import pytest

from spacy_flexsts.model import DEFAULT
from spacy_flexsts.relate.judge import _by_distance
from spacy_flexsts.relate.last_layer import INPUT_NAMES, LastLayer
from spacy_flexsts.relate.vocabulary import Passage, Vocabulary


def passage(text, lang):
    return Passage([token.word for token in DEFAULT.knowledge(lang).tokenizer(text)], lang)


@pytest.mark.parametrize("length", [3, 5, 9])
def test_scores_by_distance(length):
    """The table reaches 4 places either way, so the last case has distances beyond it."""
    random = np.random.default_rng(0)
    x, table = random.normal(size=(6, 2, length, 64)), random.normal(size=(6, 64, 9))
    found = _by_distance(x, table)
    for head, pair, i, j in np.ndindex(found.shape):
        expected = x[head, pair, i] @ table[head, :, np.clip(j - i, -4, 4) + 4]
        assert found[head, pair, i, j] == pytest.approx(expected)


def test_entries_and_marks_on_paper():
    vocabulary = Vocabulary(["[CLS]", "[SEP]", "[UNK]", "▁cat", "▁z", "ub", "?"], ["gato", "corre"])
    coded = vocabulary.code(passage("gatos zubq?", "pt"), passage("Gato corre?", "pt"))
    assert coded.entries == [0, 7, 4, 5, 2, 6, 1, 7, 8, 6, 1]
    assert coded.marks == [0, 1, 0, 0, 0, 2, 0, 4, 3, 5, 3]


def test_padding_changes_nothing():
    judge, texts = DEFAULT.load_judge(), ["a cat", "a small cat sat on the old red sofa", "a dog"]
    pairs = [
        judge.vocabulary.code(passage(text, "en"), passage("a cat sat", "en")) for text in texts
    ]
    alone = np.concatenate([judge.logits([pair]) for pair in pairs])
    assert judge.logits(pairs) == pytest.approx(alone, abs=1e-3)


def test_a_layer_reads_its_inputs_by_name():
    weights = np.array([[1.0, 0, 0, 0, 0], [0, 5, 0, 0, 0]])
    layer = LastLayer(["conflict: tense", "withdrawn"], np.array([0.25, 9]), weights, np.ones(5))
    inputs = 1.0 * (np.array(INPUT_NAMES) == "conflict: tense")
    assert layer.logits(inputs[None]).tolist() == [[1.75, 1, 1, 1, 1]]


def test_a_score_never_loads_the_judge(bare, monkeypatch):
    monkeypatch.setattr(type(DEFAULT), "load_judge", None)
    assert bare["en"]("The bus is late")._.sts(bare["en"]("The bus is delayed")) > 0.6
