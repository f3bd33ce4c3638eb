"""A collection that is too large for exact search, made small by lowering that limit."""

import pickle

import numpy as np
import pytest

from spacy_flexsts import Index
from spacy_flexsts.index import vector_index
from spacy_flexsts.index.vector_index import VectorIndex
from spacy_flexsts.storage import unpack


@pytest.fixture
def texts(sample, monkeypatch):
    monkeypatch.setattr(vector_index, "MOST_EXACT", 20)
    return list(dict.fromkeys(b for _, b, _ in sample["en"]))[:50]


def best(index, queries, **options):
    return [hits[0].id for hits in index.search(queries, k=1, **options)]


def saved(index, path):
    index.save(path)
    return unpack("index", path)


def test_exact_neighbours_on_paper():
    index = VectorIndex(np.array([[3, 4], [0, 9], [5, 0], [-1, 0]], np.int8))
    query = np.array([[2, 0]], np.int8)
    assert index.cosines(query, np.arange(4))[0] == pytest.approx([0.6, 0, 1, -1])
    (found,) = index.nearest(query, 2, np.array([1, 1, 0, 1], bool), is_sparse=True)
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
    monkeypatch.setattr(vector_index, "MOST_EXACT", 1_000)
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
    contents = [
        value.tobytes() if isinstance(value, np.ndarray) else repr(value).lower().encode()
        for value in saved(index, tmp_path / "index").values()
    ]
    assert not any(x in each for each in contents for x in (vector, b"zebed", b"52998224725"))


def test_duplicates_are_found_through_the_graph(bare, texts):
    index = Index(bare["en"], [*texts[::2], "I was charged twice", "I was charged twice, thanks"])
    index.add(["The lift on the 3rd floor is stuck", "The third floor lift is stuck"])
    assert {(25, 26), (27, 28)} <= set(map(tuple, index.duplicates(0.8).clusters))
