"""The batched arithmetic, against the same formulas written for one pair."""

import gc
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_flexsts.analysis.analyser import Analyser, Settings
from spacy_flexsts.analysis.terms import unaccented
from spacy_flexsts.texts.batch import Batch
from spacy_flexsts.texts.entries import CLASSES
from spacy_flexsts.texts.features import NAMES, features
from spacy_flexsts.texts.profile import profile
from spacy_flexsts.words.tables import Tables
from spacy_flexsts.words.vectors import shipped_vectors

WORDS = "gato gatos cão correu corrida não Lisboa Faro 5 xqzzv casa lar é 😀".split()
WORDS += ["cartão", "cartão de crédito"]
ANALYSE = Analyser("pt", Settings(compounds=True))
texts = st.lists(st.sampled_from(WORDS), max_size=12).map(lambda words: " ".join(["vi", *words]))


def by_form(x, y):
    is_same = unaccented(x.norm) == unaccented(y.norm) or x.lemma == y.lemma
    return 1.0 if is_same else 0.9 * (x.stem == y.stem)


def class_of(side, i):
    if i in side.names:
        return "names"
    if side.words[i].kind == "negation":
        return "negations"
    return {"NUM": "values", "VERB": "verbs", "NOUN": "nouns"}.get(side.words[i].pos)


def describe(sentence, other, best):
    """One side's weights, what each term lacks, and its vectors."""
    table, side, words = shipped_vectors("pt"), profile(sentence, "pt"), sentence.words
    repeats = np.array([sum(x.stem == y.stem for y in words) for x in words])
    rows = np.array(table.rows(words))
    rarity, salience = [w.weight for w in words] / repeats, table.salience[rows] / repeats
    stems = np.array([int.from_bytes(word.keys[8:]) for word in words])
    form = np.array([max(by_form(x, y) for y in other.words) for x in words])
    return {
        "rarity": rarity,
        "salience": salience,
        **{c: rarity * [class_of(side, i) == c for i in range(len(words))] for c in CLASSES},
        "meaning": 1 - best,
        "form": 1 - form,
        "topic": 1 - np.minimum(2 * best, 1),
        "whole": salience @ table.units(rows, stems),
        "remainder": salience * (1 - form) @ table.units(rows, stems),
        "trigrams": {f" {w.norm} "[i : i + 3] for w in words for i in range(len(w.norm))},
        "bigrams": set(pairwise(["", *dict.fromkeys(w.stem for w in words), ""])),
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
        "order: bigrams": dice("bigrams"),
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
    return [0 if name.startswith("conflicts") else found[name] for name in NAMES]


@given(st.lists(st.tuples(texts, texts), min_size=1, max_size=4))
def test_a_batch_gives_each_pair_its_own_matrix_and_features(written):
    pairs = [tuple(ANALYSE(text).sentences[0] for text in pair) for pair in written]
    batch = Batch(pairs, Tables("pt"))
    rows = features(batch, [tuple] * len(pairs))
    for (a, b), alignment, row in zip(pairs, batch.alignments, rows, strict=True):
        cosines = shipped_vectors("pt").vectors(a.words) @ shipped_vectors("pt").vectors(b.words).T
        forms = [[by_form(x, y) for y in b.words] for x in a.words]
        assert alignment.cosines == pytest.approx(cosines, abs=1e-5)
        assert (alignment.matrix >= np.maximum(forms, 0.9 * cosines) - 1e-5).all()
        assert row == pytest.approx(slow_features(a, b, alignment.matrix), abs=1e-5)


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


def test_a_number_is_looked_up_in_each_language(analyse):
    """Both languages share one Word for 12, but only English calls it a dozen."""
    words = {lang: analyse[lang]("12").sentences[0] for lang in ("en", "pt")}
    assert words["en"].words[0] is words["pt"].words[0]
    assert profile(words["en"], "en").concepts != profile(words["pt"], "pt").concepts


@pytest.mark.parametrize("is_enabled", [True, False])
def test_the_collector_is_left_as_it_was(bare, is_enabled):
    sts, seen = bare["en"].get_pipe("flexsts_similarity"), set()

    def pairs():
        for _ in range(600):
            seen.add(gc.isenabled())
            yield "cat", "dog"
        yield "cat", None

    (gc.enable if is_enabled else gc.disable)()
    try:
        with pytest.raises(TypeError, match="Row 600"):
            sts.score_pairs(pairs())
        assert seen == {is_enabled} == {gc.isenabled()}
    finally:
        gc.enable()
