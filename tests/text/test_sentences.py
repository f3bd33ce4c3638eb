"""Where the default system ends a sentence, and what it makes of a list."""

import pytest


@pytest.mark.parametrize(
    ("lang", "expected"),
    [
        ("en", ['She said "I did it."', " He left."]),
        ("en", ["It rained (“all day!”)", " We stayed."]),
        ("pt", ["Ela disse «já paguei.»", " Ele saiu."]),
        ("en", ['"Why?" he asked.']),
        ("en", ["Ask him (the Dr.) Monday."]),
        ("en", ["Pay the rent;", "\nkeep the keys; call us"]),
        ("en", ["A line that is\nwrapped stays whole."]),
    ],
)
def test_where_a_sentence_ends(knowledge, lang, expected):
    found = knowledge[lang].analyser("".join(expected)).sentences
    assert [each.text for each in found] == [each.strip() for each in expected]


@pytest.mark.parametrize(
    "markers",
    [
        "-|-",
        "•|•",
        "a)|b)",
        "(i)|(ii)",
        "a.|b.",
        "1.|2.",
        "7)|8)",
        "2.1|2.2",
        "2.9|3.1",
        "I -|II -",
    ],
)
@pytest.mark.parametrize("end", ["\n", ";\n", ".\r\n  "])
def test_each_item_is_a_sentence_without_its_marker(knowledge, markers, end):
    first, second = markers.split("|")
    text = knowledge["en"].analyser(f"Duties:\n{first} Pay rent{end}{second} Keep 2 keys")
    assert [[term.text for term in each] for each in text.sentences] == [
        ["Duties"],
        ["Pay", "rent"],
        ["Keep", "2", "keys"],
    ]
    assert all(text.source[term.start : term.end] == term.text for term in text.terms())


@pytest.mark.parametrize(
    ("lang", "a", "b"),
    [
        ("en", "2.1 The tenant pays the rent.", "3.4 The tenant pays the rent."),
        ("en", "1. Pay the rent.\n2. Keep the keys.", "4. Pay the rent.\n5. Keep the keys."),
        (
            "pt",
            "1.1 Pagar o aluguel\n1.2 Guardar as chaves",
            "a) Pagar o aluguel;\nb) Guardar as chaves",
        ),
    ],
)
def test_renumbering_changes_nothing(sts, lang, a, b):
    assert sts(lang, a, b) == 1


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("2.5 million people left", ["2500000"]),
        ("4.5 Stars for this phone", ["4.5"]),
        ("2.5 A charger", ["2.5"]),
        ("1.5 Kg of flour\n1.6 Kg of sugar", ["1.5", "1.6"]),
        ("2 cats\n3 dogs", ["2", "3"]),
        ("- 2 cats\n- 3 dogs", ["2", "3"]),
        ("2 - Coffee\n3 - Tea", ["2", "3"]),
        ("The total is\n25. Pay it now.", ["25"]),
        ("How many?\n25. Send them.", ["25"]),
        ("2020. A bad year.", ["2020"]),
    ],
)
def test_a_value_that_opens_a_line_stays(knowledge, text, values):
    terms = knowledge["en"].analyser(text).terms()
    assert [term.norm for term in terms if term.kind == "number"] == values


def test_the_papers_analysis_reads_an_enumerator(analyse):
    assert [term.norm for term in analyse["en"]("1. Pay rent").terms()] == ["1", "pay", "rent"]
