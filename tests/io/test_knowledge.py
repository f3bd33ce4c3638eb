"""Knowledge bases, vector files and NLTK's corpora."""

import nltk
import pytest

from spacy_flexsts.io.corpus import read_corpus
from spacy_flexsts.io.knowledge_files import read_edges, read_glossary
from spacy_flexsts.io.layout import Options
from spacy_flexsts.io.vector_files import read_vectors


@pytest.mark.parametrize(
    "text",
    [
        "NF,nota fiscal,NFe\nCC,cartão\n",
        "Nº,Sigla,Nome,Alias\n1,NF,nota fiscal,NFe\n2,CC,cartão,n/d\n",
        "termo;equivalente\nNF;nota fiscal;NFe\nCC;cartão\n",
        "Obs,Sigla,Por extenso,Variante\nver,NF,nota fiscal,NFe\nver,CC,cartão,\n",
        'Categoria,Termo preferido,Sinônimos\nfiscal,NF,"nota fiscal, NFe"\nfiscal,CC,cartão\n',
    ],
)
def test_glossaries(tmp_path, text):
    (tmp_path / "g.csv").write_text(text, "utf-8")
    assert read_glossary(tmp_path / "g.csv") == [["NF", "nota fiscal", "NFe"], ["CC", "cartão"]]


def test_several_terms_may_share_one_equivalent(tmp_path):
    (tmp_path / "g.csv").write_text("De;Para\nNF;nota fiscal\nNFe;nota fiscal\n&;e\n")
    assert read_glossary(tmp_path / "g.csv") == [
        ["NF", "nota fiscal"],
        ["NFe", "nota fiscal"],
        ["&", "e"],
    ]


@pytest.mark.parametrize(
    "text",
    [
        "termo,sinônimo 1,sinônimo 2\nNF,nota fiscal,nenhum\nCC,conta,nenhum\n",
        "Sigla,Setor\nNF,Financeiro\nCC,Financeiro\n",
    ],
)
def test_a_word_that_recurs_joins_no_rows(tmp_path, text):
    (tmp_path / "g.csv").write_text(text, "utf-8")
    with pytest.raises(ValueError, match="no categories"):
        read_glossary(tmp_path / "g.csv")


@pytest.mark.parametrize("row", [",isA,animal", "gato,isA,"])
def test_an_empty_cell_shifts_no_edge(tmp_path, row):
    (tmp_path / "kb.csv").write_text(f"head,relation,tail\n{row}\n")
    with pytest.raises(ValueError, match="line 2: expected head"):
        list(read_edges(tmp_path / "kb.csv", "pt"))


def test_a_column_that_may_hold_notes_is_not_guessed_to_hold_terms(tmp_path):
    (tmp_path / "g.csv").write_text("NF,nota fiscal,rever\nCC,cartao,rever\n")
    with pytest.raises(ValueError, match="columns=1,2"):
        read_glossary(tmp_path / "g.csv")
    (tmp_path / "g.json").write_text('{"NF": "nota fiscal", "CC": "cartao"}')
    with pytest.raises(ValueError, match="array of objects"):
        read_glossary(tmp_path / "g.json")


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("gato,isA,animal\n", Options()),
        ("weight;tail;relation;head\n2;animal;isA;gato\n", Options()),
        ("z,y,x\nanimal,isA,gato\n", Options(columns=["x", "y", "z"])),
    ],
)
def test_knowledge_bases(tmp_path, text, options):
    (tmp_path / "kb.csv").write_text(text)
    assert list(read_edges(tmp_path / "kb.csv", "pt", options)) == [("gato", "isa", "animal", "")]


@pytest.mark.parametrize(
    "data",
    ["cão 1 0\nÁgua 1 1\n".encode() + "coraç".encode()[:-1] + b" 0 1\n"]
    + ["cão 1 0\nÁgua 1 1\n".encode(encoding) for encoding in ("cp1252", "utf-16", "utf-8-sig")],
)
def test_a_cut_word_or_another_encoding_spoils_no_other_word(tmp_path, data):
    (tmp_path / "vectors.txt").write_bytes(data)
    assert read_vectors(tmp_path / "vectors.txt").words[:2] == ["cão", "água"]


def test_fewer_vectors_than_promised(tmp_path):
    (tmp_path / "vectors.txt").write_text("3 2\ncat 1 0\ndog 0 1\n")
    with pytest.raises(ValueError, match=r"2 vectors.*promises 3"):
        read_vectors(tmp_path / "vectors.txt")


def test_a_corpus_is_read_with_its_own_files_and_encodings(tmp_path, monkeypatch):
    files = {
        "brown/ca01": b"The/at jury/nn said/vbd ./.\n",
        "brown/cats.txt": b"ca01 news\n",
        "genesis/french.txt": "créa".encode("latin-1"),
        "genesis/portuguese.txt": "os\ncéus".encode(),
        "names/male.txt": b"Abel\n",
    }
    for name, data in files.items():
        (tmp_path / "corpora" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "corpora" / name).write_bytes(data)
    monkeypatch.setattr(nltk.data, "path", [str(tmp_path)])
    assert list(read_corpus(["nltk:brown", "nltk:genesis"])) == [
        "The jury said .",
        "créa",
        "os céus",
    ]
    for name in ("names", "unheard_of"):
        with pytest.raises(ValueError, match=f"nltk:{name} is no plain"):
            list(read_corpus([f"nltk:{name}"]))
