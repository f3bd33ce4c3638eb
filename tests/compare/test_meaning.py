import json
import random
from html.parser import HTMLParser
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_flexsts.model import DEFAULT

WORDS = (
    "não o gato cão subiu caiu de para 5 50 ml Lisboa Faro foi por EUA maio 2020 . , the".split()
)
texts = st.text(max_size=40) | st.lists(st.sampled_from(WORDS), max_size=10).map(" ".join)


@pytest.fixture(scope="module", params=[None, "Dice", "VectorsAndWordNet"])
def nlp(request, make):
    return make("pt", request.param)


@given(texts, texts)
def test_the_guarantees_of_every_system(nlp, a, b):
    x, y = nlp(a), nlp(b)
    score = x._.sts(y)
    assert type(score) is float
    assert 0 <= score <= 1
    batch = nlp.get_pipe("flexsts_similarity").score_pairs([(b, a), (a, ""), (x, b)])
    assert batch.tolist() == [score, 0, score]
    explanation = x._.sts_explain(y)
    assert explanation.score == score
    for link in json.loads(json.dumps(explanation.to_dict()))["links"]:
        for text, excerpt in ((a, link["a"]), (b, link["b"])):
            assert text[excerpt["start"] : excerpt["end"]] == excerpt["text"]
    assert "<svg" in explanation.to_html()


@given(texts.filter(lambda text: any(map(str.isalnum, text))))
def test_a_text_equals_itself(sts, text):
    assert sts("pt", text, text) == 1


def test_texts_without_terms_are_compared_by_their_surface(sts):
    assert sts("en", "It is.", "it is") == 1
    assert sts("en", "it is", "it was") == pytest.approx(0.45)
    assert sts("en", "xqzzv", "wkjjp") < 0.25 < sts("en", "xqzzvab", "xqzzvac") < 1


@pytest.mark.parametrize("lang", ["pt", "en"])
def test_the_levels_of_the_scale(sts, sample, lang):
    means = [
        np.mean([sts(lang, a, b) for a, b, gold in sample[lang] if gold == n]) for n in range(1, 6)
    ]
    assert means == sorted(means)
    assert means[0] < 0.08
    assert means[-1] > 0.75


@pytest.mark.parametrize("lang", ["pt", "en", "pt-en"])
def test_the_shipped_head_never_falls_as_a_feature_rises(lang):
    head = DEFAULT.head(lang)
    assert min(head.weights.min(), head.hidden.weights.min(), head.hidden.output.min()) >= 0


@pytest.mark.parametrize("seed", range(10))
def test_more_agreement_scores_higher(sts, seed):
    a = "farmer sells fresh apples village market every summer".split()
    b = "pilot reads ancient poems hotel garage during lunch".split()
    scores = []
    for i in random.Random(seed).sample(range(8), 8):
        b[i] = a[i]
        scores.append(sts("en", " ".join(a), " ".join(b)))
    assert all(low <= high for low, high in pairwise(scores))


def test_repeating_and_padding_do_not_inflate(bare, sts):
    """Small words are read too, so they may move the score a little."""
    nlp = bare["en"]
    a, b = "The farmer sells apples", "The pilot buys apples"
    plain = sts(nlp, a, b)
    for padding in (" apples" * 9, " and so it is that there was of the"):
        assert sts(nlp, a + padding, b + padding) == pytest.approx(plain, abs=0.06)


def test_long_texts(sts, sample):
    originals, paraphrases = zip(*((a, b) for a, b, gold in sample["en"] if gold == 5), strict=True)
    first = " ".join(originals[:10])
    assert sts("en", first, " ".join(reversed(originals[:10]))) > 0.95
    assert sts("en", first, " ".join(paraphrases[:10])) > 0.7
    assert 0.35 < sts("en", first, " ".join(originals[5:15])) < 0.7
    assert sts("en", first, " ".join(originals[10:])) < 0.2


def test_an_endless_sentence_is_cut_alike_in_both_texts(sts, sample):
    words = " ".join(b for _, b, _ in sample["en"]).replace(".", "").lower().split()
    assert sts("en", " ".join(words), " ".join(["indeed", *words])) > 0.95


def test_an_explanation_gives_whole_words_and_reasons(bare):
    nlp = bare["en"]
    a = nlp("The physician can't park two cars at the United Nations recepton today")
    b = nlp("A doctor cannot park a car or 2 at the UN reception")
    explanation = a._.sts_explain(b)
    assert {
        ("physician", "doctor", "synonym"),
        ("can't", "cannot", "same word"),
        ("two", "2", "same value"),
        ("cars", "car", "same lemma"),
        ("Nations", "UN", "acronym"),
        ("recepton", "reception", "spelling"),
    } <= {(link.a.text, link.b.text, link.reason) for link in explanation.links}
    assert [each.text for each in explanation.unmatched_a] == ["today"]
    assert b._.sts_explain(a).unmatched_b == explanation.unmatched_a


def test_an_explanation_speaks_the_pipelines_language(bare):
    nlp = bare["pt"]
    shown = str(nlp("Perdi o telemóvel antes")._.sts_explain(nlp("Perdi o celular depois")))
    assert "telemóvel ↔ celular  (sinônimo)" in shown
    assert "antônimo: antes ≠ depois" in shown


@pytest.mark.parametrize("repeats", [1, 9])
def test_users_text_stays_text(bare, repeats):
    text = '<script>alert("x")</script> \x1b[2J [red]cat' * repeats
    explanation = bare["en"](text)._.sts_explain(bare["en"](text + " <img src=x>"))
    tags = []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append(tag)
    parser.feed(explanation.to_html() + explanation._repr_html_())
    assert "path" in tags
    assert not {"script", "img"} & set(tags)
    assert "\x1b" not in str(explanation)
    assert "[red]cat" in str(explanation)


@pytest.mark.parametrize(
    ("lang", "a", "b"),
    [
        ("pt", "A conta foi paga?", "A conta foi paga."),
        ("en", "You sent the keys?", "You sent the keys."),
        ("pt", "Travessa do Sol, 18 A", "Travessa do Sol, 18"),
        ("pt", "Oi, Joana", "Obrigada, Joana"),
        ("pt", "fui obrigado a assinar", "fui a assinar"),
    ],
)
def test_a_score_of_1_means_the_same(sts, lang, a, b):
    assert sts(lang, a, b) < 1


@pytest.mark.parametrize(
    ("lang", "a", "b"),
    [
        ("pt", "como mudo o plano", "Como mudo o plano?"),
        ("en", "can I pay by card", "Can I pay by card?"),
        ("pt", "Olá, boa tarde, tudo bem? O fogão não acende, obrigado", "O fogão não acende"),
        ("en", "Hi team, the oven is cold. Thanks in advance! 🙏", "The oven is cold."),
        ("en", "thanks", "Thank you!"),
        ("pt", "<div style='a'><p>O caf&eacute; <b>esfriou</b></p></div>", "O café esfriou"),
        ("pt", "Decreto 9.580/18", "Decreto 9580/2018"),
        ("pt", "Pago em 6x", "Pago em seis vezes"),
        ("pt", "Venceu em 3 de maio de 24", "Venceu em 03-05-2024"),
    ],
)
def test_wrapping_and_spelling_change_nothing(sts, lang, a, b):
    assert sts(lang, a, b) == 1
