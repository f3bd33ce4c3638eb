import gzip
import io
import json
import zipfile

import openpyxl
import pytest
from openpyxl.worksheet._reader import WorkSheetParser

from spacy_flexsts.io import source
from spacy_flexsts.io.datasets import read_labelled, read_texts
from spacy_flexsts.io.knowledge_files import read_glossary
from spacy_flexsts.io.layout import BadRows, Options
from spacy_flexsts.io.table import PAIRS, open_table

ROWS = [("Não há pão, só água.", "A ação; o avião", 4.5), ("NA", "Um coração partido", 0.5)]
CSV = 'a,b,gold\n"Não há pão, só água.",A ação; o avião,4.5\nNA,Um coração partido,0.5\n'
EXCEL = 'Frase 1;Frase 2;Nota\r\nNão há pão, só água.;"A ação; o avião";4,5\r\nNA;Um coração partido;0,5\r\n'
TSV = "".join(f"{gold}\t{a}\t{b}\n" for a, b, gold in ROWS)
XML = (
    "<c>"
    + "".join(f'<pair similarity="{g}"><t>{a}</t><h>{b}</h></pair>' for a, b, g in ROWS)
    + "</c>"
)


def xlsx(*rows):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    book.save(buffer)
    return buffer.getvalue()


@pytest.fixture
def write(tmp_path):
    def to(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / name

    return to


ORDINARY = {
    "clean.csv": CSV,
    "bom.CSV": CSV.encode("utf-8-sig"),
    "mac.csv": CSV.replace("\n", "\r"),
    "excel.csv": EXCEL.encode("cp1252"),
    "unicode.txt": (
        "TEXTO_A\tTEXTO_B\tSCORE\r\n" + "".join(f"{a}\t{b}\t{g}\r\n" for a, b, g in ROWS)
    ).encode("utf-16"),
    "title.csv": "Pares, revistos;;\r\n;;\r\n" + EXCEL.replace("\r\nNA", "\r\n\r\n;;\r\nNA"),
    "bare.csv": CSV.split("\n", 1)[1],
    "bare-excel.csv": EXCEL.split("\n", 1)[1],
    "own-names.csv": CSV.replace("a,b,gold", "Original,Reescrita,Média"),
    "extra.csv": "id,fonte,sentence2,sentence1,score\n"
    + "".join(f'{i},um jornal,"{b}","{a}",{g}\n' for i, (a, b, g) in enumerate(ROWS)),
    "semeval.tsv": TSV + "\tsem nota\tnenhuma nota\n",
    "packed.tsv.gz": gzip.compress(TSV.encode()),
    "lines.jsonl": "\n\n".join(json.dumps({"Gold": g, "text1": a, "text2": b}) for a, b, g in ROWS),
    "book.xlsx": xlsx(["Pares"], [], ["frase1", "frase2", "nota"], *ROWS),
    "assin.xml": ('<?xml version="1.0" encoding="utf-8"?>' + XML).encode("utf-16"),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_ordinary_files_read_alike(write, name):
    assert read_labelled(write(name, ORDINARY[name]), Options(scale=(0, 5))).rows() == ROWS


def test_an_accent_far_into_a_file_decides_its_encoding(write):
    path = write(
        "late.csv",
        ("a,b,gold\n" + "um dois,tres quatro,1\n" * 20_000 + "não,avião,2\n").encode("cp1252"),
    )
    assert read_labelled(path).pairs[-1] == ("não", "avião")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Não há devolução até março", "mac-roman"),
        ("Não há devolução até março", "cp850"),
        ("Não há devolução até março", "utf-16-le"),
        ("I don’t know", "cp1252"),
        ("<meta charset=macintosh> A ação não foi concluída", "cp1252"),
        ("<meta charset=windows-1252> não", "utf-8"),
        ("failed \x1b[0m", "ascii"),
    ],
)
def test_a_lone_text_shows_its_encoding(write, text, encoding):
    content = "id,text\n" + "1,My parcel has not arrived yet\n" * 1_000 + f"2,{text}\n"
    assert read_texts(write("late.csv", content.encode(encoding)), Options()).texts[-1] == text


def test_quotes_and_long_fields_lose_no_row(write):
    long = "palavra " * 20_000
    quoted = read_labelled(write("q.csv", f'a,b,gold\n"two\nlines","say ""hi""",1\n{long},b c,2\n'))
    assert quoted.pairs == [("two\nlines", 'say "hi"'), (long, "b c")]
    stray = read_labelled(
        write("q.tsv", '1\t"a b\tc d\n2\te f\tg h"\n3\t"i j\tk l"\n4\t"m" n\to p\n')
    )
    assert stray.pairs == [('"a b', "c d"), ("e f", 'g h"'), ('"i j', 'k l"'), ('"m" n', "o p")]


BAD = {
    "broken.jsonl": ('{"a": "x", "b": "y", "gold": 1}\n{"a": \n', "line 2: broken JSON"),
    "null.jsonl": (
        '{"a": "x", "b": "y", "gold": 1}\n{"a": null, "b": "y"}\n',
        "line 2: column a holds None",
    ),
    "broken.xml": ("<c>\n<pair></c>", "broken XML.*line 2"),
    "entity.xml": ('<!DOCTYPE c [<!ENTITY e SYSTEM "file:///none">]><c>&e;</c>', "entities"),
    "one.csv": ("texto,nota\num gato,1\n", "--columns"),
    "three.csv": ("x y,z w,u v,1\n", "--columns"),
    "two-numbers.csv": ("x y,z w,1,2\n", "--gold"),
    "scale.csv": ("a,b,gold\nx,y,1\nx,y,80\n", "line 3.*--scale"),
    "ragged.csv": ("a,b,gold\nx,y,1\nx,y,1\nx, z,y,2\n", "line 4: 4 cells"),
    "cut.csv.gz": (gzip.compress(CSV.encode())[:-9], "damaged gzip"),
    "cut.xlsx": (xlsx(["a"])[:-99], "damaged XLSX"),
}


@pytest.mark.parametrize("name", BAD)
def test_bad_files_name_the_place_and_the_remedy(write, name):
    content, message = BAD[name]
    with pytest.raises((ValueError, OSError), match=f"{name}.*{message}"):
        read_labelled(write(name, content))


def test_options_settle_an_ambiguous_file(write):
    path = write("odd.csv", "x y,z w,u v,10,70\n".encode("utf-32"))
    options = Options(columns=["3", "1"], gold="5", scale=(0, 100), encoding="utf-32")
    assert read_labelled(path, options).rows() == [("u v", "x y", 70)]


def test_skipping_is_counted(write):
    options = Options(bad=BadRows(skip=True))
    good = '{"a": "x", "b": "y", "gold": 1}\n'
    assert len(read_labelled(write("s.jsonl", good + '{\n{"a": "x"}\n' + good), options).pairs) == 2
    assert options.bad.count == 2


@pytest.mark.parametrize("name", ["empty.csv", "empty.xml", "empty.jsonl"])
def test_an_empty_file_has_no_rows(write, name):
    assert read_labelled(write(name, "")).pairs == []


def test_bombs_are_refused(write, monkeypatch):
    monkeypatch.setattr(source, "FREE_EXPANSION", 2**20)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", b" " * 2**23)
    for path in (
        write("bomb.csv.gz", gzip.compress(b" " * 2**23)),
        write("bomb.xlsx", buffer.getvalue()),
    ):
        with pytest.raises(ValueError, match="expands to over 200"):
            read_labelled(path)


@pytest.mark.parametrize(
    ("name", "top"), [("lines.txt", ""), ("column.csv", "Pergunta\n"), ("bare.csv", "")]
)
def test_one_column_keeps_its_commas(write, name, top):
    texts = ["Olá, quero cancelar", "Bom dia, custa 1,5?", "Sim, claro"]
    found = read_texts(write(name, top + "\n".join(texts)), Options())
    assert (found.texts, list(found.rows)) == (texts, [1, 2, 3])


def test_a_repeated_id_is_refused(write):
    with pytest.raises(ValueError, match=r"line 3: the id '7' repeats line 2"):
        read_texts(write("ids.csv", "id,text\n7,a b\n7,c d\n"), Options(), keeps_ids=True)


def test_untidy_utf8_is_still_utf8(write):
    assert read_labelled(write("nul.csv", "cão\0,a b,1\n")).pairs == [("cão\0", "a b")]


def test_a_bad_first_row_is_not_taken_for_a_header(write):
    with pytest.raises(ValueError, match="line 1: the gold score"):
        read_labelled(
            write("bare.tsv", "high\tThe cat sat down.\tA cat sat.\n1\ta b\tc d\n2\te f\tg h\n")
        )


def test_a_glossarys_notes_are_no_terms(write):
    path = write(
        "glossary.csv", "Glossário\nterm,equivalent,notes\nNF,nota fiscal,ok\nCC,cartão,ok\n"
    )
    assert read_glossary(path) == [["NF", "nota fiscal"], ["CC", "cartão"]]


def test_a_row_that_looks_like_a_header_does_not_hide_those_above(write):
    assert (
        len(
            read_texts(
                write("one.csv", "Como pago\nOnde fica\nDescrição\nQuero sair\n"), Options()
            ).texts
        )
        == 4
    )
    assert (
        len(read_labelled(write("two.csv", "carro;auto;\ntexto;frase;\ncasa;lar;\n")).unlabelled)
        == 3
    )


BODY = (
    "O boleto não chegou.,Não recebi o boleto.\nQuero cancelar o plano.,Desejo encerrar o plano.\n"
)


@pytest.mark.parametrize(
    ("top", "is_data"),
    [
        ("Projeto,Ouvidoria\nfrase1,frase2\n", False),
        ("Período:,março de 2024\n,\nfrase1,frase2\n", False),
        ("Pergunta do cliente,Pergunta da base de conhecimento\n", False),
        ("Versão antiga,Versão nova\n", False),
        ("0,1\n", False),
        ("Obrigado,Muito obrigado\n", True),
        ("Não consigo entrar,O login falhou ontem à noite\n", True),
    ],
)
def test_what_stands_above_the_pairs(write, top, is_data):
    with open_table(write("pairs.csv", top + BODY), PAIRS) as table:
        assert len(list(table)) == 2 + is_data


@pytest.mark.parametrize(
    "text",
    [
        "id,Sent,Body\n1,2024-03-01,{}\n2,2024-03-01,{}\n",
        "Carimbo de data/hora,Descreva o seu problema?\n2024/03/01 10:15:00 AM GMT-3,{}\n2024/03/01 1:15:00 PM GMT-3,{}\n",
        "Nº do chamado;Descrição do problema;Solicitante\nTK-1;{};Ana Souza\nTK-2;{};Rui Lima\n",
        "Motivo do contato\n{}\n{}\n",
        "{}\n{}\n",
    ],
)
def test_the_column_of_messages_is_found(write, text):
    messages = ["Olá, o boleto não chegou", "Oi, quero cancelar o meu plano"]
    written = [f'"{each}"' if "," in text else each for each in messages]
    assert read_texts(write("texts.csv", text.format(*written)), Options()).texts == messages


TWO = ["Quero trocar a senha", "O boleto não chegou"]
AROUND_TWO = {
    "groups.csv": "Código,Mensagem,Datas,\n,,Abertura,Fim\n1,{},2024-03-01,2024-03-02\n2,{},2024-03-01,2024-03-02\n",
    "groups-above.csv": "Chamado,,Datas,\nCódigo,Mensagem,Abertura,Fim\n1,{},2024-03-01,2024-03-02\n2,{},2024-03-01,2024-03-02\n",
    "first-row-has-gaps.csv": "id,texto,data\n,{},\n2,{},2024-03-01\n",
    "subtotals.csv": "id;texto;qtde\n1;{};2\nSubtotal;;2\n2;{};3\nTotal: 2 chamados\n",
    "semicolons.txt": "id;assunto\n1;{}\n2;{}\n",
    "one-column.csv": "texto\n{}\ntexto\n{}\n",
    "wrapped.json": '{{\n "count": 2,\n "results": [{{"text": "{}"}},\n{{"text": "{}"}}]\n}}',
    "split.yml": "nlu:\n- regex: zip\n  examples: |\n    - x\n- intent: a\n  examples:\n  - text: {}\n  - text: {}\n",
}


@pytest.mark.parametrize("name", AROUND_TWO)
def test_only_the_texts_are_read(write, name):
    assert read_texts(write(name, AROUND_TWO[name].format(*TWO)), Options()).texts == TWO


def test_a_header_of_three_rows(write):
    top = "StartDate,ResponseId,Progress,Q7\nStart Date,Response ID,Progress,What went wrong?\n"
    rows = "".join(f"2024-03-01,R_{i},100,{TWO[i % 2]}\n" for i in range(6))
    path = write("survey.csv", top + "{start},{record},{progress},{QID7}\n" + rows)
    assert read_texts(path, Options()).texts == TWO * 3


def test_a_text_that_reads_like_a_total_stays(write):
    path = write("t.csv", "id,texto,qtde\n1,Total,2\n,Total errado na fatura,3\n3,Oi gente,1\n")
    assert read_texts(path, Options()).texts == ["Total", "Total errado na fatura", "Oi gente"]


def test_rasas_entities_lose_their_markup(write):
    path = write(
        "nlu.yml",
        'nlu:\n- intent: a\n  examples: |\n    - de [Faro](city) a [Beja]{"entity": "city"}\n',
    )
    assert read_texts(path, Options()).texts == ["de Faro a Beja"]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("ids.csv", "id\n1\n2\n", "which column holds the text"),
        ("error.json", '{"status": "error", "message": "Bad token"}', "array of objects"),
        ("none.json", '{"message": "Request was successful", "data": []}', "array of objects"),
        ("config.yml", "language: pt\n", "not Rasa's NLU data"),
        ("code.yml", "nlu: !!python/object/apply:os.getcwd []\n", "not Rasa's NLU data"),
    ],
)
def test_a_file_with_no_texts_is_not_read_as_one(write, name, content, message):
    with pytest.raises(ValueError, match=message):
        read_texts(write(name, content), Options())


def rezipped(book, part, old, new):
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as given, zipfile.ZipFile(copy, "w") as written:
        assert old in given.read(part)
        for name in given.namelist():
            written.writestr(name, given.read(name).replace(old, new))
    return copy.getvalue()


def test_a_shared_string_is_unescaped_once(write, root):
    book = (root / "tests/checks/files-2/pandas-multiindex.xlsx").read_bytes()
    stored = b"a_x005F_x0020_b_x0020_c x005F_ _x005F_x005F_"
    path = write(
        "b.xlsx", rezipped(book, "xl/sharedStrings.xml", b"O aplicativo fecha sozinho", stored)
    )
    assert read_texts(path, Options()).texts[-1] == "a_x0020_b c x005F_ _x005F_"


def test_formatted_empty_rows_are_never_parsed(write, monkeypatch):
    shapes = ['<row r="{0}" s="1"/>', '<row r="{0}"><c r="A{0}" s="1"/><c s="1" t="n"></c></row>']
    empty = "".join(shapes[n % 2].format(n) for n in range(3, 500))
    end = f'{empty}<row r="500"><c r="A500" t="inlineStr"><is><t>c d</t></is></c></row></sheetData>'
    book = rezipped(
        xlsx(["text"], ["a b"]), "xl/worksheets/sheet1.xml", b"</sheetData>", end.encode()
    )
    parsed, parse = set(), WorkSheetParser.parse_row
    monkeypatch.setattr(
        WorkSheetParser, "parse_row", lambda self, row: parsed.add(row.get("r")) or parse(self, row)
    )
    table = read_texts(write("book.xlsx", book), Options())
    assert (table.texts, table.rows[2].number, parsed) == (["a b", "c d"], 500, {"1", "2", "500"})


def test_a_cover_or_a_legend_yields_to_the_data(tmp_path):
    book = openpyxl.Workbook()
    for title, rows in {
        "Leia-me": [["Coluna", "Descrição"], ["texto", "O que o cliente disse"]],
        "Dados": [["mensagem"], ["Quero cancelar"]],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    for book.active in (1, 2):
        book.save(tmp_path / "book.xlsx")
        assert read_texts(tmp_path / "book.xlsx", Options()).texts == ["Quero cancelar"]


def test_asking_for_a_label_makes_a_comma_before_a_space_a_separator(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text(
        "entrada, pergunta\nsenha, perdi a senha\nfrete, quanto custa o frete\n", "utf-8"
    )
    assert read_texts(path, Options(label="entrada")).labels == ["senha", "frete"]


QUOTED = [
    '"We will go on',
    "He paused, and smiled.",
    'Nothing stops us."',
    '"No," she said.',
    '"Why?"',
]


@pytest.mark.parametrize("name", ["news.txt", "news.en", "news", "news.pt.gz"])
@pytest.mark.parametrize("separator", [None, "none"])
def test_quotes_join_no_lines_of_plain_text(write, name, separator):
    content = "\n".join(QUOTED).encode()
    path = write(name, gzip.compress(content) if name.endswith(".gz") else content)
    assert read_texts(path, Options(separator=separator)).texts == QUOTED


@pytest.mark.parametrize(
    "content",
    [
        'text\n"Hello,\nworld."\nGood day.\n',
        '"Customer message"\n"Hello,\nworld."\n"Good day."\n',
        '1,"Hello,\nworld."\n2,Good day.\n',
    ],
)
def test_a_table_with_an_unknown_extension_is_still_csv(write, content):
    assert read_texts(write("export.dat", content), Options()).texts == [
        "Hello,\nworld.",
        "Good day.",
    ]
