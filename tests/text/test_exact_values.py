"""How the default system reads values and symbols, and the grammar that its rules are written in."""

from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_flexsts.model import DEFAULT
from spacy_flexsts.text.languages import get_language
from spacy_flexsts.text.quantities import number
from spacy_flexsts.text.terms import Token, Word
from spacy_flexsts.text.value_rules import value_grammar

READINGS = """
en: five dollars and fifty cents; 50 cents => 5.5 dollars 0.5 dollars
en: 3/4 cup; three quarters of a cup; 1½ cups; 1 1/2 cups => 0.75 cup 0.75 cup 1.5 cups 1.5 cups
en: 2 to 3 million; 10-15% => 2000000 3000000 10% 15%
en: at least 8; more than 8; up to 8; under 8 => ≥8 >8 ≤8 <8
en: 1 hour and 30 minutes => 90 minutes
en: yesterday; 3 days ago; the day after tomorrow; next month => -1d -3d +2d +1mo
en: Henry VIII; World War II; part I; I came => henry 8 world war 2 part 1 i came
en: the twenty second floor => 22º floor
en: In March 20 people came => march 20 people came
en: on March 20 => --03-20
en: C++; C#; O-; x != y; 2 * 3; 10² => c++ c# o- x != y 2 * 3 10^2
pt: cinco reais e cinquenta centavos; dois terços => 5.5 reais 0.666667
pt: ontem; anteontem; há 3 dias; daqui a 3 dias; semana passada => -1d -2d -3d +3d -1wk
pt: século XX; capítulo IV; eu vi => século 20 capítulo 4 eu vi
pt: o vigésimo segundo andar; vinte segundos => 22º andar 20 segundos
pt: 5 graus abaixo de zero; 5 graus abaixo de 20 => -5 graus 5 graus <20
en: 5 degrees below zero => -5 degrees
pt: às 3 menos um quarto => 02:45
pt: João 3:16; às 3:16 => joão 3:16 03:16
pt: 30º C; 30º andar => 30 °c 30º andar
"""
ALIKE = """
en: $5.50; five dollars and fifty cents
en: 3-5 days; 3 to 5 days; between 3 and 5 days; from 3 to 5 days
en: at least 8; 8 or more; no fewer than 8
en: $10 per month; $10 a month; $10/month
en: two weeks ago; 14 days ago
en: on Tue; on Tuesday
en: v2.1; version 2.1
en: 3.10 kg; 3.1 kg
en: (555) 123-4567; 555-123-4567; 555 123 4567; 5551234567
en: AB-1234; ab1234
en: https://www.Example.com/Ab; example.com/Ab/
en: x != y; x ≠ y; x <> y
pt: R$ 5,50; cinco reais e cinquenta centavos
pt: 3-5 dias; de 3 a 5 dias; entre 3 e 5 dias
pt: pelo menos 8; no mínimo 8; 8 ou mais
pt: R$ 10 por mês; R$ 10 ao mês; R$ 10/mês
pt: 1 hora e 30 minutos; 90 minutos
pt: há 3 dias; 3 dias atrás
pt: CPF 529.982.247-25; CPF 52998224725; CPF 529 982 247 25
pt: (11) 98765-4321; 11 98765 4321; 11987654321
pt: 30º C; 30°C; 30 graus Celsius
"""
APART = """
en: Python 3.1; Python 3.10
en: 8; at least 8; more than 8; at most 8
en: $10; $10 a month; $10 a year
en: 3 days; 3 days ago; 3 days from now
en: 5 MB; 5 Mb
en: 5 mW; 5 MW
en: example.com/Ab; example.com/ab
en: C; C++; C#
en: type O+; type O-
en: x == y; x != y; x <= y
pt: cláusula 4.1; cláusula 4.10
pt: há 3 dias; daqui a 3 dias
pt: CPF 529.982.247-25; CPF 529.982.247-26
"""
PIECES = "0 1 3 12 2.10 3/4 ½ - + ( ) $ % º at least to and of per ago days hour cents million II v2.1 a de e há por dias mês menos".split()


def terms(lang, text):
    return DEFAULT.knowledge(lang).analyser(text).terms()


def meanings(line):
    """For each way of writing on a line, what its terms mean. A value holds its own unit."""
    found = (terms(line[:2], text) for text in line[4:].split("; "))
    return [tuple(term.lemma for term in each if term.kind != "unit") for each in found]


@pytest.mark.parametrize("line", READINGS.strip().splitlines())
def test_readings(line):
    text, expected = line[4:].split(" => ")
    assert [term.norm for term in terms(line[:2], text)] == expected.split()


@pytest.mark.parametrize("line", ALIKE.strip().splitlines())
def test_one_value_in_several_writings(line):
    first, *others = meanings(line)
    assert first
    assert set(others) == {first}


@pytest.mark.parametrize("line", APART.strip().splitlines())
def test_values_that_only_look_alike(line):
    found = meanings(line)
    assert len(set(found)) == len(found)


@given(st.sampled_from(["pt", "en"]), st.lists(st.sampled_from(PIECES), max_size=9).map(" ".join))
def test_any_jumble_of_values_is_read_with_offsets_into_it(lang, text):
    assert all(0 <= term.start < term.end <= len(text) for term in terms(lang, text))


@pytest.mark.parametrize(
    ("rules", "text", "expected"),
    [
        ("a|b c => x", "a c b c c", "x x c"),
        ("a b? c => x", "a c a b c", "x x"),
        ("a !bb => x", "a bb a c a", "a bb x c x"),
        ("(a|b) <number> => $2 $1", "b 7", "7 b"),
        ("a b =>", "a b c", "c"),
        ("# a comment\na => b\nb => c", "a b", "c c"),
        ("b => c\na => b", "a b", "b c"),
        ("<plain> over <plain> => ratio($1,$2)", "1 over 4 or 4 over 1", "0.25 or 4 over 1"),
    ],
)
def test_the_grammars_notation(rules, text, expected):
    words = (number(Decimal(x)) if x.isdigit() else Word(x) for x in text.split())
    tokens = [Token(word, i, i + 1) for i, word in enumerate(words)]
    rewritten = value_grammar(rules, get_language("en"), Word).rewrite(tokens)
    assert [token.word.norm for token in rewritten] == expected.split()
