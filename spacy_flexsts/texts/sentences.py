"""FlexSTS formulas 2 and 4: align the sentences of two texts, and average both directions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..analysis.terms import Sentence, Text
from ..batching import total_length
from ..storage import Array
from .comparison import Comparison, Match, TextPair

_BLOCK = 4_000_000  # cells of the sentence-by-sentence matrix held at once


def _passages(
    a: Text, b: Text, join: int, cut: int
) -> tuple[Sequence[Sentence], Sequence[Sentence]]:
    """The units to compare: whole texts if both have at most `join` terms, else sentences.

    A sentence of more than `cut` terms is cut, so that no matrix grows with the text.
    """
    if not (a.sentences and b.sentences):
        return (), ()
    if total_length(a.sentences) <= join and total_length(b.sentences) <= join:
        return (_joined(a),), (_joined(b),)
    first, second = (
        [part for sentence in text.sentences for part in _cut(sentence, cut)] for text in (a, b)
    )
    return first, second


def _joined(text: Text) -> Sentence:
    if len(text.sentences) == 1:
        return text.sentences[0]
    first, *rest = text.sentences
    terms = list(first)
    for sentence in rest:
        terms += [replace(sentence[0], lead=(".", *sentence[0].lead)), *sentence.terms[1:]]
    return Sentence(terms, text.source, 0)


def _cut(sentence: Sentence, longest: int) -> Iterator[Sentence]:
    if len(sentence) <= longest:
        yield sentence
        return
    first = 0
    while first < len(sentence):
        last = len(sentence)
        if last - first > longest:
            # The words choose the cut, so two versions of a sentence are cut in the same places.
            choices = range(first + longest // 4, first + longest * 3 // 4)
            last = min(choices, key=lambda i: ("," not in sentence[i].lead, sentence.words[i].keys))
        terms = sentence.terms[first:last]
        start, end = min(term.start for term in terms), max(term.end for term in terms)
        yield Sentence(terms, sentence.text[start - sentence.start : end - sentence.start], start)
        first = last


def align_sentences(
    pairs: Sequence[TextPair],
    match: Callable[[Iterator[tuple[Sentence, Sentence]]], Iterator[Match]],
    *,
    join: int,
    cut: int,
    partners: int,
    by_length: bool = False,
) -> Iterator[Comparison | None]:
    """Each sentence takes its best match (formula 2), and the features are averaged (formula 4).

    A sentence tries at most `partners` sentences of the other text. With `by_length`, every
    sentence counts by its number of terms, in place of every text counting for half. A pair in
    which a text has no terms gives None.
    """
    units = [_passages(a, b, join, cut) for a, b in pairs]
    tried = [_tried(a, b, partners) for a, b in units]
    plans = list(zip(units, tried, strict=True))
    matches = match((a[i], b[j]) for (a, b), cells in plans for i, j in cells)
    for (a, b), cells in plans:
        if len(cells) == 1:
            only = next(matches)
            from_a, from_b = only.features
            yield Comparison(
                from_a if from_a is from_b else (from_a + from_b) / 2, ([only], [only])
            )
        elif cells:
            shares = [len(s) if by_length else 1 / len(side) for side in (a, b) for s in side]
            yield _averaged(zip(cells, matches, strict=False), shares)
        else:
            yield None


def _tried(a: Sequence[Sentence], b: Sequence[Sentence], k: int) -> Sequence[tuple[int, int]]:
    if len(a) == len(b) == 1:
        return ((0, 0),)
    return sorted({*_likeliest(a, b, k), *((i, j) for j, i in _likeliest(b, a, k))})


def _averaged(matches: Iterable[tuple[tuple[int, int], Match]], shares: list[float]) -> Comparison:
    best: tuple[dict[int, Match], dict[int, Match]] = ({}, {})
    for pair, found in matches:
        for side, at in enumerate(pair):
            if at not in best[side] or found.features[side][0] > best[side][at].features[side][0]:
                best[side][at] = found
    ahead, back = ([chosen[at] for at in sorted(chosen)] for chosen in best)
    features = [m.features[0] for m in ahead] + [m.features[1] for m in back]
    return Comparison(np.average(features, axis=0, weights=shares), (ahead, back))


def _likeliest(a: Sequence[Sentence], b: Sequence[Sentence], k: int) -> list[tuple[int, int]]:
    """For each sentence of a, the k of b that share most weight in stems, then the nearest."""
    if len(b) <= k:
        return [(i, j) for i in range(len(a)) for j in range(len(b))]
    from scipy.sparse import csr_array

    columns: dict[str, int] = {}
    bags = []
    for sentence in (*a, *b):
        bag = {columns.setdefault(w.stem, len(columns)): w.weight for w in sentence.words}
        bags.append((list(bag), np.array(list(bag.values())) / np.hypot.reduce(list(bag.values()))))
    indices, data = (np.concatenate(each) for each in zip(*bags, strict=True))
    matrix = csr_array((data, indices, np.cumsum([0, *(len(bag) for bag, _ in bags)])))
    others = matrix[len(a) :].T.tocsr()
    pairs: list[tuple[int, int]] = []
    step = max(_BLOCK // len(b), 1)
    for first in range(0, len(a), step):
        rows = np.arange(first, min(first + step, len(a)))
        apart = np.abs(rows[:, None] / len(a) - np.arange(len(b)) / len(b))
        cost: Array = 1e-6 * apart - (matrix[rows] @ others).toarray()
        chosen = np.argpartition(cost, k - 1, axis=1)[:, :k]
        pairs += zip(np.repeat(rows, k).tolist(), chosen.ravel().tolist(), strict=True)
    return pairs
