"""Intents, passages and product names: top-1 accuracy beside the peers."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import typer
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from spacy_flexsts import Index
from spacy_flexsts.pipeline.similarity_component import similarity_of
from spacy_flexsts.storage import Array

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


def _answers(task: Task) -> tuple[Array, Array]:
    """For each query, the best confidence, and whether that label is right."""
    found = index_of(task).match(_columns(task.queries)[0], k=1)
    is_right = [bool(x) and x[0].label == y for x, (_, y) in zip(found, task.queries, strict=True)]
    return np.array([each[0].confidence if each else 0 for each in found]), np.array(is_right)


@app.command()
def confidence(
    split: str = "test", every: int = 1, plot: Path = Path("docs/images/reliability.png")
) -> None:
    """With one phrasing a label, on one query in `every`. The plot is of both kinds of FAQ."""
    table, curves = {}, {}
    for name, make in INTENT_TASKS.items():
        lang, indexed, queries = make(split)
        first = [(text, label) for label, text in {y: x for x, y in reversed(indexed)}.items()]
        task, kept = Task(lang, first, queries[::every]), {label for _, label in first[::2]}
        chatter = tasks.lines(f"text/common-voice/{lang}.sentence-collector.txt")[::100][:200]
        sure, is_right = _answers(task)
        halved = _answers(task._replace(indexed=first[::2]))
        of_none: list[Any] = [(text, None) for text in chatter]
        beside_none, _ = _answers(task._replace(indexed=first + of_none))
        is_missing = np.array([label not in kept for _, label in task.queries])
        table[name] = {
            "confidence less accuracy, from 0.7": float((sure - is_right)[sure >= 0.7].mean()),
            "entry removed, answered at 0.7": float(np.mean(halved[0][is_missing] >= 0.7)),
            "right at 0.5": float(np.mean(is_right & (sure >= 0.5))),
            "kept beside None texts": float(np.mean(beside_none[sure >= 0.5] >= 0.5)),
        }
        curves[name] = {"Every entry is there": (sure, is_right), "Half are removed": halved}
    publish("helpdesk-confidence", table, f"One phrasing a label, on {split}")
    _plot_reliability(curves, plot)


def _plot_reliability(curves: dict[str, dict[str, tuple[Array, Array]]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8, 4), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    for name, cases in curves.items():
        for axes, (title, (sure, is_right)) in zip(panels, cases.items(), strict=True):
            shares, means = calibration_curve(is_right, sure, n_bins=10, strategy="quantile")
            axes.plot(means, shares, marker="o", label=name)
            axes.set(title=title, xlabel="confidence", xlim=(0, 1), ylim=(0, 1))
    for axes in panels:
        axes.axline((0, 0), slope=1, color="grey", linestyle=":")
    panels[0].set_ylabel("share of right answers")
    panels[0].legend()
    figure.savefig(path, dpi=110)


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
