"""Turn what users hand over, strings and spaCy objects, into analysed texts."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import dropwhile
from typing import Any
from weakref import WeakKeyDictionary

import numpy as np
from spacy.attrs import DEP, ENT_TYPE, LEMMA, POS
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..batching import batches
from ..text.analyser import Analyser
from ..text.bilingual import BilingualAnalyser
from ..text.terms import Annotation, Text
from .component import Component

Container = Doc | Span | Token

_LABELS: Any = [LEMMA, POS, DEP, ENT_TYPE]
_KEPT: "WeakKeyDictionary[Doc, tuple[tuple[object, object], Text]]" = WeakKeyDictionary()


def annotations(container: Container) -> tuple[Annotation, ...]:
    """What the pipeline says of the tokens, with offsets into the container's own text."""
    tokens: Any = [container] if isinstance(container, Token) else container
    has_sentences = len(tokens) > 1 and tokens[1].is_sent_start is not None
    if isinstance(container, Doc):
        has_labels = bool(np.count_nonzero(container.to_array(_LABELS)))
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


@dataclass(frozen=True, slots=True)
class Reader:
    """Analyses texts as one pipeline is set up to."""

    nlp: Language
    analyser: Analyser | BilingualAnalyser

    def cached(self, doc: Doc) -> Text:
        """A Doc's analysis is kept with it. Its text cannot change, but its annotations can."""
        basis = (self.analyser, annotations(doc))
        found = _KEPT.get(doc)
        if found is None or found[0] != basis:
            found = _KEPT[doc] = (basis, self.analyser(doc.text, basis[1]))
        return found[1]

    def cached_unchecked(self, doc: Doc) -> Text:
        """Without reading the annotations again, which would make a loop over tokens quadratic."""
        found = _KEPT.get(doc)
        return found[1] if found and found[0][0] == self.analyser else self.cached(doc)

    def one(self, container: Container) -> Text:
        if isinstance(container, Doc):
            return self.cached(container)
        return self.analyser(container.text, annotations(container))

    def string(self, text: str) -> Text:
        return next(self.many([text]))

    def many(self, items: Iterable[str | Container]) -> Iterator[Text]:
        """Strings go through the pipeline only if it has something to add to them."""
        idle = [name for name, each in self.nlp.pipeline if self._adds_nothing(name, each)]
        if len(idle) < len(self.nlp.pipeline):
            items = self._annotated(items, idle)
        return (self.analyser(x) if isinstance(x, str) else self.one(x) for x in items)

    def _adds_nothing(self, name: str, component: Any) -> bool:
        is_classifier = list(self.nlp.get_pipe_meta(name).assigns) == ["doc.cats"]
        return is_classifier or isinstance(component, Component)

    def _annotated(
        self, items: Iterable[str | Container], idle: list[str]
    ) -> Iterator[str | Container]:
        """A string whose Doc an error handler drops stays a string, and is read as it is."""
        for batch in batches(items, 256, size=50_000):
            strings = [item for item in batch if isinstance(item, str)]
            docs = list(self.nlp.pipe(strings, disable=idle))
            texts = strings if len(docs) == len(strings) else [doc.text for doc in docs]
            by_text = dict(zip(texts, docs, strict=True))
            yield from [
                by_text.get(item, item) if isinstance(item, str) else item for item in batch
            ]


@contextmanager
def ready_components(component: Component) -> Iterator[None]:
    """While a component is initialised, run those others that can already annotate a text.

    spaCy disables sourced and frozen components meanwhile, though their annotations will count
    later. And the ones further down the pipeline have not been initialised yet.
    """
    nlp = component.nlp
    stay_disabled = {"senter"} if "parser" in nlp.component_names else set()
    disabled = [name for name in nlp.disabled if name not in stay_disabled]
    later = list(dropwhile(lambda each: each[1] is not component, nlp.pipeline))[1:]
    unready = [name for name, each in later if not _can_run(each, nlp)]
    with ExitStack() as undo:
        for name in disabled:
            nlp.enable_pipe(name)
            undo.callback(nlp.disable_pipe, name)
        for name in unready:
            nlp.disable_pipe(name)
            undo.callback(nlp.enable_pipe, name)
        yield


def _can_run(component: Any, nlp: Language) -> bool:
    """spaCy has no way to ask whether a component is initialised, other than to try it."""
    try:
        with warnings.catch_warnings(action="ignore"):
            component(nlp.make_doc("a test"))
    except Exception:
        return False
    return True
