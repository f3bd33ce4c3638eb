"""Turn what users hand over, strings and spaCy objects, into analysed texts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..analysis.analyser import Analyser, check_length
from ..analysis.terms import Annotation, Text
from .component import Component, Container

T = TypeVar("T")


def batches(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def annotations(container: Container) -> tuple[Annotation, ...]:
    """What the pipeline says of the tokens, with offsets into the container's own text."""
    tokens: Any = [container] if isinstance(container, Token) else container
    has_sentences = len(tokens) > 1 and tokens[1].is_sent_start is not None
    if not (has_sentences or any(t.lemma or t.pos or t.dep or t.ent_type for t in tokens)):
        return ()
    first = tokens[0].idx
    return tuple(
        Annotation(
            t.idx - first,
            t.idx - first + len(t),
            t.lemma_,
            t.pos_,
            t.dep_,
            t.ent_type_,
            t.ent_iob_ == "B",
            has_sentences and bool(t.is_sent_start),
        )
        for t in tokens
    )


def checked(item: Any, place: str) -> Any:
    if isinstance(item, str):
        try:
            check_length(item)
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None
    elif not isinstance(item, Doc | Span | Token):
        remedy = "Decode it first." if isinstance(item, bytes) else 'Use "" for a missing text.'
        raise TypeError(f"{place} holds {item!r:.40} in place of a string, Doc or Span. {remedy}")
    return item


def checked_texts(texts: Any, name: str) -> Iterator[Any]:
    if isinstance(texts, str | bytes | Doc | Span):
        raise TypeError(f"{name} must be a list of texts, not one text. Put it in a list.")
    return (checked(text, f"Row {row} of {name}") for row, text in enumerate(texts))


@dataclass(frozen=True, slots=True)
class Reader:
    nlp: Language
    analyser: Analyser

    def one(self, container: Container) -> Text:
        return self.analyser(container.text, annotations(container))

    def many(self, items: Iterable[str | Container]) -> Iterator[Text]:
        """Strings go through the pipeline only if it has something to add to them."""
        is_blank = all(isinstance(each, Component) for _, each in self.nlp.pipeline)
        for batch in batches(items, 256):
            strings = (item for item in batch if isinstance(item, str))
            docs = iter(()) if is_blank else iter(self.nlp.pipe(strings))
            for item in batch:
                if not isinstance(item, str):
                    yield self.one(item)
                else:
                    yield self.analyser(item) if is_blank else self.one(next(docs))
