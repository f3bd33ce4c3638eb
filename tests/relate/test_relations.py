import json
from itertools import pairwise

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_flexsts.learn.metrics import agreement
from spacy_flexsts.model import DEFAULT
from spacy_flexsts.relate.labels import LABELS, allowed_by, assin_name, label_named

WORDS = (
    "não o gato cão preto subiu caiu de para 5 50 ml Lisboa Faro foi será e ou . , ? the".split()
)
texts = st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join)
OPPOSITE = {"entails": "entailed", "entailed": "entails"}
ARTICLE = (
    "The museum opened in 1998 beside the old harbour. Its roof is covered with solar panels. "
    "Children enter free of charge on Sundays. A small cafe serves soup and fresh bread. "
    "The director plans a new wing for modern sculpture."
)


def relate(nlp, *pairs):
    return nlp.get_pipe("flexsts_similarity").relate_pairs(pairs)


@given(texts, texts)
def test_swapping_the_texts_swaps_entailment_and_nothing_else(bare, a, b):
    nlp = bare["pt"]
    forth, back, _ = relate(nlp, (a, b), (b, a), ("um gato", "um cão"))
    assert forth.probabilities == pytest.approx(
        nlp(a)._.sts_relation(nlp(b)).probabilities, abs=1e-4
    )
    swapped = {OPPOSITE.get(k, k): p for k, p in back.probabilities.items()}
    assert swapped == pytest.approx(forth.probabilities, abs=1e-4)
    assert (back.sentences_b, back.sentences_a) == (forth.sentences_a, forth.sentences_b)
    for sentences, follows in ((forth.sentences_a, "entailed"), (forth.sentences_b, "entails")):
        if forth.label in (follows, "equivalent"):
            assert {each.verdict for each in sentences} <= {"supported"}
    comparisons = nlp.get_pipe("flexsts_similarity").compare_pairs([(a, b)])
    alone = nlp.get_pipe("flexsts_similarity").required_relator().equivalence(comparisons)
    assert alone == pytest.approx([forth.probabilities["equivalent"]], abs=1e-4)
    assert (back.words_b, back.words_a) == (forth.words_a, forth.words_b)
    assert sum(forth.probabilities.values()) == pytest.approx(1)
    assert forth.probabilities[forth.label] == max(forth.probabilities.values())
    for text, words in ((a, forth.words_a), (b, forth.words_b)):
        assert [text[word.start : word.end] for word in words] == [word.text for word in words]


@pytest.mark.parametrize(
    ("lang", "a", "b", "label"),
    [
        ("en", "I bought two lamps.", "i bought 2 lamps", "equivalent"),
        ("en", "The shop is open", "The shop is not open", "contradicts"),
        ("en", "A tall man in a red hat is riding a horse", "A man is riding a horse", "entails"),
        ("en", "The soup needs salt", "Our train leaves from the north station", "different"),
        ("pt", "Um homem corre", "Um homem alto de chapéu corre no parque", "entailed"),
        ("pt", "", "", "different"),
    ],
)
def test_plain_cases(bare, lang, a, b, label):
    assert relate(bare[lang], (a, b))[0].label == label


@pytest.mark.parametrize(
    ("lang", "a", "b"),
    [
        ("en", "Move the files to the server", "Move the files from the server"),
        ("en", "I use Ruby 2.1", "I use Ruby 2.10"),
        ("en", "Paid: yes. Shipped: no.", "Paid: no. Shipped: yes."),
        ("en", "My left ankle hurts", "My left wrist hurts"),
        ("pt", "A encomenda foi enviada", "A encomenda será enviada"),
        ("pt", "Onde posso pagar a multa?", "Quando posso pagar a multa?"),
    ],
)
def test_one_small_difference_keeps_texts_apart(bare, sts, lang, a, b):
    assert relate(bare[lang], (a, b))[0].label != "equivalent"
    assert sts(lang, a, b) < 1


def test_a_sentence_follows_from_the_article_that_supports_it(bare):
    supported, unsupported = "A cafe serves soup.", "The pilot lost his passport."
    found = relate(bare["en"], (supported, ARTICLE), (ARTICLE, supported), (unsupported, ARTICLE))
    assert [each.label for each in found] == ["entailed", "entails", "different"]


def test_a_difference_counts_as_much_in_a_long_text(bare):
    a, b = "Tickets cost 12 euros.", "Tickets cost 15 euros."
    short, long = relate(bare["en"], (a, b), (f"{ARTICLE} {a}", f"{ARTICLE} {b}"))
    assert (long.label, long.probabilities["equivalent"]) == (short.label, 0)
    assert [word.text for word in long.words_a + long.words_b] == ["12", "15"]


def test_an_explanation_carries_the_relation(bare):
    a, b = (bare["en"](f"Move the old files {word} the server") for word in ("to", "from"))
    explanation = a._.sts_explain(b)
    assert explanation.relation == a._.sts_relation(b)
    assert explanation.level != "the same meaning" == a._.sts_explain(a).level
    plain = json.loads(json.dumps(explanation.to_dict()))["relation"]
    assert [word["text"] for word in plain["words_a"] + plain["words_b"]] == ["to", "from"]
    for shown in (str(explanation), explanation.to_html()):
        assert f"{explanation.relation.label} (" in shown


def test_the_papers_systems_have_no_relations(make):
    nlp = make("en", "Dice")
    assert nlp("a cat")._.sts_explain(nlp("a dog")).relation is None
    with pytest.raises(ValueError, match="need the default system"):
        relate(nlp, ("a cat", "a dog"))


def test_a_fit_learns_a_users_own_rule_and_is_saved(make, bare, sts, tmp_path):
    """For this user, the colour makes no difference, and the product does."""
    things = "lamp chair shirt bicycle kettle carpet helmet pillow wallet ladder mug".split()
    rows = [
        row
        for thing, other in pairwise(things)
        for row in (
            (f"I want the red {thing}", f"I want the green {thing}", "paraphrase"),
            (f"I want the red {thing}", f"I want the red {other}", "different"),
            (f"Send a red {thing}", f"Send a green {thing}", True),
        )
    ]
    unseen = [("I want the red sofa", f"I want the {x}") for x in ("green sofa", "red clock")]
    nlp = make("en")
    assert nlp.get_pipe("flexsts_similarity").fit_relations(rows).pairs == 30
    assert [each.label == "equivalent" for each in relate(nlp, *unseen)] == [True, False]
    assert relate(bare["en"], unseen[0])[0].label != "equivalent"
    assert sts(nlp, *unseen[0]) == sts("en", *unseen[0])
    nlp.to_disk(tmp_path)
    for loaded in (spacy.load(tmp_path), make("en").from_bytes(nlp.to_bytes())):
        assert relate(loaded, *unseen) == relate(nlp, *unseen)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["entails", "maybe"], "Row 1 has the label 'maybe'"),
        (["entails", "entails"], "two different labels"),
        (["entails", "neutral"], "needs 20 pairs"),
    ],
)
def test_rows_that_cannot_be_fitted(make, labels, message):
    rows = [("a black cat", "a cat", label) for label in labels]
    with pytest.raises(ValueError, match=message):
        make("en").get_pipe("flexsts_similarity").fit_relations(rows)


def test_the_labels_of_other_data_sets():
    names = ["Entailment", " Contradição", "None", True, 0, None, "2"]
    expected = ["entails", "contradicts", "different", "equivalent", "different", None, None]
    assert list(map(label_named, names)) == expected
    assert [assin_name(x) for x in LABELS] == ["Paraphrase", "Entailment", "None", "None", "None"]
    assert assin_name("equivalent", has_paraphrases=False) == "Entailment"
    assert allowed_by(["entails", "different"]).tolist() == [[1, 1, 0, 0, 0], [0, 0, 1, 1, 1]]
    assert allowed_by(["equivalent", "different"]).tolist() == [[1, 0, 0, 0, 0], [0, 1, 1, 1, 1]]


def test_agreement_on_paper():
    """The second row is labelled different, whatever its other relations sum to. F1 is 2/3 and 4/5."""
    chances = np.array([[1, 0, 0, 0, 0], [0.3, 0.3, 0, 0, 0.4], [0, 0, 1, 0, 0], [0, 0, 0, 1, 0]])
    found = agreement(chances, ["entails", "entails", "different", "different"])
    assert found == pytest.approx({"pairs": 4, "accuracy": 3 / 4, "macro_f1": (2 / 3 + 4 / 5) / 2})


def test_no_conflict_counts_in_favour_of_equivalent():
    layer = DEFAULT.last_layer
    rows = layer.weights[[name.startswith("conflict:") for name in layer.names]]
    assert len(rows) and (rows[:, :1] <= rows[:, 1:]).all()


@pytest.mark.parametrize(
    ("closed", "open_", "differ"),
    [
        ("Does the plan cover glasses?", "Which glasses does the plan cover?", True),
        ("Can I collect the parcel?", "When can I collect the parcel?", True),
        ("Can I use my card abroad?", "When abroad can I use my card?", False),
        ("Can I collect the parcel?", "How can I collect the parcel?", False),
    ],
)
def test_a_question_for_a_fact_is_not_one_for_yes_or_no(bare, closed, open_, differ):
    found = bare["en"](closed)._.sts_explain(bare["en"](open_))
    assert ("question" in [each.kind for each in found.conflicts]) == differ
    assert not (differ and found.relation.label == "equivalent")


@pytest.mark.parametrize(
    ("lang", "sentence", "x", "y", "is_same"),
    [
        ("pt", "Liguei para {} ontem.", "minha bisavó", "meu bisavô", False),
        ("pt", "O {} está com febre.", "bebê", "bebé", True),
        ("pt", "Quero mudar para o plano {}.", "bimestral", "semestral", False),
        (
            "pt",
            "O paciente teve {} durante a noite de ontem.",
            "hipoglicemia",
            "hiperglicemia",
            False,
        ),
        ("en", "Switch me to the {} plan.", "quarterly", "yearly", False),
    ],
)
def test_close_words_that_exclude_each_other_do_not_merge(bare, lang, sentence, x, y, is_same):
    (found,) = relate(bare[lang], (sentence.format(x), sentence.format(y)))
    assert (found.probabilities["equivalent"] >= 0.87) == is_same
