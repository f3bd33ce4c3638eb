"""Each file of tests/checks/files gives the result in that folder's README, and options rule."""

import csv
import datetime
import io
import json
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest

FILES = Path(__file__).parents[1] / "checks/files"
PT = ("--lang", "pt")


def printed(done):
    return list(csv.reader(io.StringIO(done.stdout)))


@pytest.mark.parametrize(
    ("name", "header", "rows", "said"),
    [
        ("multiline-pairs.csv", "frase1 frase2", 3, "utf-8; separator comma; header in line 1"),
        ("header-two-words.csv", "Student answer Reference answer", 1, "header in line 1"),
        ("header-source-target.csv", "source target", 3, "text in 'source' and 'target'"),
        ("no-header.csv", "text1 text2", 3, "no header"),
        ("sep-line.csv", "Original Reescrita", 4, "separator semicolon; header in line 2"),
        ("array.json", "text1 text2", 4, "as JSON"),
        ("pairs.parquet", "text1 text2", 1, "as Parquet"),
        ("hidden-sheet.xlsx", "frase1 frase2", 4, "sheet 'S1'"),
        ("cover-sheet.xlsx", "frase1 frase2", 4, "sheet 'S1'"),
    ],
)
def test_files_of_pairs(flexsts, name, header, rows, said):
    done = flexsts("score", FILES / name, *PT)
    top, *rest = printed(done)
    assert (" ".join(top), len(rest)) == (f"{header} sts", rows)
    (line,) = done.stderr.splitlines()
    assert said in line


@pytest.mark.parametrize(
    ("name", "header", "first"),
    [
        ("multiline-texts.csv", "id text", ["1", "Hello\nI cannot log in, please help"]),
        ("header-one-column.csv", "id review", ["1", "Great product"]),
        ("one-column-commas.csv", "id texto", ["1", "Olá, quero cancelar o pedido 0"]),
        ("repeated-code.csv", "id code description", ["1", "E1", "disk full"]),
        ("repeated-column.csv", "id text tag tag", ["1", "a cat", "x", "y"]),
    ],
)
def test_files_of_texts(flexsts, name, header, first):
    top, row, *_ = printed(flexsts("dedupe", FILES / name, "--clusters", *PT))
    assert (top, row) == ([*header.split(), "survivor"], [*first, "1"])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("one-text-column.csv", "which two columns hold the texts"),
        ("uncached-formula.xlsx", "formulas have no saved values"),
        ("mixed-encoding.csv", "line 6: the text is not utf-8"),
        ("damaged.xlsx", "damaged XLSX"),
    ],
)
def test_files_that_are_refused(flexsts, name, message):
    assert message in flexsts("score", FILES / name, *PT, code=1).stderr.splitlines()[-1]


def test_an_escaped_return_is_one(flexsts):
    assert printed(flexsts("score", FILES / "escaped-return.xlsx", *PT))[1][-1] == "1.0"


def test_a_glossary_says_which_columns_hold_terms(flexsts):
    side = ("compare", "NF", "XPTO", *PT, "--glossary", FILES / "glossary-side-column.csv")
    done = flexsts(*side)
    assert float(done.stdout) < 0.1
    assert "left out: 'source'" in done.stderr
    assert flexsts(*side, "--glossary-option", "columns=term,source").stdout == "1.0000\n"
    third = FILES / "glossary-third-name.csv"
    assert flexsts("compare", "NF", "nota fiscal", *PT, "--glossary", third).stdout == "1.0000\n"


@pytest.mark.parametrize("command", [["score"], ["dedupe", "--clusters", "--column", "frase1"]])
def test_cells_keep_their_formats(flexsts, command):
    flexsts(*command, FILES / "formatted-cells.xlsx", *PT, "-o", "out.xlsx")
    before, after = (
        [
            [(cell.value, cell.number_format) for cell in row[:9]]
            for row in openpyxl.load_workbook(path).active
        ]
        for path in (FILES / "formatted-cells.xlsx", "out.xlsx")
    )
    assert after == before


def test_parquet_keeps_types_and_takes_a_null_for_an_empty_text(flexsts):
    columns = {
        "a": ["um gato", None],
        "b": ["um gato", "cão"],
        "day": [datetime.date(2027, 1, 2)] * 2,
    }
    table = pyarrow.table(columns | {"n": pyarrow.array([1, None], "int8"), "tags": [["x"], []]})
    pyarrow.parquet.write_table(table, "in.parquet")
    flexsts("score", "in.parquet", *PT, "-o", "out.parquet")
    written = pyarrow.parquet.read_table("out.parquet")
    assert written.drop_columns("sts") == pyarrow.parquet.read_table("in.parquet")
    assert written["sts"].to_pylist() == [1, 0]


def test_an_option_overrides_each_part(flexsts):
    Path("odd.csv").write_bytes("a,b\nlixo\num~dois~três\né isso~não é~7\n".encode("mac-roman"))
    options = ["--encoding", "mac-roman", "--separator", "~", "--header-row", 3]
    done = flexsts("dedupe", "odd.csv", *PT, "--clusters", *options, "--column", 2, "--id", "três")
    assert printed(done) == [["um", "dois", "três", "survivor"], ["é isso", "não é", "7", "7"]]
    assert "mac-roman; separator ~; header in line 3; text in 'dois'; id in 'três'" in done.stderr
    hidden = flexsts("score", FILES / "hidden-sheet.xlsx", *PT, "--sheet", "s0")
    assert printed(hidden)[1][0] == "velho texto"
    assert len(printed(flexsts("score", FILES / "header-two-words.csv", *PT, "--no-header"))) == 3
    absent = flexsts("score", FILES / "hidden-sheet.xlsx", *PT, "--sheet", 3, code=1)
    assert "['S0', 'S1']" in absent.stderr


def test_added_columns_never_take_a_users_name(flexsts):
    Path("faq.csv").write_text("text,tag,tag,sts\num gato, x ,y,z\n")
    flexsts("index", "faq.csv", *PT, "-o", "index")
    (hit,) = json.loads(flexsts("search", "index", "gato", "--json").stdout)
    assert hit["metadata"] == {"tag": " x ", "tag_3": "y", "sts": "z"}
    assert printed(flexsts("search", "index", "--queries", "faq.csv"))[0][-2:] == [
        "sts_new",
        "margin",
    ]


def test_labels_that_match_no_id_are_named(flexsts):
    Path("faq.csv").write_text("id,text\nsenha,Como troco a senha?\n")
    Path("asked.csv").write_text("query,id\n" + "esqueci a senha,Senhas\n" * 12)
    flexsts("index", "faq.csv", *PT, "-o", "index")
    done = flexsts("threshold", "asked.csv", "--index", "index", code=1)
    assert "No label in asked.csv matches any id" in done.stderr
    assert not done.stdout
