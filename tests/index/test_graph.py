"""A collection that is too large for exact search, made small by lowering that limit."""

import pickle

import numpy as np
import pytest

from spacy_flexsts import Index
from spacy_flexsts.index import tuning
from spacy_flexsts.index.vector_index import VectorIndex
from spacy_flexsts.storage import pack, unpack


@pytest.fixture
def texts(sample, monkeypatch):
    monkeypatch.setattr(tuning, "MOST_EXACT", 20)
    return list(dict.fromkeys(b for _, b, _ in sample["en"]))[:50]


def best(index, queries, **options):
    return [hits[0].id for hits in index.search(queries, k=1, **options)]


def saved(index, path):
    index.save(path)
    return unpack("index", path)


def test_exact_neighbours_on_paper():
    index = VectorIndex.from_state({}).plus(np.array([[3, 4], [0, 9], [5, 0], [-1, 0]], np.int8))
    query = np.array([[2, 0]], np.int8)
    assert index.cosines(query, np.arange(4))[0] == pytest.approx([0.6, 0, 1, -1])
    (found,) = index.nearest(query, 2, np.array([1, 1, 0, 1], bool))
    assert sorted(found) == [0, 1]


def test_the_graph_finds_what_exact_search_finds(bare, sample, texts, monkeypatch, tmp_path):
    queries = [a for a, _, _ in sample["en"][:50:5]]
    grown = Index(bare["en"], texts[:15])
    assert "vectors.graph" not in saved(grown, tmp_path / "index")
    grown.add(texts[15:30])
    grown.add(texts[30:])
    assert "vectors.graph" in saved(grown, tmp_path / "index")
    copies = Index.load(bare["en"], tmp_path / "index"), pickle.loads(pickle.dumps(grown))
    found = [best(index, queries) for index in (grown, *copies)]
    monkeypatch.setattr(tuning, "MOST_EXACT", 1_000)
    assert found == [best(Index(bare["en"], texts), queries)] * 3


def test_upkeep_across_a_save(bare, texts, tmp_path):
    index = Index(bare["en"], texts, metadata=[{"n": n} for n in range(50)])
    index.remove([3, 49])
    index.save(tmp_path / "index")
    loaded = Index.load(bare["en"], tmp_path / "index")
    assert loaded.add(["The physician is unwell"]) == [50]
    assert best(loaded, ["a sick doctor", texts[4], texts[48]]) == [50, 4, 48]
    assert not {3, 49} & {hit.id for n in (3, 49) for hit in loaded.search(texts[n], k=60)}
    assert best(loaded, [texts[0]], where={"n": 40}) == [40]


def test_a_removed_text_leaves_nothing_in_the_file(bare, texts, tmp_path):
    index = Index(bare["en"], [*texts, "Zebedee owes 52998224725"])
    before = saved(index, tmp_path / "index")
    vector = before["vectors.vectors"][-1].tobytes()
    assert vector in before["vectors.graph"].tobytes()
    index.remove(50)
    assert vector not in pickle.dumps(index)
    contents = [
        value.tobytes() if isinstance(value, np.ndarray) else repr(value).lower().encode()
        for value in saved(index, tmp_path / "index").values()
    ]
    assert not any(x in each for each in contents for x in (vector, b"zebed", b"52998224725"))


def test_a_damaged_graph_is_built_again(bare, texts, tmp_path):
    state = saved(Index(bare["en"], texts), tmp_path / "index")
    state["vectors.graph"][-2_000:] = 0x7F
    (tmp_path / "index").write_bytes(pack("index", state))
    assert best(Index.load(bare["en"], tmp_path / "index"), texts[:9]) == list(range(9))


@pytest.mark.parametrize("spread", [0, 3], ids=["copies", "near copies"])
@pytest.mark.parametrize("is_saved", [False, True])
def test_rows_that_are_not_allowed_crowd_out_no_others(monkeypatch, spread, is_saved):
    monkeypatch.setattr(tuning, "MOST_EXACT", 20)
    random = np.random.default_rng(0)
    others = random.integers(-100, 100, (300, 16), np.int8)
    crowd = others[0] + random.integers(-spread, spread + 1, (400, 16), np.int8)
    index, is_live = (
        VectorIndex.from_state({}).plus(np.vstack([others, crowd])),
        np.arange(700) < 300,
    )
    assert len(index.graph) == (700 if spread else 300)
    if is_saved:
        index, is_live = (
            VectorIndex.from_state(index.state(is_live, with_graph=True)),
            is_live[:300],
        )
    expected = np.argsort(-index.cosines(others[:1], np.arange(300))[0])[:5]
    assert index.nearest(others[:1], 5, is_live, is_bulk=True)[0].tolist() == expected.tolist()


def test_duplicates_are_found_through_the_graph(bare, texts):
    index = Index(bare["en"], [*texts[::2], "I was charged twice", "I was charged twice, thanks"])
    index.add(["The lift on the 3rd floor is stuck", "The third floor lift is stuck"])
    assert {(25, 26), (27, 28)} <= set(map(tuple, index.duplicates(0.8).clusters))
