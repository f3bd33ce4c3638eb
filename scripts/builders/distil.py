"""Distil word vectors whose weighted sum imitates the teacher's sentence embedding.

A word's vector starts as the teacher's embedding of the word alone. One small network, shared by
all words, learns how to correct that start and how much each word matters, so what the corpus
teaches carries over to the words it lacks. Each word also learns a small shift of its own.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from spacy_flexsts.papers.filtering import PapersAnalyser
from spacy_flexsts.storage import Array, State
from spacy_flexsts.text.knowledge import Knowledge
from spacy_flexsts.text.vector_table import VectorTable, unit_rows


@dataclass(frozen=True)
class Recipe:
    dimensions: int = 192
    whitening: float = 0.3  # 0 keeps the teacher's variances, 1 makes them equal
    anchor: float = 0.1  # how firmly a word is held to the teacher's view of it alone
    synonymy: float = 0.3  # how firmly WordNet's synonyms are drawn together
    epochs: int = 6
    batch: int = 512
    seed: int = 0


def vocabulary(lexicon: State, size: int = 55_000, forms: int = 25_000) -> list[str]:
    """The commonest forms, then lemmas, to which rarer forms back off."""
    rows = np.concatenate([lexicon["base"][:forms], lexicon["lemma"][lexicon["base"][forms:]]])
    return list(dict.fromkeys(lexicon["words"][row] for row in rows))[:size]


def distil(
    knowledge: Knowledge,
    words: Sequence[str],
    word_embeddings: Array,
    sentences: Sequence[str],
    sentence_embeddings: Array,
    recipe: Recipe,
) -> tuple[Array, Array]:
    """Vectors as int8, of shape (words, dimensions), and each word's salience as float16."""
    import torch
    from torch.nn import functional

    torch.manual_seed(recipe.seed)
    alone, whole = (each - each.mean(axis=0) for each in (word_embeddings, sentence_embeddings))
    basis = _basis(np.concatenate([unit_rows(alone), unit_rows(whole)]), recipe)
    starts, targets = (torch.tensor(unit_rows(each @ basis)) for each in (alone, whole))
    rarity = torch.tensor([[knowledge.lexicon.word(word).weight] for word in words])
    inputs = torch.cat([torch.tensor(alone / alone.std()), 8 * (rarity - 0.5)], dim=1)
    bags = _bags(knowledge, words, sentences)
    synonyms = torch.tensor(_synonyms(knowledge, words))

    shared = torch.nn.Sequential(
        torch.nn.Linear(inputs.shape[1], 384),
        torch.nn.GELU(),
        torch.nn.Linear(384, len(basis.T) + 1),
    )
    own = torch.nn.Embedding(len(words), len(basis.T) + 1, sparse=True)
    torch.nn.init.zeros_(own.weight)
    optimisers = [
        torch.optim.Adam(shared.parameters()),
        torch.optim.SparseAdam(own.parameters(), 3e-3),
    ]

    def student(rows: Any) -> tuple[Any, Any]:
        change = 0.1 * shared(inputs[rows]) + own(rows)
        vectors = functional.normalize(starts[rows] + change[:, 1:])
        return vectors, (rarity[rows, 0] + 0.1) * torch.exp(4 * change[:, 0])

    batches = [
        batch
        for _ in range(recipe.epochs)
        for batch in torch.randperm(len(bags)).split(recipe.batch)
    ]
    schedules = [
        torch.optim.lr_scheduler.LinearLR(each, 1, 0.01, len(batches)) for each in optimisers
    ]
    for batch in batches:
        chosen = [bags[i] for i in batch.tolist()]
        rows, positions = torch.tensor([row for bag in chosen for row in bag]).unique(
            return_inverse=True
        )
        offsets = torch.tensor([0, *map(len, chosen[:-1])]).cumsum(0)
        vectors, salience = student(rows)
        sums = functional.embedding_bag(positions, vectors * salience[:, None], offsets, mode="sum")
        loss = -functional.cosine_similarity(sums, targets[batch]).mean()
        loss -= recipe.anchor * (vectors * starts[rows]).sum(dim=1).mean()
        pairs = synonyms[torch.randint(len(synonyms), (recipe.batch,))]
        loss -= (
            recipe.synonymy * (student(pairs[:, 0])[0] * student(pairs[:, 1])[0]).sum(dim=1).mean()
        )
        loss.backward()  # type: ignore[no-untyped-call, unused-ignore]
        for optimiser, schedule in zip(optimisers, schedules, strict=True):
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()

    with torch.no_grad():
        matrix, weights = (each.numpy() for each in student(torch.arange(len(words))))
    quantised = np.rint(127 * matrix / np.abs(matrix).max(axis=1, keepdims=True)).astype(np.int8)
    return quantised, (weights / np.median(weights)).astype(np.float16)


def _basis(embeddings: Array, recipe: Recipe) -> Array:
    variances, axes = np.linalg.eigh((embeddings.T @ embeddings).astype(float))
    top = slice(-1, -recipe.dimensions - 1, -1)
    return np.asarray(axes[:, top] / variances[top] ** (recipe.whitening / 2), np.float32)


def _synonyms(knowledge: Knowledge, words: Sequence[str]) -> list[tuple[int, int]]:
    """The rows of forms of one lemma, and of lemmas that share one of their commonest senses."""
    groups: dict[object, list[int]] = {}
    for row, word in enumerate(words):
        lemma = knowledge.lexicon.word(word).lemma
        for key in (lemma, *knowledge.wordnet.senses(word)[:3]):
            groups.setdefault(key, []).append(row)
    return [pair for rows in groups.values() for pair in combinations(rows[:5], 2)]


def _bags(knowledge: Knowledge, words: Sequence[str], sentences: Sequence[str]) -> list[list[int]]:
    """Each sentence as the rows that scoring would look up for it."""
    analyse, table = knowledge.analysers[PapersAnalyser], VectorTable(words, np.zeros((0, 0)))
    return [
        [
            row
            for row in {*map(table.row, [term.word for term in analyse(text).terms()])}
            if row >= 0
        ]
        for text in sentences
    ]
