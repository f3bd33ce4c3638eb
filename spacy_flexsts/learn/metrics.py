"""How well scores agree with gold scores."""

from collections.abc import Sequence

import numpy as np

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


def resampled_pearson(domains: Sequence[Domain], seed: int = 0) -> Array:
    """The mean on bootstrap resamples. All systems get the same ones, so differences are paired."""
    random = np.random.default_rng(seed)
    rows = sum(len(gold) for _, gold in domains)
    means = []
    for _ in range(max(min(_RESAMPLES, _MOST_RESAMPLED // max(rows, 1)), 100)):
        picks = [random.integers(max(len(gold), 1), size=len(gold)) for _, gold in domains]
        means.append(
            mean_pearson([(s[..., at], g[at]) for (s, g), at in zip(domains, picks, strict=True)])
        )
    return np.array(means)


def interval(samples: Array) -> list[float] | None:
    """The central 95%."""
    defined = samples[np.isfinite(samples)]
    return np.percentile(defined, [2.5, 97.5]).tolist() if len(defined) else None


def defined(value: Array | float) -> float | None:
    return float(value) if np.isfinite(value) else None


def report(domains: Sequence[Domain], scale: tuple[float, float]) -> dict[str, object]:
    """Pearson with its interval, Spearman, and MSE on the gold scale. None is undefined."""
    from scipy.stats import rankdata

    scores, gold = map(np.concatenate, zip(*domains, strict=True))
    errors = scale[0] + (scale[1] - scale[0]) * scores - gold
    return {
        "pairs": len(gold),
        "pearson": defined(mean_pearson(domains)),
        "pearson_interval": interval(resampled_pearson(domains)),
        "spearman": defined(mean_pearson([(rankdata(s), rankdata(g)) for s, g in domains])),
        "mse": float(np.mean(errors**2)) if len(gold) else None,
        "scale": list(scale),
    }
