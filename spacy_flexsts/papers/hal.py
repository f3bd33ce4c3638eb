"""HAL+SVD (FlexSTS section 4.2.1): count neighbouring lemmas, weight the counts, factorise."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..storage import Array
from ..text.terms import OPEN_CLASSES, Term, Text
from ..text.vector_table import VectorTable, unit_rows

_PART = 1_000_000  # words counted at once


@dataclass(frozen=True)
class HalSettings:
    size: int = 24_000
    window: int = 4
    dimensions: int = 300
    weighting: str = "ppmi"
    exponent: float = 0.0  # on the singular values
    seed: int = 0

    def __post_init__(self) -> None:
        is_positive = min(self.size, self.window, self.dimensions) > 0
        if not is_positive or self.weighting not in ("ppmi", "log"):
            raise ValueError(
                "size, window and dimensions must be positive, and weighting ppmi or log."
            )


Counts = tuple[list[str], Array, sparse.coo_array]
"""Part of a corpus: its lemmas, how often each occurs, and how often one follows another."""


def _is_open_class(term: Term, is_first: bool) -> bool:
    if term.tag:
        return term.tag in OPEN_CLASSES and term.word.kind == "word"
    word = term.word
    is_name = word.pos == "PROPN" or (not is_first and term.text.istitle())
    return word.kind == "word" and word.pos != "PRON" and not is_name and word.lemma.isalpha()


def count_neighbours(texts: Iterable[Text], window: int) -> Iterator[Counts]:
    """The window moves over a sentence's open-class lemmas, as in Han et al. 2013."""
    index: dict[str, int] = {}
    stream: list[int] = []
    for text in texts:
        for sentence in text.sentences:
            stream += [
                index.setdefault(term.word.lemma, len(index))
                for i, term in enumerate(sentence.terms)
                if _is_open_class(term, i == 0)
            ]
            stream += [-1] * window
        if len(stream) > _PART:
            yield _counts(list(index), stream, window)
            index, stream = {}, []
    if index:
        yield _counts(list(index), stream, window)


def _counts(lemmas: list[str], stream: list[int], window: int) -> Counts:
    ids = np.array(stream, np.int32)
    rows = np.concatenate([ids[:-step] for step in range(1, window + 1)])
    columns = np.concatenate([ids[step:] for step in range(1, window + 1)])
    is_pair = (rows >= 0) & (columns >= 0)
    cells = (np.ones(is_pair.sum(), np.float32), (rows[is_pair], columns[is_pair]))
    pairs = sparse.csr_array(cells, shape=(len(lemmas), len(lemmas))).tocoo()
    return lemmas, np.bincount(ids[ids >= 0], minlength=len(lemmas)), pairs


def merge_counts(parts: Iterable[Counts], size: int) -> tuple[list[str], sparse.csr_array]:
    """The symmetric counts among the commonest lemmas.

    Which those are is known only at the end, so the parts wait on disk, not in memory.
    """
    totals: Counter[str] = Counter()
    numbers: dict[str, int] = {}
    with tempfile.TemporaryFile() as spool:
        spooled = 0
        for lemmas, frequencies, pairs in parts:
            totals.update(dict(zip(lemmas, frequencies.tolist(), strict=True)))
            ids = np.array([numbers.setdefault(lemma, len(numbers)) for lemma in lemmas], np.int32)
            np.save(spool, np.array([ids[pairs.row], ids[pairs.col], pairs.data], np.int32))
            spooled += 1
        words = sorted(totals, key=lambda lemma: (-totals[lemma], lemma))[:size]
        rank = np.full(len(numbers), -1, np.int32)
        rank[[numbers[word] for word in words]] = np.arange(len(words))
        counts = sparse.csr_array((len(words), len(words)), dtype=np.float64)
        spool.seek(0)
        for _ in range(spooled):
            rows, columns, data = np.load(spool)
            kept = (rank[rows] >= 0) & (rank[columns] >= 0)
            cells = (data[kept], (rank[rows[kept]], rank[columns[kept]]))
            counts += sparse.csr_array(cells, shape=counts.shape)
    return words, counts + counts.T


def ppmi(counts: sparse.csr_array) -> sparse.csr_array:
    """max(0, log(C_ij · ΣC / (Σ_j C_ij · Σ_i C_ij)))"""
    cells = counts.tocoo()
    expected = (
        counts.sum(axis=1)[cells.row] * counts.sum(axis=0)[cells.col] / max(counts.sum(), 1e-12)
    )
    values = np.log(np.maximum(cells.data / np.maximum(expected, 1e-300), 1))
    weighted = sparse.csr_array((values, (cells.row, cells.col)), shape=counts.shape)
    weighted.eliminate_zeros()
    return weighted


def hal_vectors(parts: Iterable[Counts], settings: HalSettings) -> VectorTable:
    from sklearn.utils.extmath import randomized_svd
    from threadpoolctl import threadpool_limits

    words, counts = merge_counts(parts, settings.size)
    weighted = ppmi(counts) if settings.weighting == "ppmi" else counts.log1p()
    if not weighted.nnz:
        raise ValueError("The corpus has too few content words side by side. Give it more text.")
    dimensions = min(settings.dimensions, len(words))
    # On a busy machine BLAS's threads wait on each other for minutes, and they gain little here.
    with threadpool_limits(1):
        vectors, values, _ = randomized_svd(
            weighted.astype(np.float32), dimensions, n_iter=5, random_state=settings.seed
        )
    is_signal = values > 1e-5 * values[0]
    matrix = vectors[:, is_signal] * values[is_signal] ** settings.exponent
    has_context = np.diff(weighted.indptr) > 0
    return VectorTable(words, unit_rows(matrix * has_context[:, None]).astype(np.float16))
