import csv
import errno
import inspect
import io
import json
import os
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import openpyxl
import pytest
import spacy

from spacy_flexsts.batching import batches
from spacy_flexsts.io.datasets import read_labelled

PAIRS = "id,a,b,note\n7,two cats,2 cats,=1+1\n8,a cat,,-5\n"


@pytest.fixture(autouse=True)
def pairs_file(in_a_scratch_folder):
    Path("pairs.csv").write_text(PAIRS)


def test_score_keeps_rows_and_columns_in_every_format(flexsts):
    expected = [
        ["id", "a", "b", "note", "sts"],
        ["7", "two cats", "2 cats", "'=1+1", "1.0"],
        ["8", "a cat", "", "-5", "0.0"],
    ]
    assert (
        list(csv.reader(io.StringIO(flexsts("score", "-", "--lang", "en", stdin=PAIRS).stdout)))
        == expected
    )
    for suffix in ("tsv", "jsonl", "xlsx", "xml"):
        flexsts("score", "pairs.csv", "--lang", "en", "-o", f"out.{suffix}")
    assert [line.split("\t") for line in Path("out.tsv").read_text().splitlines()] == expected
    first = json.loads(Path("out.jsonl").read_text().splitlines()[0])
    assert first == {"id": "7", "a": "two cats", "b": "2 cats", "note": "=1+1", "sts": 1}
    cell = openpyxl.load_workbook("out.xlsx").active["D2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")
    assert read_labelled("out.xml").rows() == [("two cats", "2 cats", 5), ("a cat", "", 1)]


def test_the_version_says_whether_the_install_is_compiled(flexsts):
    is_compiled = not inspect.isfunction(batches)
    name, build = flexsts("--version").stdout.strip().split(", ")
    assert name == f"spacy-flexsts {version('spacy-flexsts')}"
    assert build == ("compiled" if is_compiled else "plain Python")


def test_evaluate(flexsts, root):
    sample = root / "examples/sample-en.csv"
    Path("empty.csv").touch()
    results = json.loads(flexsts("evaluate", sample, "empty.csv", "--lang", "en", "--json").stdout)
    low, high = results[str(sample)]["pearson_interval"]
    assert 0.8 < low < results[str(sample)]["pearson"] < high
    assert results["empty.csv"]["pearson"] is None
    assert "undefined" in flexsts("evaluate", "empty.csv", "--lang", "en").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("score pairs.csv", "--lang pt"),
        ("score pairs.csv --lang fr", "Portuguese"),
        ("score absent.csv --lang en", "absent.csv: No such file"),
        ("score pairs.csv --lang en -o ./pairs.csv", "also the input"),
        ("score pairs.csv --lang en -o out.pdf", "extension"),
        ("score pairs.csv --lang en --columns a,z", "no column 'z'"),
        ("score pairs.csv --model absent", "neither a folder"),
        ("evaluate pairs.csv --lang en --scale high", "--scale must"),
        ("search pairs.csv cat", "no saved index"),
        ("adapt pairs.csv --lang en -o .", "no saved pipeline"),
        ("adapt pairs.csv --lang en -o out --update double", "add or average"),
        ("vectors absent.spacy --lang en -o out", "absent.spacy"),
    ],
)
def test_bad_input_gets_one_line(flexsts, arguments, message):
    done = flexsts(*arguments.split(), code=1)
    assert message in done.stderr
    assert (
        len([x for x in done.stderr.splitlines() if not x.startswith(("Reading", "pairs."))]) == 1
    )
    assert os.listdir() == ["pairs.csv"]  # noqa: PTH208
    assert Path("pairs.csv").read_text() == PAIRS


def test_a_bad_row_or_a_full_disk_leaves_the_earlier_output(flexsts, monkeypatch):
    Path("out.csv").write_text("earlier")
    Path("bad.csv").write_text(PAIRS + "9,short\n")
    assert "line 4" in flexsts("score", "bad.csv", "--lang", "en", "-o", "out.csv", code=1).stderr
    assert (
        "Skipped 1 bad row."
        in flexsts("score", "bad.csv", "--lang", "en", "--skip-bad-rows").stderr
    )

    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert (
        "No space" in flexsts("score", "pairs.csv", "--lang", "en", "-o", "out.csv", code=1).stderr
    )
    assert Path("out.csv").read_text() == "earlier"
    assert not list(Path().glob(".*"))


def test_control_characters_do_nothing_to_the_terminal(flexsts):
    Path("texts.txt").write_text("a \x1b]0;title\x07 [bold]cat\n")
    flexsts("index", "texts.txt", "--lang", "en", "-o", "index")
    shown = flexsts("search", "index", "cat", "--explain").stdout
    assert "[bold]cat" in shown
    assert not {"\x1b", "\x07"} & set(shown)


def test_train_adapt_and_vectors_save_loadable_pipelines(flexsts, root, sts):
    sample = root / "examples/sample-pt.csv"
    assert (
        "after"
        in flexsts(
            "train", sample, "--config", root / "configs/machine_learning.cfg", "-o", "fit"
        ).stdout
    )
    Path("fit/notes.txt").write_text("mine")
    flexsts("train", sample, "--lang", "pt", "-o", "fit")
    assert Path("fit/notes.txt").read_text() == "mine"
    assert "moved most" in flexsts("adapt", sample, "--model", "fit", "-o", "adapted").stdout
    flexsts("vectors", sample, "--lang", "pt", "--dimensions", 20, "-o", "hal")
    a, b = "O voo atrasou", "O avião saiu com atraso"
    assert (
        len({sts("pt", a, b), *(sts(spacy.load(name), a, b) for name in ("fit", "adapted", "hal"))})
        == 4
    )
    assert "nevoeiro" in flexsts("neighbours", "voo", "--model", "hal").stdout


def test_a_damaged_pipeline_gets_one_line(flexsts, bare):
    bare["en"].to_disk("nlp")
    Path("nlp/flexsts_similarity/state.npz").write_bytes(b"PK")
    error = flexsts("compare", "a", "b", "--model", "nlp", code=1).stderr
    assert "state.npz is damaged" in error
    assert len(error.splitlines()) == 1


def test_threshold_for_pairs_and_for_search(flexsts, root):
    sample = root / "examples/sample-en.csv"
    assert (
        json.loads(flexsts("threshold", sample, "--lang", "en", "--json").stdout)["chosen"][
            "precision"
        ]
        > 0.7
    )
    rows = read_labelled(sample).rows()
    Path("faq.txt").write_text("\n".join(a for a, _, _ in rows[:50:5]))
    with Path("asked.csv").open("w", newline="") as file:
        asked = [(b, i + 1 if i < 10 else "") for i, (_, b, _) in enumerate(rows[::5])]
        csv.writer(file).writerows([("query", "id"), *asked])
    flexsts("index", "faq.txt", "--lang", "en", "-o", "index")
    found = json.loads(
        flexsts("threshold", "asked.csv", "--index", "index", "--precision", 1, "--json").stdout
    )
    assert found["chosen"]["precision"] == 1
    hits = list(
        csv.DictReader(
            io.StringIO(
                flexsts(
                    "search", "index", "--queries", "asked.csv", "-k", 1, "--min-score", 0.4
                ).stdout
            )
        )
    )
    assert [hit["match_id"] for hit in hits] == [str(key) for _, key in asked]


def test_spacy_has_the_command():
    command = [
        sys.executable,
        "-m",
        "spacy",
        "flexsts",
        "compare",
        "two cats",
        "2 cats",
        "--lang",
        "en",
    ]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "1.0000\n"
