"""A sentence as the default system prepares it, and what the features are computed from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from mypy_extensions import mypyc_attr

from ..memo import Lazy
from ..storage import Array
from ..text.profile import profile_of
from ..text.tables import Tables
from ..text.terms import Sentence
from .alignment import Alignment
from .conflicts.conflict import Conflict
from .conflicts.polarity import Polarity

_FLOAT: Final = np.dtype(np.float32)


@mypyc_attr(acyclic=True)
class Prepared:
    """All that a sentence brings to a comparison, whatever it is compared with."""

    def __init__(self, sentence: Sentence, tables: Tables) -> None:
        knowledge, words = tables.knowledge, sentence.words
        self.profile = profile_of(sentence, knowledge)
        known = knowledge.vectors.entries
        entries = [known[word.norm, word.lemma, word.base, word.stem] for word in words]
        repeats: dict[str, int] = {}
        for word in words:
            repeats[word.stem] = repeats.get(word.stem, 0) + 1
        # Terms with one stem share one weight, so repeating a word adds nothing.
        self.rarity = [word.weight / repeats[word.stem] for word in words]
        self.salience = [entries[i].salience / repeats[words[i].stem] for i in range(len(words))]
        self.trigrams = {trigram for entry in entries for trigram in entry.trigrams}
        self.without_vectors = [i for i in range(len(words)) if not entries[i].has_vector]
        self.embedder = embedder = tables.embedder
        joined = b"".join([entry.direction for entry in entries])
        self.directions: Array = np.ndarray((len(words), embedder.dimensions), _FLOAT, joined)
        self.tokens = embedder.tokens(sentence)  # as written, with offsets into the whole text
        norms = [token.word.norm for token in self.tokens]
        self.phrases = embedder.phrases(norms)  # by the position of their first token
        self.vector: Array = embedder.sum(norms + list(self.phrases.values()))


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class Side:
    """One sentence of a pair. The lists have a number for each term."""

    prepared: Prepared
    by_meaning: list[float]  # the strength of its best link
    by_form: list[float]  # the same, by form and stem alone


@mypyc_attr(acyclic=True)
class Evidence:
    def __init__(
        self, alignment: Alignment, a: Side, b: Side, conflicts: Lazy[Polarity, list[Conflict]]
    ) -> None:
        self.alignment, self.a, self.b, self.conflicts = alignment, a, b, conflicts
        of_a, of_b = a.prepared.rarity, b.prepared.rarity
        self.rarity = total(of_a) + total(of_b)
        self.shared_by_form = dot(of_a, a.by_form) + dot(of_b, b.by_form)
        self.coverage = (dot(of_a, a.by_meaning) + dot(of_b, b.by_meaning)) / self.rarity


def total(numbers: list[float]) -> float:
    found = 0.0
    for number in numbers:
        found += number
    return found


def dot(weights: list[float], strengths: list[float]) -> float:
    """For a sentence's few terms, this is quicker than NumPy."""
    found = 0.0
    for i in range(len(weights)):
        found += weights[i] * strengths[i]
    return found


@dataclass(frozen=True)
class Features:
    """Some features, and the function that gives their values.

    A name is a family, a colon and a feature. The ablation leaves out one family at a time.
    """

    names: Sequence[str]
    values: Callable[[Evidence], list[float]]
