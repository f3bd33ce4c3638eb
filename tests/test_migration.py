"""What each release saved still opens. `released.json` has what that release made of it."""

import json
import shutil

import numpy as np
import pytest
import spacy
from typer.testing import CliRunner

import spacy_flexsts
from spacy_flexsts import Index, storage
from spacy_flexsts.cli import app

A, B = "esqueci a senha", "Como recupero a minha senha?"
NAMED = [{}, *({"system": {"@misc": f"flexsts.Meaning.{name}"}} for name in ("v1", "v2"))]
FOLDERS = ["format-1", "format-2", "format-2-model-2", "format-3"]


@pytest.fixture
def saved(root):
    return root / "tests/saved"


def released(folder):
    return json.loads((folder / "released.json").read_text("utf-8"))


def component(folder):
    return spacy.load(folder / "pipeline").get_pipe("flexsts_similarity")


@pytest.mark.parametrize("name", FOLDERS)
def test_a_fitted_pipeline_scores_about_as_it_did(saved, sample, name, tmp_path):
    sts, (*texts, gold) = component(saved / name), zip(*sample["pt"], strict=True)
    before, after = released(saved / name)["scores"], sts.score_pairs(zip(*texts, strict=True))
    assert np.abs(after - before).mean() < 0.06
    assert np.corrcoef(after, gold)[0, 1] > np.corrcoef(before, gold)[0, 1] - 0.02
    sts.nlp.to_disk(tmp_path / "pipeline")
    assert component(tmp_path).score_pairs(zip(*texts, strict=True)).tolist() == after.tolist()


@pytest.mark.parametrize("name", FOLDERS[:2])
def test_what_was_loaded_is_kept(saved, name):
    sts = component(saved / name)
    expected = json.loads((saved / name / "expected.json").read_text("utf-8"))["neighbours"]
    assert [
        word for word, _ in sts.nlp.get_pipe("flexsts_vectors").neighbours("senha", 3)
    ] == expected
    assert sts._graph.concepts == ["gato", "animal"]
    assert sts.score_pairs([("a NF", "a nota fiscal")]) == [1]


@pytest.mark.parametrize("name", FOLDERS[2:])
def test_a_fitted_relation_agrees_with_its_old_self(saved, sample, name):
    found = component(saved / name).relate_pairs(row[:2] for row in sample["pt"])
    is_equivalent = np.array([each.label == "equivalent" for each in found])
    assert np.mean(is_equivalent == released(saved / name)["equivalent"]) >= 0.88


@pytest.mark.parametrize("name", FOLDERS[2:])
def test_a_teachers_lessons_keep_their_effect(saved, sample, make, name):
    """They move each text's vector the way that they did."""
    texts = [row[0] for row in sample["pt"][:8]]
    bare = make("pt", config={"languages": ["pt", "en"]}).get_pipe("flexsts_similarity")
    moved = component(saved / name).embed(texts) - bare.embed(texts)
    assert np.corrcoef(moved[:, :16].ravel(), released(saved / name)["moved"])[0, 1] > 0.9


@pytest.mark.parametrize("name", FOLDERS)
def test_an_index_keeps_all_that_it_was_given(saved, name, tmp_path):
    nlp = component(saved / name).nlp
    Index.load(nlp, saved / name / "index.npz").save(tmp_path / "index")
    for path in (saved / name / "index.npz", tmp_path / "index"):
        index = Index.load(nlp, path)
        assert [list(index[key]) for key in index] == released(saved / name)["records"]
        assert "nota fiscal" in index.search("cadê a nota fiscal")[0].text
    with pytest.raises(ValueError, match="another pipeline"):
        Index.load(spacy.blank("pt").add_pipe("flexsts_similarity").nlp, path)


def test_an_index_of_another_model_is_built_again(bare, tmp_path):
    Index(bare["pt"], [B, "Onde fica a loja?"]).save(tmp_path / "index")
    state = storage.unpack("index", tmp_path / "index")
    stale = {k: v[::-1] if k.endswith("vectors") else v for k, v in state.items()} | {
        "checksum": "0"
    }
    storage.write_bytes(tmp_path / "stale", storage.pack("index", stale))
    assert Index.load(bare["pt"], tmp_path / "stale").search(A) == Index.load(
        bare["pt"], tmp_path / "index"
    ).search(A)


@pytest.mark.parametrize("config", NAMED)
def test_either_name_gives_the_default(make, sts, saved, config):
    nlp = make("pt", config=config)
    nlp.get_pipe("flexsts_similarity").from_bytes(
        (saved / "format-1/bare-similarity.npz").read_bytes()
    )
    assert sts(nlp, A, B) == sts("pt", A, B)
    for name in ("bare-index.npz", "named-index.npz"):
        assert Index.load(nlp, saved / "format-1" / name).search(A)[0].text == B


def test_a_command_opens_an_old_index(saved, tmp_path):
    path = shutil.copy(saved / "format-1/bare-index.npz", tmp_path)
    done = CliRunner().invoke(app, ["search", str(path), A, "--json"])
    assert json.loads(done.stdout)[0]["text"] == B


@pytest.mark.parametrize("name", ["dice-index", "dice-index-rounded"])
@pytest.mark.parametrize("threshold", [2 / 3, 0.6666666667000001])
def test_an_index_opens_however_a_library_printed_its_floats(
    saved, make, tmp_path, name, threshold
):
    def dice(threshold):
        measure = {"@misc": "flexsts.Dice.v1", "threshold": threshold}
        return make("pt", config={"system": {"@misc": "flexsts.Symbolic.v1", "measure": measure}})

    Index.load(dice(threshold), saved / f"format-1/{name}.npz").save(tmp_path / "index")
    assert Index.load(dice(2 / 3), tmp_path / "index").search(A)[0].text == B
    with pytest.raises(ValueError, match="another pipeline"):
        Index.load(dice(0.67), saved / f"format-1/{name}.npz")


def test_a_head_of_another_system_is_refused(saved, make):
    for name in FOLDERS:
        state = (saved / name / "pipeline/flexsts_similarity/state.npz").read_bytes()
        with pytest.raises(ValueError, match="another system"):
            make("pt", "Dice").get_pipe("flexsts_similarity").from_bytes(state)


def test_a_fit_saves_none_of_its_texts(make, sample):
    sts = make("pt").get_pipe("flexsts_similarity")
    sts.fit([(f"{a} zurbaquel", b, gold) for a, b, gold in sample["pt"][:30]])
    assert "zurbaquel" not in repr(storage.unpack("flexsts_similarity", sts.to_bytes()))


def test_result_types_can_be_imported(bare):
    index = Index(bare["pt"], [B, B])
    hit, duplicates = index.search(A)[0], index.duplicates()
    link, sentence = hit.explain().links[0], hit.relation.sentences_a[0]
    for result in (hit, hit.explain(), link, link.a, sentence, duplicates, duplicates.pairs[0]):
        assert getattr(spacy_flexsts, type(result).__name__) is type(result)
    assert all(getattr(spacy_flexsts, name).__name__ == name for name in spacy_flexsts.__all__)
