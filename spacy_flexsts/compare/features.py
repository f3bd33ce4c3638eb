"""The default system's features. Each is symmetric, and rises as two sentences agree more.

With s the strength of a term's best link and w its weight, a side's *coverage* is Σws / Σw, and
its *remainder* Σw(1 - s). An amount x with no upper bound enters as 1 / (1 + x).
"""

from collections.abc import Callable
from math import sqrt
from typing import Final

import numpy as np

from ..storage import Array
from ..text.terms import Word
from . import rules
from .conflicts.conflict import MAJOR_KINDS, MINOR_KINDS
from .evidence import Evidence, Features, Side, dot, total

_COVERAGES: Final = (
    ("form", "rarity"),
    ("topic", "rarity"),
    ("meaning", "salience"),
    ("topic", "salience"),
)
"""Each is a kind of strength, and a kind of weight."""
_STATISTICS: Final = ("lower coverage", "higher coverage", "lesser remainder", "greater remainder")
_CLASSES: Final = ("values", "names", "verbs", "nouns", "negations")
_NAMES: Final = _CLASSES.index("names")
_CLASS_BY_POS: Final = {"NUM": 0, "VERB": 2, "NOUN": 3}
_FLOAT: Final = np.dtype(np.float32)


def _coverage(pair: Evidence) -> list[float]:
    return [pair.coverage]


def _coverages_by_side(pair: Evidence) -> list[float]:
    found: list[float] = []
    for (covered_a, all_a), (covered_b, all_b) in zip(
        _covered(pair.a), _covered(pair.b), strict=True
    ):
        x, y = covered_a / all_a, covered_b / all_b
        found += [min(x, y), max(x, y), *_smallness(all_a - covered_a, all_b - covered_b)]
    return found


def _covered(side: Side) -> list[tuple[float, float]]:
    """One side's Σws and Σw, for each of _COVERAGES."""
    by_topic = [min(strength / rules.ON_TOPIC, 1.0) for strength in side.by_meaning]
    rarity, salience = side.prepared.rarity, side.prepared.salience
    all_rarity, all_salience = total(rarity), total(salience)
    return [
        (dot(rarity, side.by_form), all_rarity),
        (dot(rarity, by_topic), all_rarity),
        (dot(salience, side.by_meaning), all_salience),
        (dot(salience, by_topic), all_salience),
    ]


def _smallness(x: float, y: float) -> list[float]:
    """Of the lesser remainder, and of the greater."""
    return [1 / (1 + min(x, y)), 1 / (1 + max(x, y))]


def _remainders_by_class(pair: Evidence) -> list[float]:
    """An unmatched number or name matters more, or less, than an unmatched verb."""
    found: list[float] = []
    for x, y in zip(_class_remainders(pair.a), _class_remainders(pair.b), strict=True):
        found += [*_smallness(x, y), 1 - (x + y) / pair.rarity]
    return found


def _class_remainders(side: Side) -> list[float]:
    """One side's remainder, for each of _CLASSES."""
    found, profile = [0.0] * (len(_CLASSES) + 1), side.prepared.profile  # The last is for the rest.
    for i, word in enumerate(profile.words):
        place = _NAMES if i in profile.names else _class_of(word)
        found[place] += side.prepared.rarity[i] * (1 - side.by_meaning[i])
    return found[:-1]


def _class_of(word: Word) -> int:
    return len(_CLASSES) - 1 if word.kind == "negation" else _CLASS_BY_POS.get(word.pos, -1)


def _shared_weight(pair: Evidence) -> list[float]:
    """Two long texts that agree are better evidence than two short ones."""
    return [pair.shared_by_form / (pair.shared_by_form + rules.HALF_SHARED_WEIGHT)]


def _vectors(pair: Evidence) -> list[float]:
    """Compare the sums of the terms' directions, weighted by salience."""
    sums = np.concatenate([_whole_and_rest(pair.a), _whole_and_rest(pair.b)])
    products: list[list[float]] = sums.dot(sums.T).tolist()
    apart = sums[0] - sums[2]
    distance = sqrt(float(apart.dot(apart)))
    return [_cosine(products, 0, 2), 1 / (1 + distance), _agreement(pair, _cosine(products, 1, 3))]


def _whole_and_rest(side: Side) -> Array:
    salience = side.prepared.salience
    rest = [salience[i] * (1 - side.by_form[i]) for i in range(len(salience))]
    sums: Array = np.array([salience, rest], _FLOAT).dot(side.prepared.directions)
    return sums


def _agreement(pair: Evidence, cosine: float) -> float:
    """1 - u(1 - cos), from the vectors of the terms that differ in form, whose share is u."""
    return 1 - (1 - pair.shared_by_form / pair.rarity) * (1 - cosine)


def _overall(pair: Evidence) -> list[float]:
    """The cosine of the embedder's two vectors, and each one's projection on the other."""
    a, b = pair.a, pair.b
    sums = np.array([a.prepared.vector, b.prepared.vector, _embedded_rest(a), _embedded_rest(b)])
    products: list[list[float]] = sums.dot(sums.T).tolist()
    x, y, both = products[0][0] + 1e-9, products[1][1] + 1e-9, products[0][1]
    rests = _agreement(pair, _cosine(products, 2, 3))
    return [_cosine(products, 0, 1), both / max(x, y), min(both / min(x, y), 1.5), rests]


def _embedded_rest(side: Side) -> Array:
    """The sum of the embedder's vectors for the terms that differ in form."""
    differing = [i for i, strength in enumerate(side.by_form) if strength < 1]
    vectors = side.prepared.embedder.vectors(
        [side.prepared.profile.words[i].norm for i in differing]
    )
    found: Array = np.array([1 - side.by_form[i] for i in differing], _FLOAT).dot(vectors)
    return found


def _cosine(products: list[list[float]], i: int, j: int) -> float:
    """From the products of some vectors; 0 for one of length 0."""
    return products[i][j] / sqrt(max(products[i][i] * products[j][j], 1e-30))


def _opposites(pair: Evidence) -> list[float]:
    """-1 where two opposites have lost their link, however little else the texts share."""
    alignment = pair.alignment
    return [0.0 if all(alignment.matrix[each.i, each.j] for each in alignment.antonyms) else -1.0]


def _shared_trigrams(pair: Evidence) -> list[float]:
    """Dice's coefficient."""
    x, y = pair.a.prepared.trigrams, pair.b.prepared.trigrams
    return [2 * len(x & y) / (len(x) + len(y))]


def _conflict_costs(family: str, kinds: tuple[str, ...]) -> Features:
    """Minus the cost of each kind of conflict, which is 0 up to a coverage of c₀.

    Above it, the kinds that are found share (coverage - c₀) / (1 - c₀) between them, so that
    their cost never outgrows what agreement adds.
    """

    def costs(pair: Evidence) -> list[float]:
        cost = (pair.coverage - rules.CONFLICTS_COST_FROM) / (1 - rules.CONFLICTS_COST_FROM)
        if cost <= 0 or not pair.conflicts():
            return [0.0] * len(kinds)
        found = {each.kind for each in pair.conflicts() if each.kind in kinds}
        return [-cost / len(found) if kind in found else 0.0 for kind in kinds]

    return _family(family, list(kinds), costs)


def _family(family: str, names: list[str], values: Callable[[Evidence], list[float]]) -> Features:
    return Features([f"{family}: {name}" for name in names], values)


FEATURES: Final = (
    _family("meaning", ["coverage"], _coverage),  # The first says how well two sentences match.
    Features(
        [f"{s}: {each} by {w}" for s, w in _COVERAGES for each in _STATISTICS], _coverages_by_side
    ),
    _family(
        "classes",
        [f"{s} of {name}" for name in _CLASSES for s in ("lesser", "greater", "share")],
        _remainders_by_class,
    ),
    _family("form", ["shared weight"], _shared_weight),
    _family("vectors", ["cosine", "distance", "cosine of the remainders"], _vectors),
    _family("spelling", ["trigrams"], _shared_trigrams),
    _conflict_costs("conflicts", MAJOR_KINDS),
    _family(
        "overall",
        ["cosine", "lower projection", "higher projection", "cosine of the remainders"],
        _overall,
    ),
    _family("opposites", ["any"], _opposites),
    # A substitution costs enough already, by the words that it leaves unmatched.
    _conflict_costs("details", MINOR_KINDS),
)
FEATURE_NAMES: Final = tuple(name for group in FEATURES for name in group.names)
COVERAGE: Final = FEATURE_NAMES.index("meaning: coverage")
COSINE: Final = FEATURE_NAMES.index("overall: cosine")
