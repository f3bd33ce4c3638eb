"""The default system's stages, against slow formulas that share nothing with them but the tables."""

from zlib import crc32

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st

from spacy_flexsts.model import DEFAULT
from spacy_flexsts.storage import unpack
from spacy_flexsts.text.analyser import Analyser, Settings
from spacy_flexsts.text.embedder import Shifts
from spacy_flexsts.text.tables import Tables
from spacy_flexsts.text.terms import unaccented

# Of these words, a rule links only the two for a phone.
WORDS = "gato gatos cão correu corrida não Lisboa Faro 5 xqzzv celular telemóvel é 😀".split()
WORDS += ["cartão"]
CLASSES = ("values", "names", "verbs", "nouns", "negations")
NAMES = DEFAULT.system.feature_names
PT = DEFAULT.knowledge("pt")
SAVED = unpack("pieces", PT.files["pieces"])
ANALYSE = Analyser(PT, Settings(compounds=True))
texts = st.lists(st.sampled_from(WORDS), max_size=12).map(lambda words: " , ".join(["vi", *words]))


def by_form(x, y):
    is_same = unaccented(x.norm) == unaccented(y.norm) or x.lemma == y.lemma
    return 1.0 if is_same else 0.9 * (x.stem == y.stem)


def strength(x, y, a, b):
    """How alike a word of the sentence a is to one of b."""
    are_phones = {x.norm, y.norm} == {"celular", "telemóvel"}
    is_synonym = are_phones and x not in b.words and y not in a.words
    vector_x, vector_y = PT.vectors.vectors([x, y])
    return max(by_form(x, y), 0.9 * vector_x @ vector_y, 0.85 * is_synonym)


def class_of(word):
    if word.norm in ("lisboa", "faro"):
        return "names"
    if word.kind == "negation":
        return "negations"
    return {"NUM": "values", "VERB": "verbs", "NOUN": "nouns"}.get(word.pos)


def describe(sentence, other, best):
    """One side's weights, what each term lacks, and its vectors."""
    words = sentence.words
    repeats = np.array([sum(x.stem == y.stem for y in words) for x in words])
    rows = list(map(PT.vectors.row, words))
    rarity = [w.weight for w in words] / repeats
    salience = np.append(SAVED["salience"], 1.0)[rows] / repeats
    vectors = [
        PT.vectors.matrix[row] if row >= 0 else PT.embedder.vectors([word.norm])[0]
        for word, row in zip(words, rows, strict=True)
    ]
    units = vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
    form = np.array([max(by_form(x, y) for y in other.words) for x in words])
    return {
        "rarity": rarity,
        "salience": salience,
        **{c: rarity * [class_of(word) == c for word in words] for c in CLASSES},
        "meaning": 1 - best,
        "form": 1 - form,
        "topic": 1 - np.minimum(2 * best, 1),
        "whole": salience @ units,
        "remainder": salience * (1 - form) @ units,
        "trigrams": {f" {w.norm} "[i : i + 3] for w in words for i in range(len(w.norm))},
    }


def slow_features(a, b, matrix):
    x, y = sides = describe(a, b, matrix.max(axis=1)), describe(b, a, matrix.max(axis=0))
    total = sum(side["rarity"].sum() for side in sides)

    def left(weight, measure):
        return [side[weight] @ side[measure] for side in sides]

    def cosine(name):
        lengths = np.linalg.norm(x[name]) * np.linalg.norm(y[name])
        return x[name] @ y[name] / lengths if lengths else 0

    def dice(name):
        return 2 * len(x[name] & y[name]) / (len(x[name]) + len(y[name]))

    unshared = sum(left("rarity", "form"))
    found = {
        "meaning: coverage": 1 - sum(left("rarity", "meaning")) / total,
        "form: shared weight": 1 - 4 / (4 + total - unshared),
        "vectors: cosine": cosine("whole"),
        "vectors: distance": 1 / (1 + np.linalg.norm(x["whole"] - y["whole"])),
        "vectors: cosine of the remainders": 1 - unshared / total * (1 - cosine("remainder")),
        "spelling: trigrams": dice("trigrams"),
    }
    for measure in ("meaning", "form", "topic"):
        for weight in ("rarity", "salience"):
            covered = [1 - side[weight] @ side[measure] / side[weight].sum() for side in sides]
            found |= {
                f"{measure}: lower coverage by {weight}": min(covered),
                f"{measure}: higher coverage by {weight}": max(covered),
                f"{measure}: lesser remainder by {weight}": 1 / (1 + min(left(weight, measure))),
                f"{measure}: greater remainder by {weight}": 1 / (1 + max(left(weight, measure))),
            }
    for name in CLASSES:
        found |= {
            f"classes: lesser of {name}": 1 / (1 + min(left(name, "meaning"))),
            f"classes: greater of {name}": 1 / (1 + max(left(name, "meaning"))),
            f"classes: share of {name}": 1 - sum(left(name, "meaning")) / total,
        }
    return {
        name: found[name]
        for name in NAMES
        if not name.startswith(("conflicts", "details", "overall", "opposites"))
    }


def compared(*pairs):
    return list(DEFAULT.system.measure_pairs(pairs, Tables(PT)))


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
def test_each_pair_gets_its_own_matrix_and_features(written):
    pairs = [tuple(map(ANALYSE, pair)) for pair in written]
    for pair, comparison in zip(pairs, compared(*pairs), strict=True):
        (a,), (b,) = (text.sentences for text in pair)
        matrix = np.array([[strength(x, y, a, b) for y in b.words] for x in a.words])
        assert np.array(comparison.matches[0][0].matrix) == pytest.approx(matrix, abs=1e-5)
        expected, found = (
            slow_features(a, b, matrix),
            dict(zip(NAMES, comparison.features, strict=True)),
        )
        assert {name: found[name] for name in expected} == pytest.approx(expected, abs=2e-3)


def test_the_cost_of_conflicts_on_paper():
    """With every word matched, the coverage is 1 and the cost whole. Two kinds share it."""
    (swap,) = compared((ANALYSE("Ana processou Rui"), ANALYSE("Rui processou Ana")))
    assert dict(zip(NAMES, swap.features, strict=True))["conflicts: role"] == pytest.approx(-1)
    route = "comprou {} bilhetes baratos de {} para {} ontem"
    (both,) = compared(
        (ANALYSE(route.format(2, "Faro", "Braga")), ANALYSE(route.format(3, "Braga", "Faro")))
    )
    found = dict(zip(NAMES, both.features, strict=True))
    cost = (found["meaning: coverage"] - 0.62) / 0.38
    assert found["conflicts: role"] == found["conflicts: number"] == pytest.approx(-cost / 2)


@pytest.mark.parametrize("method", [None, "trees"])
def test_no_bit_of_a_score_depends_on_the_batch(make, sample, method):
    sts = make("pt").get_pipe("flexsts_similarity")
    if method:
        sts.fit(sample["pt"], method=method)
    pairs = [row[:2] for row in sample["pt"]]
    pairs += [tuple(map(" ".join, zip(*pairs, strict=True))), ("", "vazio"), ("é", "foi")]
    alone = np.concatenate([sts.score_pairs([pair]) for pair in pairs])
    order = np.random.default_rng(0).integers(len(pairs), size=600)
    assert sts.score_pairs(pairs[i] for i in order).tolist() == alone[order].tolist()


def test_words_whose_hashes_collide_are_still_two_words(sts):
    assert crc32(b"plumless") == crc32(b"buckeroo")
    assert sts("en", "plumless", "buckeroo") < 0.4
    assert sts("pt", "bobinas", "incansável") < 0.3


def same_start(a, b, tables):
    assert list(reversed(a)) == a[::-1]
    return [[x.norm[:4] == y.norm[:4] for y in b] for x in a]


same_start.reason = "same start"
spacy.registry.misc("test.SameStart.v1", func=lambda: same_start)
WITH_MEASURE = {
    "@misc": "flexsts.Meaning.v2",
    "measures": {"start": {"@misc": "test.SameStart.v1"}},
}


def test_a_users_measure_joins_the_default_and_hides_no_conflict(make, sts):
    nlp = make("en", config={"system": WITH_MEASURE})
    plain = make("en")
    a, b = nlp("the zorbanix order 123456"), nlp("the zorbital order 123499")
    explanation = a._.sts_explain(b)
    assert sts(nlp, "the zorbanix", "the zorbital") > sts(plain, "the zorbanix", "the zorbital")
    assert explanation.links[0].reason == "same start"
    assert [conflict.kind for conflict in explanation.conflicts] == ["number"]
    assert sts(nlp, "a cat", "a dog") == pytest.approx(sts(plain, "a cat", "a dog"))


def test_a_fit_weighs_a_users_measure_and_is_saved(make, sts, tmp_path):
    random = np.random.default_rng(0)

    def word(size):
        return "".join(random.choice(list("bcdfgklmnprstvxz"), size))

    starts = [word(4) for _ in range(80)]
    rows = [
        (s + word(14), (s if i % 2 else word(4)) + word(14), i % 2) for i, s in enumerate(starts)
    ]
    nlp = make("en", config={"system": WITH_MEASURE})
    assert nlp.get_pipe("flexsts_similarity").fit(rows, scale=(0, 1)).after.mse < 0.01
    assert all(nlp.get_pipe("flexsts_similarity")._heads["en"].weights[-2:] > 0)
    nlp.to_disk(tmp_path)
    assert sts(spacy.load(tmp_path), *rows[1][:2]) == sts(nlp, *rows[1][:2])


def test_a_compound_of_three_words_is_set_against_a_phrase(make):
    nlp = make("en", terms={"compounds": True})
    a, b = "I asked the Royal Mail Group for a refund", "I want my money back"
    assert "royal mail group" in [term.norm for term in nlp(a)._.sts_terms]
    assert "phrase" in [link.reason for link in nlp(a)._.sts_explain(nlp(b)).links]


def test_phrases_link_no_two_values(make):
    nlp = make("pt")
    a, b = nlp("Paguei noventa e oito ontem"), nlp("Paguei noventa e nove ontem")
    assert "phrase" not in [link.reason for link in a._.sts_explain(b).links]


def test_a_taught_compound_of_three_words_is_no_phrase():
    shifts = Shifts(["new york city"], np.ones((1, 256), np.float16))
    assert not DEFAULT.knowledge("en").shifted_embedder(shifts).pieces["new york city"].is_idiom
