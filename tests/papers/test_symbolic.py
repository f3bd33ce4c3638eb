import numpy as np
import pytest
import spacy
from spacy.tokens import Doc

THETA = {("cat", "dog"): 0.8, ("cat", "fish"): 0.5, ("bird", "dog"): 0.6, ("bird", "cow"): 0.1}


@spacy.registry.misc("flexsts.OnPaper.v1")
def on_paper():
    def measure(a, b, tables):
        return np.array(
            [[THETA.get((x.norm, y.norm)) or THETA.get((y.norm, x.norm), 0) for y in b] for x in a]
        )

    return measure


@pytest.mark.parametrize(
    ("aligner", "normaliser", "expected"),
    [
        ("Maximum", "each", (1.4 / 2 + 1.4 / 3) / 2),  # formulas 3 and 4
        ("Maximum", "both", (1.4 + 1.4) / 5),  # S_M
        ("AllWithAll", "each", 2.0 / 6),  # S_A
        ("Hungarian", "shorter", (0.5 + 0.6) / 2),  # S_H
    ],
)
def test_sentence_scores(make, sts, aligner, normaliser, expected):
    nlp = make("en", "OnPaper", aligner, normaliser=normaliser)
    assert sts(nlp, "cat bird", "dog fish cow") == pytest.approx(expected)


def test_formulas_2_and_4_over_several_sentences(make, sts):
    # From the first text: 1 and 0. From the second: 2/3.
    found = sts(make("en", "Exact"), "Cats sleep. Dogs bark.", "Cats sleep well.")
    assert found == pytest.approx((1 + 0) / 4 + (2 / 3) / 2)


def tagged(nlp, text):
    words, tags, deps = zip(*(item.split("/") for item in text.split()), strict=True)
    return nlp(Doc(nlp.vocab, list(words), pos=list(tags), deps=list(deps), heads=[1] * len(words)))


@pytest.mark.parametrize(
    ("aligner", "weights", "expected"),
    [
        ("Maximum", {}, 1),
        ("SameTag", {}, 2 / 3),
        ("SameTag", {"NOUN": 3}, (3 / 7 + 3 / 5) / 2 + (1 / 7 + 1 / 5) / 2),
        ("SameFunction", {}, 1 / 3),
        ("SameFunction", {"verb": 2}, 1 / 2),
    ],
)
def test_strategies_and_their_weights(make, aligner, weights, expected):
    nlp = make("en", "Exact", aligner, weights=weights)
    a = tagged(nlp, "cats/NOUN/nsubj chase/VERB/ROOT mice/NOUN/dobj")
    b = tagged(nlp, "mice/PROPN/nsubj chase/VERB/ROOT cats/NOUN/dobj")
    assert a._.sts(b) == pytest.approx(expected)


@pytest.mark.parametrize(("aligner", "lack"), [("SameTag", "tagger"), ("SameFunction", "parser")])
def test_a_strategy_names_what_the_pipeline_lacks(make, sts, aligner, lack):
    with pytest.raises(ValueError, match=f"needs a {lack}"):
        sts(make("en", "Exact", aligner), "cats", "dogs")


def test_penalties(make, sts, analyse):
    nlp = make("en", "Exact", penalties=True)
    assert sts(nlp, "big house stays hot", "big house stays cold") == pytest.approx((3 - 0.5) / 4)
    assert sts(nlp, "house stays not hot", "house stays not cold") > (3 - 0.5) / 4
    rarity = analyse["en"]("banana").terms()[0].word.weight
    assert sts(nlp, "house banana", "house") == pytest.approx(((1 - rarity) / 2 + 1) / 2)


def test_a_measure_of_the_wrong_shape_is_refused(make, sts):
    spacy.registry.misc.register("flexsts.Flat.v1", func=lambda: lambda a, b, tables: [1.0])
    with pytest.raises(ValueError, match=r"shape \(1, 2\)"):
        sts(make("en", "Flat"), "cats", "dogs bark")
