"""What the model learns from, and what it must not."""

import numpy as np
import pytest

from scripts import benchmarks, written_text
from scripts.judge.examples import Example, _between
from scripts.judge.translations import expected_links


def test_no_pair_of_a_test_or_dev_set_is_trained_on(mirror, monkeypatch):
    """SemRel, which is for testing only, shares pairs with STS-B's training split."""
    monkeypatch.setattr(benchmarks, "ASSETS", mirror)

    def keys(data):
        return {benchmarks.pair_key(pair) for each in data for pair in each.pairs}

    every = (*benchmarks.BENCHMARKS, benchmarks.SEMREL)
    held_out = keys(benchmarks.read(file) for each in every for file in each.dev + each.test)
    semrel = keys(map(benchmarks.read, benchmarks.SEMREL.test))
    assert semrel & keys([benchmarks.read("stsb/stsb-en-train.csv")])
    assert not held_out & keys(benchmarks.training_files("en") + benchmarks.training_files("pt"))


def test_text_near_a_check_is_left_out(root, monkeypatch):
    monkeypatch.chdir(root)
    line = written_text.checks("natural-dev")[0]["a"]
    assert written_text.is_near_a_check(f"{line.upper()} hoje")
    assert not written_text.is_near_a_check(" ".join(line.split()[:4]) + " zurbaquel")


def test_a_familys_marks():
    assert _between("b", "b", True) == ("equivalent",)
    assert [_between("a", mark, True)[0] for mark in "bpx"] == [
        "different",
        "entailed",
        "contradicts",
    ]
    assert _between("a", "b", False) == _between("b", "x", True) == ("contradicts", "different")
    swapped = Example("a", "b", ["entailed", "different"], ("pt", "en")).swapped()
    assert swapped == ("b", "a", ["entails", "different"], ("en", "pt"))


def test_words_are_linked_by_what_they_occur_with():
    """One sentence in three has its words in the other order."""
    known = {"gato": "cat", "cão": "dog", "dorme": "sleeps", "come": "eats", "corre": "runs"}
    pt = [[noun, verb] for noun in ("gato", "cão") for verb in ("dorme", "come", "corre")] * 3
    en = [[known[word] for word in words][:: -1 if i % 9 < 3 else 1] for i, words in enumerate(pt)]
    links = sorted(expected_links(pt, en), key=lambda link: link[2])
    assert {word: english for word, english, _ in links} == known


def test_the_packages_judge_is_the_network_that_was_trained(monkeypatch):
    """On a small DeBERTa with random weights. Rounding to int8 is all that parts them."""
    torch = pytest.importorskip("torch", reason="needs the encoder extra")
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

    from scripts.judge import network
    from scripts.judge.entries import Entries
    from spacy_flexsts.relate.judge import Judge
    from spacy_flexsts.relate.vocabulary import Coded

    torch.manual_seed(0)
    sizes = {
        "vocab_size": 8,
        "hidden_size": 384,
        "num_hidden_layers": 2,
        "num_attention_heads": 6,
        "intermediate_size": 32,
    }
    attention = {
        "relative_attention": True,
        "position_buckets": 256,
        "share_att_key": True,
        "pos_att_type": ["c2p", "p2c"],
    }
    others = {
        "norm_rel_ebd": "layer_norm",
        "position_biased_input": False,
        "pooler_hidden_size": 384,
        "initializer_range": 0.06,
    }
    base = DebertaV2ForSequenceClassification(
        DebertaV2Config(**sizes, **attention, **others, num_labels=3)
    ).eval()
    monkeypatch.setattr(
        network.AutoModelForSequenceClassification, "from_pretrained", lambda _: base
    )
    words = np.array([[3, 4]]), np.array([[0.75, 0.25]], np.float16), np.array([[1, 2, 0]])
    trained = network.Network(Entries(list("abcdefgh"), np.arange(8), ["gato"], *words))
    english = Coded([0, 3, 5, 1, 6, 7, 4, 1], [0] * 8)
    expected = base(torch.tensor([english.entries])).logits[:, [1, 1, 2, 0, 2]]
    assert trained([english]).detach().numpy() == pytest.approx(expected.detach().numpy(), abs=5e-3)
    for learnt in (trained.shifts.weight[1:], trained.marks.weight):
        torch.nn.init.normal_(learnt.data)
    pairs = [english, Coded([0, 8, 1, 8, 5, 1], [0, 2, 0, 5, 3, 3])]
    assert Judge(trained.exported()).logits(pairs) == pytest.approx(
        trained(pairs).detach().numpy(), abs=0.05
    )
