"""The five relations, and the other names that data sets give them."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ..storage import Array
from ..text.terms import unaccented

LABELS = ("equivalent", "entails", "entailed", "contradicts", "different")
EQUIVALENT, ENTAILS, ENTAILED, CONTRADICTS, DIFFERENT = range(5)
SWAPPED = [EQUIVALENT, ENTAILED, ENTAILS, CONTRADICTS, DIFFERENT]
"""Indexing the last axis by this gives the probabilities for the texts in the other order."""

_OTHER_NAMES = {
    "equivalent": "1 true yes sim paraphrase same duplicate merge equivalente parafrase",
    "entails": "entailment implica implicacao",
    "entailed": "implicado",
    "contradicts": "contradiction contradiz contradicao",
    "different": "0 false no nao none neutral differ apart diferente neutro nenhuma",
}
_BY_NAME = {
    name: label for label, names in _OTHER_NAMES.items() for name in (label, *names.split())
}


def label_named(name: Any) -> str | None:
    """True and False, or 1 and 0, say whether two texts are paraphrases."""
    return None if name is None else _BY_NAME.get(unaccented(str(name)).strip().lower())


def stands_for(used: set[str]) -> dict[str, set[str]]:
    """For each label of a data set, the relations that it covers, given all that the set uses.

    A set of entailments with no label for paraphrases calls those entailments too, and whatever
    else it has no label for is different.
    """
    covered = {label: {label} for label in used}
    for label in set(LABELS) - used:
        home = "entails" if label == "equivalent" and "entails" in used else "different"
        covered.get(home, set()).add(label)
    return covered


def allowed_by(labels: Sequence[str]) -> Array:
    """Shape (rows, LABELS): the relations that each row's label leaves possible."""
    covered = stands_for(set(labels))
    return np.array([[each in covered[label] for each in LABELS] for label in labels])


def in_gold_labels(probabilities: Array, gold: Sequence[str]) -> list[str]:
    """Each pair's likeliest relation, by the label that covers it in a set."""
    names = {each: name for name, covered in stands_for(set(gold)).items() for each in covered}
    return [names.get(LABELS[i], LABELS[i]) for i in probabilities.argmax(axis=1)]


def assin_name(label: str, *, has_paraphrases: bool = True) -> str:
    if label == "equivalent" and has_paraphrases:
        return "Paraphrase"
    return "Entailment" if label in ("equivalent", "entails") else "None"
