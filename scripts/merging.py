"""The relation and de-duplication, beside MiniLM's cosine at its best threshold on dev."""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import typer

from spacy_flexsts import Index
from spacy_flexsts.pipeline.similarity_component import SimilarityComponent
from spacy_flexsts.relate.labels import agreement
from spacy_flexsts.storage import Array

from . import peers
from .entailment import SETS, RelationSet, Row, rows_of
from .results import publish

MERGING = Path("tests/checks/merging.jsonl")
_BY_CLOSENESS = ("different", "entails", "equivalent")


def accuracy(component: SimilarityComponent, rows: Sequence[Row]) -> float:
    relations = component.relate_pairs(row[:2] for row in rows)
    chances = np.array([list(each.probabilities.values()) for each in relations])
    return agreement(chances, [label for _, _, label in rows])["accuracy"]


def _best_cut(cosines: Array, gains: Array) -> float:
    """The cosine over which the gains sum to most."""
    order = np.argsort(-cosines)
    return float(cosines[order][np.cumsum(gains[order]).argmax()])


def minilm_accuracy(relations: RelationSet, split: str) -> float:
    """A cosine has no direction, so it can only rank the labels by how close their texts are."""
    dev, rows = rows_of(relations, "dev"), rows_of(relations, split)
    on_dev, found = (peers.minilm([row[:2] for row in each]) for each in (dev, rows))
    gold = np.array([label for _, _, label in dev])
    labels = [label for label in _BY_CLOSENESS if label in gold]
    guessed, guessed_on_dev = (np.full(len(x), labels[0], object) for x in (found, on_dev))
    for label in labels[1:]:
        cut = _best_cut(on_dev, (gold == label).astype(int) - (gold == guessed_on_dev))
        guessed[found >= cut] = guessed_on_dev[on_dev >= cut] = label
    return float(np.mean(guessed == [label for _, _, label in rows]))


def merging() -> dict[str, dict[str, object]]:
    """The lines have no dev split, so MiniLM gets the threshold that is best on them."""
    lines = [json.loads(line) for line in MERGING.read_text("utf-8").splitlines()]
    is_same = np.array([line["want"] == "same" for line in lines])
    cosines = peers.minilm([(line["a"], line["b"]) for line in lines])
    merged = {"MiniLM": cosines >= _best_cut(cosines, 2 * is_same - 1)}
    for name, config in (("bare", {}), ("model 1", {"system": peers.MODEL_1})):
        nlps = {lang: peers.pipeline(lang, None, **config) for lang in ("pt", "en")}
        found = (Index(nlps[line["lang"]], [line["a"], line["b"]]).duplicates() for line in lines)
        merged[name] = np.array([bool(each.clusters) for each in found])
    return {
        "differ, kept apart": {name: float(1 - x[~is_same].mean()) for name, x in merged.items()},
        "same, merged": {name: float(x[is_same].mean()) for name, x in merged.items()},
    }


def main(split: str = "test") -> None:
    table = merging()
    for each in SETS:
        component, rows = peers.ours(each.lang), rows_of(each, split)
        table[each.name] = {
            "MiniLM": minilm_accuracy(each, split),
            "bare": accuracy(component, rows),
        }
        component.fit_relations(rows_of(each, "train"))
        table[each.name]["after fit_relations"] = accuracy(component, rows)
    publish("relations", table, f"Shares of merging.jsonl, and accuracy on the {split} sets")


if __name__ == "__main__":
    typer.run(main)
