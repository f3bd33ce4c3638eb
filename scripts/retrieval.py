"""Top-1 accuracy of search: each first text of a close pair looks for its partner."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import typer

from spacy_flexsts import Index

from . import benchmarks, peers
from .benchmarks import BENCHMARKS
from .results import publish

Finder = Callable[[str, Sequence[str], Sequence[str]], Sequence[int]]


def by_index(lang: str, queries: Sequence[str], texts: Sequence[str], **config: Any) -> list[int]:
    found = Index(peers.pipeline(lang, **config), texts).search(list(queries), k=1)
    return [int(hits[0].id) if hits else 0 for hits in found]


def by_characters(lang: str, queries: Sequence[str], texts: Sequence[str]) -> list[int]:
    vectoriser = peers.character_vectoriser().fit(texts)
    return list(
        (vectoriser.transform(queries) @ vectoriser.transform(texts).T).toarray().argmax(axis=1)
    )


FINDERS: dict[str, Finder] = {
    "Index": by_index,
    "character TF-IDF": by_characters,
    "BM25": lambda lang, queries, texts: list(peers.bm25(queries, texts).argmax(axis=1)),
    "MiniLM": lambda lang, queries, texts: list(
        (peers.minilm_vectors(queries) @ peers.minilm_vectors(texts).T).argmax(axis=1)
    ),
}


def main(split: str = "test", minilm: bool = True) -> None:
    table: dict[str, dict[str, object]] = {}
    for benchmark in BENCHMARKS:
        rows = [row for data in benchmarks.split(benchmark, split) for row in data.rows()]
        texts = list(dict.fromkeys(b for _, b, _ in rows))
        queries, partners = zip(*((a, b) for a, b, gold in rows if gold >= 4), strict=True)
        for name, find in FINDERS.items():
            if minilm or name != "MiniLM":
                found = np.array(texts)[list(find(benchmark.lang, queries, texts))]
                table.setdefault(name, {})[benchmark.name] = float(np.mean(found == partners))
    publish("retrieval", table, f"Top-1 accuracy on the {split} sets")


if __name__ == "__main__":
    typer.run(main)
