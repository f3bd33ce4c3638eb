"""Analysis from end to end: tokens, values, phrases, filtering and sentences."""

import re
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter
from typing import Any, Final, Protocol

from mypy_extensions import mypyc_attr

from .calendar import CalendarReader
from .compounds import join_compounds
from .grammar import Grammar
from .languages.language import ValueRules
from .lexicon import Lexicon
from .numbers import NumberReader
from .phrases import Phrase, Phrases, glossary_key, glossary_phrases, is_placeholder
from .quantities import with_units, written_value
from .senses import disambiguate
from .terms import Annotation, Sentence, Term, Text, Token, Word
from .tokens import Tokenizer, normalise
from .value_rules import TEMPERATURES, value_grammar
from .wordnet import SenseInventory

MOST_CHARACTERS: Final = 1_000_000
"""The longest text, which is also spaCy's default limit."""
MOST_TOKENS: Final = 300_000
"""Prose of that length has about 200,000."""
_CHOICES: Final = {
    "decimal_mark": (",", "."),
    "date_order": ("DMY", "MDY"),
    "senses": ("first", "context"),
}
_LABEL: Final = re.compile(
    r" ((?<=[a-zà-ú] )[A-Z]{1,4}\b(?! [A-Z])|(?<=\d )(?:[A-HJ-Z]\b(?! [A-Z\d])|[aeo](?=[,.;]|$)))"
)


@mypyc_attr(native_class=False)
@dataclass(frozen=True, kw_only=True)
class Settings:
    """The options of `flexsts_terms`; None leaves the choice to the language."""

    stop_words: Sequence[str] | None = None
    extra_stop_words: Sequence[str] = ()
    keep_words: Sequence[str] = ()
    decimal_mark: str | None = None
    date_order: str | None = None
    scales: Mapping[str, int] = field(default_factory=dict)
    compounds: bool = False
    senses: str | None = None
    glossary: Sequence[Sequence[str]] = ()

    def __post_init__(self) -> None:
        for name, choices in _CHOICES.items():
            if (chosen := getattr(self, name)) is not None and chosen not in choices:
                raise ValueError(f"{name} must be one of {choices}, not {chosen!r}.")
        if not all(0 < scale <= 10**18 for scale in self.scales.values()):
            raise ValueError(f"Each of scales must be from 1 to 10^18, but they are {self.scales}.")

    def for_other_language(self) -> "Settings":
        """Without the options that replace what one language says."""
        return replace(self, stop_words=None, decimal_mark=None, date_order=None)

    def changed(self) -> dict[str, object]:
        """The options that are not at their defaults."""
        return {k: v for k, v in vars(self).items() if v or (k == "stop_words" and v is not None)}


def check_length(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        raise ValueError(
            f"A text has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}. "
            "Split it into parts."
        )


class Dictionaries(Protocol):
    """What analysis needs of a model, for one language."""

    @property
    def tokenizer(self) -> Tokenizer: ...

    @property
    def lexicon(self) -> Lexicon: ...

    @property
    def wordnet(self) -> SenseInventory: ...


class Analyser:
    """Called on a text, it gives the text's sentences of terms."""

    def __init__(self, dictionaries: Dictionaries, settings: Settings | None = None) -> None:
        self._dictionaries = dictionaries
        self._settings = settings = settings or Settings()
        self._language = language = dictionaries.tokenizer.language
        self._tokenize, rules = self._reading(dictionaries)
        self.lang, self.lexicon = language.code, dictionaries.lexicon
        listed = language.stop_words if settings.stop_words is None else settings.stop_words
        self._stop_words = {normalise(word) for word in (*listed, *settings.extra_stop_words)}
        self._stop_words -= {normalise(word) for word in settings.keep_words}
        mark = settings.decimal_mark or language.numerals.decimal_mark
        self._numbers = NumberReader(language, mark, settings.scales)
        order = settings.date_order or language.calendar.date_order
        self._calendar = CalendarReader(language.calendar, order)
        phrases = [(self._words(old), self._words(new)) for old, new in language.phrases.items()]
        self._phrases = Phrases(phrases, attrgetter("norm"))
        self._temperatures = self._grammar(TEMPERATURES)
        self._before_numbers = self._grammar(rules.before_numbers)
        self._before_dates = self._grammar(rules.before_dates)
        self._after_units = self._grammar(rules.after_units)
        steps = self._before_numbers, self._before_dates, self._after_units
        self._openers = self._phrases.openers(language.stop_words).union(
            self._numbers.openers, self._calendar.openers, *(each.openers for each in steps)
        )
        self._glossary = glossary_phrases([*map(self._entry, group)] for group in settings.glossary)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._dictionaries, self._settings)

    def for_text(self, text: str) -> "Analyser":
        """The analyser of the text's language, of which this one knows only its own."""
        return self

    def _reading(self, dictionaries: Dictionaries) -> tuple[Tokenizer, ValueRules]:
        return dictionaries.tokenizer, self._language.value_rules

    def _grammar(self, rules: str) -> Grammar:
        return value_grammar(rules, self._language, lambda norm: self._words(norm)[0])

    def _words(self, text: str) -> Phrase:
        return [token.word for token in self._tokenize(text)]

    def _entry(self, entry: str) -> Phrase:
        """A glossary's entry is read as it would be in the middle of a sentence."""
        text = "x" if is_placeholder(entry) else f"x {entry}"
        return [token.word for token in self._normalised(text, self._tokenize(text))[1:]]

    def _normalised(self, text: str, written: list[Token]) -> list[Token]:
        """The tokens, with phrases replaced, and values and labels read."""
        is_plain = not any(t.word.pos == "NUM" or t.word.norm in self._openers for t in written)
        tokens = written if is_plain else self._with_values(text, written)
        may_have_labels = not (is_plain and text[1:].islower()) and _LABEL.search(text)
        return self._with_labels(text, tokens) if may_have_labels else tokens

    def _with_values(self, text: str, written: list[Token]) -> list[Token]:
        """A step is skipped if it can be."""
        norms = _norms(written)
        tokens = self._before_numbers.rewrite(self._phrases(written, norms))
        norms = norms if tokens is written else _norms(tokens)
        tokens = self._numbers(tokens)
        has_numbers = any(token.word.pos == "NUM" for token in tokens)
        if has_numbers and ("º" in text or "°" in text):
            tokens = self._temperatures.rewrite(tokens)
        if has_numbers or not self._before_dates.openers.isdisjoint(norms):
            tokens = self._before_dates.rewrite(tokens)
        if self._calendar.is_hinted(norms, has_numbers):
            tokens = self._calendar(text, tokens)
        if has_numbers or tokens is not written or not self._after_units.openers.isdisjoint(norms):
            tokens = self._after_units.rewrite(with_units(tokens, self._language.numerals))
        return tokens

    def _with_labels(self, text: str, tokens: list[Token]) -> list[Token]:
        """A stop word in capitals amid lower case is a name, and a number's letter makes a code."""
        labels = {match.span(1) for match in _LABEL.finditer(text)}
        found: list[Token] = []
        for token in tokens:
            norm, start, end = token.word.norm, token.start, token.end
            is_label = (start, end) in labels and token.word.kind == "word"
            if is_label and found and found[-1].word.norm.isdecimal() and len(norm) == 1:
                number = found.pop()  # 52 A is 52A
                token = Token(written_value(number.word.norm + norm), number.start, end)
            elif is_label and norm == text[start:end].lower() in self._stop_words:
                token = token.read_as(Word(norm, lemma=norm.upper(), pos="PROPN", weight=0.6))
            found.append(token)
        return found

    def __call__(self, text: str, annotations: tuple[Annotation, ...] = ()) -> Text:
        check_length(text)
        source, text = text, self._tokenize.readable(text)
        written = self._tokenize(text)
        if len(written) > MOST_TOKENS:
            raise ValueError(
                f"A text has {len(written):,} words and symbols, and the limit is {MOST_TOKENS:,}. "
                "Split it into parts."
            )
        tokens = self._normalised(text, written)
        if self._settings.glossary:
            tokens = self._glossary(tokens, [glossary_key(token.word) for token in tokens])
        if self._settings.compounds:
            entries = self._dictionaries.wordnet.compounds
            tokens = join_compounds(text, tokens, annotations, self._language, entries)
        starts = [each.start for each in annotations if each.opens_sentence]
        sentences = []
        for part in _split_at(tokens, starts) if starts else self._tokenize.sentences(text, tokens):
            terms, places = self._filter(text, part)
            if annotations:
                terms = [_annotated(term, annotations) for term in terms]
            if self._settings.senses:
                terms = disambiguate(terms, self._dictionaries.wordnet, self._settings.senses)
            if terms:
                start, end = part[0].start, part[-1].end
                own = written if start == written[0].start and end == written[-1].end else None
                sentences.append(
                    Sentence(terms, part, places, text[start:end], start, self.lang, own)
                )
        return Text(source, tuple(sentences), self.lang)

    def _filter(self, text: str, tokens: list[Token]) -> tuple[list[Term], list[int]]:
        """The terms, without the stop words and punctuation, and their places among the tokens."""
        terms: list[Term] = []
        places: list[int] = []
        for place, token in enumerate(tokens):
            word, start, end = token.word, token.start, token.end
            is_stop_word = word.norm in self._stop_words and word.kind == "word"
            if word.kind != "punctuation" and (not is_stop_word or word.lemma.isupper()):
                after = places[-1] + 1 if places else 0
                preceding = tuple(_norms(tokens[after:place])) if after < place else ()
                terms.append(Term(word, text[start:end], start, end, preceding))
                places.append(place)
        return terms, places


def _norms(tokens: list[Token]) -> list[str]:
    return [token.word.norm for token in tokens]


def _split_at(tokens: list[Token], starts: list[int]) -> list[list[Token]]:
    sentences: dict[int, list[Token]] = {}
    for token in tokens:
        sentences.setdefault(bisect_right(starts, token.start), []).append(token)
    return list(sentences.values())


def _annotated(term: Term, annotations: Sequence[Annotation]) -> Term:
    found = annotations[max(bisect_right(annotations, term.start, key=attrgetter("start")) - 1, 0)]
    word, lemma = term.word, normalise(found.lemma)
    # The pipeline's lemma fits only where it and we saw the same plain word.
    is_same = (found.start, found.end) == (term.start, term.end) and normalise(
        term.text
    ) == word.norm
    if (
        is_same
        and word.kind == "word"
        and word.pos != "PRON"
        and lemma.isalpha()
        and word.lemma.islower()
    ):
        word = replace(word, lemma=lemma)
    return replace(term, word=word, tag=found.tag, dep=found.dep, ent=found.ent)
