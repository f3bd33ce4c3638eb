"""The default system. `Meaning._stages` takes two sentences to the features' evidence."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Self

import numpy as np
from mypy_extensions import mypyc_attr

from ..batching import batches, total_length
from ..memo import Lazy, Memo
from ..text.analyser import Analyser
from ..text.encoder import encode, require_encoder
from ..text.sameness import have_same_reading
from ..text.tables import Tables, WordMeasure
from ..text.terms import Sentence
from . import extras, rules
from .comparison import Measurement, SentenceMatch, TextPair
from .conflicts.finders import find_conflicts
from .conflicts.polarity import settle_polarity
from .evidence import Evidence, Features, Prepared, Side
from .features import FEATURES
from .head import Head
from .linking import linked
from .matching import matched
from .passages import Passages, align_sentences
from .phrase_links import with_phrases
from .style import STYLE

SentencePair = tuple[Sentence, Sentence]
_PAIRS, _TERMS = 128, 6_000  # the most in a batch of sentences
_KEPT = 24  # prepared sentences: more would crowd the cache of the processor
_ENCODER_SHARE = 1 / 3  # of the score, until a fit
_PASSAGES = Passages(
    rules.LONGEST_WHOLE_TEXT, rules.LONGEST_SENTENCE, rules.SENTENCE_PARTNERS, by_length=True
)


@mypyc_attr(native_class=False)
@dataclass(frozen=True)
class Meaning:
    """Aligns by form, synonyms and vectors, finds conflicts, and weighs it all with a head."""

    shipped_head: Callable[[str], Head]  # by the language of a pair
    encoder: str | None = None
    measures: Mapping[str, WordMeasure] = field(default_factory=dict)  # the user's, by name
    is_for_fitting: bool = False
    reads_model_vectors = True
    analyser = Analyser
    highest_unequal_score = rules.MOST_UNEQUAL_SCORE

    def __post_init__(self) -> None:
        if self.encoder:
            require_encoder()

    @property
    def feature_names(self) -> Sequence[str]:
        names = [name for group in self._features for name in group.names]
        if self.encoder:
            names += extras.ENCODER_NAMES
        return names + extras.measure_names(self.measures)

    def for_fitting(self) -> Self:
        return replace(self, is_for_fitting=True)

    def head(self, lang: str) -> Head:
        return self._heads[lang]

    def measure_pairs(self, pairs: Sequence[TextPair], tables: Tables) -> Iterator[Measurement]:
        found = align_sentences(pairs, partial(self._matches, tables), _PASSAGES)
        for (a, b), measurement in zip(pairs, found, strict=True):
            if measurement is None:
                score = self._by_surface(a.source, b.source, tables)
                yield Measurement(np.zeros(len(self.feature_names)), ([], []), score)
            elif have_same_reading(a, b) and not measurement.conflicts():
                yield replace(measurement, fixed_score=1.0)
            else:
                yield measurement

    def _matches(self, tables: Tables, pairs: Iterator[SentencePair]) -> Iterator[SentenceMatch]:
        """A sentence that is in several pairs running, such as a query, is prepared once."""
        prepared = Memo(partial(_prepared, tables), _KEPT)
        for batch in batches(pairs, _PAIRS, size=_TERMS, length=total_length):
            sentences = list({sentence: None for pair in batch for sentence in pair})
            encoded = (
                dict(zip(sentences, encode(self.encoder, sentences), strict=True))
                if self.encoder
                else {}
            )
            for a, b in batch:
                evidence, measured = self._stages(prepared[a], prepared[b], tables)
                features = [x for group in self._features for x in group.values(evidence)]
                if encoded:
                    features += extras.encoder_features(evidence, encoded[a], encoded[b])
                if measured:
                    features += extras.measure_features(evidence, measured)
                row, alignment = np.array(features), evidence.alignment
                yield SentenceMatch(
                    a,
                    b,
                    alignment.matrix,
                    (row, row),
                    alignment.shown_links,
                    evidence.conflicts,
                    alignment,
                )

    def _stages(
        self, a: Prepared, b: Prepared, tables: Tables
    ) -> tuple[Evidence, list[extras.Measured]]:
        plain, form_a, form_b = matched(a, b, tables.model_adaptation)
        polarity = settle_polarity(linked(plain))
        # Phrases and a user's measures come after the differences, and so hide no conflict.
        alignment, measured = with_phrases(polarity.alignment, a, b), []
        if self.measures:
            measured = extras.measure_all(
                self.measures, a.profile.sentence, b.profile.sentence, tables
            )
            alignment = extras.with_measures(alignment, measured)
        evidence = Evidence(
            alignment,
            Side(a, alignment.strengths(False), form_a),
            Side(b, alignment.strengths(True), form_b),
            Lazy(find_conflicts, polarity),
        )
        return evidence, measured

    def _by_surface(self, a: str, b: str, tables: Tables) -> float:
        """Score a text without terms, such as "it is", by Dice over all tokens, stop words too."""
        a, b = map(tables.knowledge.tokenizer.readable, (a, b))
        if not (a.strip() and b.strip()):
            return 0.0
        tokens = [[token.word for token in tables.knowledge.tokenizer(text)] for text in (a, b)]
        x, y = (
            [w.norm for w in side if w.kind != "punctuation"] or [w.norm for w in side]
            for side in tokens
        )
        if not (x and y):
            return 0.0
        dice = 2 * len({*x} & {*y}) / (len({*x}) + len({*y}))
        return 1.0 if x == y else rules.SURFACE_STRENGTH * dice

    @property
    def _features(self) -> tuple[Features, ...]:
        return (*FEATURES, STYLE) if self.is_for_fitting else FEATURES

    @cached_property
    def _heads(self) -> Memo[str, Head]:
        return Memo(self._widened_head)

    def _widened_head(self, lang: str) -> Head:
        """The model's head, with no weight on further features except an encoder's cosine."""
        head = self.shipped_head(lang).reading(self.feature_names)
        if not self.encoder:
            return head
        head = head.scaled(1 - _ENCODER_SHARE)
        is_cosine = np.array(head.names) == extras.COSINE_SQUARED
        return replace(head, weights=head.weights + _ENCODER_SHARE * is_cosine)

    def __reduce__(self) -> tuple[object, ...]:
        return Meaning, (self.shipped_head, self.encoder, self.measures, self.is_for_fitting)


def _prepared(tables: Tables, sentence: Sentence) -> Prepared:
    return Prepared(sentence, tables.of(sentence.lang))
