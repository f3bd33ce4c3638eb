"""Fit the relation's last layer, on pairs that the judge has not seen, into training/model/."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import typer

from spacy_flexsts.compare.comparison import Comparison
from spacy_flexsts.compare.scorer import Scorer
from spacy_flexsts.learn.relation_fitting import Examples, examples_of, fit_layer
from spacy_flexsts.model import Model
from spacy_flexsts.relate.labels import EQUIVALENT, LABELS
from spacy_flexsts.relate.last_layer import INPUT_NAMES, LastLayer
from spacy_flexsts.relate.relator import Relator
from spacy_flexsts.relate.weighing import Weigher
from spacy_flexsts.storage import pack, unpack, write_bytes
from spacy_flexsts.text.languages import MIXED

from . import texts
from .entailment import SETS, rows_of
from .judge.examples import Example, Sources
from .neighbours import key_of, neighbours
from .rebuilt import rebuilt_model, tables_for, write_parameters

_SHARES = {"families": 30, "neighbours": 10, "claims": 8, "written": 3, "messages": 2, "edits": 4}
_SHARES |= {"paws": 5, "assin": 4, "assin_2": 4, "inferbr": 5, "inferences": 2}
_PAIRS = 7_700
_STIFFNESS = {"judge": 10, "conflict": 10, "conflicts": 1e5, "details": 1e5}
"""The last two are the score's costs of conflicts, which must not undo the least costs below."""
_USUAL_STIFFNESS = 100
_LEAST_COSTS = {"question": 3, "name": 2, "modal": 2}
_LEAST_COSTS |= dict.fromkeys(["quantifier", "direction", "tense", "antonym"], 1)
"""In logits of `equivalent`. The pairs hold too few of these conflicts to learn what they cost."""
_REAL_REPEATS = 4  # Real messages are a small share of the pairs, and what users have.


def relator_of(model: Model) -> Relator:
    tables = tables_for(model, MIXED)
    return Relator(
        Weigher(model.load_judge, [model.last_layer], tables), Scorer(model.system, tables)
    )


def compared(model: Model, examples: Sequence[Example]) -> Iterator[Comparison]:
    read = [model.knowledge(lang).analyser for each in examples for lang in each.langs]
    pairs = ((read[2 * i](x.a), read[2 * i + 1](x.b)) for i, x in enumerate(examples))
    return relator_of(model).scorer.compare(pairs)


def layer_examples(model: Model, examples: Sequence[Example]) -> Examples:
    allowed = np.array([[label in each.allowed for label in LABELS] for each in examples])
    return examples_of(relator_of(model), compared(model, examples), allowed)


def training_examples(model: Model) -> Examples:
    drawn = list(Sources(model, Random(0), for_layer=True).draw(_SHARES, _PAIRS))
    real, others = (
        layer_examples(model, [each for name, each in drawn if (name == "neighbours") == is_real])
        for is_real in (True, False)
    )
    return Examples(*map(np.concatenate, zip(others, *[real] * _REAL_REPEATS, strict=True)))


def fitted_layer(examples: Examples) -> LastLayer:
    """It starts from the judge's own answer, which the other inputs must earn a change to."""
    passed_on = np.eye(len(INPUT_NAMES), len(LABELS))
    stiffness = [_STIFFNESS.get(name.split(":")[0], _USUAL_STIFFNESS) for name in INPUT_NAMES]
    lowest, highest = np.full(passed_on.shape, -np.inf), np.full(passed_on.shape, np.inf)
    for row, (family, kind) in enumerate(name.split(": ") for name in INPUT_NAMES):
        if family == "conflict":
            # Only the differences between logits count, so the other labels may not fall with it.
            lowest[row, EQUIVALENT + 1 :], highest[row, EQUIVALENT] = 0, -_LEAST_COSTS.get(kind, 0)
    change = fit_layer(
        examples, examples.inputs @ passed_on, np.array(stiffness), np.array([lowest, highest])
    )
    bias = change.bias + change.means @ passed_on
    return LastLayer(INPUT_NAMES, change.means, change.weights + passed_on, bias)


def refresh_probes(model: Model) -> None:
    """Work out today's inputs for the pairs by which a relation of format 2 is carried over."""
    path = model.path("earlier-formats.npz")
    state = unpack("earlier formats", path)
    pairs = [
        *(row[:2] for each in SETS for row in rows_of(each, "train")),
        *(row[1:3] for row in neighbours("train")),
        *(row[:2] for lang in ("pt", "en") for row in texts.written_relations(lang)),
        *texts.written_translations(),
    ]
    by_key = {key_of(text): text for pair in pairs for text in pair}
    probes = [Example(by_key[a], by_key[b], (), (lang, lang)) for lang, a, b in state["pairs"]]
    judged, inputs = relator_of(model).weigher.inputs(list(compared(model, probes)))
    state |= {"judged": np.array(judged), "inputs": inputs.astype(np.float16)}
    write_bytes(path, pack("earlier formats", state, compress=True))


def main() -> None:
    model = rebuilt_model()
    layer = fitted_layer(training_examples(model))
    write_parameters(model.path("last-layer.json"), layer.state())
    refresh_probes(model)


if __name__ == "__main__":
    typer.run(main)
