"""The default system."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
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
from .head import Head, Hidden
from .sentences import align_sentences, joined, passages
from .style import STYLE_NAMES, style_features

_JOIN, _CUT, _PARTNERS = 48, 80, 3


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
        if self.with_style:
            values += style_features(alignment)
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
