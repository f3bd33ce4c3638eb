"""The commands on relations, vectors, labels and duplicates."""

import csv
import io
import json
import re
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_flexsts import Index

FAQ = """intent,question,answer,area
password,How do I reset my password?,Use the link,account
password,I forgot my password,Use the link,account
Password ,I cannot log in,Use the link,account
refund,I want my money back,In ten days,billing
refund,When do I get my refund?,In ten days,billing
refund,Please refund my order,In ten days,billing
parcel,Where is my parcel?,Track it,shipping
parcel,My parcel has not arrived,Track it,shipping
parcel,Track my delivery,Track it,shipping
,Tell me a joke,,
"""
ASKED = "query,intent\nlost my password,password\ncan I have a refund,REFUND\nsing a song,\n"
PAIRS = """a,b,score,label
I bought two lamps,I bought 2 lamps,5,paraphrase
The shop is open,The shop is not open,3,contradiction
The soup needs salt,Our train leaves from the north station,0,neutral
"""


@pytest.fixture(autouse=True)
def files(in_a_scratch_folder):
    for name, text in (("faq.csv", FAQ), ("asked.csv", ASKED), ("pairs.csv", PAIRS)):
        Path(name).write_text(text)


@pytest.fixture
def run(flexsts):
    return lambda line, **options: flexsts(*line.split(), **options)


@pytest.fixture
def index(run):
    assert "10 texts, under 3 labels" in run("index faq.csv --lang en --label intent -o i").stderr


def column(done, name):
    return [row[name] for row in csv.DictReader(io.StringIO(done.stdout))]


def only_result(done):
    (result,) = json.loads(done.stdout).values()
    return result


def test_compare_with_the_relation_and_two_languages(flexsts):
    done = flexsts("compare", "two cats", "2 cats", "--lang", "en", "--relation")
    assert done.stdout == "1.0000 equivalent\n"
    one, both = (
        float(flexsts("compare", "Esqueci a senha", "I forgot the password", "--lang", lang).stdout)
        for lang in ("pt", "pt,en")
    )
    assert one < both


def test_score_adds_the_relation_and_fills_assins_attribute(run):
    found = column(run("score pairs.csv --lang en --relation"), "relation")
    assert found == ["equivalent", "contradicts", "different"]
    for options, expected in (
        ("", []),
        ("--relation", ["Paraphrase", "None", "None"]),
        ("--relation --two-labels", ["Entailment", "None", "None"]),
    ):
        run(f"score pairs.csv --lang en -o out.xml {options}")
        assert re.findall(r'entailment="(\w+)"', Path("out.xml").read_text()) == expected
    result = only_result(run("evaluate out.xml --lang en --json"))
    assert (result["pairs"], result["relations"]["accuracy"]) == (3, 1)


def test_evaluate_measures_what_the_file_has_gold_for(run):
    def measured(options):
        result = only_result(run(f"evaluate --lang en --json {options}"))
        return result.get("pairs"), result.get("relations", {}).get("pairs")

    assert measured("pairs.csv") == (3, 3)
    assert measured("pairs.csv --gold score") == (3, None)
    assert measured("pairs.csv --gold label") == (None, 3)
    Path("binary.csv").write_text("a,b,gold\ntwo cats,2 cats,1\na cat,a tax,0\n")
    assert measured("binary.csv") == (2, None)
    assert measured("binary.csv --relation") == (None, 2)
    Path("plain.csv").write_text(re.sub(r",\w+\n", "\n", PAIRS))
    run("score plain.csv --lang en --relation -o scored.csv")
    assert measured("scored.csv") == (3, None)  # Its own answers are no gold.


def test_an_unknown_relation_stops_only_a_command_that_asks_for_relations(run):
    Path("odd.csv").write_text(PAIRS + PAIRS.partition("\n")[2] + "a cat,a dog,2,unsure\n")
    done = run("evaluate odd.csv --lang en --json")
    assert (only_result(done)["pairs"], only_result(done)["relations"]["pairs"]) == (7, 6)
    assert "such as 'unsure'" in done.stderr
    assert "line 8: the relation" in run("evaluate odd.csv --lang en --relation", code=1).stderr


def test_train_fits_relations_or_says_that_it_could_not(run, sample, bare, make):
    rows = sample["en"][:30]
    with Path("rows.csv").open("w", encoding="utf-8", newline="") as file:
        labelled = [(*row, "entailment" if row[2] > 2 else "neutral") for row in rows]
        csv.writer(file).writerows([("a", "b", "score", "label"), *labelled])
    shown = run("train rows.csv --lang en --gold label -o fit").stdout
    assert ("accuracy" in shown, "Pearson" in shown) == (True, False)
    fitted, plain = (nlp.get_pipe("flexsts_similarity") for nlp in (spacy.load("fit"), bare["en"]))
    assert fitted.relate_pairs([rows[1][:2]]) != plain.relate_pairs([rows[1][:2]])
    make("en", "Dice").to_disk("dice")
    assert "Only the score was fitted" in run("train rows.csv --model dice -o fit").stderr
    assert run("score rows.csv --model dice --relation", code=1).stdout == ""


def test_embed_writes_a_matrix_or_a_column(run, bare):
    rows = list(csv.DictReader(io.StringIO(FAQ)))
    embed = bare["en"].get_pipe("flexsts_similarity").embed
    run("embed faq.csv --lang en --column question,answer -o v.npy")
    assert np.array_equal(np.load("v.npy"), embed(f"{r['question']} {r['answer']}" for r in rows))
    expected = pytest.approx(embed(row["question"] for row in rows), abs=1e-6)
    assert (
        np.array([*map(json.loads, column(run("embed faq.csv --lang en"), "vector"))]) == expected
    )
    run("embed faq.csv --lang en -o v.json")
    assert np.array([row["vector"] for row in json.loads(Path("v.json").read_text())]) == expected
    Path("empty.csv").touch()
    run("embed empty.csv --lang en -o none.npy")
    assert np.load("none.npy").shape == embed([]).shape


def test_embed_keeps_vectors_as_numbers_in_parquet(run):
    parquet = pytest.importorskip("pyarrow.parquet", reason="needs pyarrow")
    run("embed faq.csv --lang en -o v.parquet")
    vectors = parquet.read_table("v.parquet")["vector"].to_pylist()
    assert np.linalg.norm(vectors, axis=1) == pytest.approx(np.ones(10), abs=1e-4)


def test_search_in_an_index_with_labels(run, index):
    best = json.loads(run("search i password --json").stdout)[0]
    assert (best["label"], best["metadata"]["area"]) == ("password", "account")
    assert 0.5 < best["confidence"] <= 1
    done = run("search i --queries asked.csv -k 1 --min-confidence 0.5 --carry answer")
    assert column(done, "match_label") == ["password", "refund", ""]
    assert column(done, "match_answer") == ["Use the link", "In ten days", ""]
    done = run("search i password --json --where Area=BILLING --where area=shipping")
    assert {match["label"] for match in json.loads(done.stdout)} == {"refund", "parcel"}
    assert "answer, area" in run("search i password --where shop=a", code=1).stderr


def test_evaluate_and_threshold_on_an_index(run, index):
    own, asked = (only_result(run(f"evaluate i {file} --json")) for file in ("", "asked.csv"))
    assert (own["queries"], own["out_of_scope"]) == (10, 1)
    assert (asked["queries"], asked["out_of_scope"], asked["accuracy"]) == (3, 1, 1)
    assert "coverage" in run("evaluate --index i").stdout
    shown = run("threshold i --precision 0.7").stdout
    assert ("--min-confidence" in shown, "chosen" in shown) == (True, True)


def test_an_index_of_single_phrasings_says_what_it_needs(run, bare):
    texts = ["I forgot my password", "I want a refund", *(f"joke {n}" for n in range(12))]
    Index(bare["en"], texts, labels=["password", "refund", *[None] * 12]).save("i")
    for command in ("evaluate", "threshold"):
        assert "Give a file of queries" in " ".join(run(f"{command} i", code=1).stderr.split())
    assert only_result(run("evaluate i asked.csv --json"))["accuracy"] == 1


def test_several_columns_make_one_text_and_link_two_tables(run):
    Path("ours.csv").write_text("id,brand,model,price\nA,Zentrix,KX-93,10\nB,Zentrix,KX-39,12\n")
    Path("theirs.csv").write_text("maker,name\nzentrix,phone kx39\n")
    run("index ours.csv --lang en --column brand,model -o i")
    done = run("search i --queries theirs.csv --column maker,name -k 1 --carry all")
    found = [column(done, f"match_{name}") for name in ("id", "text", "model", "price")]
    assert found == [["B"], ["Zentrix KX-39"], ["KX-39"], ["12"]]


def test_a_programs_index_may_have_any_metadata(run, bare):
    Index(bare["en"], ["a cat", "a kitten"], metadata=[7, {"size": 2}]).save("i")
    assert [hit["id"] for hit in json.loads(run("search i cat --json --where size=2").stdout)] == [
        1
    ]
    Path("cat.txt").write_text("a cat\n")
    assert column(run("search i --queries cat.txt --carry size"), "match_size") == ["", "2"]


def test_an_index_of_two_languages_opens_under_either(run):
    run("index faq.csv --lang pt,en -o i")
    for option in ("", "--lang en", "--lang en,pt"):
        assert "password" in json.loads(run(f"search i senha --json {option}").stdout)[0]["text"]


def test_dedupe_by_relation_or_by_score_and_chosen_conflicts(run):
    Path("t.txt").write_text(
        "Take 5 ml after dinner\ntake five ml after dinner\nTake 50 ml after dinner\n"
    )
    for options, survivors, is_flagged in (
        ("", "113", True),
        ("--threshold 0.4 --conflicts Number,date", "113", True),
        ("--threshold 0.4 --conflicts none", "111", False),
    ):
        done = run(f"dedupe t.txt --lang en --clusters {options}")
        assert column(done, "survivor") == list(survivors)
        assert ("conflict: 0." not in done.stderr) == is_flagged


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("score pairs.csv --lang en --two-labels", "goes with --relation"),
        ("index faq.csv --lang en --id intent -o i", "--label one whose values repeat"),
        ("index faq.csv --lang en --label topic -o i", "no column 'topic'"),
        ("dedupe faq.csv --lang en --conflicts colour", "no kind of conflict"),
        ("index absent.csv --lang en -o faq.csv/i", "faq.csv/i: Not a directory"),
        ("embed faq.csv --lang en -o v.txt", ".npy"),
        ("adapt faq.csv --lang en --teacher any -o out", "20 different texts"),
        ("evaluate --lang en", "Give a file"),
    ],
)
def test_a_mistake_is_named(run, line, message):
    assert message in run(line, code=1).stderr
