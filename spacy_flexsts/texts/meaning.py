"""The default system."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice

import numpy as np

from ..analysis.terms import Sentence, Text
from ..analysis.tokens import get_tokenizer
from ..storage import SHIPPED
from ..words.encoder import KEPT, prefetch, require_encoder
from ..words.tables import Tables
from .alignment import Alignment
from .comparison import Comparison, Conflict, Match
from .conflicts import other_conflicts, settle_polarity
from .features import ENCODER_NAMES, NAMES, encoder_features, features
from .head import Head
from .sentences import align_sentences, joined, passages

_JOIN, _CUT, _PARTNERS = 48, 80, 3


@dataclass(frozen=True)
class Meaning:
    """Aligns by form, synonyms and vectors, finds conflicts, and weighs it all with a head."""

    encoder: str | None = None

    def __post_init__(self) -> None:
        if self.encoder:
            require_encoder()

    @property
    def feature_names(self) -> Sequence[str]:
        return NAMES + ENCODER_NAMES if self.encoder else NAMES

    def head(self, lang: str) -> Head:
        return _head_with_encoder(lang) if self.encoder else _shipped_head(lang)

    def prepared(self, texts: Iterator[Text]) -> Iterator[Text]:
        """Pass texts through, having the encoder read the short ones ahead, in batches."""
        while self.encoder and (batch := list(islice(texts, KEPT // 2))):
            short = (text for text in batch if 0 < sum(map(len, text.sentences)) <= _JOIN)
            prefetch(self.encoder, [joined(text).text for text in short])
            yield from batch
        yield from texts

    def compare(self, a: Text, b: Text, tables: Tables) -> Comparison:
        if not (a.sentences and b.sentences):
            score = _by_surface(a.source, b.source, tables.lang)
            return Comparison(np.zeros(len(self.feature_names)), ([], []), score)
        units = passages(a, b, join=_JOIN, cut=_CUT)
        comparison = align_sentences(
            *units, lambda x, y: self._match(x, y, tables), partners=_PARTNERS, by_length=True
        )
        if _reading(a) == _reading(b) and not comparison.conflicts():
            comparison.score = 1.0
        return comparison

    def _match(self, a: Sentence, b: Sentence, tables: Tables) -> Match:
        alignment = Alignment(a, b, tables)
        polarity = settle_polarity(alignment)

        def conflicts() -> list[Conflict]:
            return polarity + other_conflicts(alignment)

        weights = (
            tables.emphasised(alignment.a.weights, a),
            tables.emphasised(alignment.b.weights, b),
        )
        values = features(alignment, weights, conflicts)
        if self.encoder:
            values += encoder_features(self.encoder, a, b, weights)
        row = np.array(values)
        return Match(a, b, alignment.matrix, (row, row), alignment.links, conflicts)


def _reading(text: Text) -> list[str]:
    """What must be equal, in order, for a score of exactly 1. A value stands for its unit too."""
    return [
        word.norm if word.kind in ("word", "negation") else word.lemma
        for sentence in text.sentences
        for word in sentence.words
        if word.kind != "unit"
    ]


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
def _shipped_head(lang: str) -> Head:
    return Head.from_state(json.loads((SHIPPED / f"head-{lang}.json").read_bytes()))


@cache
def _head_with_encoder(lang: str) -> Head:
    """Until it is fitted, an unknown encoder's squared cosine counts for a third."""
    head = _shipped_head(lang)
    assert head.hidden is not None
    extra = np.array([name == "encoder: squared cosine" for name in ENCODER_NAMES]) / 3
    inner = np.pad(head.hidden.weights, ((0, 0), (0, len(extra))))
    hidden = replace(head.hidden, weights=inner, output=head.hidden.output * 2 / 3)
    return Head(np.append(head.weights, extra), head.bias * 2 / 3, hidden)
