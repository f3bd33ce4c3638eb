"""The review page and the explanation's, in a real browser."""

import csv
from pathlib import Path

import pytest
from typer.testing import CliRunner

from spacy_flexsts import Pair
from spacy_flexsts.cli import app
from spacy_flexsts.explain.review import Item, review_page
from spacy_flexsts.index.decisions import Partition, checked_decisions
from spacy_flexsts.io.decision_files import read_decisions

PHONE = {"width": 360, "height": 700}
TEXTS = [
    "Não veio",
    "nao chegou",
    "NAO CHEGOU",
    "Não recebi",
    "Ainda não veio",
    "Pay 1.50",
    "Pay 1.55",
]
TEXTS += ["Nada ainda"]


def doubt(a, b):
    return Pair(a, b, 0.8, (), merged=False, chance=0.6, obstacle="Not surely the same")


PAIRS = [
    doubt(0, 4),
    Pair(5, 6, 0.5, ("number",), False, None, "They conflict"),
    doubt(4, 7),
    doubt(3, 7),
]
PAIRS += [Pair(0, 3, 0.8, (), True), Pair(0, 1, 0.9, (), True), Pair(1, 2, 1.0, (), True)]


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_page()


@pytest.fixture
def show(tab, tmp_path):
    """Opens a page afresh. It may raise no error, and ask for nothing but files."""
    faults = []
    tab.on("pageerror", lambda error: faults.append(error))
    tab.on("request", lambda r: r.url.startswith(("file:", "blob:")) or faults.append(r.url))
    tab.set_viewport_size({"width": 1100, "height": 700})

    def opened(html):
        (tmp_path / "page.html").write_bytes(html)
        tab.goto((tmp_path / "page.html").as_uri())
        return tab

    yield opened
    tab.evaluate("localStorage.clear()")
    assert not faults


def review(texts=TEXTS, pairs=PAIRS, lang="en", ids=None):
    items = {i: Item(ids[i] if ids else str(i), i + 2, text) for i, text in enumerate(texts)}
    return review_page(items, pairs, [], lang)


def press(page, keys):
    for key in keys:
        page.keyboard.press(key)


def clusters(page):
    ids = "all => all.map(each => [...each.querySelectorAll('bdi')].map(id => +id.innerText.slice(1)))"
    return sorted(map(sorted, page.locator(".cluster").evaluate_all(ids)))


def saved(page):
    with page.expect_download() as download:
        page.keyboard.press("s")
    return download.value.path()


def is_within_the_window(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_pair_shows_its_differing_words_its_rows_and_why_it_stayed_apart(show):
    page = show(review(lang="pt"))
    assert page.locator("#totals").inner_text().split()[:6] == [
        "8",
        "textos",
        "3",
        "duplicatas",
        "5",
        "restam",
    ]
    pair = page.locator("#pair-5-6")
    assert pair.locator("mark").all_inner_texts() == ["1.50", "1.55"]
    for words in ("#5 · linha 7", "#6 · linha 8", "Há conflito: número", "nota 0,50"):
        assert words in pair.inner_text()


def test_decisions_by_keyboard_survive_a_reload_and_can_be_undone(show):
    page = show(review())
    press(page, "jmam")
    assert clusters(page) == [[0, 1, 2, 3, 4, 7]]
    assert page.locator("#pair-3-7 [name=apart]").is_disabled()  # The others have settled it.
    page.reload()
    assert [row[:3] for row in read_decisions(saved(page))] == [
        ["0", "4", "merge"],
        ["5", "6", "apart"],
        ["4", "7", "merge"],
    ]
    press(page, "uuu")
    assert clusters(page) == [[0, 1, 2, 3]]


@pytest.mark.parametrize(
    ("text", "left"),
    [
        (1, [[0, 3, 4], [1, 2]]),  # with its copy
        (2, [[0, 1, 3, 4]]),
        (0, [[1, 2, 3, 4]]),  # The rest stay together without their survivor.
        (4, [[0, 1, 2, 3]]),
    ],
)
def test_the_saved_file_makes_the_clusters_that_the_page_shows(show, text, left):
    page = show(review())
    page.click("#pair-0-4 [name=merge]")
    page.click(f"#text-{text} button")
    partition = Partition(checked_decisions(read_decisions(saved(page)), {i: i for i in range(8)}))
    for pair in reversed(PAIRS[4:]):
        partition.join(pair.a, pair.b)
    assert clusters(page) == partition.clusters() == left


def test_the_filter_ignores_accents_and_says_what_it_hides(show):
    page = show(review())
    for words, hidden in (
        ("NÃO", "1/4 pairs, 0/1"),
        ("chégou", "4/4 pairs, 0/1"),
        ("#5", "3/4 pairs, 1/1"),
    ):
        page.fill("#filter", words)
        assert f"The filter hides {hidden} clusters" in page.inner_text("#status")
    assert page.locator("article").count() == 1


def test_a_long_queue_is_drawn_in_parts_and_back_returns_to_the_place(show):
    texts = [f"text {n}" for n in range(3_000)]
    pairs = [doubt(0, n) for n in range(1, 500)] + [
        Pair(500, n, 0.9, (), True) for n in range(501, 3_000)
    ]
    page = show(review(texts, pairs))
    assert page.locator(".item[id]").count() == 25 + 6
    page.click("#pairs > button")
    page.locator("#pair-0-40").scroll_into_view_if_needed()
    place = page.evaluate("scrollY")
    for leave in (lambda: page.click("[href='#clusters']"), lambda: page.goto("about:blank")):
        leave()
        assert page.evaluate("scrollY") != place
        page.go_back()
        page.wait_for_function("place => scrollY == place", arg=place, timeout=5_000)


def test_odd_texts_stay_text_and_fit_a_phone(show):
    markup = '=</script><!--<img src="x"> $data &amp; "😀"'
    texts, ids = [markup, "x" * 300 + "😀" * 90, "word " * 300 + "end"], ["=1", "<i>" * 40, "007"]
    page = show(review(texts, [doubt(0, 2), Pair(0, 1, 0.9, (), True)], ids=ids))
    page.set_viewport_size(PHONE)
    assert page.locator("#text-0 p").inner_text() == markup
    assert is_within_the_window(page)
    press(page, "ja")
    path = saved(page)
    assert read_decisions(path) == [["=1", "007", "apart", markup, texts[2]]]
    assert path.read_text("utf-8").splitlines()[1].startswith('"\'=1"')


def test_from_the_page_to_a_cleaned_file(show, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = [("text", "note"), ("Take 5 ml", "two\nlines"), ("take five ml", ""), ("Take 50 ml", "")]
    with Path("t.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)

    def dedupe(*more):
        arguments = ["dedupe", "t.csv", "--lang", "en", *map(str, more)]
        return CliRunner().invoke(app, arguments, catch_exceptions=False).stdout

    dedupe("-o", "review.html")
    page = show(Path("review.html").read_bytes())
    assert "#3 · row 4" in page.inner_text(".pair")
    page.click("#text-1 button")
    dedupe("-o", "review.html", "--decisions", saved(page))
    page = show(Path("review.html").read_bytes())
    press(page, "jm")
    cleaned = dedupe("--survivors", "--decisions", saved(page))
    assert cleaned == 'text,note\nTake 5 ml,"two\nlines"\ntake five ml,\n'


def test_an_explanation_has_the_changes_side_by_side_and_fits_a_phone(show, bare):
    odd = f"The code {'x' * 200} {'😀' * 40} opens the door."
    a, b = (bare["en"](f"{odd} The rent is due in {days} days.") for days in (30, 45))
    page = show(a._.sts_explain(b).to_html().encode())
    page.set_viewport_size(PHONE)
    assert page.locator("mark").all_inner_texts() == ["30", "45"]
    before, after = (page.locator(tag).bounding_box() for tag in ("del", "ins"))
    assert before["y"] == after["y"]
    assert is_within_the_window(page)
