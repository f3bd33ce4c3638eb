import io
import json
from pathlib import Path

import numpy as np
import pytest
import spacy

from spacy_flexsts import Index, storage


@pytest.mark.parametrize("version", [1, 2])
def test_each_format_still_opens_whole(root, version):
    """The pipeline has a glossary, a table, an adaptation, a graph, and a head with trees."""
    folder = root / f"tests/saved/format-{version}"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    nlp = spacy.load(folder / "pipeline")
    sts = nlp.get_pipe("flexsts_similarity")
    assert sts.score_pairs(expected["pairs"]) == pytest.approx(expected["scores"], abs=1e-4)
    assert [word for word, _ in nlp.get_pipe("flexsts_vectors").neighbours("senha", 3)] == expected[
        "neighbours"
    ]
    assert sts._graph.concepts == ["gato", "animal"]
    hit = Index.load(nlp, folder / "index.npz").search("cadê a NF")[0]
    assert (hit.id, hit.metadata, hit.score) == (
        "nota",
        {"row": 2},
        pytest.approx(expected["hit"], abs=1e-4),
    )


def test_all_that_model_2_learns_still_opens(root):
    """The pipeline reads two languages, and has a fitted score and relation, and a teacher's shifts."""
    folder = root / "tests/saved/format-2-model-2"
    expected = json.loads((folder / "expected.json").read_text("utf-8"))
    nlp = spacy.load(folder / "pipeline")
    sts, pairs = nlp.get_pipe("flexsts_similarity"), expected["pairs"]
    assert sts.score_pairs(pairs) == pytest.approx(expected["scores"], abs=1e-4)
    chances = [each.probabilities["equivalent"] for each in sts.relate_pairs(pairs)]
    assert chances == pytest.approx(expected["equivalent"], abs=1e-3)
    assert sts.embed(pairs[0])[0, :4] == pytest.approx(expected["vector"], abs=1e-4)
    best = Index.load(nlp, folder / "index.npz").match("where is my invoice")[0]
    assert (best.label, best.confidence) == (
        "nota",
        pytest.approx(expected["confidence"], abs=1e-3),
    )


@pytest.mark.parametrize("name", ["dice-index", "dice-index-rounded"])
@pytest.mark.parametrize("threshold", [2 / 3, 0.6666666667000001])
def test_an_index_opens_however_a_library_printed_its_floats(root, make, tmp_path, name, threshold):
    def dice(threshold):
        measure = {"@misc": "flexsts.Dice.v1", "threshold": threshold}
        return make("pt", config={"system": {"@misc": "flexsts.Symbolic.v1", "measure": measure}})

    Index.load(dice(threshold), root / f"tests/saved/format-1/{name}.npz").save(tmp_path / "index")
    hit = Index.load(dice(2 / 3), tmp_path / "index").search("esqueci a senha")[0]
    assert hit.score == pytest.approx(3 / 7)
    with pytest.raises(ValueError, match="another pipeline"):
        Index.load(dice(0.67), root / f"tests/saved/format-1/{name}.npz")


def test_a_newer_format_asks_for_an_upgrade(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage, "FORMAT", 99)
        saved = storage.pack("index", {})
    with pytest.raises(ValueError, match=r"format 99.*Upgrade"):
        storage.unpack("index", saved)


def test_any_damage_is_a_clear_error_or_harmless():
    saved = storage.pack("index", {"numbers": np.arange(3)})
    for at in range(len(saved)):
        try:
            state = storage.unpack(
                "index", saved[:at] + bytes([saved[at] ^ 0x55]) + saved[at + 1 :]
            )
        except ValueError as error:
            assert "damaged" in str(error)
        else:
            assert state["numbers"].tolist() == [0, 1, 2]


def test_a_pickle_inside_is_not_loaded():
    buffer = io.BytesIO()
    np.savez(buffer, header=np.array([{}], object))
    with pytest.raises(ValueError, match="damaged"):
        storage.unpack("index", buffer.getvalue())


def test_shipped_data_stays_under_65_mb():
    folder = Path(storage.__file__).with_name("data")
    assert sum(file.stat().st_size for file in folder.iterdir()) < 65e6
