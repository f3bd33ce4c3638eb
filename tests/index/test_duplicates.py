import numpy as np
import pytest

from spacy_flexsts import Index
from spacy_flexsts.index import duplicates

TICKETS = [
    "My printer is jammed.",
    "The invoice has a wrong address.",
    "I forgot my password.",
    "The heating makes a noise.",
    "Where is the canteen?",
    "Two chairs are missing.",
]
FOOTER = (
    " This message is confidential and meant only for its named recipient. If it reached you by"
    " mistake, delete every copy and tell the sender. Think of the forests before printing."
)


def test_with_no_threshold_only_what_is_equivalent_merges(bare):
    texts = [
        "Move the files to the server",
        "Move the files from the server",
        "move the files to the server!",
    ]
    found = Index(bare["en"], texts).duplicates()
    assert found.clusters == [[0, 2]]
    assert (0, 1, ("direction",), False) in [(p.a, p.b, p.conflicts, p.merged) for p in found.pairs]


def test_a_shared_footer_merges_nothing_and_hides_nothing(bare):
    texts = [ticket + FOOTER for ticket in TICKETS] + ["my printer is jammed!" + FOOTER]
    found = Index(bare["en"], texts).duplicates()
    assert found.clusters == [[0, 6]]
    assert [pair for pair in found.pairs if not pair.merged] == []


@pytest.mark.parametrize("threshold", [None, 0.8])
def test_copies_are_found_among_the_texts_of_one_template(bare, threshold):
    texts = [f"Order {70_000 + 37 * n} has not arrived yet" for n in range(150)]
    copies = [texts[5].upper(), texts[80] + "!!", "Hello, " + texts[149].lower()]
    found = Index(bare["en"], texts + copies).duplicates(threshold)
    assert found.clusters == [[5, 150], [80, 151], [149, 152]]
    assert len(found.pairs) < 10


@pytest.mark.parametrize(
    ("conflicts", "clusters"),
    [(None, []), ("number", [[2, 3]]), (["negation", "date"], [[0, 1]]), ([], [[0, 1], [2, 3]])],
)
def test_the_user_chooses_the_conflicts_that_block(bare, conflicts, clusters):
    texts = [
        "Take 5 ml of the syrup after dinner",
        "Take 50 ml of the syrup after dinner",
        "The office printer on our floor is working",
        "The office printer on our floor is not working",
    ]
    assert Index(bare["en"], texts).duplicates(0.4, conflicts=conflicts).clusters == clusters


def test_an_unknown_kind_of_conflict_is_refused(bare):
    with pytest.raises(ValueError, match=r"'numbers' is no kind of conflict.* number,"):
        Index(bare["en"]).duplicates(conflicts=["numbers"])


def test_the_pair_nearest_to_the_threshold_comes_first(make):
    """The three pairs share all of their words, 9 of 10, and 4 of 5."""
    long = "cat dog horse sheep goat mouse tiger wolf bear"
    texts = ["tax form", "Tax form", f"{long} fox", f"{long} owl"]
    texts += ["red green blue black pink", "red green blue black gold"]
    pairs = Index(make("en", "Exact"), texts).duplicates(0.78).pairs
    assert [pair.score for pair in pairs] == pytest.approx([0.8, 0.9, 1])


@pytest.mark.parametrize("texts", [[], [""], ["a cat"], ["", " ", "?!"]])
def test_nothing_to_merge(bare, texts):
    found = Index(bare["en"], texts).duplicates()
    assert (found.pairs, found.clusters) == ([], [])


def test_a_copy_without_accents_is_compared_even_if_no_lookalike_is_found(bare, monkeypatch):
    nothing = np.zeros(0, int)
    monkeypatch.setattr(duplicates, "lookalikes", lambda *_, **__: (nothing, nothing))
    texts = [
        "A fatura de março não está disponível.",
        "Onde fica a loja?",
        "a fatura de marco nao esta disponivel",
        "😀",
        "😡",
    ]
    assert Index(bare["pt"], texts).duplicates().clusters == [[0, 2]]
