"""The default system."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import starmap, zip_longest
from operator import eq
from typing import Self

import numpy as np

from ..analysis.terms import Sentence, Text
from ..analysis.tokens import get_tokenizer
from ..batching import batches, total_length
from ..storage import SHIPPED
from ..words.encoder import require_encoder
from ..words.tables import Tables
from .batch import Batch
from .comparison import Comparison, Match, TextPair
from .conflicts import all_conflicts, settle_polarity
from .features import ENCODER_NAMES, NAMES, encoder_features, features
from .head import Head, Hidden
from .sentences import align_sentences
from .style import STYLE_NAMES, style_features

_JOIN, _CUT, _PARTNERS = 48, 80, 3
_PAIRS, _TERMS = 256, 6_000  # the most in a batch of sentences


@dataclass(frozen=True)
class Meaning:
    """Aligns by form, synonyms and vectors, finds conflicts, and weighs it all with a head."""

    encoder: str | None = None
    with_style: bool = False

    def __post_init__(self) -> None:
        if self.encoder:
            require_encoder()

    @property
    def feature_names(self) -> Sequence[str]:
        return NAMES + STYLE_NAMES * self.with_style + ENCODER_NAMES * bool(self.encoder)

    def head(self, lang: str) -> Head:
        return _shipped_head(lang, self)

    def for_fitting(self) -> Self:
        return replace(self, with_style=True)

    def compare(self, pairs: Sequence[TextPair], tables: Tables) -> Iterator[Comparison]:
        match = partial(self._match, tables)
        found = align_sentences(
            pairs, match, join=_JOIN, cut=_CUT, partners=_PARTNERS, by_length=True
        )
        for (a, b), comparison in zip(pairs, found, strict=True):
            if comparison is None:
                score = _by_surface(a.source, b.source, tables.lang)
                comparison = Comparison(np.zeros(len(self.feature_names)), ([], []), score)
            elif (
                all(starmap(eq, zip_longest(_reading(a), _reading(b))))
                and not comparison.conflicts()
            ):
                comparison.score = 1.0
            yield comparison

    def _match(
        self, tables: Tables, sentences: Iterator[tuple[Sentence, Sentence]]
    ) -> Iterator[Match]:
        for pairs in batches(sentences, _PAIRS, size=_TERMS, length=total_length):
            batch = Batch(pairs, tables)
            conflicts = [
                partial(all_conflicts, each, settle_polarity(each)) for each in batch.alignments
            ]
            rows = features(batch, conflicts)
            if self.with_style:
                rows = np.hstack((rows, list(map(style_features, batch.alignments))))
            if self.encoder:
                rows = np.hstack((rows, encoder_features(self.encoder, pairs, batch)))
            for (a, b), each, row, find in zip(
                pairs, batch.alignments, rows, conflicts, strict=True
            ):
                yield Match(a, b, each.matrix, (row, row), each.links, find)


def _reading(text: Text) -> Iterator[str]:
    """What must be equal, in order, for a score of exactly 1. A value stands for its unit too."""
    for sentence in text.sentences:
        for word in sentence.words:
            if word.kind != "unit":
                yield word.norm if word.kind in ("word", "negation") else word.lemma


def _by_surface(a: str, b: str, lang: str) -> float:
    """For a text without terms, such as "it is": Dice over all tokens, stop words too."""
    if not (a.strip() and b.strip()):
        return 0.0
    tokens = [[word for word, _, _ in get_tokenizer(lang)(text)] for text in (a, b)]
    x, y = (
        [w.norm for w in side if w.kind != "punctuation"] or [w.norm for w in side]
        for side in tokens
    )
    if not (x and y):
        return 0.0
    return 1.0 if x == y else 0.9 * 2 * len({*x} & {*y}) / (len({*x}) + len({*y}))


@cache
def _shipped_head(lang: str, system: Meaning) -> Head:
    """Until a fit, style counts for nothing, and an encoder's squared cosine for a third."""
    state = json.loads((SHIPPED / f"head-{lang}.json").read_bytes())
    added = [(name == "encoder: squared cosine") / 3 for name in system.feature_names[len(NAMES) :]]
    share = 1 - sum(added)
    inner = np.pad(state["hidden.weights"], ((0, 0), (0, len(added))))
    hidden = Hidden(
        inner, np.array(state["hidden.biases"]), share * np.array(state["hidden.output"])
    )
    return Head(np.append(state["weights"], added), share * state["bias"], hidden)
