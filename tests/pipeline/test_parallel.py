import os
import signal
import warnings

import numpy as np
import pytest

from spacy_flexsts import Index
from spacy_flexsts.batching import batches
from spacy_flexsts.papers.hal import merge_counts
from spacy_flexsts.pipeline import executors, parallel
from spacy_flexsts.pipeline.loading import PipelineSpec
from spacy_flexsts.pipeline.parallel import Workers
from spacy_flexsts.pipeline.requests import Request

distributed = pytest.importorskip("distributed", reason="needs the dask extra")
PT = PipelineSpec.of("pt", None)


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": None}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        yield client


@pytest.fixture
def pairs(sample, monkeypatch):
    """With chunks of five items, so that every worker gets several."""
    monkeypatch.setattr(parallel, "batches", lambda items, *_, **__: batches(items, 5))
    return [row[:2] for row in sample["pt"]]


@pytest.fixture
def index(bare, pairs, tmp_path):
    Index(bare["pt"], [b for _, b in pairs]).save(tmp_path / "index")
    return tmp_path / "index"


def test_local_processes_equal_one_and_warn_once(pairs, sample):
    mixed = pairs[:40] + [row[:2] for row in sample["en"][:40]]
    with pytest.warns(UserWarning, match="seem to be in 'en'") as caught:
        found = list(Workers(PT, 2).cells(mixed, with_relation=True))
    assert len(caught) == 1
    with warnings.catch_warnings(action="ignore"):
        assert found == list(Workers(PT).cells(mixed, with_relation=True))


def test_a_cluster_scores_and_counts_as_one_process_and_loads_once(client, pairs):
    here, there = Workers(PT), Workers(PT, scheduler=client.scheduler.address)
    assert list(there.score(pairs)) == list(here.score(pairs))
    texts = [b for _, b in pairs]
    (words, counts), (same_words, same_counts) = (
        merge_counts(w.count(texts, 4), 99) for w in (here, there)
    )
    assert words == same_words
    assert (counts != same_counts).nnz == 0

    def loads():
        from spacy_flexsts.pipeline.parallel import _load

        return _load.cache_info().misses

    assert max(client.run(loads).values()) == 1


def test_a_cluster_searches_as_one_process(client, pairs, index):
    source, queries = PipelineSpec.of_index(index, None, None), [a for a, _ in pairs[:60]]
    there = Workers(source, scheduler=client.scheduler.address).search(queries, Request(2, 0.5))
    assert list(there) == list(Workers(source).search(queries, Request(2, 0.5)))


def test_a_cluster_embeds_indexes_and_deduplicates_as_one_process(client, bare, pairs, tmp_path):
    texts = [text for pair in pairs[:20] for text in pair]
    found, chances = [], []
    for workers in (Workers(PT), Workers(PT, scheduler=client.scheduler.address)):
        index = Index(bare["pt"])
        index.use_workers(workers)
        index.add(texts)
        index.save(tmp_path / "index")
        vectors = np.array(list(workers.embed(texts))).tolist()
        merged = index.duplicates()
        chances.append([pair.chance for pair in merged.pairs])
        rest = [pair._replace(chance=None) for pair in merged.pairs]
        found.append((merged.clusters, rest, vectors, (tmp_path / "index").read_bytes()))
    assert found[0][0]
    assert found[0] == found[1]
    assert chances[0] == pytest.approx(chances[1], abs=1e-5)  # BLAS rounds by its threads.


def test_dataframe_partitions(client, bare, pairs, index, tmp_path):
    import dask.dataframe
    import pandas

    from spacy_flexsts import dask as flexsts

    frame = dask.dataframe.from_pandas(pandas.DataFrame(pairs, columns=["a", "b"]), npartitions=3)
    scored = flexsts.score(frame, "a", "b", lang="pt").compute()
    assert np.array_equal(
        scored["sts"], bare["pt"].get_pipe("flexsts_similarity").score_pairs(pairs)
    )
    assert list(flexsts.search(frame, "b", index).compute()["match_text"]) == [b for _, b in pairs]
    flexsts.vectors(frame, "b", tmp_path / "hal.txt", lang="pt", size=30, dimensions=5)
    assert (tmp_path / "hal.txt").read_text(encoding="utf-8").startswith("30 5\n")


def test_a_killed_worker_changes_nothing(client, pairs):
    victim = next(iter(client.run(os.getpid).values()))
    scores = []
    for score in Workers(PT, scheduler=client.scheduler.address).score(pairs):
        scores.append(score)
        if len(scores) == 10:
            os.kill(victim, signal.SIGKILL)
    assert scores == list(Workers(PT).score(pairs))
    assert victim not in client.run(os.getpid).values()


def test_a_frame_is_scored_as_a_file_is_and_with_the_pipeline_as_saved(client, make, tmp_path):
    import dask.dataframe
    import pandas

    from spacy_flexsts import dask as flexsts

    cells = {"a": ["NF", None, "25"], "b": ["nota fiscal", "gato", "25"], "sts": [7, 8, 9]}
    frame = dask.dataframe.from_pandas(pandas.DataFrame(cells), npartitions=1)
    nlp = make("pt", "Exact", terms={})
    for glossary, first in (([], 0), ([["NF", "nota fiscal"]], 1)):
        nlp.get_pipe("flexsts_terms").set_glossary(glossary)
        nlp.to_disk(tmp_path)
        scored = flexsts.score(frame, "a", "b", model=str(tmp_path)).compute(scheduler="sync")
        assert scored[["sts", "sts_new"]].to_numpy().tolist() == [[7, first], [8, 0], [9, 1]]


def test_a_cluster_without_workers_and_a_lost_one_are_reported(monkeypatch):
    monkeypatch.setattr(executors, "WORKERLESS_SECONDS", 0)
    pairs, told = [("gato", "cão")], []
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, **options) as empty:
        with pytest.raises(OSError, match="no workers"):
            list(Workers(PT, 1, empty.scheduler_address, told.append).score(pairs))
        assert "Waiting" in told[0]
        with pytest.raises(OSError, match="Lost the Dask scheduler"):
            list(Workers(PT, 1, empty.scheduler_address, lambda _: empty.close()).score(pairs))
