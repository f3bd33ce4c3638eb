import pytest

from spacy_flexsts import Index
from spacy_flexsts.index.boilerplate import boilerplate_of, own_part

TICKETS = ["My printer is jammed", "I forgot my password", "Where is the canteen?", "Two chairs are missing.", "The lift is stuck"]  # fmt: skip
FOOTER = (
    "This message is confidential and meant only for its recipient. Please do not print this page."
)
OTHERS = [f"Room {n} is cold" for n in range(8)]


def own_parts(texts, labels=None):
    shared = boilerplate_of(dict(zip(texts, labels or range(len(texts)), strict=True)))
    return [" ".join(own_part(text, shared).split()) for text in texts]


@pytest.mark.parametrize(
    "wrapping",
    [
        f"{{}} {FOOTER}",
        "{}\n--\nAna Lima\nSupport",
        f"{FOOTER}\n{{}}",
        f"<p>{{}}</p><p>{FOOTER}</p>",
    ],
)
def test_what_most_texts_share_is_set_aside(wrapping):
    assert own_parts([wrapping.format(text) for text in TICKETS]) == TICKETS


def test_a_long_footer_needs_no_majority():
    assert own_parts([f"{text}\n{FOOTER}" for text in TICKETS] + OTHERS) == TICKETS + OTHERS


@pytest.mark.parametrize(
    "texts",
    [
        [f"I lost my card. {text}" for text in TICKETS],
        [f"{text}. I want a refund." for text in TICKETS] + OTHERS,
        [f"Ticket {n}. I lost my card." for n in range(9)],
        [f"Oil filter, ref. {70 + n}" for n in range(9)],
    ],
)
def test_a_shared_request_stays(texts):
    assert own_parts(texts) == texts


def test_what_one_label_shares_stays():
    texts = [f"{text} {FOOTER}" for text in TICKETS]
    assert own_parts(texts, ["legal"] * 5) == texts


def test_search_match_and_a_threshold_set_a_footer_aside(bare, tmp_path):
    index, plain = Index(bare["en"]), Index(bare["en"], TICKETS, labels=TICKETS)
    for text in TICKETS:
        index.add([f"{text}\n\n{FOOTER}"], labels=[text])
    index.save(tmp_path / "index")
    for each in (index, Index.load(bare["en"], tmp_path / "index")):
        for query in ("lost password", f"lost password\n{FOOTER}"):
            found, expected = each.match(query)[0], plain.match("lost password")[0]
            assert (found.label, found.confidence) == (TICKETS[1], expected.confidence)
            assert [h.score for h in each.search(query)] == [
                h.score for h in plain.search("lost password")
            ]
    assert found.hit.text[slice(*found.hit.span)] == TICKETS[1]
    index.add([f"my printer is jammed!\n\n{FOOTER}"], labels=[None])
    assert index.duplicates(0.7).clusters == [[0, 5]]
