"""The default system. `Meaning._stages` is its whole way, from two sentences to features."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import compress
from typing import Self

import numpy as np
from mypy_extensions import mypyc_attr

from ..batching import batches, total_length
from ..memo import Lazy, Memo
from ..storage import Array
from ..text.analyser import Analyser
from ..text.encoder import require_encoder
from ..text.profile import profiles
from ..text.sameness import have_same_reading
from ..text.tables import Tables, WordMeasure
from ..text.terms import Sentence
from . import extras, rules
from .comparison import Measurement, SentenceMatch, TextPair
from .conflicts.finders import find_conflicts
from .conflicts.polarity import settle_polarity
from .evidence import Evidence, Features, Side
from .features import FEATURES
from .grid import Grid, Terms
from .head import Head
from .linking import align
from .passages import Passages, align_sentences
from .phrase_links import with_phrases, wordings
from .similarities import similarities
from .style import STYLE
from .weighting import term_arrays

SentencePair = tuple[Sentence, Sentence]
_PAIRS, _TERMS = 128, 6_000  # the most in a batch of sentences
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
        """The stages take a batch at a time, in which each side is in one language."""
        for batch in batches(pairs, _PAIRS, size=_TERMS, length=total_length):
            langs = [(a.lang, b.lang) for a, b in batch]
            found = {}
            for wanted in set(langs):
                a, b = zip(*compress(batch, map(wanted.__eq__, langs)), strict=True)
                found[wanted] = self._stages(Grid(Terms(a), Terms(b)), tables)
            yield from (next(found[each]) for each in langs)

    def _stages(self, grid: Grid, tables: Tables) -> Iterator[SentenceMatch]:
        a, b = grid.a.sentences, grid.b.sentences
        tables_a, tables_b = tables.of(a[0].lang), tables.of(b[0].lang)
        # Terms: what each one is, how much it counts, and its vector.
        profiles_a, profiles_b = profiles(a, tables_a.knowledge), profiles(b, tables_b.knowledge)
        arrays_a = term_arrays(grid.a, tables_a)
        arrays_b = term_arrays(grid.b, tables_b)
        wordings_a = wordings(a, tables_a.embedder)
        wordings_b = wordings(b, tables_b.embedder)
        # Similarities, and then links.
        similar = similarities(grid, arrays_a, arrays_b, tables)
        linked = align(grid, profiles_a, profiles_b, similar)
        # Differences. Phrases and a user's measures come after them, and so hide no conflict.
        polarities = list(map(settle_polarity, linked))
        conflicts = [Lazy(find_conflicts, polarity) for polarity in polarities]
        aligned = with_phrases(
            grid, [each.alignment for each in polarities], wordings_a, wordings_b
        )
        measured = []
        if self.measures:
            pairs = zip(a, b, strict=True)
            measured = [extras.measure_all(self.measures, x, y, tables) for x, y in pairs]
            aligned = list(map(extras.with_measures, aligned, measured))
        # Features, in the order of `feature_names`, from each term's best link.
        meaning_a, meaning_b = grid.best(grid.cells(each.matrix for each in aligned))
        form_a, form_b = grid.best(similar.by_form)
        sides = (
            Side(grid.a, profiles_a, wordings_a, arrays_a, meaning_a, form_a),
            Side(grid.b, profiles_b, wordings_b, arrays_b, meaning_b, form_b),
        )
        evidence = Evidence(grid, aligned, sides, conflicts)
        columns = [column for group in self._features for column in group.values(evidence)]
        if self.encoder:
            columns += extras.encoder_features(self.encoder, evidence)
        columns += extras.measure_features(evidence, measured)
        return _as_matches(evidence, np.column_stack(columns))

    def _by_surface(self, a: str, b: str, tables: Tables) -> float:
        """Score a text without terms, such as "it is", by Dice over all tokens, stop words too."""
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


def _as_matches(batch: Evidence, features: Array) -> Iterator[SentenceMatch]:
    for pair, (alignment, row) in enumerate(zip(batch.alignments, features, strict=True)):
        yield SentenceMatch(
            alignment.a.sentence,
            alignment.b.sentence,
            alignment.matrix,
            (row, row),
            alignment.shown_links,
            batch.conflicts[pair],
            alignment,
        )
