"""Kernel ridge regression from texts to labels, on their vectors and their character n-grams.

It is chosen because leaving out one text has a closed form, so cross-validation costs one fit.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import linalg, sparse
from sklearn.feature_extraction.text import HashingVectorizer
from sklearn.preprocessing import normalize

from ..batching import batches
from ..storage import Array, State
from ..text.vector_table import unit_rows

_LANDMARKS = 3_000  # Texts are compared with at most this many (Nyström's method).
_BLOCK = 2_000  # texts
_READ = 1_000  # characters of a text
_RIDGE = 0.1
_BY_VECTOR, _SHARPNESS = 0.85, 2.2
_N_GRAMS = HashingVectorizer(
    analyzer="char_wb",
    ngram_range=(2, 4),
    strip_accents="unicode",
    n_features=2**18,
    binary=True,
    norm=None,
    dtype=np.float32,
)


class Kernel:
    """How alike texts are to the landmarks. It grows faster than their cosines do."""

    def __init__(self, texts: Sequence[str], vectors: Array) -> None:
        holders = np.bincount(_n_grams(texts).indices, minlength=_N_GRAMS.n_features)
        self._idf = (1 + np.log((1 + len(texts)) / (1 + holders))).astype(np.float32)
        self._centre = unit_rows(vectors).mean(axis=0) / 2  # Half of what the field shares goes.
        self._spellings, self._vectors = self._spelt(texts).T.tocsr(), self._centred(vectors)

    def __call__(self, texts: Sequence[str], vectors: Array) -> Array:
        """Shape (texts, landmarks)."""
        by_spelling = (self._spelt(texts) @ self._spellings).toarray()
        by_vector = self._centred(vectors) @ self._vectors.T
        cosines = _BY_VECTOR * by_vector + (1 - _BY_VECTOR) * by_spelling
        return np.asarray(np.expm1(_SHARPNESS * cosines) / np.expm1(_SHARPNESS), np.float32)

    def _spelt(self, texts: Sequence[str]) -> Any:
        counts = _n_grams(texts)
        counts.data *= self._idf[counts.indices]
        return normalize(counts)

    def _centred(self, vectors: Array) -> Array:
        return unit_rows(unit_rows(vectors) - self._centre)


def _n_grams(texts: Sequence[str]) -> Any:
    return _N_GRAMS.transform(text[:_READ].encode("utf-8", "replace") for text in texts)


@dataclass(frozen=True, eq=False)
class Classifier:
    landmarks: Array  # places among the training texts
    kernel: Kernel
    weights: Array  # (landmarks, labels)

    def __call__(self, texts: Sequence[str], vectors: Array) -> Array:
        """Shape (texts, labels): near 1 for a text's own label, and near 0 for the others."""
        return np.asarray(self.kernel(texts, vectors) @ self.weights)

    def state(self) -> State:
        return {"landmarks": self.landmarks, "weights": self.weights}


def fit_classifier(
    texts: Sequence[str], vectors: Array, labels: Array, checked: Array
) -> tuple[Classifier, Array]:
    """Also gives the outputs for each `checked` text, from a fit that left that one out.

    `labels` count from 0. A rare label's texts weigh more, so that a long log does not bury it.
    """
    landmarks = spread_sample(labels, _LANDMARKS)
    kernel = Kernel([texts[i] for i in landmarks], vectors[landmarks])

    def likeness(places: Any) -> Array:
        return np.vstack(
            [kernel([texts[i] for i in some], vectors[some]) for some in batches(places, _BLOCK)]
        )

    identity = np.eye(len(landmarks), dtype=np.float32)
    root = linalg.cholesky(likeness(landmarks).astype(float) + 1e-3 * identity)
    whitening = linalg.solve_triangular(root, identity).astype(np.float32)
    sizes = np.bincount(labels)
    emphasis = ((np.median(sizes) / sizes) ** 0.25).astype(np.float32)[labels, None]
    targets = sparse.csr_array((emphasis[:, 0], labels, np.arange(len(labels) + 1)))
    normal, moments = _RIDGE * identity.astype(float), np.zeros((len(landmarks), len(sizes)))
    for places in batches(range(len(texts)), _BLOCK):
        features = emphasis[places] * (likeness(places) @ whitening)
        normal += features.T @ features
        moments += (targets[places].T @ features).T
    factor = linalg.cho_factor(normal)
    solution = linalg.cho_solve(factor, moments)

    left_out = np.zeros((0, len(sizes)))
    if len(checked):
        features = likeness(checked) @ whitening
        leverage = np.vecdot(features, linalg.cho_solve(factor, features.T).T)[:, None]
        leverage *= emphasis[checked] ** 2
        is_own = labels[checked, None] == np.arange(len(sizes))
        left_out = (features @ solution - leverage * is_own) / (1 - leverage)
    return Classifier(landmarks, kernel, (whitening @ solution).astype(np.float32)), left_out


def spread_sample(labels: Array, most: int) -> Array:
    """The places of up to `most` texts, in order, to which each label gives as many as it can."""
    shuffled = np.random.default_rng(0).permutation(len(labels))
    grouped = shuffled[np.argsort(labels[shuffled], kind="stable")]
    turns = np.arange(len(labels)) - np.searchsorted(labels[grouped], labels[grouped])
    return np.sort(grouped[np.argsort(turns, kind="stable")[:most]])
