"""How well scores and labels agree with gold ones, and whether two systems differ in that."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from scipy.stats import rankdata

from ..relate.labels import in_gold_labels
from ..storage import Array

_RESAMPLES = 1000
_MOST_RESAMPLED = 50_000_000  # rows over all resamples: a large set needs fewer of them

Domain = tuple[Array, Array]
"""Scores, of shape (rows,) or (systems, rows), and their gold scores."""


def pearson(scores: Array, gold: Array) -> Array:
    """Along the last axis; NaN where either side is constant or there are under two rows."""
    if scores.shape[-1] < 2:
        return np.full(scores.shape[:-1], np.nan)
    x, y = (each - each.mean(axis=-1, keepdims=True) for each in (scores, gold))
    is_varied = (np.ptp(scores, axis=-1) > 0) & (np.ptp(gold, axis=-1) > 0)
    spread = np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1))
    return np.asarray((x * y).sum(axis=-1) / np.where(is_varied, spread, np.nan))


def mean_pearson(domains: Sequence[Domain]) -> Array:
    """SemEval's mean, which weights each domain by its pairs."""
    sizes = [max(len(gold), 1) for _, gold in domains]
    return np.asarray(np.average([pearson(*domain) for domain in domains], axis=0, weights=sizes))


def resampled(domains: Sequence[Domain], statistic: Callable[[list[Domain]], Any]) -> Array:
    """On bootstrap resamples. All systems get the same ones, so their differences are paired."""
    random, found = np.random.default_rng(0), []
    rows = max(sum(len(gold) for _, gold in domains), 1)
    for _ in range(max(min(_RESAMPLES, _MOST_RESAMPLED // rows), 100)):
        picks = [random.integers(max(len(gold), 1), size=len(gold)) for _, gold in domains]
        found.append(
            statistic([(s[..., at], g[at]) for (s, g), at in zip(domains, picks, strict=True)])
        )
    return np.array(found)


def interval(samples: Array) -> list[float] | None:
    """The central 95%."""
    defined = samples[np.isfinite(samples)]
    return np.percentile(defined, [2.5, 97.5]).tolist() if len(defined) else None


def defined(value: Array | float) -> float | None:
    return float(value) if np.isfinite(value) else None


def report(domains: Sequence[Domain], scale: tuple[float, float]) -> dict[str, Any]:
    """Pearson with its interval, Spearman, and MSE on the gold scale. None is undefined."""
    scores, gold = map(np.concatenate, zip(*domains, strict=True))
    errors = scale[0] + (scale[1] - scale[0]) * scores - gold
    return {
        "pairs": len(gold),
        "pearson": defined(mean_pearson(domains)),
        "pearson_interval": interval(resampled(domains, mean_pearson)),
        "spearman": defined(mean_pearson([(rankdata(s), rankdata(g)) for s, g in domains])),
        "mse": float(np.mean(errors**2)) if len(gold) else None,
        "scale": list(scale),
    }


def _macro_f1(found: Array, gold: Array) -> float:
    both = np.bincount(np.append(found, gold))
    right = np.bincount(gold[found == gold], minlength=len(both))
    return float(np.mean(2 * right[both > 0] / both[both > 0]))


Measures = Mapping[str, Callable[[Array, Array], Any]]
OF_SCORES: Measures = {
    "pearson": pearson,
    "spearman": lambda found, gold: pearson(rankdata(found), rankdata(gold)),
    "mse": lambda found, gold: np.mean((found - gold) ** 2),
}
OF_LABELS: Measures = {  # which are numbered
    "accuracy": lambda found, gold: np.mean(found == gold),
    "macro_f1": _macro_f1,
}


def numbered(*labels: Sequence[str]) -> Array:
    """A row of numbers for each list, in which equal labels have equal numbers."""
    return np.unique(labels, return_inverse=True)[1].reshape(len(labels), -1)


def agreement(probabilities: Array, gold: Sequence[str]) -> dict[str, float]:
    """Of each pair's likeliest relation, in a set's own labels, as ASSIN's scorer counts."""
    found = numbered(in_gold_labels(probabilities, gold), gold)
    return {"pairs": len(gold)} | {name: float(each(*found)) for name, each in OF_LABELS.items()}


def differences(measures: Measures, ours: Array, theirs: Array, gold: Array) -> dict[str, Any]:
    """By measure: the other system's figure, ours less that, and a paired bootstrap interval."""

    def gains(domains: list[Domain]) -> list[Any]:
        (ours, theirs), gold = domains[0]
        return [each(ours, gold) - each(theirs, gold) for each in measures.values()]

    if len(gold) < 2:
        return {name: dict.fromkeys(("other", "difference", "interval")) for name in measures}
    by_measure = resampled([(np.array([ours, theirs]), gold)], gains).T
    return {
        name: {
            "other": defined(measure(theirs, gold)),
            "difference": defined(measure(ours, gold) - measure(theirs, gold)),
            "interval": interval(samples),
        }
        for (name, measure), samples in zip(measures.items(), by_measure, strict=True)
    }
