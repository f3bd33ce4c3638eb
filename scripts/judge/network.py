"""The judge in PyTorch, for training. `spacy_flexsts/relate/judge.py` is the same in NumPy."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import nn
from torch.nn import functional
from transformers import AutoModelForSequenceClassification

from spacy_flexsts.relate.vocabulary import MARKS, Coded
from spacy_flexsts.storage import Array, State

from .entries import SHIFT_ROWS, Entries

BASE = "cross-encoder/nli-deberta-v3-xsmall"
_STARTING_LABELS = [1, 1, 2, 0, 2]  # among the base model's contradiction, entailment and neutral
_HEADS, _HEAD_WIDTH = 6, 64
_REACH = 127  # Up to this distance, the base model has a vector for each.


class Network(nn.Module):  # type: ignore[misc]
    def __init__(self, entries: Entries) -> None:
        super().__init__()
        base = AutoModelForSequenceClassification.from_pretrained(BASE).float()
        embeddings, encoder = base.deberta.embeddings, base.deberta.encoder
        self.entries = entries
        self.pieces = embeddings.word_embeddings.weight.detach()[entries.base_ids]
        sources, shares = (torch.tensor(x.astype(float)) for x in (entries.sources, entries.shares))
        mixed = functional.embedding_bag(
            sources.long(), self.pieces, mode="sum", per_sample_weights=shares.float()
        )
        self.vectors = torch.cat([self.pieces, mixed])
        rows = np.pad(entries.shift_rows, ((len(self.pieces), 0), (0, 0)))
        self.shift_rows = torch.tensor(rows.astype(int))
        middle, width = len(encoder.rel_embeddings.weight) // 2, self.pieces.shape[1]
        distances = encoder.rel_embeddings.weight[middle - _REACH : middle + _REACH + 1]
        self.distances = encoder.LayerNorm(distances).detach()
        self.norm, self.layers, self.pooler = embeddings.LayerNorm, encoder.layer, base.pooler.dense
        self.shifts = nn.Embedding(SHIFT_ROWS, width, padding_idx=0, sparse=True)
        self.marks = nn.Embedding(MARKS, width)
        nn.init.zeros_(self.shifts.weight)
        nn.init.zeros_(self.marks.weight)
        self.head = nn.Linear(width, len(_STARTING_LABELS))
        start = base.classifier.state_dict()
        self.head.load_state_dict({name: each[_STARTING_LABELS] for name, each in start.items()})

    def forward(self, pairs: Sequence[Coded]) -> Any:
        entries, marks = (
            nn.utils.rnn.pad_sequence(list(map(torch.tensor, rows)), batch_first=True)
            for rows in zip(*pairs, strict=True)
        )
        x = self.norm(self.vectors[entries]) + self.marks(marks)
        x = x + self.shifts(self.shift_rows[entries]).sum(dim=2)
        length, lengths = x.shape[1], torch.tensor([len(pair.entries) for pair in pairs])
        padding = torch.where(torch.arange(length) < lengths[:, None], 0, -1e4)[:, None, None]
        near = self.distances[torch.arange(1 - length, length).clip(-_REACH, _REACH) + _REACH]
        for layer in self.layers:
            output = layer.attention.output
            attended = _attend(layer.attention.self, x, near, padding)
            if layer is self.layers[-1]:  # Only the opening token is read.
                x, attended = x[:, :1], attended[:, :1]
            x = output.LayerNorm(x + output.dense(attended))
            inner = functional.gelu(layer.intermediate.dense(x), approximate="tanh")
            x = layer.output.LayerNorm(x + layer.output.dense(inner))
        return self.head(functional.gelu(self.pooler(x[:, 0]), approximate="tanh")).float()

    def keep_units(self, units: Sequence[Any]) -> None:
        """Cut each layer's feed-forward part down to some of its units."""
        for layer, kept in zip(self.layers, units, strict=True):
            widen, narrow = layer.intermediate.dense, layer.output.dense
            widen.weight, widen.bias, narrow.weight = (
                nn.Parameter(each.detach().contiguous())
                for each in (widen.weight[kept], widen.bias[kept], narrow.weight[:, kept])
            )

    def restore(self, saved: dict[str, Any]) -> None:
        names = (f"layers.{i}.intermediate.dense.bias" for i in range(len(self.layers)))
        self.keep_units([torch.arange(len(saved[name])) for name in names])
        self.load_state_dict(saved)

    def exported(self) -> State:
        """What the package's judge loads. Each matrix is int8, with a scale for each row."""
        entries = self.entries
        state: State = {name: getattr(entries, name) for name in entries._fields}
        del state["base_ids"]
        state |= {"layers": len(self.layers)}
        state |= {"distances": _array(self.distances), "marks": _array(self.marks.weight)}
        state |= _quantised("piece vectors", self.pieces) | _quantised("shifts", self.shifts.weight)
        parts = {"norm": self.norm, "pooler": self.pooler, "head": self.head}
        for i, layer in enumerate(self.layers):
            attention = layer.attention
            parts |= {
                f"{i}.query": attention.self.query_proj,
                f"{i}.key": attention.self.key_proj,
                f"{i}.value": attention.self.value_proj,
                f"{i}.mix": attention.output.dense,
                f"{i}.first norm": attention.output.LayerNorm,
                f"{i}.widen": layer.intermediate.dense,
                f"{i}.narrow": layer.output.dense,
                f"{i}.second norm": layer.output.LayerNorm,
            }
        for name, part in parts.items():
            is_matrix = part.weight.dim() == 2
            state |= _quantised(name, part.weight) if is_matrix else {name: _array(part.weight)}
            state[f"{name} bias"] = _array(part.bias)
        return state


def _attend(projections: Any, x: Any, near: Any, padding: Any) -> Any:
    """DeBERTa's attention: content to content, content to distance, and distance to content."""
    length = x.shape[1]

    def by_head(y: Any) -> Any:
        return y.unflatten(-1, (_HEADS, _HEAD_WIDTH)).transpose(-3, -2)

    def by_distance(y: Any, distances: Any) -> Any:
        scores = torch.einsum("bhld,hrd->bhlr", y, by_head(distances)).flatten(2)
        return scores[..., length - 1 : -1].unflatten(2, (length, 2 * length - 2))[..., :length]

    query, key = projections.query_proj, projections.key_proj
    queries, keys, values = (by_head(each(x)) for each in (query, key, projections.value_proj))
    scores = queries @ keys.mT + by_distance(queries, key(near.flip(0)))
    scores = scores + by_distance(keys, query(near)).mT
    weights = (scores / (3 * _HEAD_WIDTH) ** 0.5 + padding).softmax(dim=-1)
    return (weights @ values).transpose(1, 2).flatten(2)


def _array(tensor: Any) -> Array:
    return np.asarray(tensor.detach().numpy())


def _quantised(name: str, tensor: Any) -> State:
    matrix = _array(tensor)
    scales = np.abs(matrix).max(axis=1).clip(1e-8) / 127
    return {name: np.rint(matrix / scales[:, None]).astype(np.int8), f"{name} scales": scales}
