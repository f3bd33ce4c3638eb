"""An index and de-duplication at a hundred thousand texts, and at a million."""

import csv
import os
import re
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

import numpy as np
import typer

from spacy_flexsts import Index
from spacy_flexsts.batching import batches
from spacy_flexsts.index.column import top
from spacy_flexsts.index.ranking import Guesses
from spacy_flexsts.text.terms import unaccented

from . import peers, texts
from .processes import call, flexsts
from .results import publish
from .scale import cost, portuguese

app = typer.Typer()
_PLANTED, _QUERIES = 1_000, 100
_KEYS = ("wqwertyuiop", "sasdfghjkl", "xzxcvbnm")  # Each has a neighbour before it.
_RESCORED = 1_000  # texts for each query of an exhaustive search


def chained_texts(count: int, random: Random) -> list[str]:
    """Distinct texts of 6 to 14 words, in which each word follows the last as in a real corpus."""
    sentences = [*portuguese(), *(pt for pt, _ in texts.written("messages"))]
    words = [word for sentence in sentences for word in re.findall(r"\w[\w-]*", sentence)]
    followers = defaultdict(list)
    for word, following in pairwise([*words, words[0]]):
        followers[word].append(following)
    found: dict[str, None] = {}
    while len(found) < count:
        chain = [random.choice(words)]
        for _ in range(random.randint(5, 13)):
            chain.append(random.choice(followers[chain[-1]]))
        found[" ".join(chain) + "."] = None
    return list(found)


def retyped(text: str, random: Random) -> str:
    """The text as a customer may type it again: in capitals, unaccented, or with a greeting."""
    changes: list[Callable[[str], str]] = [
        str.upper,
        lambda each: unaccented(each.lower()).rstrip("."),
        lambda each: f"Olá, {each} Obrigado!",
    ]
    return random.choice(changes)(text)


def mistyped(text: str, random: Random, *, is_doubled: bool) -> str:
    """With a slip inside its longest word, unless that is a name, whose spelling matters.

    A letter is doubled; or dropped, swapped or missed for its neighbour, which may make a word.
    """
    word = max(re.findall(r"\w+", text), key=lambda word: (word.islower(), len(word)))
    at = random.randrange(1, max(len(word) - 2, 2))
    letter, tail = word[at : at + 1], word[at + 1 :]
    beside = next((row[row.index(letter, 1) - 1] for row in _KEYS if letter in row[1:]), "")
    slips = (
        [letter * 2 + tail] if is_doubled else [tail, tail[:1] + letter + tail[1:], beside + tail]
    )
    return text.replace(word, word[:at] + random.choice(slips), 1)


def _milliseconds(work: Callable[[str], Any], queries: Sequence[str]) -> float:
    moments = [time.perf_counter()]
    for query in queries:
        work(query)
        moments.append(time.perf_counter())
    return 1000 * float(median(np.diff(moments)))


def _exhaustive_best(index: Index, query: str) -> float:
    """Guess the score of every text, with no graph or posting list, and work out the likeliest."""
    ranker = index._searcher.ranker(index._collection)
    asked = ranker.queries([ranker.analysed(query)])
    blocks = np.array_split(np.arange(len(ranker.collection.vectors)), len(index) // 20_000 + 1)
    parts = (ranker.guesses(asked, [rows])[0] for rows in blocks)
    guesses = Guesses(*map(np.concatenate, zip(*parts, strict=True)))
    likeliest = guesses.take(top(guesses.expected, _RESCORED))
    scores = likeliest.scores(
        np.fromiter(ranker.scorer.score(ranker.pairs(asked, [likeliest])), float)
    )
    return float(scores.max(initial=0))


def answering(path: str, queries: Sequence[str]) -> dict[str, float]:
    start = time.perf_counter()
    index = Index.load(peers.pipeline("pt"), path)
    index.search("onde está o meu pedido")
    found = {"open and ask, s": time.perf_counter() - start}
    found["a query, ms"] = _milliseconds(index.search, queries)
    best = [hits[0].score if hits else 0 for hits in index.search(queries)]
    found["exhaustive top 1"] = float(
        np.mean([x >= _exhaustive_best(index, q) for x, q in zip(best, queries, strict=True)])
    )

    def add_and_ask(query: str) -> None:
        index.add([f"{query} ontem"])
        index.search(query)

    return found | {"an add and a query, ms": _milliseconds(add_and_ask, queries)}


def _write(path: Path, lines: Sequence[str]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "text"), *enumerate(lines)])


def _deduplicated(lines: list[str], planted: dict[str, dict[int, str]]) -> dict[str, object]:
    """`planted` has each kind of copy, by the position of its original."""
    copies = [(kind, i, copy) for kind, each in planted.items() for i, copy in each.items()]
    with tempfile.TemporaryDirectory() as folder:
        source, output = Path(folder) / "texts.csv", Path(folder) / "pairs.csv"
        _write(source, lines + [copy for _, _, copy in copies])
        (tally := Path(folder) / "judged").touch()
        os.environ["JUDGED_PAIRS"] = str(tally)
        options = "--lang", "pt", "--n-process", 2, "--code", Path("scripts/counting.py")
        found = cost(flexsts("dedupe", source, "-o", output, *options))
        found["pairs judged"] = tally.stat().st_size
        with output.open(encoding="utf-8", newline="") as file:
            pairs = [(int(r["id_a"]), int(r["id_b"]), r["status"]) for r in csv.DictReader(file)]
    survivors: dict[int, int] = {}
    for a, b in sorted((a, b) for a, b, status in pairs if status == "merged"):
        survivors[b] = survivors.get(a, a)
    for kind in planted:
        is_merged = [
            survivors.get(row) == survivors.get(i, i)
            for row, (own, i, _) in enumerate(copies, len(lines))
            if own == kind
        ]
        found[f"{kind} merged"] = float(np.mean(is_merged))
    return found | {"other pairs listed": sum(b < len(lines) for _, b, _ in pairs)}


@app.command()
def index(size: int = 1_000_000) -> None:
    """A query is an indexed text less a third of its words, or a message that none is like."""
    random = Random(0)
    lines = chained_texts(size, random)
    queries = [
        " ".join(word for word in line.split() if random.random() > 1 / 3) or line
        for line in random.sample(lines, _QUERIES * 4 // 5)
    ]
    queries += texts.sample(texts.sentence_sources("pt")[0], _QUERIES // 5, shortest=5)
    with tempfile.TemporaryDirectory() as folder:
        source, saved = Path(folder) / "texts.csv", Path(folder) / "index"
        _write(source, lines)
        row = cost(flexsts("index", source, "-o", saved, "--lang", "pt", "--n-process", 2))
        row |= call("million", "answering", str(saved), queries).result
    publish(f"index-{size}", {f"{size:,}": row}, "flexsts index, and searching it")


@app.command()
def dedupe(size: int = 1_000_000) -> None:
    random = Random(0)
    lines = chained_texts(size, random)
    first, second, third = batches(random.sample(range(size), 3 * _PLANTED), _PLANTED)
    planted = {
        "retyped": {i: retyped(lines[i], random) for i in first},
        "doubled letter": {i: mistyped(lines[i], random, is_doubled=True) for i in second},
        "other slip": {i: mistyped(lines[i], random, is_doubled=False) for i in third},
    }
    publish(f"dedupe-{size}", {f"{size:,}": _deduplicated(lines, planted)}, "flexsts dedupe")


@app.command()
def template(size: int = 20_000) -> None:
    """Texts that differ only in an order number, with a hundred copies among them."""
    random = Random(0)
    numbers = random.sample(range(100_000, 1_000_000), size)
    lines = [f"O pedido {number} ainda não foi entregue na minha casa." for number in numbers]
    planted = {"retyped": {i: retyped(lines[i], random) for i in random.sample(range(size), 100)}}
    publish("template", {f"{size:,}": _deduplicated(lines, planted)}, "One template's texts")


if __name__ == "__main__":
    app()
