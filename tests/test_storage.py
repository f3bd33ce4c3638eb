import io
import json

import numpy as np
import pytest
import spacy

from spacy_flexsts import Index, storage


def test_format_1_still_opens_whole(root):
    """The pipeline has a glossary, a table, an adaptation, a graph, and a head with trees."""
    folder = root / "tests/saved/format-1"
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


def test_a_newer_format_asks_for_an_upgrade(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(storage, "FORMAT", 2)
        saved = storage.pack("index", {})
    with pytest.raises(ValueError, match=r"format 2.*Upgrade"):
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


def test_shipped_data_stays_under_30_mb():
    assert sum(file.stat().st_size for file in storage.SHIPPED.iterdir()) < 30e6
