"""An index changes whole or not at all, and saving one undoes nobody's work."""

import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from copy import copy
from pathlib import Path

import pytest
import spacy

from spacy_flexsts import Index, storage
from spacy_flexsts.index import tuning

TEXTS = ["I forgot my password", "Where is my parcel?", "I want a refund", "The lift is stuck"]
NEW = ["Can I pay by card?", "Zebedee lost a parcel"]
QUERIES = ["lost parcel", "card payment", "money back"]
CHANGES = {
    "add": lambda index: index.add(NEW, labels=["pay", "b"]),
    "remove": lambda index: index.remove([0, 2]),
    "new text": lambda index: index.update(1, NEW[0]),
    "new label": lambda index: index.update(1, label="c", metadata=7),
}
WATCHED = ("/index/", "pipeline/index.py", "storage.py")


def interrupted(action, at):
    """Raise KeyboardInterrupt at the index's line number `at`. Returns how many lines ran."""
    count = 0

    def trace(frame, event, _):
        nonlocal count
        count += event == "line"
        if count == at and event == "line":
            raise KeyboardInterrupt
        name = Path(frame.f_code.co_filename).as_posix().partition("spacy_flexsts")[2]
        is_in_a_loop = frame.f_code.co_name.startswith("<")
        return trace if any(part in name for part in WATCHED) and not is_in_a_loop else None

    earlier = sys.gettrace()
    sys.settrace(trace)
    try:
        with suppress(KeyboardInterrupt):
            action()
    finally:
        sys.settrace(earlier)
    return count


def behaviour(index):
    found = [[(hit.id, round(hit.score, 4)) for hit in hits] for hits in index.search(QUERIES, 9)]
    return [index[key] for key in index], found, index.match(QUERIES[0])[0].label


@pytest.mark.parametrize("most_exact", [50, 4, 1], ids=["exact", "a new graph", "a graph"])
@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_an_interrupted_change_leaves_the_state_before_or_after(
    bare, monkeypatch, tmp_path, change, most_exact
):
    monkeypatch.setattr(tuning, "MOST_EXACT", most_exact)

    def new():
        return Index(bare["en"], TEXTS, labels=list("abcd"))

    done = new()
    before, lines = behaviour(done), interrupted(lambda: change(done), at=-1)
    after = behaviour(done)
    assert before != after
    for at in {*range(1, lines, lines // 10 + 1), *range(lines - 2, lines + 1)}:
        index = new()
        interrupted(lambda index=index: change(index), at)
        index.save(tmp_path / "index")
        state = behaviour(Index.load(bare["en"], tmp_path / "index"))
        assert state in (before, after)
        if state == before:
            change(index)
        assert behaviour(index) == after


def test_an_interrupted_save_leaves_a_whole_file_and_can_be_repeated(bare, tmp_path):
    index, path = Index(bare["en"], TEXTS), tmp_path / "index"
    index.save(path)
    lines = interrupted(lambda: index.save(path), at=-1)
    for at in (*range(1, lines, 9), *range(lines - 30, lines + 1)):
        index.add([f"order {at}"])
        interrupted(lambda: index.save(path), at)
        assert len(storage.unpack("index", path)["ids"]) in (len(index) - 1, len(index))
        index.save(path)


def test_a_save_does_not_undo_another(bare, tmp_path):
    path = tmp_path / "index"
    Index(bare["en"], TEXTS).save(path)
    copies = [Index.load(bare["en"], path) for _ in NEW]

    def saved(index, text):
        index.add([text])
        try:
            index.save(path)
        except FileExistsError as error:
            assert "Load it again" in str(error)
            return False
        return True

    with ThreadPoolExecutor(2) as pool:
        outcomes = list(pool.map(saved, copies, NEW))
    assert sorted(outcomes) == [False, True]
    assert Index.load(bare["en"], path)[4].text == NEW[outcomes.index(True)]
    path.touch()
    assert list(map(saved, copies, ["again", "again"])) == outcomes
    assert list(tmp_path.iterdir()) == [path]


def test_many_small_changes_equal_one_build(bare, sample):
    texts = [b for _, b, _ in sample["en"]] * 3
    index = Index(bare["en"])
    for text in texts:
        index.add([text])
    for key in range(250):
        index.remove(key)
    queries = [a for a, _, _ in sample["en"][50::10]]
    expected = Index(bare["en"], texts[250:], ids=range(250, 300))
    assert index.search(queries) == expected.search(queries)
    assert len(index._collection.records) < 300


def test_two_versions_of_an_index_grow_apart(bare):
    first = Index(bare["en"], TEXTS * 3)
    second = copy(first)
    first.add(NEW[:1])
    second.add(NEW[1:])
    assert [
        index.search(text)[0].text for index, text in zip((first, second), NEW, strict=True)
    ] == NEW


def test_a_packaged_pipeline_opens_its_index(make, tmp_path):
    from spacy.cli.package import package

    nlp = make("en")
    nlp.add_pipe("sentencizer", first=True)
    index = Index(nlp, TEXTS)
    index.save(tmp_path / "index")
    nlp.to_disk(tmp_path / "nlp")
    package(tmp_path / "nlp", tmp_path, name="demo", version="1.0", create_sdist=False)
    packaged = spacy.load(tmp_path / "en_demo-1.0/en_demo/en_demo-1.0")
    assert Index.load(packaged, tmp_path / "index").search(QUERIES) == index.search(QUERIES)
