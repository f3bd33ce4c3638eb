"""Train a relation's head: from the start, or further on a user's labelled pairs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import logsumexp, softmax
from thinc.api import Adam

from ..compare.comparison import TextPair
from ..relate.inputs import BothWays
from ..relate.labels import LABELS, SWAPPED, allowed_by, label_named
from ..relate.relation_head import RelationHead, joint_logits
from ..relate.relator import Relator
from ..storage import Array

_BATCH = 128
_CUE_DROPOUT = 0.2
_HELD_OUT = 0.15
FEWEST_PAIRS = 20


class Examples(NamedTuple):
    pairs: Sequence[BothWays]
    allowed: Array  # (pairs, LABELS): a label may leave several relations possible

    def take(self, rows: Array) -> "Examples":
        return Examples([self.pairs[i] for i in rows], self.allowed[rows])


@dataclass(frozen=True)
class RelationReport:
    """The accuracy before and after, on pairs that were held out of a first fit."""

    pairs: int
    before: float
    after: float


def examples_of(relator: Relator, pairs: Iterable[TextPair], labels: Sequence[Any]) -> Examples:
    """Less the pairs that the head does not decide alone: equal ones, empty ones and long ones."""
    named = [label_named(label) or "" for label in labels]
    if "" in named:
        row = named.index("")
        raise ValueError(
            f"Row {row} has the label {labels[row]!r}. Use {', '.join(LABELS)}, or the names of a "
            "set of entailments, such as entailment, contradiction, paraphrase, neutral and none."
        )
    if len(set(named)) < 2:
        raise ValueError("Fitting relations needs rows with at least two different labels.")
    inputs = list(relator.examples(pairs))
    rows = [row for row, pair in enumerate(inputs) if pair]
    return Examples(list(filter(None, inputs)), allowed_by(named)[rows])


def train(head: RelationHead, examples: Examples, *, epochs: int, rate: float) -> RelationHead:
    """Raise the summed probability of the relations that each example allows."""
    network, random = head.network(), np.random.default_rng(0)
    optimiser = Adam(rate, L2=1e-2, L2_is_weight_decay=True, use_averages=False)
    count = len(examples.pairs)
    order = np.concatenate([random.permutation(count) for _ in range(epochs)])
    for start in range(0, len(order), _BATCH):
        optimiser.learn_rate = rate * min(1, 2 * (1 - start / len(order)))
        batch = examples.take(order[start : start + _BATCH])
        thinned = [_with_fewer_cues(pair, random) for pair in batch.pairs]
        outputs, backprop = network.begin_update(head.batch(thinned))
        logits = joint_logits(outputs)
        errors = softmax(logits, axis=1) - softmax(np.where(batch.allowed, logits, -np.inf), axis=1)
        gradient = np.stack([errors, errors[:, SWAPPED]], axis=1).reshape(outputs.shape)
        backprop((gradient / len(errors)).astype(np.float32))
        network.finish_update(optimiser)
    return head.with_parameters_of(network)


def _with_fewer_cues(pair: BothWays, random: np.random.Generator) -> BothWays:
    """Drop some cues, but never the first, so that the head does not learn words by heart."""
    first, second = (
        each._replace(
            cues=each.cues[np.append(True, random.random(len(each.cues) - 1) > _CUE_DROPOUT)]
        )
        for each in pair
    )
    return first, second


def loss(logits: Array, allowed: Array) -> float:
    """Minus the mean log of the probability of what is allowed."""
    return float(np.mean(logsumexp(logits, axis=1) - logsumexp(logits, axis=1, b=allowed)))


def best_temperature(logits: Array, allowed: Array) -> float:
    return float(minimize_scalar(lambda t: loss(logits / t, allowed), bounds=(0.7, 4)).x)


def fit_further(head: RelationHead, examples: Examples) -> tuple[RelationHead, RelationReport]:
    """Choose how long to train, if at all, on held-out pairs. Then train that long on them all."""
    count = len(examples.pairs)
    if count < FEWEST_PAIRS:
        raise ValueError(
            f"Fitting relations needs {FEWEST_PAIRS} pairs of different short texts, not {count}."
        )
    order = np.random.default_rng(0).permutation(count)
    cut = max(int(_HELD_OUT * count), 5)
    held, kept = examples.take(order[:cut]), examples.take(order[cut:])

    def trained(on: Examples, epochs: int) -> RelationHead:
        # Few pairs make few steps, so they are seen more often.
        return (
            train(head, on, epochs=epochs * max(1, 2_000 // count), rate=1e-3) if epochs else head
        )

    logits = {epochs: trained(kept, epochs).logits(held.pairs) for epochs in (0, 2, 5)}
    temperatures = {epochs: best_temperature(each, held.allowed) for epochs, each in logits.items()}
    best = min(logits, key=lambda epochs: loss(logits[epochs] / temperatures[epochs], held.allowed))
    before, after = (
        float(held.allowed[np.arange(cut), logits[epochs].argmax(axis=1)].mean())
        for epochs in (0, best)
    )
    fitted = trained(examples, best)
    calibrated = replace(fitted, temperature=fitted.temperature * temperatures[best])
    return calibrated, RelationReport(count, before, after)
