"""The default system beside its peers: bare, fitted, and with an encoder."""

import json
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import typer

from spacy_flexsts.pipeline.similarity_component import SimilarityComponent
from spacy_flexsts.text.languages import CODES, MIXED

from . import benchmarks, peers
from .benchmarks import (
    BENCHMARKS,
    MIXED_STSB,
    SEMREL,
    Benchmark,
    Score,
    pair_key,
    pearson,
    training_files,
    without_later_pairs,
)
from .results import publish

SETS = (*BENCHMARKS, SEMREL, MIXED_STSB)
ORDERING = Path("tests/checks/ordering.jsonl")


@cache
def fitted(lang: str, files: tuple[str, ...], encoder: str | None) -> SimilarityComponent:
    component = peers.ours(lang, encoder=encoder)
    component.fit([row for file in files for row in without_later_pairs(file).unit_rows()], (0, 1))
    return component


def after_fit(benchmark: Benchmark, with_encoder: bool = False) -> Score | None:
    if not benchmark.train or benchmark.lang == MIXED:
        return None
    if with_encoder and benchmark.name == "STS-B pt":  # It is a translation.
        return None
    encoder = peers.MINILMS[benchmark.lang] if with_encoder else None
    return fitted(benchmark.lang, benchmark.train, encoder).score_pairs


def _english(benchmark: Benchmark, peer: str) -> Score | None:
    return partial(peers.cosines, peers.embedders("en")[peer]) if benchmark.lang == "en" else None


SYSTEMS: dict[str, Callable[[Benchmark], Score | None]] = {
    "character TF-IDF": lambda each: peers.character_tfidf,
    "MiniLM": lambda each: peers.minilm,
    "all-MiniLM-L6-v2": lambda each: _english(each, "MiniLM"),
    "WordLlama": lambda each: partial(peers.cosines, peers.wordllama_vectors),
    "bare": lambda each: peers.ours(each.lang).score_pairs,
    "fitted": after_fit,
    "fitted, with encoder": partial(after_fit, with_encoder=True),
}


def ordered_rightly(system: Callable[[Benchmark], Score | None]) -> int:
    lines = [json.loads(line) for line in ORDERING.read_text(encoding="utf-8").splitlines()]
    right = 0
    for lang, benchmark in {each.lang: each for each in BENCHMARKS}.items():
        own = [line for line in lines if line["lang"] == lang]
        if score := system(benchmark):
            scores = score(
                [(line["anchor"], line[key]) for line in own for key in ("closer", "farther")]
            )
            right += int((scores[::2] > scores[1::2]).sum())
    return right


def seen_share(benchmark: Benchmark, name: str) -> float:
    """The share of a split's pairs of which a sentence is in the heads' training pairs."""
    training = (data for lang in CODES for data in training_files(lang))
    seen = pair_key(text for data in training for pair in data.pairs for text in pair)
    pairs = [pair for data in benchmarks.split(benchmark, name) for pair in data.pairs]
    return sum(not seen.isdisjoint(pair_key(pair)) for pair in pairs) / len(pairs)


def main(split: str = "test", only: list[str] | None = None) -> None:
    table: dict[str, dict[str, object]] = {}
    for name in only or SYSTEMS:
        system = SYSTEMS[name]
        table[name] = {b.name: pearson(score, b, split) for b in SETS if (score := system(b))}
        if not name.startswith(("fitted", "all-")):
            table[name]["ordering, of 60"] = ordered_rightly(system)
        print(name, json.dumps(table[name]), flush=True)
    if not only:
        table["pairs with a sentence seen in training"] = {
            b.name: seen_share(b, split) for b in SETS
        }
    publish(
        "accuracy" + "-partial" * bool(only or split != "test"),
        table,
        f"Pearson on the {split} sets",
    )


if __name__ == "__main__":
    typer.run(main)
