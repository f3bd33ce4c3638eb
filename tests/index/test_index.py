import json
import pickle

import numpy as np
import pytest

from spacy_flexsts import Index
from spacy_flexsts.index.thresholds import choose, lowest_threshold


@pytest.fixture
def index(bare):
    texts = ["How do I reset my password?", "", "Where is my parcel?", "Where is my parcel?"]
    return Index(
        bare["en"], texts, ids=["reset", "empty", "first", "second"], metadata=[{"n": 1}, 2, 3, 4]
    )


def test_hits(index):
    best, runner_up, _ = index.search("forgot my pasword")
    assert (best.id, best.metadata) == ("reset", {"n": 1})
    assert best.margin == best.score - runner_up.score
    assert best.explain().score == best.score
    assert index.search("forgot my pasword", k=1) == [best]


def test_ties_no_match_and_empty_texts(index):
    tied, unmatched, empty = index.search(["my package", "banana bread", " "], min_score=0.3)
    assert [(hit.id, hit.margin) for hit in tied][:1] == [("first", 0)]
    assert unmatched == empty == []
    assert "empty" not in [hit.id for hit in index.search("it is", k=9)]


def test_adding_and_removing_equal_building_anew(bare, sample):
    texts = [b for _, b, _ in sample["en"]]
    changed = Index(bare["en"], texts[:60])
    assert changed.add(texts[60:]) == list(range(60, 100))
    changed.remove(range(30))
    queries = [a for a, _, _ in sample["en"][::10]]
    assert changed.search(queries) == Index(bare["en"], texts[30:], ids=range(30, 100)).search(
        queries
    )


def test_a_refused_change_loses_nothing(index):
    with pytest.raises(ValueError, match="'reset' is taken"):
        index.add(["a", "b"], ids=["new", "reset"])
    with pytest.raises(TypeError, match="Row 1"):
        index.add(["a", None])
    with pytest.raises(KeyError, match="absent"):
        index.remove(["reset", "absent"])
    assert len(index) == 4


def test_the_collections_jargon_counts_for_less(bare):
    jargon = [
        f"Zentrix portal invoice {word}"
        for word in "history export reminder template archive".split()
    ]
    query, wanted = "Zentrix portal invoice password", "Changing a password"
    hits = {hit.text: hit.score for hit in Index(bare["en"], [*jargon, wanted]).search(query, k=9)}
    plain = (
        bare["en"].get_pipe("flexsts_similarity").score_pairs([(query, jargon[0]), (query, wanted)])
    )
    assert hits[jargon[0]] < plain[0]
    assert hits[wanted] > plain[1]


def test_candidates_hold_the_exhaustive_best(bare, sample):
    index = Index(bare["pt"], [b for _, b, _ in sample["pt"]])
    queries = [a for a, _, _ in sample["pt"][::10]]
    found, exhaustive = ([hits[0].id for hits in index.search(queries, k)] for k in (1, len(index)))
    assert found == exhaustive


def test_saving_and_loading(index, make, tmp_path):
    index.save(tmp_path / "index")
    assert Index.load(make("en"), tmp_path / "index").search("parcel") == index.search("parcel")
    glossed = make("en")
    glossed.get_pipe("flexsts_similarity").set_glossary([["parcel", "box"]])
    for other in (make("pt"), make("en", "Dice"), glossed):
        with pytest.raises(ValueError, match="another pipeline"):
            Index.load(other, tmp_path / "index")


def test_duplicates_merge_and_conflicts_are_flagged(bare):
    texts = [
        "Take 5 ml after dinner.",
        "take five ml after dinner",
        "Take 50 ml after dinner.",
        "",
        "",
        "Take 5 ml after dinner.",
    ]
    found = Index(bare["en"], texts).duplicates()
    assert found.clusters == [[0, 1, 5]]
    assert {(p.a, p.b): p.conflicts for p in found.pairs if not p.merged}[0, 2] == ("number",)


def test_members_that_conflict_do_not_meet_through_a_survivor(bare):
    base = "Please send the signed contract to the legal department of the company"
    found = Index(bare["en"], [base, f"{base} on Monday", f"{base} on Friday"]).duplicates(0.7)
    assert found.clusters == [[0, 1]]


def test_a_chain_does_not_merge_its_ends(make):
    texts = ["red green blue black pink", "red green blue black gold", "red green blue gray gold"]
    found = Index(make("en", "Exact"), texts).duplicates(0.8)
    assert found.clusters == [[0, 1]]
    assert [(pair.a, pair.b, pair.merged) for pair in found.pairs] == [(1, 2, False), (0, 1, True)]


def test_the_lowest_threshold_on_paper():
    scores, is_right = np.array([0.9, 0.8, 0.7, 0.7, 0.6]), np.array([1, 1, 1, 0, 0], bool)
    assert [lowest_threshold(scores, is_right, p) for p in (1, 0.75, 0.5)] == [0.8, 0.7, 0.6]
    assert lowest_threshold(scores, ~is_right, 0.9) is None


def test_a_threshold_is_judged_on_rows_that_did_not_choose_it():
    scores = np.linspace(0, 1, 20)
    is_right = scores > 0.5
    is_right[-1] = False  # Where this row is held out, the choice cannot know of it.
    points = [choose(scores, is_right, 1.0, seed)[0] for seed in range(10)]
    assert {point is not None and point.precision < 1 for point in points} == {True, False}


@pytest.mark.parametrize("labels", [None, ["a", "b", "private"]])
@pytest.mark.parametrize("is_annotated", [False, True])
def test_a_removed_text_is_in_no_file_and_no_pickle(make, tmp_path, labels, is_annotated):
    nlp, secret = make("en"), "Zebedee owes 52998224725"
    if is_annotated:  # Its Vocab takes in every word that it reads.
        nlp.add_pipe("attribute_ruler", first=True).add([[{"LOWER": "pet"}]], {"LEMMA": "cat"})
    index = Index(nlp, ["my cat", "a tax", nlp(secret)], labels=labels)
    (index.match if labels else index.search)(secret)
    index.duplicates()
    index.remove(2)
    index.save(tmp_path / "index")
    pickled = pickle.dumps(index)
    for data in (pickled.lower(), (tmp_path / "index").read_bytes().lower()):
        assert not any(trace in data for trace in (b"zebed", b"52998224725", b'"private'))
    assert pickle.loads(pickled).search("my pet") == index.search("my pet")


def test_an_index_and_its_hits_can_be_pickled(index):
    hits = index.search("forgot my pasword")
    assert pickle.loads(pickle.dumps(index)).search("forgot my pasword") == hits
    copies = pickle.loads(pickle.dumps(hits))
    assert (copies, copies[0].explain()) == (hits, hits[0].explain())


def test_a_dataframe_gives_each_text_its_row(bare):
    frame = pytest.importorskip("pandas").DataFrame({"answer": ["yes", "no"], "views": [3, 4]})
    hit = Index(bare["en"], ["a cat", "a tax"], metadata=frame).search("taxes")[0]
    assert hit.metadata == {"answer": "no", "views": 4}
    with pytest.raises(TypeError, match="cannot be a dict"):
        Index(bare["en"], ["a cat", "a tax"], metadata={"answer": [], "views": []})


def test_a_table_or_a_mask_is_not_misread(bare):
    frame = pytest.importorskip("pandas").DataFrame({"a": ["a cat", "a tax"], "b": ["x", "y"]})
    nlp, mask = bare["en"], frame["b"] == "y"
    index, sts = Index(nlp, frame["a"]), nlp.get_pipe("flexsts_similarity")
    for given in (mask, mask.tolist(), mask.to_numpy(), True):
        with pytest.raises(TypeError, match=r"frame.index\[mask\]"):
            index.remove(given)
    for call in (
        lambda: Index(nlp, frame),
        lambda: Index(nlp, frame["a"], ids=frame),
        lambda: Index(nlp, frame["a"], labels=frame),
        *(lambda f=f: f(frame) for f in (index.search, index.remove, sts.embed, sts.adapt)),
    ):
        with pytest.raises(TypeError, match="Pass one column"):
            call()
    for takes_rows in (sts.score_pairs, sts.relate_pairs, sts.fit, sts.fit_relations):
        with pytest.raises(TypeError, match="zip its columns"):
            takes_rows(frame)
    with pytest.raises(TypeError, match="values"):
        Index(nlp, frame["a"], labels=frame["b"].to_dict())
    index.remove(frame.index[mask])
    assert (list(index), False in index) == ([0], False)


def test_reading_and_updating_a_text(index):
    assert ("reset" in index, "absent" in index) == (True, False)
    index.update("reset", metadata={"n": 2})
    assert index["reset"] == ("reset", "How do I reset my password?", {"n": 2}, None)
    index.update("reset", "Can I pay by card?")
    best = index.search("card payment")[0]
    assert (best.id, best.text, best.metadata) == ("reset", "Can I pay by card?", {"n": 2})
    assert (len(index), index.search("password", min_score=0.4)) == (4, [])
    with pytest.raises(KeyError, match="absent"):
        index.update("absent", "a text")
    with pytest.raises(ValueError, match="no labels"):
        index.update("reset", label="pay")


def test_an_index_that_is_mostly_emptied_still_answers(bare):
    index = Index(bare["en"], [f"tax {n}" for n in range(120)] + ["a late parcel"])
    index.remove(range(119))
    assert [hit.id for hit in index.search("parcel")] == [120, 119]
    index.remove([119, 120])
    assert index.search("parcel") == []
    assert index.add(["a cat"]) == [121]


def test_where_filters_before_the_best_are_chosen(bare):
    texts = [f"late parcel {n}" for n in range(60)] + ["a slow delivery", "a tax form"]
    metadata = [{"shop": "a"}] * 60 + [{"shop": "b", "open": True}, {"shop": "c", "open": True}]
    index = Index(bare["en"], texts, metadata=metadata)

    def found(where):
        return [hit.id for hit in index.search("late parcel", k=2, where=where)]

    assert found({"shop": "b"}) == found({"shop": ["a", "b"], "open": True}) == [60]
    assert found(lambda metadata: metadata["shop"] > "a") == [60, 61]
    assert found({"shop": np.array(["b", "c"])}) == found({"shop": frozenset("bc")}) == [60, 61]
    assert found({"shop": "z"}) == []
    with pytest.raises(KeyError, match="'shpo'"):
        found({"shpo": "a"})


def test_a_long_text_is_matched_by_its_best_passage(bare):
    wanted = "Damaged bicycles are repaired free of charge at our northern workshop."
    filler = "The old harbour museum shows modern sculpture to school children every week. " * 4
    long = f"{filler}{wanted} {filler}"
    hit, other = Index(bare["en"], ["Bicycles for sale", long]).search("free repair of a bicycle")
    assert (hit.text, hit.text[slice(*hit.span)]) == (long, wanted)
    assert hit.explain().text_b == wanted
    assert other.span == (0, len(other.text))
    plain = json.loads(json.dumps(hit.to_dict()))
    assert (plain["span"], plain["relation"]["label"]) == (list(hit.span), hit.relation.label)


def test_an_exact_copy_ranks_first(bare):
    texts = ["Pay from savings", "pay to savings!", "Pay to savings"]
    assert [hit.id for hit in Index(bare["en"], texts).search("Pay to savings")] == [2, 1, 0]


def test_typos_and_codes_are_found_among_many_texts(bare, sample):
    wanted = ["Regras do parcelamento", "Taxa de intermediação", "Fone KX-TG93/B", "Fone KX-TG39/B"]
    index = Index(bare["pt"], [*wanted, *(b for _, b, _ in sample["pt"])])
    found = index.search(["parcelamnto", "intermediacao", "kxtg93b", "KX-TG39B"], k=1)
    assert [hits[0].text for hits in found] == wanted


@pytest.mark.parametrize(("query", "code", "near"), [("filtro 73059", "73059", "73058"), ("filtro kx930", "KX-930", "KX-931")])  # fmt: skip
def test_an_exact_code_outranks_its_neighbours(bare, query, code, near):
    texts = [f"Filtro ref. {near}", f"Filtro de óleo para motor a diesel, ref. {code}"]
    assert [hit.id for hit in Index(bare["pt"], texts).search(query)] == [1, 0]


def test_stop_words_alone_match_nothing(index):
    assert index.search("of the") == []
