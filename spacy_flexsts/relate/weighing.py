"""The relation of two short passages: the gate, the judge, the last layer and the veto."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from ..compare.comparison import Comparison
from ..compare.conflicts.conflict import OF_VALUES, Conflict
from ..compare.features import COSINE, FEATURE_NAMES
from ..storage import Array
from ..text.languages import get_language
from ..text.sameness import is_question, is_retyped
from ..text.tables import Tables
from ..text.terms import BOUNDS, Text
from ..text.typos import is_mistyped
from . import limits
from .judge import Judge
from .labels import CONTRADICTS, DIFFERENT, ENTAILED, ENTAILS, EQUIVALENT, LABELS, SWAPPED
from .last_layer import INPUT_NAMES, LastLayer, layer_inputs
from .vocabulary import Passage

_COVERAGE = FEATURE_NAMES.index("meaning: higher coverage by salience")


@dataclass(frozen=True)
class Weigher:
    judge: Callable[[], Judge]  # loaded only once a pair gets past the gate
    layers: Sequence[LastLayer]  # the model's, and any that a user has fitted
    tables: Tables

    def probabilities(self, comparisons: Sequence[Comparison]) -> Array:
        """Shape (comparisons, LABELS)."""
        are_copies = list(map(is_copy, comparisons))
        found = np.eye(len(LABELS))[[EQUIVALENT if each else DIFFERENT for each in are_copies]]
        rows, inputs = self.inputs(comparisons, are_copies)
        logits = np.sum([layer.logits(inputs) for layer in self.layers], axis=0)
        judged = np.exp(logits - np.logaddexp.reduce(logits, axis=1, keepdims=True))
        for row, chances in zip(rows, judged, strict=True):
            comparison = comparisons[row]
            ordered = chances[SWAPPED] if b_is_longer(comparison) else chances
            found[row] = vetoed(ordered) if has_value_conflict(comparison) else ordered
            a, b = comparison.a, comparison.b
            if drops_a_condition(a, b) or drops_a_condition(b, a):  # Nor may one be made up.
                found[row, DIFFERENT] += found[row, [ENTAILS, ENTAILED]].sum()
                found[row, [ENTAILS, ENTAILED]] = 0
        return found

    def inputs(
        self, comparisons: Sequence[Comparison], are_copies: Iterable[bool] = ()
    ) -> tuple[list[int], Array]:
        """The places of the comparisons that the judge reads, and the last layer's inputs."""
        coded = {}
        for row, is_same in enumerate(are_copies or map(is_copy, comparisons)):
            if not (is_same or is_unrelated(each := comparisons[row])):
                texts = (each.b, each.a) if b_is_longer(each) else (each.a, each.b)
                pair = self.judge().vocabulary.code(*map(self._passage, texts))
                if len(pair.entries) <= limits.MOST_ENTRIES:
                    coded[row] = pair
        logits = list(self.judge().logits(list(coded.values()))) if coded else []
        inputs = [
            layer_inputs(comparisons[row], own, b_is_longer=b_is_longer(comparisons[row]))
            for row, own in zip(coded, logits, strict=True)
        ]
        return list(coded), np.reshape(inputs, (len(coded), len(INPUT_NAMES)))

    def _passage(self, text: Text) -> Passage:
        embedder = self.tables.of(text.lang).embedder
        tokens = (token for sentence in text.sentences for token in embedder.tokens(sentence))
        return Passage([token.word for token in tokens], text.lang)


def b_is_longer(comparison: Comparison) -> bool:
    """The judge reads the longer passage first, so the order of the texts changes nothing."""
    a, b = (sum(len(each.text) for each in text.sentences) for text in (comparison.a, comparison.b))
    return comparison.is_reversed if a == b else b > a


def is_copy(comparison: Comparison) -> bool:
    """Whether two texts differ only in how they are written or typed."""
    a, b, views = comparison.a, comparison.b, comparison.views_of_a()
    is_alike = is_retyped(a, b) or (
        views and is_mistyped(a.source, b.source, views[0].own.knowledge)
    )
    return comparison.measured.fixed_score == 1 or bool(is_alike and not comparison.conflicts())


def is_unrelated(comparison: Comparison) -> bool:
    features = comparison.measured.features
    return bool(
        features[COSINE] < limits.LEAST_COSINE and features[_COVERAGE] < limits.LEAST_COVERAGE
    )


def is_of_values(conflict: Conflict) -> bool:
    """Whether a conflict is between exact values or ids, and so vetoes."""
    words = [term.word for term in conflict.a + conflict.b]
    if conflict.kind == "bound":  # One side alone may word it otherwise: the minimum is 8.
        return all(word.norm[0] in BOUNDS for word in words)
    if conflict.kind == "name":  # Among several, one may be a longer form of another.
        return len(words) == 2
    if conflict.kind == "substitution":  # The judge cannot tell vitamin A from C, or avó from avô.
        return all(len(word.norm) == 1 for word in words) or len({w.plain for w in words}) == 1
    return conflict.kind in OF_VALUES or conflict.kind == "symbol"


def has_value_conflict(comparison: Comparison) -> bool:
    """Must against may counts as one too, except in questions: how can I, how should I."""
    conflicts, sentences = (
        comparison.measured.conflicts(),
        comparison.a.sentences + comparison.b.sentences,
    )
    is_of_modals = any(each.kind == "modal" for each in conflicts)
    return any(map(is_of_values, conflicts)) or (
        is_of_modals and not any(map(is_question, sentences))
    )


def drops_a_condition(source: Text, claim: Text) -> bool:
    """What a sentence makes conditional does not follow from it outright."""
    return len(source.sentences) == 1 and _is_conditional(source) and not _is_conditional(claim)


def _is_conditional(text: Text) -> bool:
    pattern = get_language(text.lang).cues.condition
    return any(re.search(pattern, each.text.strip().lower()) for each in text.sentences)


def vetoed(chances: Array) -> Array:
    """Where values conflict, neither passage follows from the other, however alike they are."""
    found = np.zeros(len(LABELS))
    found[CONTRADICTS], found[DIFFERENT] = 1 - chances[DIFFERENT], chances[DIFFERENT]
    return found
