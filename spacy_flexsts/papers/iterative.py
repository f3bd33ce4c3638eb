"""Kajiwara's iterative adaptation: align a corpus by φ, add the links' PPMI to φ, repeat."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

import numpy as np
from scipy import sparse
from scipy.optimize import linear_sum_assignment

from ..batching import batches
from ..storage import Array
from ..text.adaptation import Adaptation
from ..text.terms import Text, Word
from ..text.vector_table import VectorTable, unit_rows
from .hal import ppmi

EXACT_SENTENCES = 20_000
"""Up to this many sentences, maximum alignment covers all pairs."""
MOST_WORDS = 30_000
"""The commonest words of a corpus are adapted; the rest keep their general similarity."""
_LONGEST = 100  # terms: a longer sentence is taken in parts
_BLOCK = 8_000_000  # cells held at once


@dataclass(frozen=True)
class AdaptSettings:
    theta: float = 0.5
    eta: float = 0.1
    rounds: int = 2
    update: str = "add"
    aligner: str = "maximum"
    partners: int = 8  # candidate pairs a sentence, where not all pairs are aligned
    seed: int = 0

    def __post_init__(self) -> None:
        if self.update not in ("add", "average") or self.aligner not in ("maximum", "hungarian"):
            raise ValueError("update must be add or average, and aligner maximum or hungarian.")
        if not (0 <= self.theta < 1 and self.eta >= 0 and self.rounds >= 0 and self.partners > 0):
            raise ValueError(
                "theta must be from 0 to under 1, eta and rounds 0 or more, and partners 1 or more."
            )

    @classmethod
    def of(cls, settings: Mapping[str, Any]) -> "AdaptSettings":
        known = [each.name for each in fields(cls)]
        if unknown := settings.keys() - known:
            raise ValueError(
                f"Unknown adaptation setting {min(unknown)!r}. Use {', '.join(known)}."
            )
        return cls(**settings)


@dataclass(frozen=True)
class Corpus:
    words: list[Word]
    sentences: list[Array]  # of positions in `words`

    @classmethod
    def from_texts(cls, texts: Iterable[Text]) -> "Corpus":
        index: dict[str, int] = {}
        words: list[Word] = []
        sentences = []
        for sentence in (sentence for text in texts for sentence in text.sentences):
            ids = np.array([index.setdefault(w.norm, len(index)) for w in sentence.words], np.int32)
            for word, i in zip(sentence.words, ids.tolist(), strict=True):
                if i == len(words):
                    words.append(word)
            sentences += [ids[start : start + _LONGEST] for start in range(0, len(ids), _LONGEST)]
        if len(sentences) < 2:
            raise ValueError("Adaptation needs at least two sentences with words in them.")
        kept = np.argsort(-np.bincount(np.concatenate(sentences)), kind="stable")[:MOST_WORDS]
        rank = np.full(len(words), -1, np.int32)
        rank[kept] = np.arange(len(kept))
        ranked = (rank[ids] for ids in sentences)
        return cls([words[i] for i in kept], [ids[ids >= 0] for ids in ranked if ids.max() >= 0])


MovedPair = tuple[str, str, float, float]
"""Two words, with their φ before and after."""


def adapt_table(
    corpus: Corpus,
    table: VectorTable,
    settings: AdaptSettings,
    on_round: Callable[[], Any] | None = None,
) -> tuple[Adaptation | None, list[MovedPair]]:
    """The adaptation after the last round, if there is one, and the pairs that it moved most."""
    adaptation = None
    for adaptation in iterate(corpus, table, settings):  # noqa: B007
        if on_round:
            on_round()
    return adaptation, moved_most(adaptation, table.vectors(corpus.words)) if adaptation else []


def iterate(corpus: Corpus, table: VectorTable, settings: AdaptSettings) -> Iterator[Adaptation]:
    """The adaptation after each round."""
    size = len(corpus.words)
    vectors = table.vectors(corpus.words)
    is_exact = settings.aligner == "maximum" and len(corpus.sentences) <= EXACT_SENTENCES
    pairs = None if is_exact else candidate_pairs(corpus, settings)
    update, decay = sparse.csr_array((size, size)), 1.0
    for _ in range(settings.rounds):
        strong = _above(settings.theta, vectors, decay, update)
        if pairs is None:
            counts = align_all(corpus.sentences, strong)
        else:
            counts = align_pairs(corpus.sentences, pairs, strong, settings.aligner)
        learnt = ppmi((counts + counts.T) / 2)
        if learnt.nnz:
            learnt /= learnt.max()
        if settings.update == "add":
            update = update + settings.eta * learnt
        else:
            update, decay = (update + learnt) / 2, decay / 2
        yield Adaptation([word.norm for word in corpus.words], *_cells(update), decay)


def _cells(matrix: sparse.csr_array) -> tuple[Array, Array]:
    matrix.sort_indices()
    cells = matrix.tocoo()
    return cells.row.astype(np.int64) * matrix.shape[1] + cells.col, cells.data.astype(np.float32)


def _above(
    theta: float, vectors: Array, decay: float, update: sparse.csr_array
) -> sparse.csr_array:
    """The part of φ that is over θ, which is all that alignment can link."""
    blocks = []
    step = max(_BLOCK // len(vectors), 1)
    for start in range(0, len(vectors), step):
        phi = np.maximum(vectors[start : start + step] @ vectors.T, 0)
        np.fill_diagonal(phi[:, start:], 1)
        phi *= decay
        cells = update[start : start + step].tocoo()
        phi[cells.row, cells.col] += cells.data
        rows, columns = np.nonzero(phi > theta)
        values = np.minimum(phi[rows, columns], 1)
        blocks.append(sparse.csr_array((values, (rows, columns)), shape=phi.shape))
    return sparse.vstack(blocks, format="csr")


def align_all(sentences: Sequence[Array], strong: sparse.csr_array) -> sparse.csr_array:
    """A: how often x is linked to y, by maximum alignment of every sentence with every other.

    A word's best match in a sentence does not depend on where the word came from. So it is found
    once, and counts as often as the word occurs outside that sentence.
    """
    size = strong.shape[0]
    frequency = np.bincount(np.concatenate(sentences), minlength=size)

    def links(ids: Array) -> tuple[Array, Array, Array]:
        spans = [slice(strong.indptr[y], strong.indptr[y + 1]) for y in ids.tolist()]
        xs = np.concatenate([strong.indices[span] for span in spans])
        phi = np.concatenate([strong.data[span] for span in spans])
        ys = np.repeat(ids, [span.stop - span.start for span in spans])
        order = np.argsort(-phi, kind="stable")
        words, first = np.unique(xs[order], return_index=True)
        return words, ys[order[first]], frequency[words] - (words[:, None] == ids).sum(axis=1)

    return _tally(map(links, sentences), size)


def align_pairs(
    sentences: Sequence[Array], pairs: Array, strong: sparse.csr_array, aligner: str
) -> sparse.csr_array:
    """A, over the given pairs of sentences, each in both directions."""
    size = strong.shape[0]
    lengths = np.array([len(ids) for ids in sentences])
    flat, starts = np.concatenate([*sentences, [size]]), np.cumsum(lengths) - lengths
    padded = strong.copy()
    padded.resize((size + 1, size + 1))  # The last word pads, and matches nothing.
    padded.sort_indices()

    def side(chosen: Array) -> Array:
        steps = np.arange(lengths[chosen].max())
        ids: Array = flat[np.where(steps < lengths[chosen, None], starts[chosen, None] + steps, -1)]
        return ids

    def links(chosen: Array) -> tuple[Array, Array, Array]:
        x, y = side(chosen[:, 0]), side(chosen[:, 1])
        rows, columns = np.broadcast_arrays(x[:, :, None], y[:, None, :])
        phi = padded[rows.ravel(), columns.ravel()].reshape(rows.shape)
        if aligner == "maximum":
            ahead, back = phi.max(axis=2) > 0, phi.max(axis=1) > 0
            xs = [x[ahead], y[back]]
            ys = [
                np.take_along_axis(y, phi.argmax(axis=2), 1)[ahead],
                np.take_along_axis(x, phi.argmax(axis=1), 1)[back],
            ]
        else:
            assigned = [linear_sum_assignment(each, maximize=True) for each in phi]
            i, j = np.array(assigned).swapaxes(0, 1)
            pair = np.arange(len(phi))[:, None]
            is_linked = phi[pair, i, j] > 0
            xs = [x[pair, i][is_linked], y[pair, j][is_linked]]
            ys = xs[::-1]
        return np.concatenate(xs), np.concatenate(ys), np.ones(sum(map(len, xs)))

    # Pairs of like lengths go together, so that little is padding.
    ordered = pairs[np.lexsort(lengths[pairs].T)]
    return _tally((links(ordered[at : at + 1000]) for at in range(0, len(ordered), 1000)), size)


def _tally(parts: Iterable[tuple[Array, Array, Array]], size: int) -> sparse.csr_array:
    counts = sparse.csr_array((size, size))
    for batch in batches(parts, _BLOCK, size=_BLOCK // 2, length=lambda part: len(part[0])):
        xs, ys, times = map(np.concatenate, zip(*batch, strict=True))
        counts += sparse.csr_array((times.astype(float), (xs, ys)), shape=(size, size))
    return counts


def candidate_pairs(corpus: Corpus, settings: AdaptSettings) -> Array:
    """Shape (pairs, 2). In each pass, every sentence draws one of its words and meets the next
    sentence in a shuffle by that word: mostly one that drew the same, else a stranger."""
    random = np.random.default_rng(settings.seed)
    count = len(corpus.sentences)
    lengths = np.array([len(ids) for ids in corpus.sentences])
    flat, starts = np.concatenate(corpus.sentences), np.cumsum(lengths) - lengths
    passes = []
    for _ in range(settings.partners):
        order = np.lexsort((random.random(count), flat[starts + random.integers(lengths)]))
        passes.append(np.sort([order[:-1], order[1:]], axis=0).T)
    return np.unique(np.concatenate(passes), axis=0)


def moved_most(adaptation: Adaptation, vectors: Array, count: int = 20) -> list[MovedPair]:
    """The pairs of different words whose φ rose most. `vectors` are those of its words."""
    rows, columns = np.divmod(adaptation.cells, len(adaptation.words))
    top = np.flatnonzero(rows < columns)
    top = top[np.argsort(-adaptation.values[top], kind="stable")[: 50 * count]]
    a, b = ([adaptation.words[i] for i in side[top]] for side in (rows, columns))
    before = np.clip((vectors[rows[top]] * vectors[columns[top]]).sum(axis=1), 0, 1)
    after = np.minimum(adaptation.decay * before + adaptation.values[top], 1)
    order = np.argsort(before - after, kind="stable")[:count]
    return [(a[i], b[i], float(before[i]), float(after[i])) for i in order]


def adapted_vectors(adaptation: Adaptation, vectors: Array, steps: int = 30) -> Array:
    """Factorise φ in the space of the corpus words' general `vectors`.

    Gradient steps pull the cosines of updated pairs to their φ, and each word to where it was.
    Staying in that space keeps the words comparable with those the corpus lacks.
    """
    rows, columns = np.divmod(adaptation.cells, len(adaptation.words))
    has_vector = np.count_nonzero(vectors, axis=1) > 0
    is_pair = (rows != columns) & has_vector[rows] & has_vector[columns]
    rows, columns = rows[is_pair], columns[is_pair]

    def cosines(matrix: Array) -> Array:
        parts = np.array_split(np.arange(len(rows)), len(rows) // 20_000 + 1)
        return np.concatenate(
            [(matrix[rows[at]] * matrix[columns[at]]).sum(axis=1) for at in parts]
        )

    target = np.minimum(adaptation.decay * cosines(vectors).clip(0) + adaptation.values[is_pair], 1)
    rate = 0.5 / (1 + np.bincount(rows, minlength=len(vectors)))[:, None]
    moved = vectors
    for _ in range(steps):
        errors = sparse.csr_array(
            (target - cosines(moved), (rows, columns)), shape=(len(moved),) * 2
        )
        moved = unit_rows(moved + rate * (errors @ moved + 0.05 * (vectors - moved)))
    return moved
