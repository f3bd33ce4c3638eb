import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_flexsts.model import DEFAULT
from spacy_flexsts.text.analyser import MOST_CHARACTERS, Analyser, Settings
from spacy_flexsts.text.languages import get_language
from spacy_flexsts.text.terms import Annotation
from spacy_flexsts.text.tokens import Tokenizer

FRAGMENTS = (
    "um e meio mil milhões de 1.500 -5 15h30 às da tarde maio 31/02 R$ % º vírgula - lo lhe á "
    "half a past one May n't 's pm 000 point \u0301 \u200b \ud83d ² ½ ٣ İ ß … . ,"
).split()
near_values = st.lists(st.sampled_from([*FRAGMENTS, *" " * 20]), max_size=14).map("".join)


@given(st.sampled_from(["pt", "en"]), st.text() | near_values)
def test_any_text_is_analysed_with_offsets_into_it(analyse, lang, text):
    terms = analyse[lang](text).terms()
    for term in terms:
        assert 0 <= term.start < term.end <= len(text)
        assert text[term.start : term.end] == term.text
        assert term.norm
    assert [term.start for term in terms] == sorted(term.start for term in terms)


def test_a_users_measure_can_index_a_sentence_as_it_would_a_list(analyse):
    (sentence,) = analyse["en"]("Cats chase small birds").sentences
    assert sentence[np.intp(1)].norm == "chase"
    assert [term.norm for term in sentence[-2:]] == ["small", "birds"]
    assert next(reversed(sentence)).norm == "birds"


def test_offsets_survive_marks_and_invisible_characters(analyse):
    text = "Na\u0303o can\u200bcele, “devolve\u0302-lo” a\u0300s tre\u0302s da tarde"
    found = [(term.norm, text[term.start : term.end]) for term in analyse["pt"](text).terms()]
    assert found == [
        ("não", "Na\u0303o"),
        ("cancele", "can\u200bcele"),
        ("devolver", "devolve\u0302"),
        ("15:00", "tre\u0302s da tarde"),
    ]


def test_sentences_end_at_stops_but_not_at_abbreviations(analyse):
    text = analyse["pt"]("O Sr. Silva pagou 1.500. ele saiu!\n\nTítulo\n\nFim")
    assert [sentence.text.strip() for sentence in text.sentences] == [
        "O Sr. Silva pagou 1.500.",
        "ele saiu!",
        "Título",
        "Fim",
    ]


def test_lookup_lemmas_and_stems(analyse):
    cats, slept = analyse["pt"]("gatos dormiram").terms()
    assert (cats.lemma, cats.stem, slept.lemma) == ("gato", "gat", "dormir")


@pytest.mark.parametrize(
    ("typed", "base"),
    [
        ("encomneda", "encomenda"),
        ("encomeda", "encomenda"),
        ("encommenda", "encomenda"),
        ("encomwnda", "encomenda"),
        ("infomacao", "informação"),
        ("wncomenda", "wncomenda"),
        ("encmneda", "encmneda"),
    ],
)
def test_one_slip_after_the_first_letter_is_mended(typed, base):
    assert DEFAULT.knowledge("pt").lexicon.word(typed).base == base


@given(st.sampled_from(["pt", "en"]), near_values | st.sampled_from(["do", "dont", "a", "U.S"]))
def test_a_comma_changes_no_token_before_it(lang, text):
    tokenize = Tokenizer(get_language(lang), DEFAULT.knowledge(lang).lexicon)
    *tokens, (mark, start, end) = [(t.word, t.start, t.end) for t in tokenize(f"{text}, ")]
    assert tokens == [(t.word, t.start, t.end) for t in tokenize(text)]
    assert (mark.norm, start, end) == (",", len(text), len(text) + 1)


def test_the_pipelines_annotations_come_first(analyse):
    notes = (Annotation(0, 4, "casar", "VERB", "ROOT", "X", True, True),)
    (term,) = analyse["pt"]("casa", notes).terms()
    assert (term.lemma, term.pos, term.dep, term.ent) == ("casar", "VERB", "ROOT", "X")


def test_stop_lists_are_configurable_but_spare_negations_and_numbers():
    settings = Settings(extra_stop_words=["Gato", "não", "dois"], keep_words=["o"])
    text = Analyser(DEFAULT.knowledge("pt"), settings)("O gato não viu os dois")
    assert [term.norm for term in text.terms()] == ["o", "não", "viu", "2"]


@pytest.mark.parametrize(
    ("lang", "text", "compound"),
    [
        ("pt", "Perdi os cartões de crédito", "cartões de crédito"),
        ("pt", "Falei com Maria da Silva ontem", "Maria da Silva"),
        ("en", "She ate ice cream", "ice cream"),
    ],
)
def test_compounds_are_single_terms(lang, text, compound):
    terms = Analyser(DEFAULT.knowledge(lang), Settings(compounds=True))(text).terms()
    assert compound in [term.text for term in terms]


def test_an_entity_is_a_single_term():
    notes = tuple(
        Annotation(start, end, "", "", "", ent, opens, False)
        for start, end, ent, opens in [
            (0, 4, "ORG", True),
            (5, 9, "ORG", False),
            (10, 14, "", False),
        ]
    )
    terms = Analyser(DEFAULT.knowledge("en"), Settings(compounds=True))(
        "acme labs grew", notes
    ).terms()
    assert [term.norm for term in terms] == ["acme labs", "grew"]


def test_context_can_overrule_the_first_sense():
    def sense(method):
        text = Analyser(DEFAULT.knowledge("en"), Settings(senses=method))(
            "The bank is a financial institution"
        )
        return text.terms()[0].sense

    assert sense("first") == "09213565-n"  # sloping land
    assert sense("context") == "08420278-n"  # depository financial institution


def test_a_text_past_the_limit_is_refused(analyse):
    with pytest.raises(ValueError, match="limit is 1,000,000"):
        analyse["en"]("a" * (MOST_CHARACTERS + 1))


def test_a_mistyped_negation_still_denies_and_a_name_near_one_does_not():
    terms = DEFAULT.knowledge("pt").analyser("ninnguém Nadja").terms()
    assert [term.kind for term in terms] == ["negation", "word"]


@pytest.mark.parametrize("lang", ["pt", "en"])
@given(st.data())
def test_skipping_the_value_rules_changes_nothing(lang, data):
    """The words are those that the rules and the phrases are written with."""
    knowledge = DEFAULT.knowledge(lang)
    listed = " ".join([*knowledge.language.value_rules, *knowledge.language.phrases])
    lines = [re.findall(r"[^\W\d]+", line.split("=>")[0]) for line in listed.splitlines()]
    words = data.draw(st.sampled_from([line for line in lines if line]))
    text = " ".join(word for word in words if data.draw(st.booleans()))
    analyser, written = knowledge.analyser, knowledge.tokenizer(text)
    quick, slow = analyser._normalised(text, written), analyser._with_values(text, written)
    assert [token.word for token in quick] == [token.word for token in slow]
