"""A sentence as the default system prepares it, and what the features are computed from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from mypy_extensions import mypyc_attr

from ..memo import Lazy
from ..storage import Array
from ..text.embedder import floats, levels_of
from ..text.profile import Profile
from ..text.tables import Tables
from ..text.terms import Sentence
from .alignment import Alignment
from .conflicts.conflict import Conflict
from .conflicts.polarity import Polarity


@mypyc_attr(acyclic=True)
class Prepared:
    """All that a sentence brings to a comparison, whatever it is compared with."""

    def __init__(self, sentence: Sentence, tables: Tables) -> None:
        tables = tables.of(sentence.lang)
        words, embedder = sentence.words, tables.embedder
        self.profile, self.embedder = Profile(sentence, tables.knowledge), embedder
        self.pieces = pieces = [embedder.of_term(word) for word in words]
        # Terms with one stem share one weight, so repeating a word adds nothing.
        stems = self.profile.stems
        has_repeats = len(set(stems)) < len(stems)
        repeats = [stems.count(stem) if has_repeats else 1 for stem in stems]
        self.rarity = [words[i].weight / repeats[i] for i in range(len(words))]
        self.salience = [pieces[i].salience / repeats[i] for i in range(len(words))]
        self.tokens = embedder.tokens(sentence)  # as written, with offsets into the whole text
        bag = embedder.bag([token.word.norm for token in self.tokens])
        self.idioms = [name for name, piece in bag.items() if piece.is_idiom]
        written = list(bag.values())
        levels = levels_of(pieces + written, embedder.dimensions)
        self.levels = levels[: len(words)]
        scales = floats([piece.scale for piece in written])
        self.vector: Array = scales.dot(levels[len(words) :])[None]  # as a row


@mypyc_attr(acyclic=True)
class Side:
    """One sentence of a pair, with each term's best strength by any link, and by form alone."""

    def __init__(self, prepared: Prepared, by_meaning: list[float], by_form: list[float]) -> None:
        self.prepared, self.by_meaning, self.by_form = prepared, by_meaning, by_form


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
