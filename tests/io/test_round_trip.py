"""Whatever a standard writer wrote reads back cell for cell, with no option given."""

import csv
import io
import json
from pathlib import Path

import openpyxl
import pyarrow
import pyarrow.parquet
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_flexsts.cli.console import show_json
from spacy_flexsts.io.table import PAIRS, TEXTS, open_table
from spacy_flexsts.io.writers import write_rows

with (Path(__file__).parents[2] / "examples/sample-pt.csv").open(encoding="utf-8") as file:
    SENTENCES = [row["text2"] for row in csv.DictReader(file)]
GLUE = ["\n", "\n\n", ", ", ",", "; ", ";", "\t", " | ", ' "', '" ', '""', '",\n"', " "]
sentences = st.sampled_from([*SENTENCES, "Olá", "Bom dia, tudo bem?", '"Sim"', "custa 1,50"])
cells = st.builds(
    lambda first, rest: first + "".join(glue + text for glue, text in rest),
    st.sampled_from(SENTENCES) | st.sampled_from(["Olá,\nbom dia.", '"Oi" é uma saudação.']),
    st.lists(st.tuples(st.sampled_from(GLUE), sentences), max_size=3),
)
HEADERS = [
    ["text"],
    ["id", "mensagem"],
    ["frase1", "frase2"],
    ["antes", "depois"],
    ["a", "b", "obs"],
]


@st.composite
def tables(draw):
    header = draw(st.sampled_from(HEADERS))
    rows = draw(
        st.lists(
            st.lists(cells, min_size=len(header), max_size=len(header)), min_size=1, max_size=6
        )
    )
    if header[0] == "id":
        rows = [[str(i), text] for i, (_, text) in enumerate(rows)]
    return header, rows


def as_csv(delimiter, quoting=csv.QUOTE_MINIMAL, encoding="utf-8"):
    def write(path, header, rows):
        with path.open("w", newline="", encoding=encoding) as file:
            csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([header, *rows])

    return write


def as_xlsx(path, header, rows):
    book = openpyxl.Workbook()
    for row in (header, *rows):
        book.active.append(row)
    book.save(path)


def as_json(path, header, rows):
    path.write_text(json.dumps([dict(zip(header, row, strict=True)) for row in rows], indent=1))


def as_jsonl(path, header, rows):
    path.write_text("".join(json.dumps(dict(zip(header, row, strict=True))) + "\n" for row in rows))


WRITERS = {
    "comma.csv": as_csv(","),
    "all-quoted.csv": as_csv(",", csv.QUOTE_ALL, "utf-8-sig"),
    "excel.csv": as_csv(";", encoding="cp1252"),
    "tab.tsv": as_csv("\t", encoding="utf-16"),
    "book.xlsx": as_xlsx,
    "array.json": as_json,
    "lines.jsonl": as_jsonl,
} | {f"ours.{suffix}": write_rows for suffix in ("csv", "xlsx", "json", "parquet")}


def read(path, purpose):
    with open_table(path, purpose) as table:
        return table.header, [row.cells for row, _ in table]


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=100)
@given(tables())
def test_a_table_reads_back(tmp_path_factory, name, table):
    header, rows = table
    path = tmp_path_factory.getbasetemp() / name
    WRITERS[name](path, header, rows)
    assert read(path, TEXTS if header in HEADERS[:2] else PAIRS) == table


@settings(max_examples=200)
@given(st.lists(st.tuples(cells, cells).map(list), min_size=1, max_size=5))
def test_pairs_without_a_header_read_back(tmp_path_factory, rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    path = tmp_path_factory.getbasetemp() / "bare.csv"
    path.write_bytes(text.getvalue().encode())
    assert read(path, PAIRS)[1] == rows


def test_parquets_ordered_categories_and_nanoseconds_survive_a_copy(tmp_path):
    count = 2_500  # several batches
    levels = pyarrow.DictionaryArray.from_arrays(
        pyarrow.array([2, 0, None, 2, 0] * 500, "int8"), ["low", "unused", "high"], ordered=True
    )
    instants = [1_700_000_000_123_456_789 + i for i in range(count)]
    table = pyarrow.table(
        {
            "text": ["um gato"] * count,
            "level": levels,
            "at": pyarrow.array(instants, pyarrow.timestamp("ns", "UTC")),
            "clock": pyarrow.array(range(count), pyarrow.time64("ns")),
        }
    )
    pyarrow.parquet.write_table(table, tmp_path / "in.parquet")
    with open_table(tmp_path / "in.parquet", TEXTS) as opened:
        rows = (row.as_written() for row, _ in opened)
        write_rows(tmp_path / "out.parquet", opened.header, rows, opened.layout.schema)
    copy = pyarrow.parquet.read_table(tmp_path / "out.parquet")
    assert copy.equals(pyarrow.parquet.read_table(tmp_path / "in.parquet"))
    assert copy["level"].chunk(0).dictionary.to_pylist() == ["low", "unused", "high"]


def test_json_has_null_for_what_is_no_number(tmp_path, capsys):
    row = ["NaN", float("nan"), [1.5, float("inf")]]
    write_rows(tmp_path / "out.jsonl", ["a", "b", "c"], [row])
    assert (tmp_path / "out.jsonl").read_text() == '{"a": "NaN", "b": null, "c": [1.5, null]}\n'
    show_json(row)
    assert json.loads(capsys.readouterr().out) == ["NaN", None, [1.5, None]]


def test_carriage_returns_and_escapes_survive_a_spreadsheet(tmp_path):
    rows = [["um\r\ndois\x07", "três\rquatro _x0041_"]]
    for name in ("out.xlsx", "out.csv"):
        write_rows(tmp_path / name, ["a", "b"], rows)
        assert read(tmp_path / name, PAIRS)[1] == rows
