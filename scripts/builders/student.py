"""Train the embedder's vectors, so that their sums imitate a teacher's sentence embeddings.

A piece's vector is its start, plus a correction from a network that all pieces share, plus a shift
for its stem and one of its own. So what the text teaches carries over to the words that it lacks.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from spacy_flexsts.storage import Array

_PAIRS = 256  # in a batch


@dataclass(frozen=True)
class Recipe:
    epochs: int = 2
    batch: int = 512
    ranking: float = 0.5  # the weight of matching the teacher's neighbours, beside its direction
    sharpness: float = 10  # of the softmax over a batch's cosines
    anchor: float = 0.05  # how firmly a word is held to its start
    dropout: float = 0.05  # of a text's pieces
    rate: float = 4e-3  # of the shifts
    contrast: float = 0.0  # the weight of telling a text's paraphrase from the batch's other texts
    hidden: int = 512
    seed: int = 0


class Pieces(NamedTuple):
    """One row for each piece of either language."""

    starts: Array  # (pieces, dimensions), of length 1; zero for a phrase
    hints: Array  # (pieces, any): what else the shared network may read
    rarity: Array
    stems: Array  # pieces with the same number share a shift


def train(
    pieces: Pieces,
    bags: Sequence[list[int]],
    targets: Array,
    recipe: Recipe,
    pairs: Sequence[tuple[list[int], list[int]]] = (),
) -> Array:
    """The pieces' vectors, such that each bag of them sums to about its target's direction.

    The two bags of each of `pairs` mean the same. Pairs that stand together are hard to tell apart.
    """
    import torch
    from torch.nn import functional

    torch.manual_seed(recipe.seed)
    starts, hints, rarity, stems = (torch.tensor(each) for each in pieces)
    inputs, wanted = torch.cat([8 * starts, hints], dim=1), torch.tensor(targets)
    is_word, width = starts.any(dim=1).float(), starts.shape[1] + 1
    shared = torch.nn.Sequential(
        torch.nn.Linear(inputs.shape[1], recipe.hidden),
        torch.nn.GELU(),
        torch.nn.Linear(recipe.hidden, width),
    )
    shifts = torch.nn.Embedding(len(starts) + int(stems.max()) + 1, width, sparse=True)
    torch.nn.init.zeros_(shifts.weight)
    optimisers = [
        torch.optim.Adam(shared.parameters()),
        torch.optim.SparseAdam(shifts.parameters(), recipe.rate),
    ]

    def student(rows: Any) -> tuple[Any, Any]:
        with torch.autocast("cpu", torch.bfloat16):
            correction = shared(inputs[rows]).float() * is_word[rows, None]
        change = 0.1 * correction + shifts(rows) + shifts(len(starts) + stems[rows])
        vectors = starts[rows] + change[:, 1:]
        return vectors, (rarity[rows] + 0.1) * torch.exp(4 * change[:, 0])

    batches = _alike_batches(targets, recipe)
    schedules = [torch.optim.lr_scheduler.LinearLR(o, 1, 0.01, len(batches)) for o in optimisers]
    for batch in batches:
        first = int(torch.randint(max(len(pairs) - _PAIRS, 1), ()))
        some = pairs[first : first + _PAIRS]
        chosen = [bags[i] for i in batch.tolist()] + [bag for pair in some for bag in pair]
        rows, places = torch.tensor(np.concatenate(chosen)).unique(return_inverse=True)
        offsets = torch.tensor([0, *map(len, chosen[:-1])]).cumsum(0)
        vectors, weights = student(rows)
        kept = (torch.rand(len(places)) > recipe.dropout).float()
        sums = functional.embedding_bag(
            places, vectors * weights[:, None], offsets, mode="sum", per_sample_weights=kept
        )
        found, paired = functional.normalize(sums).tensor_split([len(batch)])
        goal = wanted[batch]
        neighbours = (recipe.sharpness * goal @ goal.T).softmax(dim=1)
        loss = -(found * goal).sum(dim=1).mean()
        loss += recipe.ranking * functional.cross_entropy(
            recipe.sharpness * found @ goal.T, neighbours
        )
        if some:
            likeness = 2 * recipe.sharpness * paired[::2] @ paired[1::2].T
            loss += recipe.contrast * functional.cross_entropy(likeness, torch.arange(len(some)))
        loss -= recipe.anchor * (functional.normalize(vectors) * starts[rows]).sum(dim=1).mean()
        loss.backward()  # type: ignore[no-untyped-call, unused-ignore]
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()

    with torch.no_grad():
        vectors, weights = student(torch.arange(len(starts)))
    return np.asarray((vectors * weights[:, None]).numpy())


def _alike_batches(targets: Array, recipe: Recipe) -> list[Array]:
    """Batches made of small groups of alike texts, whose differences are the ones to learn."""
    random, batches = np.random.default_rng(recipe.seed), []
    for _ in range(recipe.epochs):
        centres = targets[random.choice(len(targets), min(len(targets), 512), replace=False)]
        clusters = (targets @ centres.T).argmax(axis=1)
        order = np.lexsort((random.random(len(targets)), clusters))
        groups = np.array_split(order, max(len(order) // 8, 1))
        mixed = np.concatenate([groups[i] for i in random.permutation(len(groups))])
        batches += np.array_split(mixed, max(len(mixed) // recipe.batch, 1))
    return batches


def bridge(sources: Array, targets: Array, epochs: int = 8) -> Any:
    """A function from one teacher's embeddings to the other's, learnt on texts that both saw."""
    import torch
    from torch.nn import functional

    torch.manual_seed(0)
    mean, spread = sources.mean(axis=0), sources.std()
    inputs, wanted = torch.tensor((sources - mean) / spread), torch.tensor(targets)
    direct = torch.nn.Linear(inputs.shape[1], wanted.shape[1])
    deep = torch.nn.Sequential(
        torch.nn.Linear(inputs.shape[1], 1024),
        torch.nn.GELU(),
        torch.nn.Dropout(0.2),
        torch.nn.Linear(1024, wanted.shape[1]),
    )
    optimiser = torch.optim.AdamW([*direct.parameters(), *deep.parameters()], 3e-3)
    batches = [batch for _ in range(epochs) for batch in torch.randperm(len(inputs)).split(256)]
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1, 0.01, len(batches))
    for batch in batches:
        with torch.autocast("cpu", torch.bfloat16):
            found = direct(inputs[batch]) + deep(inputs[batch])
        loss = -functional.cosine_similarity(found.float(), wanted[batch]).mean()
        loss.backward()  # type: ignore[no-untyped-call, unused-ignore]
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()

    def carry(embeddings: Array) -> Array:
        with torch.no_grad():
            given = torch.tensor((embeddings - mean) / spread)
            return np.asarray(functional.normalize(direct(given) + deep.eval()(given)).numpy())

    return carry
