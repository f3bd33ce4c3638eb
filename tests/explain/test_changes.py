from dataclasses import replace

import pytest

from spacy_flexsts import Excerpt, Relation, SentenceVerdict
from spacy_flexsts.explain.changes import changes_of
from spacy_flexsts.explain.reasons import level

VERDICTS = {"+": "supported", "-": "contradicted", "?": "unsupported"}


def sentences(written):
    """In "+1 ?", the first is supported by the other text's sentence 1, and the second by none."""
    return tuple(
        SentenceVerdict(
            i, i + 1, "", VERDICTS[each[0]], tuple(Excerpt(int(j), 0, "") for j in each[1:])
        )
        for i, each in enumerate(written.split())
    )


@pytest.mark.parametrize(
    ("a", "b", "changes"),
    [
        ("+1 +0", "+1 +0", []),  # moved
        ("+0 -1", "+0 -1", [("changed", 1, 1)]),
        ("+0", "?0", [("changed", 0, 0)]),  # The new version says more.
        ("+0", "+0 ?0", [("added", None, 1)]),  # Its evidence is still there.
        ("?0 +0", "+1", [("dropped", 0, None)]),
        ("-1", "?0 -0", [("added", None, 0), ("changed", 0, 1)]),
        ("+1 ? +2", "? +0 +2 ?", [("added", None, 0), ("dropped", 1, None), ("added", None, 3)]),
        ("+01", "+0 +0", []),  # split in two
    ],
)
def test_changes_on_paper(a, b, changes):
    found = changes_of(Relation("different", {}, (), (), sentences(a), sentences(b)))
    assert [(each.kind, *(side and side.start for side in each)) for each in found] == changes


def test_a_document_shows_its_changes_and_not_its_links(bare):
    shared = [
        f"Room {n} of the old building is cleaned on every working day." for n in range(10, 20)
    ]
    a = [
        *shared,
        "The lease runs for twelve months.",
        "The rent is due in 30 days.",
        "Pets are welcome.",
    ]
    b = ["The lease runs for 12 months.", *shared, "The rent is due in 45 days."]
    shown = str(bare["en"](" ".join(a))._.sts_explain(bare["en"](" ".join(b))))
    assert [line.strip() for line in shown.partition("Changes\n")[2].splitlines()] == [
        "changed 1 · added 0 · dropped 1",
        "changed",
        "- The rent is due in [30] days.",
        "+ The rent is due in [45] days.",
        "dropped",
        "- Pets are welcome.",
    ]


@pytest.mark.parametrize(
    ("label", "score", "headline"),
    [
        ("equivalent", 0.4, "the same meaning"),
        ("different", 0.99, "differ only in details"),
        ("entails", 0.1, "some details in common"),
        ("contradicts", 0.9, "contradict each other"),
    ],
)
def test_the_headline_agrees_with_the_relation(bare, label, score, headline):
    nlp = bare["en"]
    found = nlp("a cat")._.sts_explain(nlp("a cat"))
    relation = replace(found.relation, label=label)
    worded = level(score, nlp.get_pipe("flexsts_similarity").current_scorer(), relation)
    found = replace(found, relation=relation, level=worded)
    assert str(found).splitlines()[0].endswith(headline)
    assert f"{headline}</h2>" in found.to_html()
