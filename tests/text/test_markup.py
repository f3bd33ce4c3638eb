import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_flexsts.text.markup import without_markup

PIECES = [
    "<p>",
    "</p>",
    "<br>",
    "<b",
    ">",
    "<",
    "&amp;",
    "&",
    "a",
    "\n",
    "<!--",
    "-->",
    "<![x]>",
    "<style>",
]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_every_offset_holds(text):
    assert len(without_markup(text)) == len(text)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "<html><style>p {color: red}</style><!-- x --><p class='y'>one<br>two</p></html>",
            "one two",
        ),
        ("<p>From <ana@example.org>: 1 &lt; 2</p>", "From <ana@example.org>: 1 < 2"),
        ("How do I centre a <div>?", "How do I centre a <div>?"),
        ("if a < b and c > d, R&D; ok", "if a < b and c > d, R&D; ok"),
    ],
)
def test_only_markup_goes(text, words):
    assert " ".join(without_markup(text).split()) == words


def test_two_mails_share_nothing_through_their_markup(bare, sts):
    page = '<html><body><table style="font-family: Arial; width: 600px"><tr><td>{}</td></tr></table></body></html>'
    a, b = "My parcel is lost", "The piano needs tuning"
    assert sts("en", page.format(a), page.format(b)) == sts("en", a, b)
    embed = bare["en"].get_pipe("flexsts_similarity").embed
    assert embed([page.format(a)]) == pytest.approx(embed([a]))
    doc = bare["en"](page.format(a))
    assert [link.a.text for link in doc._.sts_explain(doc).links] == ["My", "parcel", "lost"]
