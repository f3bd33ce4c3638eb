"""What analysis produces: words, terms, sentences and texts."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from struct import pack
from typing import Any, NamedTuple
from zlib import crc32

VALUE_KINDS = frozenset({"number", "ordinal", "date", "time", "code"})
_ACCENTS = re.compile("[\u0300-\u036f]")
OPEN_CLASSES = frozenset({"NOUN", "VERB", "ADJ", "ADV"})
KEYS = ">3u4"
"""The NumPy type of a word's keys: hashes of its unaccented norm, its lemma and its stem."""


@dataclass(slots=True, unsafe_hash=True, order=True)  # Frozen ones are slow to make.
class Word:
    """All that is known of a normalised form, whatever its context."""

    norm: str
    kind: str  # word, negation, unit, punctuation, or one of VALUE_KINDS
    lemma: str  # for a value, its meaning: "0.5 g" for 500 mg
    stem: str
    base: str  # the common word that stands in for a rare or misspelt one
    pos: str
    weight: float
    keys: bytes  # KEYS
    glossed: bool = False  # put here by the glossary, in place of an equivalent
    memo: Any = field(default=None, init=False, repr=False, compare=False)
    """What scoring derives from the word. Reaching it here is far faster than any look-up."""

    @classmethod
    def of(
        cls,
        norm: str,
        kind: str = "word",
        *,
        lemma: str = "",
        stem: str = "",
        base: str = "",
        pos: str = "",
        weight: float = 1.0,
    ) -> "Word":
        lemma = lemma or norm
        stem = stem or lemma
        keys = _keys(norm, lemma, stem)
        return cls(norm, kind, lemma, stem, base or lemma, pos, weight, keys)

    def with_lemma(self, lemma: str) -> "Word":
        if lemma == self.lemma:
            return self
        return replace(self, lemma=lemma, keys=_keys(self.norm, lemma, self.stem))


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def _keys(norm: str, lemma: str, stem: str) -> bytes:
    return pack(
        ">3I",
        crc32(unaccented(norm).encode("utf-8", "replace")),
        crc32(lemma.encode("utf-8", "replace")),
        crc32(stem.encode("utf-8", "replace")),
    )


Token = tuple[Word, int, int]
"""A word with its start and end in the text."""


@dataclass(slots=True, unsafe_hash=True, order=True)
class Term:
    """A word that survived filtering, at its place in the original text."""

    word: Word
    text: str
    start: int
    end: int
    lead: tuple[str, ...] = ()  # the stop words and punctuation dropped just before it
    tag: str = ""
    dep: str = ""
    ent: str = ""
    sense: str = ""

    @property
    def norm(self) -> str:
        return self.word.norm

    @property
    def lemma(self) -> str:
        return self.word.lemma

    @property
    def stem(self) -> str:
        return self.word.stem

    @property
    def kind(self) -> str:
        return self.word.kind

    @property
    def pos(self) -> str:
        """The pipeline's tag, else the lexicon's guess."""
        return self.tag or self.word.pos

    def __repr__(self) -> str:
        return f"Term({self.norm!r}, {self.start}, {self.end})"


class Sentence:
    """A list of terms, with the stretch of the text that they come from."""

    __slots__ = ("memo", "start", "terms", "text", "words")

    def __init__(self, terms: Sequence[Term], text: str, start: int) -> None:
        self.terms = terms
        self.words = [term.word for term in terms]
        self.text = text
        self.start = start
        self.memo: dict[object, Any] = {}  # what later stages derive from the terms

    def __len__(self) -> int:
        return len(self.terms)

    def __iter__(self) -> Iterator[Term]:
        return iter(self.terms)

    def __getitem__(self, i: int) -> Term:
        return self.terms[i]


@dataclass(slots=True)
class Text:
    """An analysed text. Its terms' offsets point into `source`."""

    source: str
    sentences: tuple[Sentence, ...]

    def terms(self) -> Iterator[Term]:
        for sentence in self.sentences:
            yield from sentence


class Annotation(NamedTuple):
    """What a trained pipeline says of one of its tokens."""

    start: int
    end: int
    lemma: str
    tag: str
    dep: str
    ent: str
    opens_entity: bool
    opens_sentence: bool
