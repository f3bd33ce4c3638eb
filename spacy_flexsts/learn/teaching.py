"""Train a model's embedder further, so that it imitates a teacher on the texts of one field."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import compress, pairwise

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge

from ..model import Model
from ..storage import Array
from ..text.embedder import Embedder, Shifts
from ..text.knowledge import Taught
from ..text.vector_table import unit_rows

FEWEST_TEXTS, MOST_TEXTS = 20, 200_000
_LEAST_WORD_COUNT, _LEAST_PHRASE_COUNT = 2, 3  # texts that hold it
_MOST_PIECES = 40_000
_STIFFNESS = 3.0  # About this many texts must agree to move a piece half of the way.
_COMPARED_WORDS, _SHOWN_PAIRS = 1_500, 20
_LIGHTEST_SHOWN = 0.4  # the length of a word's vector: lighter ones move most, and say least
Moved = list[tuple[str, str, float, float]]


def distinct_texts(texts: Iterable[str]) -> list[str]:
    found: dict[str, None] = {}
    for text in filter(str.strip, texts):
        found[text] = None
        if len(found) > MOST_TEXTS:
            raise ValueError(f"A teacher reads at most {MOST_TEXTS:,} texts. Pass a sample.")
    if len(found) < FEWEST_TEXTS:
        raise ValueError(f"A teacher needs {FEWEST_TEXTS} different texts, not {len(found)}.")
    return list(found)


def learn_from(
    model: Model, worded: Sequence[tuple[str, list[str]]], vectors: Array
) -> tuple[dict[str, Taught], Moved]:
    """`worded` has each text's language and norms, and `vectors` the teacher's vector for it."""
    taught, moved = {}, []
    for lang in dict.fromkeys(lang for lang, _ in worded):
        rows = [row for row, (own, _) in enumerate(worded) if own == lang]
        if len(rows) >= min(FEWEST_TEXTS, len(worded) / 2):
            knowledge = model.knowledge(lang)
            shifts = learn_shifts(knowledge.embedder, [worded[r][1] for r in rows], vectors[rows])
            taught[lang] = Taught(knowledge, shifts)
            moved += moved_most(taught[lang])
    return taught, moved


def learn_shifts(embedder: Embedder, texts: Sequence[list[str]], taught: Array) -> Shifts:
    """`texts` has each text's norms, and `taught` the teacher's vector for it.

    A text's vector is a sum over its pieces, so the shifts are one ridge regression.
    """
    pieces = _recurring_pieces(texts)
    if not pieces:
        raise ValueError("No word occurs in two of the texts. Adapt to more of them.")
    columns = {piece: column for column, piece in enumerate(pieces)}
    totals = np.array([embedder.total(norms) for norms in texts])
    lengths = np.maximum(np.linalg.norm(totals, axis=1), 0.5)
    held = [[columns[p] for p in _candidates(norms) if p in columns] for norms in texts]
    counts = list(map(len, held))
    shares = np.repeat(np.median(lengths) / lengths, counts)
    design = sparse.csr_array(
        (shares, np.concatenate(held).astype(np.int32), np.cumsum([0, *counts], dtype=np.int32)),
        (len(texts), len(pieces)),
    )
    own = unit_rows(totals)
    errors = np.median(lengths) * (_in_space_of(own, unit_rows(taught)) - own)
    ridge = Ridge(_STIFFNESS, fit_intercept=False, solver="sparse_cg", tol=1e-3).fit(design, errors)
    return Shifts(pieces, np.ascontiguousarray(ridge.coef_.T, np.float16))


def _candidates(norms: Sequence[str]) -> list[str]:
    pairs = (f"{x} {y}" for x, y in pairwise(norms) if x.isalpha() and y.isalpha())
    return list(dict.fromkeys([*norms, *pairs]))


def _recurring_pieces(texts: Sequence[Sequence[str]]) -> list[str]:
    counts = Counter(piece for norms in texts for piece in _candidates(norms))
    return [
        piece
        for piece, count in counts.most_common(_MOST_PIECES)
        if count >= (_LEAST_PHRASE_COUNT if " " in piece else _LEAST_WORD_COUNT)
    ]


def _in_space_of(own: Array, taught: Array) -> Array:
    """Turn the teacher's vectors onto ours (orthogonal Procrustes), with our centre and spread."""
    centred, theirs = own - own.mean(axis=0), taught - taught.mean(axis=0)
    left, _, right = np.linalg.svd(theirs.T @ centred, full_matrices=False)
    turned = theirs @ left @ right
    scale = np.linalg.norm(centred) / (np.linalg.norm(turned) + 1e-9)
    return unit_rows(own.mean(axis=0) + scale * turned)


def moved_most(taught: Taught) -> Moved:
    """The pairs of common words whose cosine rose most, each with its value before and after."""
    before = taught.knowledge.embedder
    common = [piece for piece in taught.shifts.pieces if piece.isalpha()][:_COMPARED_WORDS]
    lengths = np.linalg.norm(before.vectors(common), axis=1)
    words = list(compress(common, lengths >= _LIGHTEST_SHOWN))
    if len(words) < 2:
        return []
    old, new = (unit_rows(each.vectors(words)) for each in (before, taught.embedder))
    old, new = old @ old.T, new @ new.T
    rows, columns = np.triu_indices(len(words), 1)
    best = np.argsort((old - new)[rows, columns], kind="stable")[:_SHOWN_PAIRS]
    return [
        (words[i], words[j], float(old[i, j]), float(new[i, j]))
        for i, j in zip(rows[best], columns[best], strict=True)
    ]
