"""From a review to a cleaned file or a fitted model, and from two systems or files to a verdict."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import f1_score

from spacy_flexsts.learn import metrics
from spacy_flexsts.pipeline.similarity_component import SimilarityComponent

EN = ("--lang", "en")
TICKETS = "id,text,area\n007,Take 5 ml,a\n8,The door is stuck,b\n9,take five ml,c\nx,Take 50 ml,d\n"


@pytest.mark.parametrize(
    ("decisions", "kept"),
    [
        ("a,b,decision\n", "007 8 x"),
        ("007,9,apart\nx,8,merge\n", "007 8 9"),
        ("id_a;id_b;sts;Decision\n9;x;0,5;merge\n8;x;0,1;\n", "007 8"),
    ],
)
def test_the_survivors_are_the_users_own_rows(flexsts, decisions, kept):
    Path("t.csv").write_text(TICKETS)
    Path("d.csv").write_text(decisions)
    found = flexsts("dedupe", "t.csv", *EN, "--decisions", "d.csv", "--survivors").stdout
    wanted = [line for line in TICKETS.split("\n") if line.split(",")[0] in ("id", *kept.split())]
    assert found.splitlines() == wanted


@pytest.mark.parametrize(
    ("decisions", "options", "message"),
    [
        ("a,b,decision\n7,9,merge\n", [], "unknown id '7'"),
        ("a,b\n8,9\n", [], "no file of decisions"),
        (
            "a,b,decision,text_a,text_b\n1,2,merge,Take 5 ml,Hello\n",
            ["--id", "none"],
            "is now another",
        ),
        ("8,9,merge\n", ["-o", "d.csv"], "is also the input"),
        ("8,9,merge\n", ["--survivors", "--clusters"], "Drop --clusters"),
    ],
)
def test_faulty_decisions_stop_dedupe(flexsts, decisions, options, message):
    Path("t.csv").write_text(TICKETS)
    Path("d.csv").write_text(decisions)
    assert (
        message in flexsts("dedupe", "t.csv", *EN, "--decisions", "d.csv", *options, code=1).stderr
    )


def test_decisions_teach_the_relation_with_their_own_texts_or_a_files(flexsts, monkeypatch):
    taught = []
    monkeypatch.setattr(SimilarityComponent, "fit_relations", lambda _, rows: taught.append(rows))
    Path("t.csv").write_text(TICKETS)
    Path("ids.csv").write_text("a,b,decision\n007,9,merge\n007,x,apart\n")
    Path("page.csv").write_text(
        "a,b,decision,text_a,text_b\n007,9,merge,Take 5 ml,take five ml\n007,x,apart,Take 5 ml,Take 50 ml\n"
    )
    flexsts("train", "ids.csv", "--texts", "t.csv", *EN, "-o", "fit")
    flexsts("train", "page.csv", *EN, "-o", "fit")
    rows = [("Take 5 ml", "take five ml", "equivalent"), ("Take 5 ml", "Take 50 ml", "different")]
    assert taught == [rows, rows]
    assert "--texts FILE" in flexsts("train", "ids.csv", *EN, "-o", "fit", code=1).stderr


def evaluated(flexsts, *arguments):
    (result,) = json.loads(flexsts("evaluate", *arguments, "--json").stdout).values()
    return result


def test_two_systems_differ_by_their_figures_within_an_interval(flexsts, make, root):
    make("en", "Exact").to_disk("exact")
    sample = root / "examples/sample-en.csv"
    ours = evaluated(flexsts, sample, *EN, "--against", "exact")
    theirs = evaluated(flexsts, sample, "--model", "exact")
    for measure, found in ours["against"].items():
        assert found["difference"] == pytest.approx(ours[measure] - theirs[measure])
        assert found["interval"][0] < found["difference"] < found["interval"][1]
    assert (
        flexsts("evaluate", sample, "--model", "exact", "--against", "en").stdout.count("worse")
        == 3
    )


def test_the_worst_pairs_and_a_system_against_itself(flexsts):
    rows = [("two cats", "2 cats", 5, "equivalent"), ("Take 5 ml", "Take 50 ml", 5, "equivalent")]
    rows += [("a red car", "taxes rose", 0, "different")]
    with Path("p.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("a", "b", "score", "relation"), *rows])
    options = ("p.csv", *EN, "--against", "en", "--errors", 2)
    result = evaluated(flexsts, *options)
    assert [error["text_a"] for error in result["errors"]] == ["Take 5 ml", "a red car"]
    assert result["relations"]["errors"] == [
        {
            "text_a": "Take 5 ml",
            "text_b": "Take 50 ml",
            "gold": "equivalent",
            "prediction": "different",
        }
        | {"words_a": ["5"], "words_b": ["50"]}
    ]
    assert result["relations"]["against"]["accuracy"] == {
        "other": 2 / 3,
        "difference": 0,
        "interval": [0, 0],
    }
    assert "5 ≠ 50" in flexsts("evaluate", *options).stdout


def test_the_interval_is_paired():
    """Each system is right on about half, but ours on ten rows more, and never on fewer."""
    gold, rows = np.arange(200) % 3, np.arange(200)
    ours, theirs = (np.where(rows < right, gold, 3) for right in (110, 100))
    found = metrics.differences(metrics.OF_LABELS, ours, theirs, gold)
    assert found["accuracy"]["interval"] == pytest.approx([0.02, 0.08], abs=0.006)
    assert found["macro_f1"]["other"] == pytest.approx(f1_score(gold, theirs, average="macro"))


CODE = """
import numpy as np, spacy

@spacy.registry.misc("test.OwnMeasure.v1")
def make():
    return lambda a, b, tables: np.array([[x.norm[:4] == y.norm[:4] for y in b] for x in a])
"""
CONFIG = """
[nlp]
lang = "en"
pipeline = ["sts"]
[components]
[components.sts]
factory = "flexsts_similarity"
[components.sts.system]
@misc = "flexsts.Symbolic.v1"
[components.sts.system.measure]
@misc = "test.OwnMeasure.v1"
"""


def test_a_measure_of_ones_own_works_in_commands_and_their_workers(flexsts, root):
    Path("own.py").write_text(CODE)
    Path("own.cfg").write_text(CONFIG)
    Path("p.csv").write_text("a,b\ncardiac arrest,cardiology ward\ncardiac arrest,tax form\n")
    sample, code = root / "examples/sample-en.csv", ("--code", "own.py")
    flexsts("train", sample, "--config", "own.cfg", *code, "-o", "own")
    here, there = (
        flexsts("score", "p.csv", "--model", "own", *code, "--n-process", n) for n in (1, 2)
    )
    half, none = (float(row["sts"]) for row in csv.DictReader(there.stdout.splitlines()))
    assert (here.stdout, half > none) == (there.stdout, True)
    Path("own.py").write_text("import no_such_module")
    assert "own.py cannot be imported" in flexsts("compare", "a", "b", *EN, *code, code=1).stderr


@pytest.fixture
def documents():
    Path("v1.txt").write_text("O café custa\ndoze reais.", "cp1252")
    for name in ("v 2.md", "COPY", "OTHER"):
        Path(name).write_text("O café custa 12 reais.\n", "utf-8")
    Path("v3.docx").write_bytes(b"PK\x03\x04")


@pytest.mark.parametrize(
    ("arguments", "are_read"),
    [
        (["v1.txt", "v 2.md"], True),
        (["COPY", "OTHER"], True),
        (["v1.txt", "O café custa 12 reais"], True),
        (["v1.txt", "-", "--files"], True),
        (["v1.txt", "v 2.md", "--texts"], False),
        (["COPY", "O café custa 12 reais"], False),
        (["Abra o arquivo notas.txt", "longo " * 999], False),
    ],
)
def test_compare_tells_files_from_texts(flexsts, documents, arguments, are_read):
    done = flexsts("compare", *arguments, "--lang", "pt", stdin="O café custa 12 reais.")
    assert (done.stdout == "1.0000\n", "Reading" in done.stderr) == (are_read, are_read)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["v1.txt", "v 3.md"], "no file v 3.md"),
        (["old.txt", "new.txt"], "no file old.txt"),
        (["v1.txt", "v3.docx"], "not plain text"),
        (["v1.txt", "COPY", "--html", "v1.txt"], "is also the input"),
    ],
)
def test_compare_scores_no_files_name_by_mistake(flexsts, documents, arguments, message):
    assert message in flexsts("compare", *arguments, "--lang", "pt", code=1).stderr
