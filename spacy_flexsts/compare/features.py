"""The default system's features. Each is symmetric, and rises as two sentences agree more.

With s the strength of a term's best link and w its weight, a side's *coverage* is Σws / Σw, and
its *remainder* Σw(1 - s). An amount x with no upper bound enters as 1 / (1 + x).
"""

from collections.abc import Callable
from math import sqrt
from typing import Final

import numpy as np
from mypy_extensions import mypyc_attr

from ..storage import Array
from ..text.embedder import floats
from ..text.terms import Word
from . import rules
from .alignment import Matrix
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
_OF_VECTORS: Final = (
    "vectors: cosine",
    "vectors: distance",
    "vectors: cosine of the remainders",
    "overall: cosine of the remainders",
    "overall: cosine",
    "overall: lower projection",
    "overall: higher projection",
)
_NAMES: Final = _CLASSES.index("names")
_CLASS_BY_POS: Final = {"NUM": 0, "VERB": 2, "NOUN": 3}
_SPELT_LETTERS: Final = 40  # of a word
_SPACE: Final = 32
_SUMS: Final = 4  # of each side: those of `_sums`, and the sentence's vector
_JOIN: Final = np.concatenate


def _coverage(pair: Evidence) -> list[float]:
    return [pair.coverage]


def _coverages_by_side(pair: Evidence) -> list[float]:
    found: list[float] = []
    of_a, of_b = _covered(pair.a), _covered(pair.b)
    for i, (covered_a, all_a) in enumerate(of_a):
        covered_b, all_b = of_b[i]
        x, y = covered_a / all_a, covered_b / all_b
        found += [min(x, y), max(x, y)]
        found += _smallness(all_a - covered_a, all_b - covered_b)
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
    of_a, of_b = _class_remainders(pair.a), _class_remainders(pair.b)
    for i in range(len(_CLASSES)):
        found += _smallness(of_a[i], of_b[i])
        found.append(1 - (of_a[i] + of_b[i]) / pair.rarity)
    return found


def _class_remainders(side: Side) -> list[float]:
    """One side's remainder, for each of _CLASSES."""
    found, profile = [0.0] * (len(_CLASSES) + 1), side.prepared.profile  # The last is for the rest.
    for i, word in enumerate(profile.words):
        place = _NAMES if i in profile.names else _class_of(word)
        found[place] += side.prepared.rarity[i] * (1 - side.by_meaning[i])
    return found


def _class_of(word: Word) -> int:
    return len(_CLASSES) - 1 if word.kind == "negation" else _CLASS_BY_POS.get(word.pos, -1)


def _shared_weight(pair: Evidence) -> list[float]:
    """Two long texts that agree are better evidence than two short ones."""
    return [pair.shared_by_form / (pair.shared_by_form + rules.HALF_SHARED_WEIGHT)]


def _vectors(pair: Evidence) -> list[float]:
    """Compare each of the sums of one side with the same sum of the other."""
    sums = _JOIN((_sums(pair.a), pair.a.prepared.vector, _sums(pair.b), pair.b.prepared.vector))
    products: Matrix = sums.dot(sums.T).tolist()
    whole, rest, embedded_rest, overall = [_Products(products, row) for row in range(_SUMS)]
    differing = 1 - pair.shared_by_form / pair.rarity  # The remainders count by this share.
    return [
        whole.cosine,
        1 / (1 + sqrt(max(whole.of_a + whole.of_b - 2 * whole.across, 0.0))),
        1 - differing * (1 - rest.cosine),
        1 - differing * (1 - embedded_rest.cosine),
        overall.cosine,
        overall.across / (max(overall.of_a, overall.of_b) + 1e-9),  # one's projection on the other
        min(overall.across / (min(overall.of_a, overall.of_b) + 1e-9), 1.5),
    ]


def _sums(side: Side) -> Array:
    """Three sums of the terms' vectors.

    The first is of their directions, by salience. The second is the same for the terms that differ
    in form, and the third is of those terms' own vectors.
    """
    pieces, salience, terms = side.prepared.pieces, side.prepared.salience, len(side.by_form)
    weights = [salience[i] / pieces[i].length for i in range(terms)]
    weights += [weights[i] * (1 - side.by_form[i]) for i in range(terms)]
    weights += [pieces[i].scale * (1 - side.by_form[i]) for i in range(terms)]
    sums: Array = floats(weights).reshape(3, terms).dot(side.prepared.levels)
    return sums


@mypyc_attr(acyclic=True)
class _Products:
    """Those of one of a's sums and of the same sum of b's: each with itself, and with the other."""

    def __init__(self, products: Matrix, row: int) -> None:
        self.of_a, self.of_b = products[row][row], products[_SUMS + row][_SUMS + row]
        self.across = products[row][_SUMS + row]
        self.cosine = self.across / sqrt(max(self.of_a * self.of_b, 1e-30))


def _opposites(pair: Evidence) -> list[float]:
    """-1 where two opposites have lost their link, however little else the texts share."""
    alignment = pair.alignment
    return [0.0 if all(alignment.matrix[each.i][each.j] for each in alignment.antonyms) else -1.0]


def _shared_trigrams(pair: Evidence) -> list[float]:
    """Dice's coefficient."""
    x, y = _trigrams(pair.a.prepared.profile.words), _trigrams(pair.b.prepared.profile.words)
    return [2 * len(x & y) / (len(x) + len(y))]


def _trigrams(words: list[Word]) -> set[int]:
    """Of the words' characters, with a space on either side. A character takes 10 bits."""
    found: set[int] = set()
    for word in words:
        norm, last = word.norm, _SPACE
        for i in range(min(len(norm), _SPELT_LETTERS)):
            last = last % 2**20 * 2**10 + ord(norm[i]) % 2**10
            if i:
                found.add(last)
        found.add(last % 2**20 * 2**10 + _SPACE)
    return found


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
    Features(_OF_VECTORS, _vectors),
    _family("spelling", ["trigrams"], _shared_trigrams),
    _conflict_costs("conflicts", MAJOR_KINDS),
    _family("opposites", ["any"], _opposites),
    # A substitution costs enough already, by the words that it leaves unmatched.
    _conflict_costs("details", MINOR_KINDS),
)
FEATURE_NAMES: Final = tuple(name for group in FEATURES for name in group.names)
COVERAGE: Final = FEATURE_NAMES.index("meaning: coverage")
COSINE: Final = FEATURE_NAMES.index("overall: cosine")
