import json

import pytest

from spacy_flexsts.model import DEFAULT

POLICY = [
    "The library opens at nine on weekdays.",
    "Members may borrow six books at a time.",
    "A loan lasts twelve weeks.",
    "Late returns cost 2 euros a day.",
    "Laptops cannot be taken home.",
    "The reading room has free coffee.",
]


def relation(nlp, a, b):
    return nlp(a)._.sts_relation(nlp(b))


def test_a_moved_or_reworded_sentence_is_no_change(bare):
    old = " ".join(POLICY)
    new = [POLICY[4], POLICY[0], "Members can borrow 6 books at once.", "A loan lasts 12 weeks."]
    new += ["Late returns cost 3 euros a day.", "Dogs must wait outside."]
    found = relation(bare["en"], old, " ".join(new))
    assert [each.text for each in found.sentences_a] == POLICY
    assert [each.verdict for each in found.sentences_a] == [
        *["supported"] * 3,
        "contradicted",
        "supported",
        "unsupported",
    ]
    assert [each.verdict for each in found.sentences_b] == [
        *["supported"] * 4,
        "contradicted",
        "unsupported",
    ]
    assert [[x.text for x in each.evidence[:1]] for each in found.sentences_b] == [
        *([POLICY[i]] for i in (4, 0, 1, 2, 3)),
        [],
    ]
    for each in (*found.sentences_a, *found.sentences_b[0].evidence):
        assert old[each.start : each.end] == each.text
    assert found.label == "contradicts"
    assert "3" in [word.text for word in found.words_b]


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("The ferry Aurora carries 300 cars.", "supported"),
        ("The ferry Aurora carries 40 cars.", "contradicted"),
        ("The ferry Aurora has a cinema.", "unsupported"),
    ],
)
def test_a_pronoun_brings_its_neighbour(bare, claim, verdict):
    source = "The port has 40 cranes. The ferry Aurora arrived in May. It carries 300 cars."
    found = relation(bare["en"], source, claim)
    assert [each.verdict for each in found.sentences_b] == [verdict]
    assert (found.label == "entails") == (verdict == "supported")


def test_values_that_two_sentences_exchange_conflict(bare):
    text = "A entrega leva {} dias. A garantia dura {} dias."
    found = relation(bare["pt"], text.format(5, 90), text.format(90, 5))
    assert found.probabilities["equivalent"] == 0
    assert [each.verdict for each in found.sentences_b] == ["contradicted"] * 2


def test_a_sentence_too_long_to_read_at_once_has_one_verdict(bare):
    items = ", ".join(
        f"the {n} {thing}"
        for n in range(2, 14)
        for thing in ("red chairs", "oak desks", "tall lamps")
    )
    a, b = (f"The hall holds {items} and {last} pianos." for last in (70, 80))
    found = relation(bare["en"], a, b)
    assert [(each.text, each.verdict) for each in found.sentences_b] == [(b, "contradicted")]


def test_sentences_are_plain_values(bare):
    nlp = bare["en"]
    plain = json.loads(json.dumps(nlp(" ".join(POLICY))._.sts_explain(nlp(POLICY[0])).to_dict()))
    place = {"start": 0, "end": len(POLICY[0]), "text": POLICY[0]}
    assert plain["relation"]["sentences_b"] == [
        place | {"verdict": "supported", "evidence": [place]}
    ]


@pytest.mark.parametrize(
    ("lang", "source", "claim"),
    [
        ("pt", "A montagem é grátis para pedidos acima de R$ 900.", "A montagem é grátis."),
        (
            "en",
            "Tickets can be changed only if they are unused. We open at nine.",
            "Tickets can be changed.",
        ),
        ("pt", "O laudo sai em 5 dias úteis.", "O laudo sai em 5 dias."),
        ("en", "<p>The fee is <s>$40</s> $55</p>", "The fee is $40"),
    ],
)
def test_a_condition_a_unit_or_a_correction_cannot_be_dropped(bare, lang, source, claim):
    assert relation(bare[lang], source, claim).sentences_b[0].verdict != "supported"


def test_a_condition_cannot_be_made_up(bare):
    found = relation(bare["en"], "We refund the order.", "We refund the order if it arrives late.")
    assert found.probabilities["entails"] == found.probabilities["entailed"] == 0


@pytest.mark.parametrize(
    ("lang", "sentence", "word", "other", "is_a_slip"),
    [
        ("pt", "A {} ainda não chegou.", "encomenda", "encommenda", True),
        ("en", "Where is my {}?", "package", "pakcage", True),
        ("pt", "Quero o {} hoje.", "reembolso", "reembolço", True),
        ("pt", "O erro {}-se hoje.", "repetiu", "repetiiu", True),
        ("en", "It holds {} gas.", "heptane", "heptene", False),
        ("en", "Unlock the user {} now.", "jsmith", "jssmith", False),
        ("en", "Write to {}@example.com now.", "support", "suport", False),
        ("en", "The patient has {}.", "aphasia", "aplasia", False),
        ("pt", "O paciente tem {}.", "disfagia", "disfasia", False),
        ("en", "Reset the password for {}", "marco", "marko", False),
        ("en", "Reset the password for {}", "mwilliams", "mwiliams", False),
        ("en", "Restart prod-{}-01", "master", "mastr", False),
        ("pt", "O {} chegou.", "prefeito", "perfeito", False),
        ("pt", "Estou {} hoje.", "enjoada", "enojada", False),
        ("pt", "Nós {} ontem.", "casamos", "cassamos", False),
        ("en", "It is about {} law.", "marital", "martial", False),
        ("en", "Pay {} today.", "Marina", "Marinna", False),
    ],
)
def test_a_slip_that_makes_no_word_is_a_copy(bare, lang, sentence, word, other, is_a_slip):
    found = relation(bare[lang], sentence.format(word), sentence.format(other))
    assert (found.probabilities["equivalent"] == 1) == is_a_slip


def test_a_rare_word_is_not_mended_into_a_common_one(bare):
    a, b = (bare["en"](f"The patient has {word}.") for word in ("aphasia", "aplasia"))
    assert a._.sts_relation(b).probabilities["equivalent"] < 0.87
    assert DEFAULT.knowledge("en").lexicon.word("miosis").base == "miosis"
