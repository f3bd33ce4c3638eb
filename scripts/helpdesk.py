"""Intents, passages and product names: top-1 accuracy beside the peers."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
import typer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from spacy_flexsts import Index
from spacy_flexsts.pipeline.similarity_component import similarity_of

from . import peers, practice, tasks
from .builders.teacher import ENGLISH_TEACHER
from .results import publish
from .tasks import INTENT_TASKS, Task

app = typer.Typer()
Answer = Callable[[Task], Sequence[Any]]
"""Gives the label that it finds for each query."""


def _columns(rows: tasks.Labelled) -> tuple[list[str], list[str]]:
    return [text for text, _ in rows], [label for _, label in rows]


def index_of(task: Task, **config: Any) -> Index:
    texts, labels = _columns(task.indexed)
    return Index(peers.pipeline(task.lang, **config), texts, labels=labels)


def _searched(index: Index, task: Task) -> list[Any]:
    return [hits and hits[0].label for hits in index.search(_columns(task.queries)[0], k=1)]


def by_search(task: Task, **config: Any) -> list[Any]:
    return _searched(index_of(task, **config), task)


def by_match(task: Task, *, with_encoder: bool = False) -> list[Any]:
    index = index_of(task, encoder=peers.MINILMS[task.lang] if with_encoder else None)
    return [each and each[0].label for each in index.match(_columns(task.queries)[0], k=1)]


def _vectors(peer: str, task: Task) -> tuple[Any, Any]:
    texts, queries = _columns(task.indexed)[0], _columns(task.queries)[0]
    if peer == "character TF-IDF":
        embed = peers.character_vectoriser().fit(texts).transform
    else:
        embed = peers.embedders(task.lang)[peer]
    return embed(texts), embed(queries)


def by_cosine(peer: str, task: Task) -> list[str]:
    texts, queries = _vectors(peer, task)
    return [task.indexed[i][1] for i in np.ravel((queries @ texts.T).argmax(axis=1))]


def by_regression(peer: str, task: Task) -> list[str]:
    texts, queries = _vectors(peer, task)
    return list(LogisticRegression(C=30).fit(texts, _columns(task.indexed)[1]).predict(queries))


def accuracy(found: Sequence[Any], task: Task) -> float:
    return float(np.mean([x == label for x, (_, label) in zip(found, task.queries, strict=True)]))


def _compare(name: str, title: str, systems: dict[str, Answer], sets: dict[str, Task]) -> None:
    table = {
        system: {name: accuracy(answer(task), task) for name, task in sets.items()}
        for system, answer in systems.items()
    }
    publish(name, table, title)


@app.command()
def search(split: str = "test") -> None:
    sets = {name: task(split) for name, task in INTENT_TASKS.items()}
    if split == "test":
        sets |= {"FaQuAD": tasks.faquad(), "Abt-Buy": tasks.abt_buy()}
    else:
        sets |= {"passages": practice.passages(), "products": practice.products()}
    systems: dict[str, Answer] = {
        "Index": by_search,
    }
    for peer in ("embed", "character TF-IDF", "WordLlama", "MiniLM"):
        systems[peer] = partial(by_cosine, peer)
    _compare("helpdesk-search", f"Top 1 of a search, on the {split} sets", systems, sets)


@app.command()
def match(split: str = "test", full: bool = False) -> None:
    systems: dict[str, Answer] = {"match": by_match}
    if not full:  # On the whole sets these two take longer than all the rest together.
        systems["match, with MiniLM as encoder"] = partial(by_match, with_encoder=True)
        systems["character TF-IDF and LR"] = partial(by_regression, "character TF-IDF")
    for peer in ("WordLlama", "MiniLM"):
        systems[f"{peer} and LR"] = partial(by_regression, peer)
    sets = {name: task(split, full) for name, task in INTENT_TASKS.items()}
    title = f"Top 1 with {'the whole training set' if full else 'five texts an intent'}, on {split}"
    _compare("helpdesk-match" + "-full" * full, title, systems, sets)


@app.command()
def scope(split: str = "test") -> None:
    """How well the best confidence tells CLINC150's queries from those that are out of scope."""
    task = INTENT_TASKS["CLINC150"](split)
    outside = _columns(tasks.intents("clinc150", "oos_test" if split == "test" else "oos_valid"))[0]
    queries = _columns(task.queries)[0] + outside
    texts, asked = map(peers.embedders("en")["MiniLM"], (_columns(task.indexed)[0], queries))
    sureness = {
        "match": [each[0].confidence if each else 0 for each in index_of(task).match(queries, k=1)],
        "MiniLM's cosine": (asked @ texts.T).max(axis=1),
    }
    is_inside = np.arange(len(queries)) < len(task.queries)
    table = {
        name: {"AUC": float(roc_auc_score(is_inside, each))} for name, each in sureness.items()
    }
    publish("helpdesk-scope", table, f"In scope against out of scope, on {split}")


@app.command()
def adapt(split: str = "test", teacher: str = ENGLISH_TEACHER) -> None:
    """Banking77, before and after a teacher has read its training texts, without their labels."""
    task, nlp = INTENT_TASKS["Banking77"](split), peers.pipeline("en")
    before, start = accuracy(by_search(task), task), time.perf_counter()
    similarity_of(nlp).adapt(_columns(tasks.intents("banking77", "train"))[0], teacher=teacher)
    seconds = time.perf_counter() - start
    texts, labels = _columns(task.indexed)
    after = accuracy(_searched(Index(nlp, texts, labels=labels), task), task)
    table = {teacher: {"before": before, "after": after, "seconds": round(seconds)}}
    publish("helpdesk-adapt", table, f"Top 1 of a search on Banking77's {split} set")


if __name__ == "__main__":
    app()
