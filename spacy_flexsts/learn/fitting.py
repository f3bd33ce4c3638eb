"""Fit a head to a user's labelled pairs."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.linear_model import Ridge, RidgeCV
from sklearn.model_selection import KFold

from ..compare.comparison import TextPair
from ..compare.head import Head, Trees
from ..compare.scorer import Scorer
from ..storage import Array
from .metrics import defined, pearson

METHODS = ("auto", "ridge", "trees")
FEWEST_FOR_TREES = 500
"""With fewer pairs than this, "auto" does not try trees."""
_FOLDS = 5
_FEWEST_OF_A_LANGUAGE = 10  # pairs


class Quality(NamedTuple):
    pearson: float | None
    mse: float | None  # on the gold scale


@dataclass(frozen=True)
class FitReport:
    """`after` is cross-validated: no pair is scored by a head that was fitted on it."""

    method: str
    pairs: int
    before: Quality
    after: Quality


def unit_gold(values: Sequence[Any], scale: Sequence[float]) -> Array:
    if len(scale) != 2 or not scale[0] < scale[1]:
        raise ValueError(
            f"scale must be the lowest and the highest score, such as (1, 5), not {scale}."
        )
    low, high = scale
    for row, value in enumerate(values):
        if not isinstance(value, int | float | np.number | np.bool_) or not low <= value <= high:
            raise ValueError(
                f"Row {row} has the gold score {value!r}, not an int or float from {low} to "
                f"{high}. Fix it, or pass the right scale."
            )
    return np.asarray((np.array(values, float) - low) / (high - low))


def fit_pairs(
    scorer: Scorer, pairs: Iterable[TextPair], gold: Array, scale: Sequence[float], method: str
) -> tuple[dict[str, Head], FitReport]:
    """Fit one head for each language of the pairs, from the system's own and not an earlier fit.

    A language with a mere handful of the pairs keeps the head that it has, and is not reported.
    """
    if method not in METHODS:
        raise ValueError(f"method must be one of {', '.join(METHODS)}, not {method!r}.")
    found = list(scorer.summaries(pairs))
    langs, features = np.array([x.lang for x in found], str), np.array([x.features for x in found])
    fixed = np.array([x.fixed_score for x in found], float)  # NaN unless a pair is empty or equal
    names, before, after = scorer.system.feature_names, fixed.copy(), fixed.copy()
    heads: dict[str, Head] = {}
    methods = []
    for lang, count in Counter(langs.tolist()).most_common() or [(scorer.tables.lang, 0)]:
        if heads and count < _FEWEST_OF_A_LANGUAGE:
            break
        rows = np.flatnonzero((langs == lang) & np.isnan(fixed))
        if len(rows) < 3:
            raise ValueError(f"Fitting needs at least 3 pairs of different texts, not {len(rows)}.")
        x, y, prior = features[rows], gold[rows], scorer.system.head(lang)
        best, after[rows] = _best_method(names, x, y, prior, method)
        if current := scorer.head(lang):
            before[rows] = current.predict(x).clip(0, 1)
        heads[lang] = fit_head(names, x, y, prior, best)
        methods.append(best)
    is_fitted = np.isin(langs, list(heads))
    qualities = (_quality(scores[is_fitted], gold[is_fitted], scale) for scores in (before, after))
    return heads, FitReport(methods[0], int(is_fitted.sum()), *qualities)


def _quality(scores: Array, gold: Array, scale: Sequence[float]) -> Quality:
    mse = np.mean(((scores - gold) * (scale[1] - scale[0])) ** 2)
    return Quality(defined(pearson(scores, gold)), defined(mse))


def _best_method(
    names: Sequence[str], x: Array, y: Array, prior: Head | None, method: str
) -> tuple[str, Array]:
    """Of those that `method` allows, the best in cross-validation, with its held-out scores."""
    tried = [method]
    if method == "auto":
        tried = ["ridge", "trees"] if prior and len(y) >= FEWEST_FOR_TREES else ["ridge"]
    scores = {each: np.zeros(len(y)) for each in tried}
    for fit, held in KFold(min(_FOLDS, len(y)), shuffle=True, random_state=0).split(x):
        for each in tried:
            head = fit_head(names, x[fit], y[fit], prior, each)
            scores[each][held] = head.predict(x[held]).clip(0, 1)
    return min(scores.items(), key=lambda each: np.mean((each[1] - y) ** 2))


def fit_head(names: Sequence[str], x: Array, y: Array, prior: Head | None, method: str) -> Head:
    if prior is None:
        ridge = Ridge(alpha=1.0).fit(x, y)  # FlexSTS section 4.1.1
        head = Head(names, x.mean(axis=0), ridge.coef_, float(ridge.intercept_))
    else:
        head = _corrected(prior, x, y)
    return _with_trees(head, x, y) if method == "trees" else head


def _corrected(prior: Head, x: Array, y: Array) -> Head:
    """Rescale the prior's score, then fit ridge to what is left. Few pairs change it little."""
    scores = prior.predict(x)
    centred = scores - scores.mean()
    # One imagined pair keeps the slope near 1 where the real ones say little.
    slope = max((centred @ y + 0.1) / (centred @ centred + 0.1), 0.0)
    spread = x.std(axis=0) + 0.05  # A rare conflict must not look like a strong signal.
    alphas = np.logspace(0, 5, 11) * max(1, 1000 / len(y))
    ridge = RidgeCV(alphas=alphas).fit(x / spread, y - slope * scores)
    return replace(
        prior.scaled(slope),
        means=x.mean(axis=0),
        weights=slope * prior.weights + ridge.coef_ / spread,
        bias=float(slope * prior.bias + ridge.intercept_),
    )


def _with_trees(head: Head, x: Array, y: Array) -> Head:
    model = GradientBoostingRegressor(
        n_estimators=int(np.clip(len(y) // 10, 10, 400)),
        learning_rate=0.025,
        max_depth=5,
        min_samples_leaf=15,
        subsample=0.6,
        max_features="sqrt",
        init="zero",
        random_state=0,
    ).fit(x, y - head.predict(x))
    return replace(head, trees=as_arrays(model))


def as_arrays(model: GradientBoostingRegressor) -> Trees:
    trees = [estimator.tree_ for estimator in model.estimators_[:, 0]]
    sizes = np.array([tree.node_count for tree in trees])
    roots = np.cumsum(sizes) - sizes
    children = []
    for tree, root in zip(trees, roots, strict=True):
        pairs = np.stack([tree.children_left, tree.children_right], axis=1)
        children.append(root + np.where(pairs < 0, np.arange(tree.node_count)[:, None], pairs))
    return Trees(
        roots,
        np.concatenate([tree.feature.clip(0) for tree in trees]),
        np.concatenate([tree.threshold for tree in trees]),
        np.concatenate(children),
        model.learning_rate * np.concatenate([tree.value.ravel() for tree in trees]),
        model.max_depth,
    )
