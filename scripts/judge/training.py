"""Fine-tune the judge, round by round. A round that is stopped goes on from its checkpoint."""

import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import torch
from torch import nn

from spacy_flexsts.model import Model
from spacy_flexsts.relate.labels import LABELS
from spacy_flexsts.relate.vocabulary import Coded, Passage, Vocabulary
from spacy_flexsts.storage import replacing

from .examples import Example
from .network import Network

_PART, _PARTS = 16, 3  # A step takes several parts, each of pairs of about one length.
_LONGEST = 150  # entries
_WARM_UP, _SAVED_EVERY = 50, 100  # steps
_OF_NEW_LAYERS, _OF_SHIFTS = 10, 120  # their rates, as multiples of the rest's
_MEASURED_PARTS = 120
Part = tuple[list[Coded], Any]
"""Some pairs, and the relations that each allows."""


class Round(NamedTuple):
    name: str
    shares: dict[str, int]  # of the sources in `examples.py`
    examples: int
    rates: tuple[float, float]  # at its start and at its end
    units: int | None = None  # The feed-forward layers are first cut down to this mean width.


def coded(example: Example, model: Model, vocabulary: Vocabulary) -> Coded:
    a, b = (
        Passage([token.word for token in model.knowledge(lang).tokenizer(text)], lang)
        for text, lang in zip(example[:2], example.langs, strict=True)
    )
    return vocabulary.code(a, b)


def in_parts(
    examples: Sequence[Example], model: Model, vocabulary: Vocabulary, random: Random
) -> list[Part]:
    """The longer text mostly comes first, as it does when the judge is used."""
    rows = []
    for each in examples:
        is_swapped = (len(each.a) < len(each.b)) == (random.random() < 0.8)
        example = each.swapped() if is_swapped else each
        if len((pair := coded(example, model, vocabulary)).entries) <= _LONGEST:
            rows.append((pair, [label in example.allowed for label in LABELS]))
    rows.sort(key=lambda row: len(row[0].entries) + random.random())
    chunks = [rows[start : start + _PART] for start in range(0, len(rows), _PART)]
    random.shuffle(chunks)
    return [([x for x, _ in each], torch.tensor([y for _, y in each])) for each in chunks]


def _loss(network: Network, part: Part) -> Any:
    """Minus the log of the summed probability of the relations that a pair allows."""
    pairs, allowed = part
    with torch.autocast("cpu", torch.bfloat16):
        logits = network(pairs)
    return -logits.log_softmax(dim=1).masked_fill(~allowed, -1e4).logsumexp(dim=1).mean()


def prune(network: Network, parts: Sequence[Part], units: int) -> None:
    """Keep the feed-forward units whose loss would cost most, to the first order."""
    weights = [layer.output.dense.weight for layer in network.layers]
    costs = [torch.zeros(each.shape[1]) for each in weights]
    for part in parts[:_MEASURED_PARTS]:
        gradients = torch.autograd.grad(_loss(network, part), weights)
        for cost, weight, gradient in zip(costs, weights, gradients, strict=True):
            cost += (weight.detach() * gradient).sum(dim=0).abs()
    least = torch.cat(costs).topk(units * len(costs)).values[-1]
    widths = [max(int((cost >= least).sum()) // 64 * 64, 256) for cost in costs]
    network.keep_units([cost.topk(w).indices for cost, w in zip(costs, widths, strict=True)])


def train(network: Network, parts: Sequence[Part], plan: Round, checkpoint: Path) -> Iterator[str]:
    """Yields a line of progress at each checkpoint."""
    saved = torch.load(checkpoint) if checkpoint.exists() else None
    if saved:
        network.restore(saved["network"])
    elif plan.units:
        prune(network, parts, plan.units)
    new = [*network.head.parameters(), *network.marks.parameters()]
    old = [p for x in (network.norm, network.layers, network.pooler) for p in x.parameters()]
    optimisers = [
        torch.optim.AdamW([{"params": old}, {"params": new}], fused=True),
        torch.optim.SparseAdam(network.shifts.parameters()),
    ]
    for optimiser, state in zip(optimisers, saved["optimisers"] if saved else (), strict=False):
        optimiser.load_state_dict(state)
    groups = [group for each in optimisers for group in each.param_groups]
    steps, (first, last) = len(parts) // _PARTS, plan.rates
    losses, started = [], time.monotonic()
    for step in range(saved["step"] if saved else 0, steps):
        rate = min((step + 1) / _WARM_UP, 1) * (first + (last - first) * step / steps)
        for group, factor in zip(groups, (1, _OF_NEW_LAYERS, _OF_SHIFTS), strict=True):
            group["lr"] = factor * rate
        for part in parts[_PARTS * step : _PARTS * (step + 1)]:
            loss = _loss(network, part)
            loss.backward()
            losses.append(loss.item())
        nn.utils.clip_grad_norm_(old + new, _PARTS)
        for optimiser in optimisers:
            optimiser.step()
            optimiser.zero_grad()
        if (step + 1) % _SAVED_EVERY == 0 or step + 1 == steps:
            states = [each.state_dict() for each in optimisers]
            with replacing(checkpoint) as scratch:
                state = {"network": network.state_dict(), "optimisers": states, "step": step + 1}
                torch.save(state, scratch)
            speed = _PART * len(losses) / (time.monotonic() - started)
            loss = sum(losses) / len(losses)
            yield f"{plan.name}: step {step + 1} of {steps}, loss {loss:.3f}, {speed:.0f} pairs/s"
            losses, started = [], time.monotonic()
