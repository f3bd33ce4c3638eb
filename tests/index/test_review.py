"""The review page, from duplicates that are made by hand."""

import json
import re
from html import unescape
from html.parser import HTMLParser

import pytest

from spacy_flexsts import Duplicates, Pair
from spacy_flexsts.index.review import Review


def page(texts, pairs=(), clusters=(), lang="en"):
    texts = texts if isinstance(texts, dict) else dict(enumerate(texts))
    return Review(Duplicates(list(pairs), list(clusters)), texts, lang).page()


def body(html):
    """The part that is there before any script runs."""
    return html[html.index("<body>") : html.index("<script")]


def words(html):
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def held_back(html):
    return json.loads(re.search('id="rest">(.*?)</script>', html, re.DOTALL)[1])


def tags(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append(tag)
    parser.feed(html)
    return found


@pytest.mark.parametrize(
    ("lang", "totals", "outcome"),
    [
        ("en", "1,205 texts 1,201 duplicates 4 remain 2 clusters 1 pairs", "conflict 0.50 number"),
        ("pt", "1.205 textos 1.201 duplicatas 4 restam 2 grupos 1 pares", "conflito 0,50 número"),
    ],
)
def test_totals_come_first_then_clusters_by_size_with_repeats_folded(lang, totals, outcome):
    texts = ["ok", "OK", "in 3 days", "in 5 days", "fine", *["good"] * 1_200]
    pairs = [Pair(2, 3, 0.5, ("number",), False), Pair(0, 1, 1.0, (), True)]
    shown = words(body(page(texts, pairs, [[0, 1], [*range(5, 1_205), 4]], lang)))
    assert re.findall(f"{totals}|good|fine|ok|OK|{outcome}", shown) == [
        totals,
        "good",
        "fine",
        "ok",
        outcome,
    ]


@pytest.mark.parametrize(
    ("a", "b", "marked"),
    [
        ("Pay 1.50 to Ana", "pay 1.55 to Ana today!", ["1.50", "1.55", "today"]),
        ("Não veio", "nao veio ainda hoje", ["ainda hoje"]),
        ("type O+", "type O-", ["+", "-"]),
    ],
)
def test_the_differing_words_are_marked(a, b, marked):
    html = page([a, b], [Pair(0, 1, 0.8, (), False)])
    assert re.findall("<mark>(.*?)</mark>", body(html)) == marked


def test_two_wordings_are_one_pair_however_they_are_punctuated():
    texts = ["Good", "very good", "Very good!", "very good.", "so good"]
    html = page(texts, [Pair(0, i, 0.9, (), True) for i in range(1, 5)])
    assert re.findall("<mark>(.*?)</mark>", body(html)) == ["very", "so"]


def test_the_middle_of_a_long_text_is_folded_and_nothing_is_lost():
    shared = " ".join(f"word{n}" for n in range(200))
    html = body(page([f"{shared} yes", f"{shared} no"], [Pair(0, 1, 0.9, (), False)]))
    assert f"{shared} yes #0 {shared} no #1" in words(html)
    unfolded = words(re.sub('<span class="gap".*?</span></span>', "", html))
    assert re.findall(r"\bword(?:0|100|199)\b", unfolded) == ["word0", "word199"] * 2


def test_a_large_collection_puts_few_elements_in_the_document():
    texts = [f"text {n}" for n in range(3_000)]
    clusters = [list(range(2_000)), *([n, n + 1] for n in range(2_000, 3_000, 2))]
    html = page(texts, [Pair(0, n, 0.9, (), True) for n in range(1, 2_000)], clusters)
    assert len(tags(body(html))) < 1_000
    assert "text 1999 #1999" in words(body(html))
    rest = held_back(html)
    assert body(html).count("<article") + len(rest["clusters"] + rest["pairs"]) == 501 + 1_999


def test_users_texts_and_ids_stay_text():
    text = '</script><!--<script><img src="x"> $rest &amp;'
    texts = {f"<i>{n}": f"{text} {n} {text * 12 * (n % 2)}" for n in range(110)}
    ids = list(texts)
    html = page(texts, [Pair(ids[0], key, 0.9, (), True) for key in ids[1:30]], [ids])
    found = tags(html) + tags("".join(held_back(html)["pairs"]))
    assert (found.count("script"), found.count("img"), found.count("i")) == (2, 0, 0)
    assert f"{text} 0 #<i>0" in words(body(html))
    assert not re.search(r"https?:|url\(", html)
