"""How near the model in training/model/ comes to the one that ships, on dev sets."""

import numpy as np
import typer
from sklearn.metrics import roc_auc_score

from spacy_flexsts.compare.scorer import Scorer
from spacy_flexsts.learn.metrics import pearson
from spacy_flexsts.model import DEFAULT, Model
from spacy_flexsts.storage import Array

from .benchmarks import BENCHMARKS, split
from .judge.examples import Example
from .last_layer import compared, relator_of
from .merging import checks_of
from .rebuilt import analysed, rebuilt_model, tables_for
from .results import publish


def _scores(model: Model, lang: str, pairs: list[tuple[str, str]]) -> Array:
    scorer = Scorer(model.system, tables_for(model, lang))
    return np.fromiter(scorer.score(analysed(model, lang, pairs)), float)


def _vectors(model: Model, lang: str, pairs: list[tuple[str, str]]) -> Array:
    embedder = model.knowledge(lang).embedder
    return embedder.unit_rows(embedder.total(embedder.norms(text)) for text, _ in pairs)


def main() -> None:
    models = {"shipped": DEFAULT, "rebuilt": rebuilt_model()}
    table: dict[str, dict[str, object]] = {}
    for benchmark in BENCHMARKS:
        rows = [row for data in split(benchmark, "dev") for row in data.unit_rows()]
        pairs, gold = [row[:2] for row in rows], np.array([row[2] for row in rows])
        old, new = (_scores(each, benchmark.lang, pairs) for each in models.values())
        vectors = (_vectors(each, benchmark.lang, pairs) for each in models.values())
        table[f"{benchmark.name}, Pearson"] = {
            "shipped": float(pearson(old, gold)),
            "rebuilt": float(pearson(new, gold)),
            "mean change of a score": float(np.abs(new - old).mean()),
            "cosine of a text's vectors": float(np.vecdot(*vectors).mean()),
        }
    lines = checks_of("natural-dev")
    examples = [Example(a, b, (), (lang, lang)) for lang, a, b, _ in lines]
    is_same = [line[3] for line in lines]
    table["natural-dev, AUC"] = {
        name: roc_auc_score(is_same, relator_of(model).equivalence(compared(model, examples)))
        for name, model in models.items()
    }
    publish("closeness", table, "The rebuilt model beside the shipped one")


if __name__ == "__main__":
    typer.run(main)
