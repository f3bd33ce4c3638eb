"""The default system. `Meaning._stages` takes two sentences to the features' evidence."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import inf

import numpy as np

from ..batching import batches, total_length
from ..memo import Lazy, Memo
from ..text.analyser import Analyser
from ..text.encoder import encode, require_encoder
from ..text.sameness import reading
from ..text.tables import Tables, WordMeasure
from ..text.terms import Sentence, Text
from . import extras, rules
from .comparison import Measurement, SentenceMatch, TextPair
from .conflicts.finders import find_conflicts
from .conflicts.polarity import settle_polarity
from .evidence import Evidence, Prepared, Side
from .features import COVERAGE, FEATURES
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


class Meaning:
    """Aligns by form, synonyms and vectors, finds conflicts, and weighs it all with a head."""

    def __init__(
        self,
        shipped_head: Callable[[str], Head],  # by the language of a pair
        encoder: str | None = None,
        measures: Mapping[str, WordMeasure] | None = None,  # the user's, by name
        is_for_fitting: bool = False,
    ) -> None:
        if encoder:
            require_encoder()
        self.shipped_head, self.encoder, self.measures = shipped_head, encoder, dict(measures or {})
        self.reads_model_vectors, self.analyser = True, Analyser
        self.highest_unequal_score = rules.MOST_UNEQUAL_SCORE
        self._is_for_fitting = is_for_fitting
        self._features = [*FEATURES, STYLE] if is_for_fitting else list(FEATURES)
        of_measures = (getattr(self.measures[x], "encoders", []) for x in sorted(self.measures))
        self.encoders: list[str] = sum(of_measures, [encoder] if encoder else [])
        self._heads = Memo(self._widened_head)

    @property
    def feature_names(self) -> Sequence[str]:
        names = [name for group in self._features for name in group.names]
        if self.encoder:
            names += extras.ENCODER_NAMES
        return names + extras.measure_names(self.measures)

    def for_fitting(self) -> "Meaning":
        return Meaning(self.shipped_head, self.encoder, self.measures, is_for_fitting=True)

    def head(self, lang: str) -> Head:
        return self._heads[lang]

    def measure_pairs(self, pairs: Sequence[TextPair], tables: Tables) -> Iterator[Measurement]:
        found = align_sentences(pairs, partial(self._matches, tables), _PASSAGES)
        for (a, b), measurement in zip(pairs, found, strict=True):
            if measurement is None:
                score = self._by_surface(a.source, b.source, tables)
                yield Measurement(np.zeros(len(self.feature_names)), ([], []), score)
            elif _are_equal(a, b, measurement):
                yield replace(measurement, fixed_score=1.0)
            else:
                yield measurement

    def _matches(self, tables: Tables, pairs: Iterator[SentencePair]) -> Iterator[SentenceMatch]:
        """A sentence that is in several pairs running, such as a query, is prepared once."""
        prepared: Memo[Sentence, Prepared] = Memo(lambda each: Prepared(each, tables), _KEPT)
        for batch in batches(
            pairs, _PAIRS, size=_TERMS if self.encoder else inf, length=total_length
        ):
            encoded = {}
            if self.encoder:
                sentences = list({sentence: None for pair in batch for sentence in pair})
                encoded = dict(zip(sentences, encode(self.encoder, sentences), strict=True))
            for a, b in batch:
                evidence, measured = self._stages(prepared[a], prepared[b], tables)
                features: list[float] = []
                for group in self._features:
                    features += group.values(evidence)
                if encoded:
                    features += extras.encoder_features(evidence, encoded[a], encoded[b])
                if measured:
                    features += extras.measure_features(evidence, measured)
                row, found = np.fromiter(features, float), evidence.alignment
                links, conflicts = found.shown_links, evidence.conflicts
                yield SentenceMatch(a, b, found.matrix, (row, row), links, conflicts, found)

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

    def _widened_head(self, lang: str) -> Head:
        """The model's head, with no weight on further features except an encoder's cosine."""
        head = self.shipped_head(lang).reading(self.feature_names)
        if not self.encoder:
            return head
        head = head.scaled(1 - _ENCODER_SHARE)
        is_cosine = np.array(head.names) == extras.COSINE_SQUARED
        return replace(head, weights=head.weights + _ENCODER_SHARE * is_cosine)

    def __reduce__(self) -> tuple[object, ...]:
        return Meaning, (self.shipped_head, self.encoder, self.measures, self._is_for_fitting)


def _are_equal(a: Text, b: Text, measured: Measurement) -> bool:
    """After normalisation. Most short pairs are ruled out by their coverage, which is at hand."""
    is_short = len(measured.matches[0]) == len(measured.matches[1]) == 1
    if is_short and measured.features.item(COVERAGE) < rules.MATCHED:
        return False
    return reading(a) == reading(b) and not measured.conflicts()
