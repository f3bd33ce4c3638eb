"""Each file of tests/checks/files-2 gives the result in that folder's README."""

import csv
import io
import json
from pathlib import Path

import pytest

from spacy_flexsts.io.datasets import read_labelled, read_texts
from spacy_flexsts.io.knowledge_files import read_glossary
from spacy_flexsts.io.layout import Options
from spacy_flexsts.io.table import PAIRS, open_table

FILES = Path(__file__).parents[1] / "checks/files-2"
PT = ("--lang", "pt")
MESSAGES = [
    "O pedido não chegou até hoje",
    "Quero trocar a senha, por favor",
    "Fui cobrado duas vezes no cartão",
    "A impressora do térreo não imprime",
    "Preciso da segunda via do boleto",
    "O aplicativo fecha sozinho",
]
REWORDED = [
    "A encomenda ainda não veio",
    "Como mudo a senha?",
    "Cobrança em dobro",
    "O elevador parou",
    "Me manda outro boleto",
    "Gostei do atendimento",
]
ENGLISH = [
    "My parcel has not arrived",
    "Please reset my password, thanks",
    "I was charged twice",
    "The printer does not print",
    "I need a copy of the invoice",
    "The app closes by itself",
]
NUMBERED, COUNTED = [str(n) for n in range(101, 107)], [1, 2, 3, 4, 5, 6]
TERMS = [["NF", "nota fiscal"], ["SAC", "serviço de atendimento"], ["CC", "conta corrente"]]


def printed(done):
    return list(csv.reader(io.StringIO(done.stdout)))[1:]


@pytest.mark.parametrize(
    ("name", "texts", "ids"),
    [
        ("excel-mac.csv", MESSAGES, NUMBERED),
        ("excel-dos.csv", MESSAGES, NUMBERED),
        ("names-a-charset.csv", ["Content-Type: text/plain; charset=windows-1252", MESSAGES[0], MESSAGES[2]], ["1", "2", "3"]),
        ("jira-emptydesc.csv", ENGLISH, [f"APP-{n}" for n in NUMBERED]),
        ("freshdesk.csv", ENGLISH, NUMBERED),
        ("zeros-format.xlsx", MESSAGES, [f"00000{n}" for n in COUNTED]),
        ("excel-unicode-assunto.txt", MESSAGES, NUMBERED),
        ("excel-tab-descricao-problema.txt", MESSAGES, NUMBERED),
        ("api-with-message.json", ENGLISH, NUMBERED),
        ("pandas-default.json", ENGLISH, COUNTED),
        ("totals2.csv", MESSAGES, NUMBERED),
        ("two-row-header-vmerge.xlsx", MESSAGES, NUMBERED),
        ("surveymonkey.csv", ENGLISH, NUMBERED),
        ("repeated-header.csv", MESSAGES, NUMBERED),
    ],
)  # fmt: skip
def test_texts_and_their_ids(name, texts, ids):
    table = read_texts(FILES / name, Options(), keeps_ids=True)
    assert (table.texts, list(table.rows)) == (texts, ids)


@pytest.mark.parametrize(
    ("name", "column", "labels"),
    [
        ("label-merged.xlsx", "entrada", ["senha"] * 3 + ["boleto"] * 3),
        ("pandas-multiindex.xlsx", "entrada", ["senha"] * 3 + ["boleto"] * 3),
        ("r-write.csv", "label", ["a", "b", None, "a", None, "b"]),
        ("sql-null.csv", "intent", ["a", "b", None, "a", None, "b"]),
        ("pandas-nanlabel.jsonl", "label", ["a", "b", None, "a", None, "b"]),
        ("label-nfd.csv", "entrada", ["cobrança"] * 6),
        ("pandas-floatlabels.csv", "label", ["1", "2", None, "1", "2", "3"]),
    ],
)
def test_labels(name, column, labels):
    table = read_texts(FILES / name, Options(label=column), keeps_ids=True)
    assert table.labels == labels
    assert table.texts in (MESSAGES, ENGLISH)


def test_rasas_intents_are_labels(flexsts):
    assert (
        "4 texts, under 2" in flexsts("index", FILES / "rasa.yml", "--lang", "en", "-o", "x").stderr
    )
    best = json.loads(flexsts("search", "x", "my order is late", "--json").stdout)[0]
    assert (best["text"], best["label"]) == ("my order is late", "parcel")


def test_an_id_is_found_as_the_sheet_shows_it(flexsts):
    flexsts("index", FILES / "zeros-format.xlsx", *PT, "-o", "x")
    assert (
        json.loads(flexsts("search", "x", "trocar a senha", "--json").stdout)[0]["id"] == "000002"
    )


@pytest.mark.parametrize(
    ("name", "gold"),
    [
        ("totals-gold.csv", [5, 4, 5, 1, 4, 1]),
        ("gold-verdadeiro.csv", [1, 1, 1, 0, 1, 0]),
        ("gold-sn.csv", [1, 1, 1, 0, 1, 0]),
        ("stsb.csv", [0, 0.8, 1.6, 2.4, 3.2, 4]),
    ],
)
def test_gold_scores(name, gold):
    found = read_labelled(FILES / name, as_relations=False)
    assert found.rows() == list(zip(MESSAGES, REWORDED, gold, strict=True))


@pytest.mark.parametrize("name", ["gold-verdadeiro.csv", "gold-sn.csv"])
def test_truths_are_relations_when_asked(name):
    found = read_labelled(FILES / name, as_relations=True).relations
    assert [label for _, _, label in found][2:4] == ["equivalent", "different"]


def test_class_numbers_are_scores_only_if_the_user_says_so(flexsts):
    path = FILES / "gold-hf-nli.jsonl"
    assert "class numbers" in flexsts("train", path, *PT, "-o", "model", code=1).stderr
    assert read_labelled(path, Options(scale=(0, 2))).gold == [0, 0, 0, 2, 1, 2]


def test_a_merged_text_is_in_each_of_its_pairs():
    with open_table(FILES / "pair-merged.xlsx", PAIRS) as table:
        firsts, seconds = zip(*(texts for _, texts in table), strict=True)
    assert (list(firsts), list(seconds)) == ([MESSAGES[0]] * 3 + [MESSAGES[1]] * 3, REWORDED)


def test_the_benchmarks_own_file_is_scored(flexsts):
    rows = printed(flexsts("score", FILES / "stsb.csv", *PT))
    assert [row[6:8] for row in rows] == [[b, "src1" * (i > 3)] for i, b in enumerate(REWORDED)]


def test_numbers_are_copied_unchanged(flexsts):
    rows = printed(flexsts("score", FILES / "negative-numbers.csv", *PT))
    assert [row[2] for row in rows] == ["-1.234,56", "-1,234.56", "-1e-05"]


@pytest.mark.parametrize(
    ("name", "options", "said"),
    [
        ("totals2.csv", {}, "passed over: 1, from line 8"),
        ("repeated-header.csv", {}, "passed over: 1, from line 5"),
        ("surveymonkey.csv", {}, "header in line 1; data from line 3"),
        ("jira-emptydesc.csv", {"columns": ["Description"]}, "empty text: 6, from line 2"),
    ],
)
def test_it_says_once_what_it_passed_over_or_found_empty(name, options, said):
    lines = []
    read_texts(FILES / name, Options(**options, announce=lines.append))
    assert sum(said in line for line in lines) == 1


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("empty.csv", "has no texts"),
        ("utf8-truncated.csv", "line 6: the text is not utf-8"),
        ("utf8-one-cp1252-row.csv", "line 7: the text is not utf-8"),
        ("rasa.md", "is markup"),
        ("xls-is-html.xls", "is markup"),
    ],
)
def test_a_refusal_keeps_the_old_index(flexsts, name, message):
    flexsts("index", FILES / "excel-dos.csv", *PT, "-o", "x")
    before = Path("x").read_bytes()
    assert message in flexsts("index", FILES / name, *PT, "-o", "x", code=1).stderr
    assert Path("x").read_bytes() == before


@pytest.mark.parametrize("kind", ["placeholder", "sigla-area", "de-para", "numbered", "pandas"])
def test_glossaries(kind):
    assert read_glossary(FILES / f"glossary-{kind}.csv") == TERMS


def test_a_glossarys_categories_are_no_terms():
    path = FILES / "glossary-category.csv"
    with pytest.raises(ValueError, match="no categories"):
        read_glossary(path)
    assert read_glossary(path, Options(columns=["2", "3"]))[1] == ["RG", "identidade"]


def test_a_term_with_no_synonym_is_counted():
    lines = []
    found = read_glossary(FILES / "glossary-term-def.csv", Options(announce=lines.append))
    assert found == [["NF", "nota fiscal", "nota"]]
    assert "no synonym, passed over: 1, from line 3" in lines[-1]


@pytest.mark.parametrize("empty", ["-", "N/A", " — ", "?", "NULL", ""])
def test_a_placeholder_joins_no_rows_that_a_program_gives(make, sts, empty):
    nlp, texts = make("pt"), ("Preciso da nota fiscal", "Preciso da conta corrente")
    nlp.get_pipe("flexsts_similarity").set_glossary([[*row, empty] for row in TERMS])
    assert sts(nlp, *texts) == sts("pt", *texts)
    assert sts(nlp, "Preciso da NF", texts[0]) == 1


def test_a_common_sentence_that_one_text_lacks_keeps_the_two_apart(flexsts):
    rows = printed(flexsts("dedupe", FILES / "majority-sentence.csv", "--lang", "en", "--clusters"))
    assert [row[-1] for row in rows] == list("123456")
