"""Evaluate each system in training/ on the test sets, and print one table."""

import json
from pathlib import Path
from typing import Any

import numpy as np
import spacy

from spacy_flexsts.cli.console import tracked
from spacy_flexsts.io.datasets import read_labelled
from spacy_flexsts.learn.metrics import interval, mean_pearson, report, resampled
from spacy_flexsts.pipeline.similarity_component import similarity_of

from .benchmarks import BENCHMARKS, SEMEVAL, read, scored
from .build import CONFIGS, STAMP, TRAINING
from .results import METRICS, keep, show

PUBLISHED = {
    "dice_baseline": {"ASSIN BR": 0.60, "ASSIN PT": 0.69},
    "lsa": {"ASSIN BR": 0.56, "ASSIN PT": 0.59},
    "wordnet_lsa": {"ASSIN BR": 0.61, "ASSIN PT": 0.63},
    "machine_learning": {"ASSIN BR": 0.62, "ASSIN PT": 0.64},
    "iterative_t0": {"SemEval-15": 0.5999},
    "iterative": {"SemEval-15": 0.636},
}
"""FlexSTS's table 4, and Kajiwara's slides."""
SAMPLE = "sample*"


def results_of(name: str) -> dict[str, Any]:
    """The figures by test set, which are measured again only after a new build or fetch."""
    fetched = [benchmark for benchmark in BENCHMARKS if benchmark.is_fetched()]
    inputs = [(TRAINING / name / STAMP).read_text(), *(benchmark.name for benchmark in fetched)]
    kept = METRICS / f"{name}.json"
    if kept.exists() and (found := json.loads(kept.read_text())).get("inputs") == inputs:
        return dict(found["results"])
    nlp = spacy.load(TRAINING / name)
    score = similarity_of(nlp).score_pairs
    results = {
        benchmark.name: report(scored(score, benchmark), read(benchmark.test[0]).scale)
        for benchmark in fetched
        if benchmark.lang == nlp.lang
    }
    sample = read_labelled(Path(f"examples/sample-{nlp.lang}.csv"))
    results[SAMPLE] = report([(score(sample.pairs), np.array(sample.gold))], sample.scale)
    keep(name, {"inputs": inputs, "results": results})
    return results


def adaptation_gain() -> str:
    before, after = (
        scored(similarity_of(spacy.load(TRAINING / name)).score_pairs, SEMEVAL)
        for name in ("iterative_t0", "iterative")
    )
    paired = [(np.array([x, y]), gold) for (x, gold), (y, _) in zip(before, after, strict=True)]
    gains = np.diff(resampled(paired, mean_pearson)).ravel()
    low, high = interval(gains) or (np.nan, np.nan)
    keep("iterative_gain", {"mean": gains.mean(), "interval": [low, high]})
    paired_interval = f"paired 95% interval {low:.3f} to {high:.3f}"
    return f"iterative gains {gains.mean():.3f} on SemEval-15 ({paired_interval})."


def main() -> None:
    names = [c.stem for c in sorted(CONFIGS.glob("*.cfg")) if (TRAINING / c.stem / STAMP).exists()]
    results = {name: results_of(name) for name in tracked(names, "Evaluating", len(names))}
    keep("evaluate", results)

    def cell(name: str, test: str) -> str:
        ours = results[name].get(test, {}).get("pearson")
        theirs = PUBLISHED.get(name, {}).get(test)
        return "" if ours is None else f"{ours:.3f}" + (f" ({theirs:.2f})" if theirs else "")

    tests = [*(each.name for each in BENCHMARKS if each.is_fetched()), SAMPLE]
    table = {name: {test: cell(name, test) for test in tests} for name in names}
    show(table, "Pearson on the test sets (the papers' figures in brackets)")
    print("* The bundled sample is model-labelled, and is no benchmark.")
    if {"iterative_t0", "iterative"} <= set(names):
        print(adaptation_gain())


if __name__ == "__main__":
    main()
