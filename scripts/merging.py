"""The relation and de-duplication, beside MiniLM's cosine and an English NLI cross-encoder."""

import time
from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import typer
from sklearn.metrics import roc_auc_score
from spacy.language import Language

from spacy_flexsts import Index
from spacy_flexsts.learn.metrics import agreement
from spacy_flexsts.pipeline.similarity_component import SimilarityComponent
from spacy_flexsts.storage import Array

from . import peers, tasks
from .benchmarks import pair_key
from .entailment import SETS, RelationSet, Row, rows_of
from .neighbours import neighbours
from .results import publish
from .written_text import checks

_BY_CLOSENESS = ("different", "entails", "equivalent")
_WRONG_MERGES = 0.04  # A peer gets the lowest threshold that keeps them to this share.
_QUORA_STEP = 3  # One pair in so many is judged.
PEERS = {"MiniLM": peers.minilm, "NLI": peers.nli_both_ways}
Check = tuple[str, str, str, bool]  # the language, the texts, and whether they mean the same
app = typer.Typer()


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


@cache
def _bare(lang: str) -> Language:
    return peers.pipeline(lang)


def is_merged(lang: str, a: str, b: str) -> bool:
    return bool(Index(_bare(lang), [a, b]).duplicates().clusters)


def checks_of(name: str) -> list[Check]:
    if name == "real neighbours":
        return [(x.lang, x.a, x.b, x.label == "equivalent") for x in neighbours("dev")]
    return [(x["lang"], x["a"], x["b"], x["want"] == "same") for x in checks(name)]


@app.command()
def pairs(with_peers: bool = True) -> None:
    """The shares that are merged, of pairs that mean the same and of pairs that differ."""
    table: dict[str, dict[str, object]] = {}
    for name in ("natural-dev", "real neighbours", "merging"):
        rows = checks_of(name)
        is_same = np.array([row[3] for row in rows])
        merged = {"bare": np.array([is_merged(*row[:3]) for row in rows])}
        for peer, score in PEERS.items() if with_peers else ():
            scores = score([row[1:3] for row in rows])
            merged[peer] = scores > np.quantile(scores[~is_same], 1 - _WRONG_MERGES)
        for kind, chosen in (("same", is_same), ("differ", ~is_same)):
            table[f"{name}: {kind}"] = {key: float(x[chosen].mean()) for key, x in merged.items()}
    quora = [line.split("\t") for line in tasks.lines("quora/dev.txt")[::_QUORA_STEP]]
    scorers: dict[str, Callable[[peers.Pairs], Array]] = {"bare": _equivalence}
    table["Quora dev: AUC"] = {
        name: roc_auc_score([int(row[2]) for row in quora], score([(a, b) for a, b, _ in quora]))
        for name, score in (scorers | (PEERS if with_peers else {})).items()
    }
    publish("merging", table, "Shares merged")


def _equivalence(english: peers.Pairs) -> Array:
    return np.array([x.probabilities["equivalent"] for x in peers.ours("en").relate_pairs(english)])


@app.command()
def messages(split: str = "test") -> None:
    """De-duplicate Banking77's messages, less their plain copies. Each intent is one meaning."""
    rows = tasks.intents("banking77", "valid" if split == "dev" else split)
    texts, intents = zip(*{pair_key(row[:1]): row for row in rows}.values(), strict=True)
    index, started = Index(_bare("en"), texts), time.process_time()
    merges = [
        (int(first), int(key)) for first, *rest in index.duplicates().clusters for key in rest
    ]
    seconds = time.process_time() - started
    vectors = peers.minilm_vectors(texts, peers.MINILMS["en"])
    cosines = np.tril(vectors @ vectors.T, -1)
    surest = np.argsort(-cosines.max(axis=1))[: len(merges)]
    by_cosine = list(zip(cosines.argmax(axis=1)[surest], surest, strict=True))
    table: dict[str, dict[str, object]] = {}
    for name, found in (("bare", merges), ("MiniLM, for as many merges", by_cosine)):
        within = sum(intents[i] == intents[j] for i, j in found)
        table[name] = {"within an intent": within, "share across": 1 - within / len(found)}
    table["bare"]["seconds"] = seconds
    publish(
        "merged-messages", table, f"Merges among {len(texts)} messages of Banking77's {split} set"
    )


@app.command()
def sets(split: str = "test", with_peers: bool = True, with_fit: bool = True) -> None:
    """Accuracy on the public sets of paraphrases and entailments, each in its own labels."""
    table: dict[str, dict[str, object]] = {}
    for each in SETS:
        component, rows = peers.ours(each.lang), rows_of(each, split)
        row = table[each.name] = {"bare": accuracy(component, rows)}
        if with_peers:
            row["MiniLM"] = minilm_accuracy(each, split)
        if with_fit:
            component.fit_relations(rows_of(each, "train"))
            row["after fit_relations"] = accuracy(component, rows)
        print(each.name, row, flush=True)
    publish("relations", table, f"Accuracy on the {split} sets")


if __name__ == "__main__":
    app()
