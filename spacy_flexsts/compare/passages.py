"""Align the sentences of two texts, and average both directions.

FlexSTS formula 2 gives each sentence its best match in the other text. Formula 4 is
(Σ best(s) / |a| + Σ best(t) / |b|) / 2, over the sentences s of a and t of b.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..batching import total_length
from ..text.terms import Sentence, Term, Text, Token, scrambled
from .comparison import Measurement, SentenceMatch, TextPair
from .partners import partner_pairs


@dataclass(frozen=True)
class Passages:
    """How a system takes texts apart."""

    longest_whole: int  # terms: two texts of up to this many are compared whole
    longest_sentence: int  # terms: a longer one is cut, so that no matrix grows with the text
    partners: int  # how many sentences of the other text each one tries
    by_length: bool = False  # Weight sentences by their lengths; otherwise each text counts half.


def _passages(
    a: Text, b: Text, passages: Passages
) -> tuple[Sequence[Sentence], Sequence[Sentence]]:
    """What to compare: the whole texts if both are short, and else their sentences."""
    if not (a.sentences and b.sentences):
        return (), ()
    if (
        total_length(a.sentences) <= passages.longest_whole
        and total_length(b.sentences) <= passages.longest_whole
    ):
        return (_joined(a),), (_joined(b),)
    first, second = (
        [part for sentence in text.sentences for part in cut(sentence, passages.longest_sentence)]
        for text in (a, b)
    )
    return first, second


def _joined(text: Text) -> Sentence:
    if len(text.sentences) == 1:
        return text.sentences[0]
    terms: list[Term] = []
    tokens: list[Token] = []
    places: list[int] = []
    for sentence in text.sentences:
        first, *rest = sentence.terms
        if terms:
            first = replace(first, preceding_tokens=(".", *first.preceding_tokens))
        terms += [first, *rest]
        places += [len(tokens) + place for place in sentence.places]
        tokens += sentence.tokens
    return Sentence(terms, tokens, places, text.source, 0, text.lang)


def cut(sentence: Sentence, longest: int) -> Iterator[Sentence]:
    """A sentence in parts of at most so many terms."""
    if len(sentence) <= longest:
        yield sentence
        return
    first = 0
    while first < len(sentence):
        last = len(sentence)
        if last - first > longest:
            # The words choose the cut, so two versions of a sentence are cut in the same places.
            choices = range(first + longest // 4, first + longest * 3 // 4)
            last = min(choices, key=lambda i: _cutting_order(sentence[i]))
        terms = sentence.terms[first:last]
        start, end = min(term.start for term in terms), max(term.end for term in terms)
        since = sentence.places[first - 1] + 1 if first else 0
        places = [place - since for place in sentence.places[first:last]]
        tokens = sentence.tokens[since : since + places[-1] + 1]
        text = sentence.text[start - sentence.start : end - sentence.start]
        yield Sentence(terms, tokens, places, text, start, sentence.lang)
        first = last


def _cutting_order(term: Term) -> tuple[int, ...]:
    """A term after a comma comes first, and the rest in an arbitrary but fixed order."""
    word = term.word
    return "," not in term.preceding_tokens, *map(scrambled, (word.plain, word.lemma, word.stem))


def align_sentences(
    pairs: Sequence[TextPair],
    match: Callable[[Iterator[tuple[Sentence, Sentence]]], Iterator[SentenceMatch]],
    passages: Passages,
) -> Iterator[Measurement | None]:
    """Each sentence takes its best match (formula 2), and the features are averaged (formula 4).

    `match` compares a stream of pairs of sentences. A pair in which a text has no terms gives None.
    """
    parts = [_passages(a, b, passages) for a, b in pairs]
    tried = [_candidate_pairs(a, b, passages.partners) for a, b in parts]
    plans = list(zip(parts, tried, strict=True))
    matches = match((a[i], b[j]) for (a, b), cells in plans for i, j in cells)
    for (a, b), cells in plans:
        if len(cells) == 1:
            only = next(matches)
            from_a, from_b = only.features
            yield Measurement(
                from_a if from_a is from_b else (from_a + from_b) / 2, ([only], [only])
            )
        elif cells:
            weights = [
                len(s) if passages.by_length else 1 / len(side) for side in (a, b) for s in side
            ]
            yield _averaged(zip(cells, matches, strict=False), weights)
        else:
            yield None


def _candidate_pairs(
    a: Sequence[Sentence], b: Sequence[Sentence], k: int
) -> Sequence[tuple[int, int]]:
    if len(a) == len(b) == 1:
        return ((0, 0),)
    return partner_pairs(a, b, k)


def _averaged(
    matches: Iterable[tuple[tuple[int, int], SentenceMatch]], weights: list[float]
) -> Measurement:
    best: tuple[dict[int, SentenceMatch], dict[int, SentenceMatch]] = ({}, {})
    for pair, found in matches:
        for side, at in enumerate(pair):
            if at not in best[side] or found.features[side][0] > best[side][at].features[side][0]:
                best[side][at] = found
    best_of_a, best_of_b = ([chosen[at] for at in sorted(chosen)] for chosen in best)
    features = [m.features[0] for m in best_of_a] + [m.features[1] for m in best_of_b]
    return Measurement(np.average(features, axis=0, weights=weights), (best_of_a, best_of_b))
