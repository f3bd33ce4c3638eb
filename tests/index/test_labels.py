import pickle

import numpy as np
import pytest

from spacy_flexsts import Index
from spacy_flexsts.index.entries import Describer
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


def test_a_copy_of_an_index_matches_alike(index, bare, tmp_path):
    index.save(tmp_path / "index")
    expected = [each[0] for each in index.match(QUERIES)]
    for loaded in (Index.load(bare["en"], tmp_path / "index"), pickle.loads(pickle.dumps(index))):
        found = [each[0] for each in loaded.match(QUERIES)]
        assert [match.hit for match in found] == [match.hit for match in expected]
        assert [m.confidence for m in found] == pytest.approx([m.confidence for m in expected])
        assert loaded.trials() == index.trials()


def test_phrasings_that_disagree_lower_the_confidence(bare):
    texts = [f"{opening} my password" for opening in ("I forgot", "Reset", "I lost", "Recover")]
    agreeing, split = (
        Index(bare["en"], [*texts, "Track it"], labels=labels).match("forgotten password")[0]
        for labels in ([1, 1, 1, 1, 2], [1, 3, 4, 5, 2])
    )
    assert agreeing.confidence > 0.85 > split.confidence


def test_a_tie_is_no_likelier_than_not(bare):
    index = Index(bare["en"], ["my password", "My password!", "a tax"], labels=[1, 2, 3])
    chances = [match.confidence for match in index.match("my password")]
    assert chances[0] == 0.5 >= chances[1] > 0.3
    assert sum(chances) < 1


@pytest.mark.parametrize(
    ("lang", "faq", "same", "opposite"),
    [
        ("pt", ["Como ativo o alarme?", "Qual é o prazo de entrega?"], "como ativar alarme", "Como desativo o alarme?"),
        ("pt", ["Como aumento o limite?", "Qual é o prazo de entrega?"], "como aumentar limite", "Como diminuo o limite?"),
        ("en", ["How do I open an account?", "Where is my parcel?"], "opening an account", "How do I close an account?"),
    ],
)  # fmt: skip
def test_the_opposite_request_is_not_answered(bare, lang, faq, same, opposite):
    index = Index(bare[lang], faq, labels=faq)
    (right,), (wrong,) = index.match([same, opposite], k=1)
    assert right.confidence > 0.7 > 0.4 > wrong.confidence


def test_texts_of_no_entry_silence_only_messages_like_them(bare, sample):
    index = Index(bare["en"], [FAQ[label][0] for label in FAQ if label], labels=list(FAQ)[:3])
    queries = [*QUERIES, "Where is my parcel locker?"]
    before = [found[0].confidence for found in index.match(queries)]
    others = [a for a, _, _ in sample["en"][:60:3] if "password" not in a]
    others += ["Where is the parcel locker?"]
    index.add(others, labels=[None] * len(others))
    *kept, silenced = [found[0].confidence for found in index.match(queries)]
    assert kept == pytest.approx(before[:3], abs=0.03)
    assert silenced < 0.3 < 0.7 < before[3]


def test_repeats_and_a_large_entry_crowd_out_no_label(bare):
    texts = ["my parcel is late"] * 80 + [f"parcel {n} is late" for n in range(80)]
    index = Index(bare["en"], [*texts, "a tax", "a cat"], labels=[1] * 160 + [2, 3])
    assert sorted(match.label for match in index.match("late parcel")) == [1, 2, 3]


def test_an_edit_reads_no_other_text_again(bare, monkeypatch):
    index, read = built(bare["en"]), []
    index.match(QUERIES)
    entries = Describer.entries

    def described(self, texts, **settings):
        read.extend(text.source for text in texts)
        return entries(self, texts, **settings)

    monkeypatch.setattr(Describer, "entries", described)
    index.add(["Can I pay by card?"], labels=["pay"])
    index.match(QUERIES[0])
    assert set(read) == {"Can I pay by card?", QUERIES[0]}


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
