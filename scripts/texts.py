"""Everyday sentences and customers' messages, with their translations and real paraphrases."""

import csv
import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple
from zlib import crc32

from . import tasks
from .benchmarks import ASSETS, pair_key, read
from .entailment import SETS, held_out_keys, rows_of
from .written_text import WRITTEN, groups, is_near_a_check

Translation = tuple[str, str]  # Portuguese, then English
INDUSTRIES = ("airline", "fastfood", "finance", "insurance", "media", "software")


class Source(NamedTuple):
    texts: Iterable[str]
    most: int  # a size at which it drowns no other
    shortest: int = 2  # words


def _lines(name: str) -> list[str]:
    return tasks.lines(f"text/{name}")


def _tabbed(name: str) -> Iterator[dict[str, str]]:
    return csv.DictReader(_lines(name), delimiter="\t", quoting=csv.QUOTE_NONE, restval="")


@cache
def _held_out() -> frozenset[str]:
    keys = [*held_out_keys("dev", "test"), pair_key(tasks.held_out_texts())]
    return frozenset(text for key in keys for text in key)


def is_free(text: str) -> bool:
    """Whether a text is in no dev or test split, and in no set that is for testing only."""
    return _held_out().isdisjoint(pair_key([text]))


def sample(texts: Iterable[str], most: int, shortest: int = 2) -> list[str]:
    """Distinct free texts of up to 32 words, chosen by their hash, which needs no seed."""
    distinct = {pair_key([text]): " ".join(text.split()) for text in texts}.values()
    fitting = [text for text in distinct if shortest <= len(text.split()) <= 32 and is_free(text)]
    return sorted(fitting, key=lambda text: (crc32(text.encode()), text))[:most]


def _tatoeba(name: str = "eng_to_por") -> tuple[dict[str, dict[str, str]], list[list[str]]]:
    """Each language's sentences by their ids, and the pairs of ids that translate each other."""
    data = json.loads((ASSETS / f"text/tatoeba-lingo/{name}.json").read_bytes())
    by_code = data["sentences"].items()
    return {code: {s["id"]: s["text"] for s in each} for code, each in by_code}, data["links"]


def _tatoeba_translations() -> list[Translation]:
    sentences, links = _tatoeba()
    pairs = ((sentences["por"].get(pt), sentences["eng"].get(en)) for en, pt in links)
    return [(pt, en) for pt, en in pairs if pt and en]


def written(kind: str) -> list[Translation]:
    """The model-written "messages" or "terms"."""
    files = sorted(WRITTEN.glob(f"{kind}-*.tsv"))
    rows = (line.split("\t") for file in files for line in file.read_text("utf-8").splitlines())
    return [(pt, en) for pt, en in rows if is_free(pt) and is_free(en)]


def written_relations(lang: str) -> list[tuple[str, str, str]]:
    """Pairs that a model wrote and labelled. None comes near a line of tests/checks."""
    lines = (WRITTEN / f"relations-{lang}.tsv").read_text("utf-8").splitlines()
    rows = (line.split("\t") for line in lines)
    return [(a, b, label) for label, a, b in rows if not any(map(is_near_a_check, (a, b)))]


def written_translations() -> list[Translation]:
    """The lines of the families and of the claims."""
    lines = (line for kind in ("families", "claims") for group in groups(kind) for line in group)
    return [(pt, en) for _, pt, en in lines if is_free(pt) and is_free(en)]


def translations() -> list[Translation]:
    aligned = [
        ("parallel/tatoeba.pt", "parallel/tatoeba.en"),
        ("parallel/flores.pt", "parallel/flores.en"),
        ("parallel/tico19.pt", "parallel/tico19.en"),
        ("parallel/ntrex.pt-br", "parallel/ntrex.en"),
        ("parallel/ntrex.pt-pt", "parallel/ntrex.en"),
        tuple(f"text/cocoa-mt/formality-control.test.en-pt.{end}" for end in ("formal.pt", "en")),
    ]
    scored = (
        [text for pair in read(f"stsb/stsb-{lang}-train.csv").pairs for text in pair]
        for lang in ("pt", "en")
    )
    pairs = [
        *_tatoeba_translations(),
        *((row.pt, row.en) for row in tasks.massive() if row.partition == "train"),
        *(pair for files in aligned for pair in zip(*map(tasks.lines, files), strict=True)),
        *zip(*scored, strict=True),
    ]
    return [pair for pair in dict.fromkeys(pairs) if all(map(is_free, pair))]


def _small_talk(lang: str) -> list[str]:
    chat = _lines(f"ms-chitchat/{lang}.qna_chitchat_professional.qna")
    return [line[2:] for line in chat if line.startswith("- ") and "editorial" not in line]


def _everyday(lang: str) -> list[str]:
    return _lines(f"common-voice/{lang}.sentence-collector.txt")


def _entailment_texts(lang: str) -> list[str]:
    rows = (row for each in SETS if each.lang == lang for row in rows_of(each, "train"))
    return [text for row in rows for text in row[:2]]


def _portuguese_sources() -> list[Source]:
    other_pairs = (_tatoeba(name)[0]["por"].values() for name in ("por_to_spa", "por_to_jpn"))
    return [
        Source(_everyday("pt"), 27_000),
        Source(_small_talk("pt"), 6_000),
        Source((text for each in other_pairs for text in each), 10_000),
        Source(_entailment_texts("pt"), 14_000),
    ]


def turns(industry: str) -> Iterator[dict[str, str]]:
    """What MultiDoGO's customers said."""
    return _tabbed(f"multidogo/{industry}.train.tsv")


def _english_sources() -> list[Source]:
    customers = ([row["utterance"] for row in turns(each)] for each in INDUSTRIES)
    calls = ("development", "test-banking", "test-finance")
    called = (
        json.loads(line)["utterance"] for c in calls for line in _lines(f"dstc11-intents/{c}.jsonl")
    )
    bitext = _lines("bitext/train_customer_service.yml")
    asked = (
        each["original"]
        for split in ("train", "test")
        for each in json.loads("".join(_lines(f"disfl-qa/{split}.json"))).values()
    )
    cooking = _lines("cooking-se/cooking.stackexchange.txt")
    return [
        *(Source(each, 2_500, shortest=4) for each in customers),
        Source(called, 2_500),
        Source((line.strip()[2:] for line in bitext if line.startswith("      - ")), 4_000),
        Source((row["question"] for row in _tabbed("amazon-pqa/hetPQA.train.csv")), 4_000),
        Source((line.split("\t")[0] for line in _lines("query-wellformedness/train.tsv")), 15_000),
        Source((pair[1] for s in ("dev", "test") for pair in edited_questions(s)), 4_200),
        Source((re.sub(r"__label__\S+", "", line) for line in cooking), 4_000),
        Source(asked, 5_000),
        Source((json.loads(x)["question"] for x in _lines("nq-open/NQ-open.dev.jsonl")), 3_000),
        Source(_small_talk("en"), 5_000),
        Source(_everyday("en"), 14_000),
        Source(_entailment_texts("en"), 3_000),
    ]


def sources(lang: str) -> list[Source]:
    """Text without a translation."""
    return {"pt": _portuguese_sources, "en": _english_sources}[lang]()


def sentence_sources(lang: str) -> list[list[str]]:
    return [sample(*source) for source in sources(lang)]


def translations_of_one_sentence(lang: str) -> list[tuple[str, str]]:
    groups = defaultdict(list)
    for pt, en in _tatoeba_translations():
        groups[en if lang == "pt" else pt].append(pt if lang == "pt" else en)
    return [pair for group in groups.values() for pair in combinations(group[:3], 2)]


def edited_questions(split: str) -> list[tuple[str, str]]:
    """English questions, before and after an editor reworded them."""
    pairs = ((row["ill formed"], row["well formed"]) for row in _tabbed(f"mqr/{split}.tsv"))
    return [(before, after) for before, after in pairs if before and after]
