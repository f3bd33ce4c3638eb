"""What evaluate says of labelled pairs: the figures, those of a rival, and the worst errors."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..io.datasets import Labelled
from ..learn import metrics
from ..pipeline.parallel import Workers, loaded
from ..relate.labels import allowed_by, in_gold_labels
from ..storage import Array
from .console import show_table, tracked

_SCORES = {
    "pearson": "Pearson",
    "pearson_interval": "95% interval",
    "spearman": "Spearman",
    "mse": "MSE",
}
_RELATIONS = {"accuracy": "accuracy", "macro_f1": "macro F1"}


def measured(data: Labelled, ours: Workers, rival: Workers | None, errors: int) -> dict[str, Any]:
    """A system without relations is measured on its scores alone, if the file has gold ones."""
    result: dict[str, Any] = {}
    if data.pairs or not data.relations:
        result |= _of_scores(data, ours, rival, errors)
    if data.relations and (not data.pairs or loaded(ours.spec).current_relator()):
        if rival and data.pairs and not loaded(rival.spec).current_relator():
            rival = None
        result["relations"] = _of_relations(data, ours, rival, errors)
    return result


def _of_scores(data: Labelled, ours: Workers, rival: Workers | None, errors: int) -> dict[str, Any]:
    def scored(workers: Workers) -> Array:
        return np.fromiter(tracked(workers.score(data.pairs), "Scoring", len(data.pairs)), float)

    (low, high), gold, scores = data.scale, np.array(data.gold), scored(ours)
    result, predicted = metrics.report([(scores, gold)], data.scale), low + (high - low) * scores
    if rival:
        theirs = low + (high - low) * scored(rival)
        result["against"] = metrics.differences(metrics.OF_SCORES, predicted, theirs, gold)
    if errors:
        worst = np.argsort(-np.abs(predicted - gold), kind="stable")[:errors].tolist()
        result["errors"] = [_error(ours, data.pairs[i], gold[i], predicted[i]) for i in worst]
    return result


def _of_relations(
    data: Labelled, ours: Workers, rival: Workers | None, errors: int
) -> dict[str, Any]:
    pairs, gold = [row[:2] for row in data.relations], [row[2] for row in data.relations]

    def related(workers: Workers) -> Array:
        relations = tracked(workers.relate(pairs), "Relating", len(pairs))
        return np.array([list(each.probabilities.values()) for each in relations])

    chances = related(ours)
    result: dict[str, Any] = metrics.agreement(chances, gold)
    predicted = in_gold_labels(chances, gold)
    if rival:
        labels = metrics.numbered(predicted, in_gold_labels(related(rival), gold), gold)
        result["against"] = metrics.differences(metrics.OF_LABELS, *labels)
    if errors:  # The worst are those whose gold label got the least chance.
        order = np.argsort((chances * allowed_by(gold)).sum(axis=1), kind="stable").tolist()
        worst = [i for i in order if predicted[i] != gold[i]][:errors]
        result["errors"] = [_error(ours, pairs[i], gold[i], predicted[i]) for i in worst]
    return result


def _error(ours: Workers, pair: Sequence[str], gold: Any, prediction: Any) -> dict[str, Any]:
    """Where no word decides a relation, the score was decided by those without a link."""
    x, y = map(loaded(ours.spec).nlp, pair)
    found = x._.sts_explain(y)
    sides = (found.relation.words_a, found.relation.words_b) if found.relation else ()
    sides = sides if any(sides) else (found.unmatched_a, found.unmatched_b)
    words_a, words_b = ([word.text for word in side] for side in sides)
    texts = {"text_a": pair[0], "text_b": pair[1]}
    return texts | {"gold": gold, "prediction": prediction, "words_a": words_a, "words_b": words_b}


def show_measured(results: dict[str, Any], rival: str | None) -> None:
    scored = {file: each for file, each in results.items() if "pairs" in each}
    related = {file: each["relations"] for file, each in results.items() if "relations" in each}
    for title, by_file, names in ((None, scored, _SCORES), ("Relations", related, _RELATIONS)):
        if by_file:
            rows = ([file, each["pairs"], *map(each.get, names)] for file, each in by_file.items())
            show_table(("file", "pairs", *names.values()), rows, title)
        for file, each in by_file.items():
            if "against" in each:
                rows = (
                    [names[key], each[key], *found.values(), _conclusion(key, found["interval"])]
                    for key, found in each["against"].items()
                )
                header = ("", "ours", "other", "difference", "95% interval", "ours is")
                show_table(header, rows, f"{file}, against {rival}")
            if each.get("errors"):
                rows = (
                    [*list(error.values())[:4], _deciding(error["words_a"], error["words_b"])]
                    for error in each["errors"]
                )
                columns = ("a", "b", "gold", "prediction", "deciding words")
                show_table(columns, rows, f"{file}, the worst pairs")


def _conclusion(measure: str, interval: list[float] | None) -> str:
    if interval is None or interval[0] <= 0 <= interval[1]:
        return "not shown to differ"
    return "better" if (interval[0] > 0) != (measure == "mse") else "worse"


def _deciding(*sides: list[str]) -> str:
    return " ≠ ".join(", ".join(words) or "–" for words in sides)
