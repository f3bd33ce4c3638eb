import unicodedata

import pytest

from spacy_flexsts.model import DEFAULT
from spacy_flexsts.text.analyser import Analyser, Settings
from spacy_flexsts.text.languages import CODES, get_language
from spacy_flexsts.text.numbers import read_words

READINGS = """
pt: vinte e uma caixas => 21 caixas
pt: um milhão e meio => 1500000
pt: meio milhão; meia dúzia => 500000 6
pt: dois mil e quinhentos; 2 mil e 500 => 2500 2500
pt: 3 mil milhões => 3000000000
pt: entre 2 mil e 3 mil => 2000 3000
pt: 2 bilhões, 2 biliões => 2000000000 2000000000000
pt: 1.500; 1,5; 2.5; 1,500.25 => 1500 1.5 2.5 1500.25
pt: custa 10 000 euros => custa 10000 euros
pt: dois vírgula cinco por cento => 2.5%
pt: duas horas e meia => 2.5 horas
pt: 3.º lugar, vigésima terceira vez, no segundo andar => 3º lugar 23º vez 2º andar
pt: -5 graus => -5 graus
pt: saldo de -R$ 5 => saldo r$ -5
pt: às 2h; às dez para as três; à meia-noite e meia => 02:00 02:50 00:30
pt: 8 horas da noite => 20:00
pt: 03/04/2027; 1º de maio; dezembro de 2026 => 2027-04-03 --05-01 2026-12
pt: segundo o laudo => segundo laudo
pt: Milo, Mila e 50 Cent => milo mila 50 cent
pt: um homem => homem
pt: o quarto ficou sujo => quarto ficou sujo
pt: milhões de pessoas => milhões pessoas
pt: durou 2h => durou 2h
pt: 31/02/2026 => 31/02/2026
pt: 98765-4321; 912 345 678; 007 => 98765-4321 912 345 678 007
pt: 12345678901234567890 => 12345678901234567890
pt: às três crianças => 3 crianças
pt: numa casa, devolvê-lo, enviar-lhe-á => casa devolver enviará lhe
pt: não, nunca, antes, contra, sem => não nunca antes contra sem
pt: vc nao ta bem => você não bem
en: one hundred and five; two million three hundred thousand => 105 2300000
en: half a million; 1.2bn; two and a half hours => 500000 1200000000 2.5 hours
pt: 5 mil e quinhentos; 10-15 dias; das 9 às 18h => 5500 10 15 dias 09:00 18:00
en: between one hundred and two hundred; $1.5M => between 100 200 $ 1500000
en: minus five; two point five; .5 => -5 2.5 0.5
en: twenty-third; the second time => 23º 2º time
en: a quarter to nine in the morning; 3 p.m.; 12 am => 08:45 15:00 00:00
en: 03/04/2027; 25/12/2026; the 14th of March; on May 5 => 2027-03-04 2026-12-25 --03-14 --05-05
en: you may go; the 5 may fail => you may go 5 may fail
en: one of them; hundreds of boxes; a second => one them hundreds boxes second
en: ١٢:٣٠ => 12:30
en: no one came => no one came
en: a 3 night stay; version 1.2.10 => 3 night stay version 1.2.10
en: can't, won’t, dont, cannot => can not not not can not
"""


def norms(analyser, text):
    return [term.norm for term in analyser(text).terms()]


@pytest.mark.parametrize("line", READINGS.strip().splitlines())
def test_readings(analyse, line):
    text, expected = line[4:].split(" => ")
    for typed in (text, unicodedata.normalize("NFD", text), text.replace(" ", "\u00a0")):
        assert norms(analyse[line[:2]], typed) == expected.split()


def test_locale_rules_can_be_overridden():
    settings = Settings(decimal_mark=".", date_order="MDY", scales={"bilião": 10**9})
    text = "1.500; 03/04/2027; 2 biliões"
    assert norms(Analyser(DEFAULT.knowledge("pt"), settings), text) == [
        "1.5",
        "2027-03-04",
        "2000000000",
    ]


def test_a_number_carries_its_unit(analyse):
    meanings = [t.lemma for t in analyse["en"]("500mg, 0.5 g, $3").terms() if t.kind == "number"]
    assert meanings == ["0.5 g", "0.5 g", "3 usd"]


def test_thousands_of_digits_stay_an_identifier(analyse):
    (term,) = analyse["pt"]("9" * 5000).terms()
    assert (term.kind, term.norm) == ("code", "9" * 5000)


@pytest.mark.parametrize("lang", CODES)
def test_every_listed_number_word_has_a_value(lang):
    assert [word for word in get_language(lang).numerals.words if not read_words(word, lang)] == []
