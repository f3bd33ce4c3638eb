"""The default system's features. Each is symmetric, and rises as two sentences agree more.

With s the strength of a term's best link and w its weight, a side's *coverage* is Σws / Σw, and
its *remainder* Σw(1 - s). An amount x with no upper bound enters as 1 / (1 + x).
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

import numpy as np

from ..batching import ranges
from ..storage import Array
from ..text.terms import Word
from . import rules
from .conflicts.conflict import MAJOR_KINDS, MINOR_KINDS
from .evidence import Evidence, Features, Side
from .grid import Terms

_COVERAGES: Final = (
    ("form", "rarity"),
    ("topic", "rarity"),
    ("meaning", "salience"),
    ("topic", "salience"),
)
"""Each is a kind of strength, and a kind of weight."""
_STATISTICS: Final = ("lower coverage", "higher coverage", "lesser remainder", "greater remainder")
_CLASSES: Final = ("values", "names", "verbs", "nouns", "negations")
_VALUES, _NAMES, _VERBS, _NOUNS, _NEGATIONS = range(len(_CLASSES))
_CLASS_BY_POS: Final = {"NUM": _VALUES, "VERB": _VERBS, "NOUN": _NOUNS}
_SPELT_LETTERS: Final = 40  # of a word


def _coverage(batch: Evidence) -> list[Array]:
    return [batch.coverage]


def lower_and_higher(x: Array, y: Array) -> tuple[Array, Array]:
    return np.minimum(x, y), np.maximum(x, y)


def _coverages_by_side(batch: Evidence) -> list[Array]:
    of_a, of_b = (_coverages_and_remainders(side, rules.ON_TOPIC) for side in batch.sides)
    found = []
    for (coverage_a, remainder_a), (coverage_b, remainder_b) in zip(of_a, of_b, strict=True):
        lesser, greater = lower_and_higher(remainder_a, remainder_b)
        found += [*lower_and_higher(coverage_a, coverage_b), 1 / (1 + lesser), 1 / (1 + greater)]
    return found


def _coverages_and_remainders(side: Side, on_topic: float) -> Iterator[tuple[Array, Array]]:
    """One side's coverage and remainder, for each of _COVERAGES."""
    by_topic = np.minimum(side.by_meaning / on_topic, 1)
    strengths = {"meaning": side.by_meaning, "form": side.by_form, "topic": by_topic}
    weights = {"rarity": side.arrays.rarity, "salience": side.arrays.salience}
    for strength, weight in _COVERAGES:
        covered = side.terms.sums(weights[weight] * strengths[strength])
        total = side.terms.sums(weights[weight])
        yield covered / total, total - covered


def _remainders_by_class(batch: Evidence) -> list[Array]:
    """An unmatched number or name matters more, or less, than an unmatched verb."""
    found, total = [], batch.total_rarity
    for of_a, of_b in zip(*map(_class_remainders, batch.sides), strict=True):
        lesser, greater = lower_and_higher(of_a, of_b)
        found += [1 / (1 + lesser), 1 / (1 + greater), 1 - (lesser + greater) / total]
    return found


def _class_remainders(side: Side) -> list[Array]:
    """One side's remainder, for each of _CLASSES."""
    words, starts = side.terms.words, side.terms.bounds
    classes = [_class_of(word) for word in words]
    for start, profile in zip(starts, side.profiles, strict=False):
        for i in profile.names:
            classes[start + i] = _NAMES
    of_terms, lacking = np.array(classes, np.int8), 1 - side.by_meaning
    return [side.rarity_of(lacking * (of_terms == each)) for each in range(len(_CLASSES))]


def _class_of(word: Word) -> int:
    return _NEGATIONS if word.kind == "negation" else _CLASS_BY_POS.get(word.pos, -1)


def _rarity_shared_by_form(batch: Evidence) -> Array:
    a, b = batch.sides
    return a.rarity_of(a.by_form) + b.rarity_of(b.by_form)


def _shared_weight(batch: Evidence) -> list[Array]:
    """Two long texts that agree are better evidence than two short ones."""
    shared = _rarity_shared_by_form(batch)
    return [shared / (shared + rules.HALF_SHARED_WEIGHT)]


def _vectors(batch: Evidence) -> list[Array]:
    """Compare the sums of the terms' vectors, weighted by salience."""
    (whole_a, rest_a), (whole_b, rest_b) = map(_wholes_and_rests, batch.sides)
    return [
        _cosines(whole_a, whole_b),
        1 / (1 + np.linalg.norm(whole_a - whole_b, axis=1)),
        _remainders_agreement(batch, rest_a, rest_b),
    ]


def _remainders_agreement(batch: Evidence, rest_a: Array, rest_b: Array) -> Array:
    """1 - u(1 - cos), from the vectors of the terms that differ in form, whose share is u."""
    unshared = 1 - _rarity_shared_by_form(batch) / batch.total_rarity
    return np.asarray(1 - unshared * (1 - _cosines(rest_a, rest_b)))


def _wholes_and_rests(side: Side) -> Array:
    """Shape (2, sentences, dimensions)."""
    salience, vectors = side.arrays.salience, side.arrays.vectors
    weights = np.array([salience, salience * (1 - side.by_form)], np.float32)
    return np.array([weights[:, own].dot(vectors[own]) for own in side.terms.slices]).swapaxes(0, 1)


def _overall(batch: Evidence) -> list[Array]:
    """The cosine of the embedder's two vectors, and each one's projection on the other."""
    x, y = (np.array([wording.vector for wording in side.wordings]) for side in batch.sides)
    smaller, larger = lower_and_higher(np.vecdot(x, x) + 1e-9, np.vecdot(y, y) + 1e-9)
    products = np.vecdot(x, y)
    return [
        _cosines(x, y),
        products / larger,
        np.minimum(products / smaller, 1.5),
        _remainders_agreement(batch, *map(_embedded_rests, batch.sides)),
    ]


def _embedded_rests(side: Side) -> Array:
    """For each sentence, the sum of the embedder's vectors for the terms that differ in form."""
    differing, words = np.flatnonzero(side.by_form < 1), side.terms.words
    vectors = side.wordings[0].embedder.vectors([words[i].norm for i in differing.tolist()])
    weights = (1 - side.by_form[differing]).astype(np.float32)
    bounds = pairwise(np.searchsorted(differing, side.terms.bounds).tolist())
    return np.array([weights[start:end].dot(vectors[start:end]) for start, end in bounds])


def _opposites(batch: Evidence) -> list[Array]:
    """-1 where two opposites have lost their link, however little else the texts share."""
    is_linked = [all(each.matrix[i, j] for i, j, _ in each.antonyms) for each in batch.alignments]
    return [np.array(is_linked) - 1.0]


def _cosines(x: Array, y: Array) -> Array:
    """Row by row; 0 for a vector of length 0."""
    return np.asarray(np.vecdot(x, y) / np.sqrt((np.vecdot(x, x) * np.vecdot(y, y)).clip(1e-30)))


def _shared_trigrams(batch: Evidence) -> list[Array]:
    return [_dice(*(_trigrams(side.terms) for side in batch.sides))]


def _trigrams(terms: Terms) -> tuple[Array, Array]:
    """The character trigrams of each word, with a space on either side of it.

    Each is one number, in which a character has 21 bits. With them come their sentences.
    """
    norms = [word.norm[:_SPELT_LETTERS] for word in terms.words]
    spaced = f" {' '.join(norms)} ".encode("utf-32-le", "surrogatepass")
    letters = np.frombuffer(spaced, np.uint32).astype(np.int64)
    lengths = np.fromiter(map(len, norms), int, len(norms))
    ends = np.cumsum(lengths + 1)
    middles, words = ranges(ends - lengths, ends)
    trigrams = letters[middles - 1] << 42 | letters[middles] << 21 | letters[middles + 1]
    return trigrams, terms.owners[words]


def _dice(a: tuple[Array, Array], b: tuple[Array, Array]) -> Array:
    """2|X ∩ Y| / (|X| + |Y|) for each pair, from each side's members and the pairs they are in."""
    distinct, ids = np.unique(np.concatenate([a[0], b[0]]), return_inverse=True)
    members = np.concatenate([a[1], b[1]]) * len(distinct) + ids

    def sizes(of: Array) -> Array:
        ordered = np.sort(of)
        return np.bincount(ordered[np.diff(ordered, prepend=-1) > 0] // len(distinct))

    both = sizes(members[: len(a[0])]) + sizes(members[len(a[0]) :])
    return np.asarray(2 * (both - sizes(members)) / both)


@dataclass(frozen=True)
class _ConflictCosts:
    """Minus the cost of each kind of conflict, which is 0 up to a coverage of c₀.

    Above it, the kinds that are found share (coverage - c₀) / (1 - c₀) between them, so that
    their cost never outgrows what agreement adds.
    """

    kinds: Sequence[str]

    def __call__(self, batch: Evidence) -> list[Array]:
        least, coverage = rules.CONFLICTS_COST_FROM, batch.coverage
        is_found = np.zeros((len(self.kinds), len(coverage)))
        for pair in np.flatnonzero(coverage > least).tolist():
            for conflict in batch.conflicts[pair]():
                if conflict.kind in self.kinds:
                    is_found[self.kinds.index(conflict.kind), pair] = 1
        cost = (coverage - least) / (1 - least)
        return list(-cost * is_found / is_found.sum(axis=0).clip(1))


def conflict_costs(*kinds: str, family: str = "conflicts") -> Features:
    return Features(tuple(f"{family}: {kind}" for kind in kinds), _ConflictCosts(kinds))


COVERAGE = Features(("meaning: coverage",), _coverage)
COVERAGES_BY_SIDE: Final = Features(
    tuple(f"{s}: {statistic} by {w}" for s, w in _COVERAGES for statistic in _STATISTICS),
    _coverages_by_side,
)
REMAINDERS_BY_CLASS: Final = Features(
    tuple(f"classes: {s} of {name}" for name in _CLASSES for s in ("lesser", "greater", "share")),
    _remainders_by_class,
)
SHARED_WEIGHT: Final = Features(("form: shared weight",), _shared_weight)
VECTORS = Features(
    ("vectors: cosine", "vectors: distance", "vectors: cosine of the remainders"), _vectors
)
OVERALL = Features(
    tuple(
        f"overall: {name}"
        for name in ("cosine", "lower projection", "higher projection", "cosine of the remainders")
    ),
    _overall,
)
OPPOSITES = Features(("opposites: any",), _opposites)
TRIGRAMS = Features(("spelling: trigrams",), _shared_trigrams)

FEATURES: Final = (
    COVERAGE,  # The first says how well two sentences match.
    COVERAGES_BY_SIDE,
    REMAINDERS_BY_CLASS,
    SHARED_WEIGHT,
    VECTORS,
    TRIGRAMS,
    conflict_costs(*MAJOR_KINDS),
    OVERALL,
    OPPOSITES,
    # A substitution costs enough already, by the words that it leaves unmatched.
    conflict_costs(*MINOR_KINDS, family="details"),
)
FEATURE_NAMES: Final = tuple(name for group in FEATURES for name in group.names)
