import pickle

import numpy as np
import pytest

from spacy_flexsts import Index
from spacy_flexsts.index.quality import Trial, quality
from spacy_flexsts.text.encoder import load_model

FAQ = {
    "password": ["How do I reset my password?", "I forgot my password", "I cannot log in"],
    "refund": ["I want my money back", "When do I get my refund?", "Please refund my order"],
    "parcel": ["Where is my parcel?", "My order has not arrived", "Track my delivery"],
    None: ["What is the weather like?", "Tell me a joke"],
}
QUERIES = ["lost my pasword", "can I have a refund", "where is the package"]


def built(nlp):
    labels, texts = zip(*((label, text) for label in FAQ for text in FAQ[label]), strict=True)
    return Index(nlp, texts, labels=labels, metadata=[{"topic": label} for label in labels])


@pytest.fixture(scope="module")
def index(bare):
    """Shared: a test must not change it."""
    return built(bare["en"])


def test_a_match_has_its_label_margin_and_best_phrasing(index):
    matches = index.match("lost my pasword", k=9)
    best, second, third = matches
    assert (best.label, {second.label, third.label}) == ("password", {"refund", "parcel"})
    assert 1 > best.confidence > second.confidence >= third.confidence > 0
    assert best.margin == pytest.approx(best.confidence - second.confidence)
    assert all(match.hit.text in FAQ[match.label] for match in matches)
    assert best.explain().text_b == best.hit.text


def test_a_list_of_queries_gives_what_each_gives_alone(index):
    *found, blank = index.match([*QUERIES, " "], k=1)
    assert ([match.label for (match,) in found], blank) == (["password", "refund", "parcel"], [])
    for (match,), query in zip(found, QUERIES, strict=True):
        assert match.confidence == pytest.approx(index.match(query, k=1)[0].confidence, abs=1e-5)


def test_a_message_of_no_entry_gets_no_confident_match(index):
    found = index.match(["tell me a funny joke", "who won the cup", "of the"], min_confidence=0.5)
    assert found == [[], [], []]


def test_a_filter_limits_the_labels(index):
    found = index.match("lost my pasword", where={"topic": ["refund", "parcel"]})
    assert {match.label for match in found} == {"refund", "parcel"}


@pytest.mark.parametrize("labels", [[7], [7, 8]])
def test_one_phrasing_an_entry_is_enough(bare, labels):
    texts = ["I forgot my password", "Where is my parcel?"][: len(labels)]
    assert Index(bare["en"], texts, labels=labels).match("lost password")[0].label == 7


def test_a_log_is_learnt_and_unlearnt(bare):
    changed, query = built(bare["en"]), "my zorbex is overdue"
    before = changed.match(query)
    added = changed.add(["zorbex is missing", "no zorbex yet"], labels=["refund", "refund"])
    assert changed.match(query)[0].label == "refund"
    for key in added:
        changed.update(key, label="password")
    assert changed.match(query)[0].label == "password"
    changed.remove(added)
    assert changed.match(query) == before


def test_what_was_learnt_is_saved(index, bare, tmp_path):
    index.save(tmp_path / "index")
    expected = [each[0] for each in index.match(QUERIES)]
    for loaded in (Index.load(bare["en"], tmp_path / "index"), pickle.loads(pickle.dumps(index))):
        found = [each[0] for each in loaded.match(QUERIES)]
        assert [match.hit for match in found] == [match.hit for match in expected]
        assert [m.confidence for m in found] == pytest.approx([m.confidence for m in expected])
        assert loaded.trials() == index.trials()


def test_labels_that_the_texts_cannot_predict_lower_the_confidence(bare, sample):
    """Each text comes in two close wordings, whose labels either agree or do not."""
    texts = [text for a, b, gold in sample["en"] if gold == 5 for text in (a, b)][:24]
    agreeing, arbitrary = [i // 2 for i in range(24)], [i % 12 for i in range(24)]
    for labels, low, high in ((agreeing, 0.8, 1), (arbitrary, 0, 0.2)):
        trials = Index(bare["en"], texts, labels=labels).trials()
        assert low <= quality(trials)["accuracy"] <= high
        assert low <= np.mean([trial.confidence for trial in trials]) <= high


def test_labels_as_pandas_gives_them(bare):
    index = Index(bare["en"], ["a cat", "a tax", "a joke"], labels=np.array([1, 2, np.nan]))
    assert [repr(index[key].label) for key in index] == ["1", "2", "None"]


def test_labels_are_for_all_texts_or_none(bare, index):
    plain = Index(bare["en"], ["a cat"])
    with pytest.raises(ValueError, match="has no labels"):
        plain.match("cat")
    with pytest.raises(ValueError, match="Every text"):
        plain.add(["a dog"], labels=["pet"])
    with pytest.raises(ValueError, match="Every text"):
        index.add(["a dog"])
    with pytest.raises(TypeError, match="in a list"):
        index.add(["a dog"], labels="pet")


def test_an_encoder_reads_only_the_query(make, encoder, monkeypatch, tmp_path):
    nlp = make("en", config={"encoder": encoder})
    built(nlp).save(tmp_path / "index")
    model, read = load_model(encoder), []
    encode = model.encode
    monkeypatch.setattr(model, "encode", lambda x, **k: read.extend(x) or encode(x, **k))
    found = Index.load(nlp, tmp_path / "index").match(QUERIES)
    assert [each[0].label for each in found] == ["password", "refund", "parcel"]
    assert read == QUERIES


def test_quality_on_paper():
    trials = [("a", "a", 0.95), ("a", "b", 0.55), ("b", "a", 0.25), (None, "a", 0.75)]
    found = quality([Trial(*each) for each in trials])
    assert (found["queries"], found["out_of_scope"], found["accuracy"]) == (4, 1, 1 / 3)
    assert found["confused"] == [["a", "b", 2]]
    assert found["curve"][4] == {
        "threshold": 0.5,
        "precision": 1 / 3,
        "coverage": 3 / 4,
        "recall": 1,
    }
    with pytest.raises(ValueError, match="no query with a right answer"):
        quality([Trial(None, "a", 0.5)])
