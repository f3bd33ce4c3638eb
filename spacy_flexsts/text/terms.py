"""What analysis produces: words, terms, sentences and texts."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from typing import Any, Final, NamedTuple
from zlib import crc32

from mypy_extensions import mypyc_attr

VALUE_KINDS: Final = frozenset({"number", "ordinal", "date", "time", "code"})
BOUNDS: Final = "≥≤><"
"""One of these opens the norm and the lemma of a value such as "at least 8"."""
_ACCENTS: Final = re.compile("[\u0300-\u036f]")
OPEN_CLASSES: Final = frozenset({"NOUN", "VERB", "ADJ", "ADV"})


@mypyc_attr(acyclic=True)
@dataclass(init=False, slots=True, unsafe_hash=True, order=True)
class Word:
    """All that is known of a normalised form, whatever its context.

    Its ids are the strings `plain`, `lemma` and `stem` themselves, so no two words can collide.
    """

    norm: str
    kind: str  # word, negation, unit, punctuation, or one of VALUE_KINDS
    lemma: str  # for a value, its meaning: "0.5 g" for 500 mg
    stem: str
    base: str  # the common word that stands in for a rare or misspelt one
    pos: str
    weight: float  # its rarity, from 0 to 1
    glossed: bool  # put here by the glossary, in place of an equivalent
    plain: str = field(init=False)  # the norm without its accents

    def __init__(
        self,
        norm: str,
        kind: str = "word",
        lemma: str = "",
        stem: str = "",
        base: str = "",
        pos: str = "",
        weight: float = 1.0,
        glossed: bool = False,
    ) -> None:
        self.norm, self.kind, self.lemma, self.plain = norm, kind, lemma or norm, unaccented(norm)
        self.stem, self.base = stem or self.lemma, base or self.lemma
        self.pos, self.weight, self.glossed = pos, weight, glossed

    def __reduce__(self) -> tuple[Any, ...]:
        return Word, tuple(getattr(self, each.name) for each in fields(self) if each.init)


def unaccented(text: str) -> str:
    if text.isascii():
        return text
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text))


def scrambled(text: str) -> int:
    """A number for arbitrary choices that must be the same in every process. It is no id."""
    return crc32(text.encode("utf-8", "replace"))


@mypyc_attr(acyclic=True)
class Token:
    """A word with its start and end in the text."""

    def __init__(self, word: Word, start: int, end: int) -> None:
        self.word, self.start, self.end = word, start, end

    def shifted(self, by: int) -> "Token":
        return Token(self.word, self.start + by, self.end + by)

    def read_as(self, word: Word) -> "Token":
        return Token(word, self.start, self.end)


@mypyc_attr(acyclic=True)
@dataclass(init=False, slots=True, unsafe_hash=True, order=True)
class Term:
    """A word that survived filtering, at its place in the original text."""

    word: Word
    text: str
    start: int
    end: int
    preceding_tokens: tuple[str, ...]  # the stop words and punctuation dropped before it
    tag: str
    dep: str
    ent: str
    sense: str

    def __init__(
        self,
        word: Word,
        text: str,
        start: int,
        end: int,
        preceding_tokens: tuple[str, ...] = (),
        tag: str = "",
        dep: str = "",
        ent: str = "",
        sense: str = "",
    ) -> None:
        self.word, self.text, self.start, self.end = word, text, start, end
        self.preceding_tokens = preceding_tokens
        self.tag, self.dep, self.ent, self.sense = tag, dep, ent, sense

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

    def __reduce__(self) -> tuple[Any, ...]:
        return Term, tuple(getattr(self, each.name) for each in fields(self))


@mypyc_attr(acyclic=True)
class Sentence:
    """A list of terms, with the stretch of the text that they come from."""

    def __init__(
        self,
        terms: list[Term],
        tokens: list[Token],
        places: list[int],
        text: str,
        start: int,
        lang: str,
        written: list[Token] | None = None,
    ) -> None:
        """`tokens` has the filtered ones too, and `places` says where each term is among them.

        `written` has all the tokens as they were before any value was read, if they are at hand.
        """
        self.terms, self.tokens, self.places = terms, tokens, places
        self.words = [term.word for term in terms]
        self.text, self.start, self.lang, self.written = text, start, lang, written

    def positions(self) -> list[int | None]:
        """For each token, its position among the terms; None for a filtered one."""
        found: list[int | None] = [None] * len(self.tokens)
        for position, place in enumerate(self.places):
            found[place] = position
        return found

    def __len__(self) -> int:
        return len(self.terms)

    def __iter__(self) -> Iterator[Term]:
        return iter(self.terms)

    def __getitem__(self, i: Any) -> Any:
        """A term, or a list of them for a slice."""
        return self.terms[i]

    def __reversed__(self) -> Iterator[Term]:
        return reversed(self.terms)


@mypyc_attr(acyclic=True)
@dataclass(slots=True)
class Text:
    """An analysed text. Its terms' offsets point into `source`."""

    source: str
    sentences: tuple[Sentence, ...]
    lang: str

    def terms(self) -> list[Term]:
        return [term for sentence in self.sentences for term in sentence.terms]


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
