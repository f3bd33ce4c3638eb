"""Aligners: which terms of one sentence are linked to which terms of another."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ..storage import Array
from ..text.terms import Sentence

Links = tuple[Array, Array]
"""Rows and columns of a similarity matrix."""
Aligner = Callable[[Array, Sentence, Sentence], Links]
"""Links the terms of the first sentence, the matrix's rows, to those of the second."""

_FUNCTIONS = {
    dependency: function
    for function, dependencies in {
        "subject": "nsubj csubj obl:agent agent",
        "verb": "ROOT root",
        "object": "obj dobj iobj dative attr nsubjpass nsubj:pass",
    }.items()
    for dependency in dependencies.split()
}


def grammatical_types(sentence: Sentence, by: Literal["tag", "function"]) -> list[str]:
    """Each term's tag, or its syntactic function: subject, verb, object or other."""
    labels = [term.tag if by == "tag" else term.dep for term in sentence]
    if not any(labels):
        raise ValueError(
            f"Aligning by {by} needs a {'tagger' if by == 'tag' else 'parser'}, which this "
            "pipeline lacks. Use a trained pipeline such as pt_core_news_md or en_core_web_md, "
            "or the aligner flexsts.Maximum.v1."
        )
    return labels if by == "tag" else [_FUNCTIONS.get(label, "other") for label in labels]


@dataclass(frozen=True)
class Maximum:
    """FlexSTS formula 1 and strategy 3: each term takes its most similar partner."""

    def __call__(self, matrix: Array, a: Sentence, b: Sentence) -> Links:
        return np.arange(len(matrix)), matrix.argmax(axis=1)


@dataclass(frozen=True)
class SameType:
    """Strategies 1 and 2: the most similar partner with the same tag, or the same function."""

    by: Literal["tag", "function"]

    def __call__(self, matrix: Array, a: Sentence, b: Sentence) -> Links:
        types_a, types_b = (np.array(grammatical_types(side, self.by)) for side in (a, b))
        is_allowed = types_a[:, None] == types_b
        rows = np.flatnonzero(is_allowed.any(axis=1))
        return rows, np.where(is_allowed, matrix, -1).argmax(axis=1)[rows]


@dataclass(frozen=True)
class AllWithAll:
    """Strategy 4, and the links of Kajiwara's average score."""

    def __call__(self, matrix: Array, a: Sentence, b: Sentence) -> Links:
        rows, columns = np.indices(matrix.shape)
        return rows.ravel(), columns.ravel()


@dataclass(frozen=True)
class Hungarian:
    """One to one, with the highest total."""

    def __call__(self, matrix: Array, a: Sentence, b: Sentence) -> Links:
        from scipy.optimize import linear_sum_assignment

        links: Links = linear_sum_assignment(matrix, maximize=True)
        return links
