"""Fit the rebuilt model's heads, or show what each family of features earns."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import typer

from spacy_flexsts.compare.features import FEATURE_NAMES
from spacy_flexsts.compare.head import Head
from spacy_flexsts.compare.scorer import Scorer
from spacy_flexsts.learn.metrics import mean_pearson
from spacy_flexsts.model import DEFAULT, Model
from spacy_flexsts.storage import Array
from spacy_flexsts.text.languages import CODES, MIXED

from .benchmarks import ASSIN_BR, BENCHMARKS, split, training_files
from .builders.calibration import calibrate
from .rebuilt import analysed, rebuilt_model, tables_for, write_parameters
from .results import publish

NAMES = FEATURE_NAMES
_OVERALL_SHARES = {"pt": 0.0, "en": 0.2, MIXED: 0.1}
"""The training pairs share words, so a fit may trust the cosine less than other texts deserve."""
_ASSIN_REPEATS = 2  # Its pairs are people's own, but ASSIN 2's captions and STS-B outnumber them.
app = typer.Typer()
Rows = Sequence[tuple[str, str, float]]


def featurise(lang: str, rows: Rows, model: Model) -> tuple[Array, Array]:
    scorer = Scorer(model.system, tables_for(model, lang))
    comparisons = (each.measured for each in scorer.compare(analysed(model, lang, rows)))
    compared = zip(comparisons, (gold for _, _, gold in rows), strict=True)
    features, gold = zip(*((c.features, g) for c, g in compared if c.matches[0]), strict=True)
    return np.array(features), np.array(gold)


def training_rows(lang: str) -> Rows:
    """The labelled pairs, and made-up ones that pin both ends of the scale."""
    rows = [row for data in training_files(lang) for row in data.unit_rows()]
    picks = np.random.default_rng(0).integers(len(rows), size=(len(rows) // 6, 2))
    unrelated = [(rows[i][0], rows[j][1], 0.0) for i, j in picks]
    # A mixed pair's first text is in Portuguese, so none can be paired with itself.
    equal = [(rows[i][0], rows[i][0], 1.0) for i, _ in picks[::3] if lang != MIXED]
    assin = [row for data in split(ASSIN_BR, "train") for row in data.unit_rows() if lang == "pt"]
    return [*rows, *unrelated, *equal, *assin * (_ASSIN_REPEATS - 1)]


def fitted_head(lang: str, features: Array, gold: Array, without: str = "") -> Head:
    """The fitted head, with a share of the score given to the cosine of the texts' vectors."""
    head = calibrate(features, gold, NAMES, without=without)
    share = 0 if without == "overall" else _OVERALL_SHARES[lang]
    weights = head.weights + share * (np.array(NAMES) == "overall: cosine")
    return replace(head.scaled(1 - share), weights=weights)


@app.command()
def fit() -> None:
    model = rebuilt_model()
    for lang in (*CODES, MIXED):
        state = fitted_head(lang, *featurise(lang, training_rows(lang), model)).state()
        write_parameters(model.path(f"head-{lang}.json"), state)


@app.command()
def ablate() -> None:
    """Pearson on the dev sets, with the head fitted again without each group."""
    groups = ["", *dict.fromkeys(name.split(":")[0] for name in NAMES)]
    table: dict[str, dict[str, object]] = {}
    for lang in CODES:
        training = featurise(lang, training_rows(lang), DEFAULT)
        dev = {
            benchmark.name: [
                featurise(lang, data.unit_rows(), DEFAULT) for data in split(benchmark, "dev")
            ]
            for benchmark in BENCHMARKS
            if benchmark.lang == lang
        }
        for group in groups:
            head = fitted_head(lang, *training, without=group)
            row = table.setdefault(f"without {group}" if group else "all features", {})
            for name, domains in dev.items():
                row[name] = float(
                    mean_pearson([(head.predict(x).clip(0, 1), y) for x, y in domains])
                )
    publish("ablation", table, "Pearson on the dev sets (SemEval-2014 for SemEval-15)")


if __name__ == "__main__":
    app()
