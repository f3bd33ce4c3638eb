from collections import Counter

import pytest

from spacy_flexsts import Index
from spacy_flexsts.compare.scorer import Scorer
from spacy_flexsts.index import lookalikes
from spacy_flexsts.relate.relator import Relator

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


def test_the_least_sure_merge_comes_first(make):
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


@pytest.mark.parametrize(
    "copy",
    [
        "a fatura de marco nao esta disponivel",
        "A fatuura de março não está disponível.",
        "S fatura de março não está disponível.",
        "A fatura de março não está dispoínvel.",
        "Afatura de março não esta disponvel",
    ],
)
def test_a_retyped_copy_is_compared_however_far_its_vector_is(bare, monkeypatch, copy):
    monkeypatch.setattr(lookalikes, "_alike_in_meaning", lambda *_: ())
    texts = ["A fatura de março não está disponível.", "A fatura de maio sumiu.", copy, "😀", "😡"]
    assert Index(bare["pt"], texts).duplicates(0.3, conflicts=[]).clusters == [[0, 2]]


@pytest.fixture
def judge(monkeypatch):
    """A judge that gives one `chance` to every pair, and notes what it `read`."""

    def equivalence(self, comparisons):
        pairs = [(each.a.source, each.b.source) for each in comparisons]
        equivalence.read += pairs
        return [equivalence.chance(*pair) for pair in pairs]

    equivalence.read, equivalence.chance = [], lambda a, b: 1.0
    monkeypatch.setattr(Relator, "equivalence", equivalence)
    return equivalence


CARDS = [
    "My new card has not arrived at my house",
    "My new card has not arrived",
    "My new bank card has not arrived",
]


def test_the_judge_reads_the_best_survivor_first_and_stops_at_a_match(bare, judge):
    judge.chance = lambda a, b: float(b == CARDS[2])
    found = Index(bare["en"], [*CARDS, CARDS[2], "Where is the canteen?"]).duplicates()
    assert found.clusters == [[1, 2, 3]]
    assert judge.read == [(CARDS[0], CARDS[1]), (CARDS[1], CARDS[2])]


def test_no_pair_is_compared_twice_and_the_progress_covers_the_judging(bare, judge, monkeypatch):
    compared, compare, read_by_step = Counter(), Scorer.compare, []

    def counted(self, pairs):
        for each in compare(self, pairs):
            compared[each.a.source, each.b.source] += 1
            yield each

    def track(rows):
        for row in rows:
            read_by_step.append(len(judge.read))
            yield row

    monkeypatch.setattr(Scorer, "compare", counted)
    assert Index(bare["en"], CARDS).duplicates(track=track).clusters == [[0, 1, 2]]
    assert list(compared.values()) == [1, 1, 1]
    assert read_by_step == [0, 0, 1]


@pytest.mark.parametrize(("conflicts", "clusters"), [(None, [[0, 1]]), (["tense", "number"], [])])
def test_by_default_only_values_overrule_the_judge(bare, judge, conflicts, clusters):
    texts = ["The refund was paid", "The refund will be paid", "Take 5 ml now", "Take 50 ml now"]
    assert Index(bare["en"], texts).duplicates(conflicts=conflicts).clusters == clusters


def test_the_queue_is_short_and_has_the_likeliest_pair_of_two_clusters(bare, judge, sample):
    judge.chance = lambda a, b: len(a + b) % 50 / 100 + 0.2
    texts = list(dict.fromkeys(text for row in sample["en"] for text in row[:2]))
    found = Index(bare["en"], texts).duplicates()
    chances = [pair.chance for pair in found.pairs if not pair.merged]
    assert len(judge.read) > len(texts) / 4 > len(chances) > len(texts) / 5
    assert chances == sorted(chances, reverse=True)
    assert chances[0] == max(judge.chance(*pair) for pair in judge.read)


COLOURS = ["red green blue black pink", "red green blue black gold", "red green blue black gray"]
ANIMALS = ["cat dog horse sheep goat", "cat dog horse sheep wolf"]


@pytest.fixture(scope="module")
def words(make):
    """At 0.8, the model makes the clusters 0, 1, 2, 3 and 4, 5. Text 3 is a copy of text 2."""
    return Index(make("en", "Exact"), [*COLOURS, COLOURS[2], *ANIMALS, "tax form"])


@pytest.mark.parametrize(
    ("decisions", "clusters"),
    [
        ([], [[0, 1, 2, 3], [4, 5]]),
        ([(1, 5, "merge")], [[0, 1, 2, 3, 4, 5]]),
        ([("6", "5", " Merge")], [[0, 1, 2, 3], [4, 5, 6]]),
        ([{"a": 0, "b": 2, "decision": "apart"}], [[0, 1], [2, 3], [4, 5]]),
        ([(2, 3, "apart")], [[0, 1, 2], [4, 5]]),
        ([(1, 2, "apart")], [[0, 1], [2, 3], [4, 5]]),  # not even through text 0
        ([(6, 1, "merge"), (6, 0, "apart")], [[0, 2, 3], [1, 6], [4, 5]]),
    ],
)
def test_decisions_overrule_the_model(words, decisions, clusters):
    found = words.duplicates(0.8, decisions=decisions)
    assert found.clusters == clusters
    assert sum(pair.merged for pair in found.pairs) == sum(len(each) - 1 for each in clusters)


def test_two_clusters_are_one_pair_until_it_is_decided(make):
    texts = [f"red green blue {words}" for words in ("black pink", "black gold", "gray gold")]
    index = Index(
        make("en", "Exact"), [*texts, "red green blue black rose", "red green blue rose gold"]
    )
    queue = [(pair.a, pair.b) for pair in index.duplicates(0.8).pairs if not pair.merged]
    assert (index.duplicates(0.8).clusters, queue) == ([[0, 1, 3], [2, 4]], [(1, 2)])
    for decision in ("merge", "apart"):
        assert all(
            pair.merged for pair in index.duplicates(0.8, decisions=[(3, 4, decision)]).pairs
        )


@pytest.mark.parametrize(
    ("decisions", "message"),
    [
        ([(0, 9, "merge")], "unknown id 9"),
        ([(0, 1, "maybe")], "neither merge nor apart"),
        ([(0, 1, "merge"), (1, 0, "apart")], "1,0,apart contradicts"),
        ([(0, 6, "apart"), (0, 4, "merge"), (4, 6, "merge")], "0,6,apart contradicts.* 0, 4, 6"),
        ((0, 1, "merge"), "row of a, b and decision"),
    ],
)
def test_faulty_decisions_are_refused(words, decisions, message):
    with pytest.raises(ValueError, match=message):
        words.duplicates(0.8, decisions=decisions)
