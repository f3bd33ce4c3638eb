"""Turn what users hand over, strings and spaCy objects, into analysed texts."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any
from weakref import WeakKeyDictionary

from spacy.attrs import DEP, ENT_TYPE, LEMMA, POS
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..analysis.analyser import Analyser, check_length
from ..analysis.terms import Annotation, Text
from ..batching import batches
from .component import Component, Container

_LABELS: Any = [LEMMA, POS, DEP, ENT_TYPE]
SHORT = 2_000  # characters
_KEPT: "WeakKeyDictionary[Doc, tuple[tuple[Analyser, object], Text]]" = WeakKeyDictionary()


def annotations(container: Container) -> tuple[Annotation, ...]:
    """What the pipeline says of the tokens, with offsets into the container's own text."""
    tokens: Any = [container] if isinstance(container, Token) else container
    has_sentences = len(tokens) > 1 and tokens[1].is_sent_start is not None
    if isinstance(container, Doc):
        has_labels = bool(container.to_array(_LABELS).any())
    else:
        has_labels = any(t.lemma or t.pos or t.dep or t.ent_type for t in tokens)
    if not (has_sentences or has_labels):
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
    if isinstance(texts, Mapping):
        raise TypeError(f"{name} must be a list of texts, not a mapping. Pass its .values().")
    return (checked(text, f"Row {row} of {name}") for row, text in enumerate(texts))


@dataclass(frozen=True, slots=True)
class Reader:
    nlp: Language
    analyser: Analyser

    def kept(self, doc: Doc) -> Text:
        """A Doc's analysis is kept with it. Its text cannot change, but its annotations can."""
        basis = (self.analyser, annotations(doc))
        found = _KEPT.get(doc)
        if found is None or found[0] != basis:
            found = _KEPT[doc] = (basis, self.analyser(doc.text, basis[1]))
        return found[1]

    def last_kept(self, doc: Doc) -> Text:
        """Without reading the annotations again, which would make a loop over tokens quadratic."""
        found = _KEPT.get(doc)
        return found[1] if found and found[0][0] is self.analyser else self.kept(doc)

    def one(self, container: Container) -> Text:
        if isinstance(container, Doc):
            return self.kept(container)
        return self.analyser(container.text, annotations(container))

    def many(self, items: Iterable[str | Container]) -> Iterator[Text]:
        """Strings go through the pipeline only if it has something to add to them."""
        if all(isinstance(each, Component) for _, each in self.nlp.pipeline):
            return (self.analyser(x) if isinstance(x, str) else self.one(x) for x in items)
        return map(self.one, self._annotated(items))

    def _annotated(self, items: Iterable[str | Container]) -> Iterator[Container]:
        for batch in batches(items, 256, size=50_000):
            docs = iter(self.nlp.pipe(item for item in batch if isinstance(item, str)))
            yield from [next(docs) if isinstance(item, str) else item for item in batch]
