"""Text vectors, two languages in one pipeline, and learning from a teacher."""

import pickle
import warnings

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_flexsts import Index
from spacy_flexsts.text import encoder as encoders

TWINS = [
    ("Esqueci a minha senha", "I forgot my password"),
    ("O gato dorme no sofá", "The cat sleeps on the sofa"),
    ("A entrega está atrasada", "The delivery is late"),
]
FRAMES = ["my {} is broken", "where is the {}", "I need a new {}", "the {} is too loud", "sell {}"]
FIELD = [frame.format(x) for frame in FRAMES for x in ("zorb", "printer", "piano", "truck", "oven")]


def component(nlp):
    return nlp.get_pipe("flexsts_similarity")


def cosine(nlp, a, b):
    x, y = component(nlp).embed([a, b])
    return x @ y


@pytest.fixture(scope="module")
def both(make):
    return make("pt", config={"languages": ["pt", "en"]})


@given(st.lists(st.text(max_size=30), max_size=3))
def test_vectors_are_of_length_one_or_zero_in_any_batch(bare, texts):
    embed = component(bare["pt"]).embed
    vectors = embed(iter(texts))
    assert (vectors.dtype, len(vectors), vectors.ndim) == (np.float32, len(texts), 2)
    assert set(np.linalg.norm(vectors, axis=1).round(4)) <= {0, 1}
    assert vectors.tolist() == [embed([text])[0].tolist() for text in texts]


@pytest.mark.parametrize("measure", [None, "Dice"])
def test_strings_docs_and_spans_are_embedded_alike(make, measure):
    nlp = make("en", measure)
    texts = ["a late parcel", nlp("a late parcel"), nlp("not a late parcel")[1:], ""]
    *same, empty = component(nlp).embed(texts)
    assert np.linalg.norm(same[0]) == pytest.approx(1)
    assert same[0].tolist() == same[1].tolist() == same[2].tolist()
    assert not empty.any()


@pytest.mark.parametrize(
    ("lang", "text", "near", "far"),
    [
        ("en", "I want my money back", "please refund me", "I want my hair cut"),
        ("en", "subscriptoin", "subscription", "description"),
        ("pt", "não consigo entrar na conta", "erro no login", "não consigo dormir"),
    ],
)
def test_vectors_follow_meaning(bare, lang, text, near, far):
    assert cosine(bare[lang], text, near) > cosine(bare[lang], text, far)


def test_a_code_has_a_vector_and_a_glossary_counts(bare, make):
    assert cosine(bare["en"], "xq77zk", "xq77zk") == pytest.approx(1)
    glossed = make("en")
    component(glossed).set_glossary([["zorb", "printer"]])
    pair = "my zorb", "my printer"
    assert cosine(bare["en"], *pair) < 0.9 < cosine(glossed, *pair)


def test_each_text_finds_its_translation(both):
    portuguese, english = zip(*TWINS, strict=True)
    sts = component(both)
    scores = sts.score_pairs((a, b) for a in portuguese for b in english).reshape(3, 3)
    for likeness in (scores, sts.embed(portuguese) @ sts.embed(english).T):
        assert likeness.diagonal().min() > (likeness - np.eye(3)).max() + 0.2
    assert sts.score_pairs(pair[::-1] for pair in TWINS).tolist() == scores.diagonal().tolist()
    assert [hits[0].id for hits in Index(both, portuguese).search(english)] == [0, 1, 2]
    explanation = both(portuguese[0])._.sts_explain(both(english[0]))
    assert ("senha", "password") in [(link.a.text, link.b.text) for link in explanation.links]
    assert explanation.relation.label == "equivalent"


def test_a_pair_in_one_language_scores_as_in_that_languages_pipeline(both, sts):
    for lang, a, b in (
        ("pt", "O gato dorme no sofá", "Um cão dorme na cama"),
        ("en", "The cat sleeps on the sofa", "A dog sleeps in the bed"),
    ):
        assert sts(both, a, b) == sts(lang, a, b)


@pytest.mark.parametrize(
    ("english", "kinds"),
    [
        ("I paid 1,500 euros on 04/03/2027", []),
        ("I paid 1.500 euros on 04/03/2027", ["number"]),
        ("I paid 1,500 euros on 03/04/2027", ["date"]),
    ],
)
def test_values_keep_their_own_locale(both, english, kinds):
    explanation = both("Eu paguei 1.500 euros em 03/04/2027")._.sts_explain(both(english))
    assert [conflict.kind for conflict in explanation.conflicts] == kinds


def test_two_languages_are_saved(both, sts, tmp_path):
    both.to_disk(tmp_path)
    assert sts(spacy.load(tmp_path), *TWINS[0]) == sts(both, *TWINS[0]) > sts("pt", *TWINS[0])


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"languages": ["en"]}, "lacks the pipeline's own"),
        ({"languages": ["pt", "fr"]}, "Portuguese"),
        (
            {
                "languages": ["pt", "en"],
                "system": {"@misc": "flexsts.Symbolic.v1", "measure": {"@misc": "flexsts.Dice.v1"}},
            },
            "the default system",
        ),
    ],
)
def test_languages_that_cannot_be_read(make, config, message):
    with pytest.raises(ValueError, match=message):
        make("pt", config=config)


def test_a_collection_in_the_other_language_gets_one_warning(make, both, sample):
    portuguese, english = ([b for _, b, _ in sample[lang][:30]] for lang in ("pt", "en"))
    nlp = make("pt")
    with warnings.catch_warnings(record=True, action="always") as caught:
        component(both).embed(english)
        component(nlp).embed(portuguese)
        assert not caught
        Index(nlp, english)
        component(nlp).embed(english)
    assert ["--lang pt,en" in str(each.message) for each in caught] == [True]


def test_a_teacher_teaches_a_fields_word_and_is_not_needed_afterwards(
    make, bare, sts, monkeypatch, tmp_path
):
    class Teacher:
        """It knows that a zorb is a printer, and has its dimensions in another order."""

        def encode(self, texts, **_):
            return component(bare["en"]).embed(t.replace("zorb", "printer") for t in texts)[:, ::-1]

    nlp, pair = make("en"), ("fix my zorb", "fix my printer")
    with monkeypatch.context() as patch:
        patch.setattr(encoders, "load_model", lambda name: Teacher())
        moved = component(nlp).adapt(FIELD, teacher="any")
    assert {*moved[0][:2]} == {"zorb", "printer"}
    assert cosine(nlp, *pair) > cosine(bare["en"], *pair) + 0.1
    assert sts(nlp, *pair) > sts("en", *pair)
    nlp.to_disk(tmp_path)
    for loaded in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert (sts(loaded, *pair), cosine(loaded, *pair)) == (sts(nlp, *pair), cosine(nlp, *pair))


def test_what_a_teacher_refuses(make):
    with pytest.raises(ValueError, match="20 different texts, not 1"):
        component(make("en")).adapt(["one text"] * 30, teacher="any")
    with pytest.raises(ValueError, match=r"rounds.*do not go with a teacher"):
        component(make("en")).adapt(FIELD, teacher="any", rounds=2)
    with pytest.raises(ValueError, match="the default system"):
        component(make("en", "Dice")).adapt(FIELD, teacher="any")


def test_a_real_teacher(make, bare, encoder):
    nlp = make("en")
    component(nlp).adapt(FIELD, teacher=encoder)
    taught = encoders.sentence_vectors(encoder, FIELD)

    def agreement(pipeline):
        own = component(pipeline).embed(FIELD)
        return np.corrcoef((own @ own.T).ravel(), (taught @ taught.T).ravel())[0, 1]

    assert agreement(nlp) > agreement(bare["en"])
