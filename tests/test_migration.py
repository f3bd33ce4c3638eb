"""Model 1 stays as it was released, and a second model can stand beside it."""

import dataclasses
import json
import shutil

import numpy as np
import pytest
import spacy
from typer.testing import CliRunner

import spacy_flexsts
from spacy_flexsts import Index, models
from spacy_flexsts.cli import app
from spacy_flexsts.compare.meaning import Meaning
from spacy_flexsts.model import DEFAULT

A, B = "esqueci a senha", "Como recupero a minha senha?"
SCORE, HIT = 0.459767, 0.513652  # as the first release gave them
V1, V2, OTHER = (
    {"system": {"@misc": name}}
    for name in ("flexsts.Meaning.v1", "flexsts.Meaning.v2", "test.Meaning.v2")
)


@pytest.fixture(scope="module")
def second(tmp_path_factory):
    """Model 1 with its vectors shuffled."""
    folder = tmp_path_factory.mktemp("model")
    for file in (*DEFAULT.knowledge("pt").files.values(), DEFAULT.head_path("pt")):
        shutil.copy(file, folder)
    matrix = np.load(folder / "vectors-pt.npy")
    np.save(folder / "vectors-pt.npy", np.random.default_rng(0).permutation(matrix))
    model = dataclasses.replace(DEFAULT, name="test.Meaning.v2", folder=folder)
    spacy.registry.misc(model.name, func=lambda: Meaning(model))
    return model


@pytest.fixture
def new_default(second, monkeypatch):
    monkeypatch.setattr(models, "DEFAULT", second)
    monkeypatch.setitem(models.MODELS, second.name, second)


@pytest.fixture
def format_1(root):
    return root / "tests/saved/format-1"


@pytest.mark.parametrize("lang", ["pt", "en"])
def test_model_1_gives_the_scores_of_its_release(root, format_1, make, sample, lang):
    pairs = [row[:2] for row in sample[lang]]
    for line in map(
        json.loads, (root / "tests/checks/ordering.jsonl").read_text("utf-8").splitlines()
    ):
        if line["lang"] == lang:
            pairs += [(line["anchor"], line["closer"]), (line["anchor"], line["farther"])]
    expected = json.loads((format_1 / "bare-scores.json").read_text())[lang]
    scores = make(lang, config=V1).get_pipe("flexsts_similarity").score_pairs(pairs)
    assert scores == pytest.approx(expected, abs=1e-4)


def test_model_1_keeps_its_files():
    assert [DEFAULT.checksum(lang)[:16] for lang in ("pt", "en")] == [
        "ae18c25b8304c6fb",
        "4028585e9798e555",
    ]
    with pytest.raises(dataclasses.FrozenInstanceError):
        DEFAULT.rules.matched = 0.5


def test_two_models_side_by_side(make, sts, second, tmp_path):
    first, other = make("pt", config=V1), make("pt", terms={}, config=OTHER)
    scores = [sts(nlp, A, B) for nlp in (first, other, first)]
    assert scores[0] == scores[2] == pytest.approx(SCORE, abs=1e-4)
    assert abs(scores[1] - SCORE) > 0.02
    other.to_disk(tmp_path)
    assert sts(spacy.load(tmp_path), A, B) == scores[1]


def test_other_data_under_one_name_is_refused(make, second, tmp_path, monkeypatch):
    monkeypatch.setattr(models, "DEFAULT", DEFAULT)
    make("pt").to_disk(tmp_path / "nlp")
    Index(make("pt"), [B]).save(tmp_path / "index")
    monkeypatch.setattr(models, "DEFAULT", dataclasses.replace(second, name=DEFAULT.name))
    with pytest.raises(ValueError, match=r"flexsts\.Meaning\.v1.*checksums differ"):
        spacy.load(tmp_path / "nlp")
    with pytest.raises(ValueError, match="checksums differ"):
        Index.load(make("pt"), tmp_path / "index")


def test_another_model_is_refused_by_name(make, second, format_1):
    saved = make("pt", config=OTHER).get_pipe("flexsts_similarity").to_bytes()
    with pytest.raises(ValueError, match=r"test\.Meaning\.v2, which this release lacks"):
        make("pt").get_pipe("flexsts_similarity").from_bytes(saved)
    with pytest.raises(ValueError, match=r"saved with the model flexsts\.Meaning\.v1"):
        make("pt", config=V2).get_pipe("flexsts_similarity").from_bytes(
            (format_1 / "bare-similarity.npz").read_bytes()
        )
    with pytest.raises(ValueError, match=r"built with the model flexsts\.Meaning\.v1"):
        Index.load(make("pt", config=V2), format_1 / "bare-index.npz")


@pytest.mark.parametrize("config", [{}, V2])
def test_naming_the_default_changes_nothing_for_an_index(make, tmp_path, config):
    for builder in ({}, V2):
        Index(make("pt", config=builder), [B]).save(tmp_path / "index")
        assert Index.load(make("pt", config=config), tmp_path / "index").search(A)[0].text == B


@pytest.mark.parametrize("config", [{}, V1])
@pytest.mark.parametrize("name", ["bare-index.npz", "named-index.npz"])
def test_an_index_of_the_first_release_opens(make, format_1, config, name):
    assert Index.load(make("pt", config=config), format_1 / name).search(A)[0].text == B


@pytest.mark.parametrize("terms", [None, {"keep_words": ["de"]}])
def test_word_vectors_do_not_change_with_the_model(make, sample, terms):
    text = "Olá, obrigado: pelo menos 3 caixas de C++ por mês, desde ontem"
    found = []
    for config in (V1, V2):
        nlp = make("pt", terms=terms, config=config)
        vectors = nlp.add_pipe("flexsts_vectors")
        doc = nlp(text)
        shipped = [each._.sts_vector.tolist() for each in (doc, doc[2:8], doc[0])]
        vectors.build([text, text, *(b for _, b, _ in sample["pt"][:20])], dimensions=5)
        found.append((shipped, vectors.table.words))
    assert found[0] == found[1]


def test_format_1_means_model_1_whatever_the_default(make, sts, format_1, new_default, tmp_path):
    bare = make("pt")
    assert abs(sts(bare, A, B) - SCORE) > 0.02
    bare.get_pipe("flexsts_similarity").from_bytes((format_1 / "bare-similarity.npz").read_bytes())
    bare.to_disk(tmp_path)
    assert sts(spacy.load(tmp_path), A, B) == pytest.approx(SCORE, abs=1e-4)
    assert Index.load(bare, format_1 / "bare-index.npz").search(A)[0].score == pytest.approx(
        HIT, abs=1e-4
    )
    expected = json.loads((format_1 / "expected.json").read_text("utf-8"))
    fitted = spacy.load(format_1 / "pipeline").get_pipe("flexsts_similarity")
    assert fitted.score_pairs(expected["pairs"]) == pytest.approx(expected["scores"], abs=1e-4)


def test_an_old_index_follows_a_new_default_and_keeps_its_model_in_the_cli(
    make, format_1, new_default
):
    hits = Index.load(make("pt"), format_1 / "bare-index.npz").search(A)
    texts, ids, metadata = zip(*((h.text, h.id, h.metadata) for h in hits), strict=True)
    assert dict(zip(ids, metadata, strict=True)) == {"senha": 1, "nota": 2, "prazo": 3}
    assert hits == Index(make("pt"), texts, ids=ids, metadata=metadata).search(A)
    done = CliRunner().invoke(app, ["search", str(format_1 / "bare-index.npz"), A, "--json"])
    assert json.loads(done.stdout)[0]["score"] == pytest.approx(HIT, abs=1e-4)


def test_result_types_can_be_imported(bare):
    index = Index(bare["pt"], [B, B])
    hit, duplicates = index.search(A)[0], index.duplicates()
    link = hit.explain().links[0]
    for result in (hit, hit.explain(), link, link.a, duplicates, duplicates.pairs[0]):
        assert getattr(spacy_flexsts, type(result).__name__) is type(result)
    assert all(getattr(spacy_flexsts, name).__name__ == name for name in spacy_flexsts.__all__)
