"""FlexSTS formulas 2 and 4: align the sentences of two texts, and average both directions."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from ..analysis.terms import Sentence, Text
from ..storage import Array
from .comparison import Comparison, Match

_BLOCK = 4_000_000  # cells of the sentence-by-sentence matrix held at once


def passages(a: Text, b: Text, *, join: int, cut: int) -> tuple[list[Sentence], list[Sentence]]:
    """The units to compare: whole texts if both have at most `join` terms, else sentences.

    A sentence of more than `cut` terms is cut, so that no matrix grows with the text.
    """
    if max(sum(map(len, a.sentences)), sum(map(len, b.sentences))) <= join:
        return [joined(a)], [joined(b)]
    first, second = (
        [part for sentence in text.sentences for part in _cut(sentence, cut)] for text in (a, b)
    )
    return first, second


def joined(text: Text) -> Sentence:
    first, *rest = text.sentences
    if not rest:
        return first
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
    a: Sequence[Sentence],
    b: Sequence[Sentence],
    match: Callable[[Sentence, Sentence], Match],
    *,
    partners: int,
    by_length: bool = False,
) -> Comparison:
    """Each sentence takes its best match (formula 2), and the features are averaged (formula 4).

    A sentence tries at most `partners` sentences of the other text. With `by_length`, every
    sentence counts by its number of terms, in place of every text counting for half.
    """
    if len(a) == len(b) == 1:
        only = match(a[0], b[0])
        from_a, from_b = only.features
        return Comparison(from_a if from_a is from_b else (from_a + from_b) / 2, ([only], [only]))
    tried = {*_likeliest(a, b, partners), *((i, j) for j, i in _likeliest(b, a, partners))}
    best: tuple[dict[int, Match], dict[int, Match]] = ({}, {})
    for pair in sorted(tried):
        found = match(a[pair[0]], b[pair[1]])
        for side, at in enumerate(pair):
            if at not in best[side] or found.features[side][0] > best[side][at].features[side][0]:
                best[side][at] = found
    ahead, back = ([chosen[at] for at in sorted(chosen)] for chosen in best)
    features = [m.features[0] for m in ahead] + [m.features[1] for m in back]
    shares = [len(s) if by_length else 1 / len(side) for side in (a, b) for s in side]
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
