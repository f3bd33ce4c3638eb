"""`flexsts_terms`: the settings of analysis, and the terms that it finds."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token

from ..io.identity import digest
from ..memo import Memo
from ..model import DEFAULT
from ..papers.filtering import PapersAnalyser
from ..storage import State
from ..text.analyser import Analyser, Settings
from ..text.bilingual import BilingualAnalyser
from ..text.terms import Term
from .component import Component, extend
from .finding import active_component, component_of
from .reader import Reader


class TermsComponent(Component):
    factory = "flexsts_terms"
    caches = ("analysers",)

    def __init__(self, nlp: Language, name: str, settings: Settings) -> None:
        super().__init__(nlp, name)
        self.settings = settings

    def initialize(
        self, get_examples: Any = None, *, nlp: Any = None, glossary: str | None = None
    ) -> None:
        if glossary:
            self.set_glossary(glossary)

    def set_glossary(self, glossary: str | Path | Iterable[Sequence[str]], **layout: Any) -> None:
        """Treat the terms of each row as equal. Takes a file, or the rows themselves."""
        if isinstance(glossary, str | Path):
            from ..io.knowledge_files import read_glossary
            from ..io.layout import Options

            glossary = read_glossary(glossary, Options(**layout))
        groups = list(glossary)
        for row, group in enumerate(groups):
            if isinstance(group, str) or not all(isinstance(term, str) for term in group):
                raise TypeError(
                    f'Row {row} of the glossary must be a list, such as ["NF", "nota fiscal"].'
                )
        self.settings = replace(self.settings, glossary=[list(group) for group in groups])
        vars(self).pop("analysers", None)

    @cached_property
    def analysers(self) -> Memo[tuple[type[Analyser], str], Analyser]:
        own, settings, for_other = self.lang, self.settings, self.settings.for_other_language()
        return Memo(
            lambda key: key[0](DEFAULT.knowledge(key[1]), settings if key[1] == own else for_other)
        )

    def fingerprint(self) -> str:
        return digest(self.settings.changed())

    def state(self) -> State:
        return {"glossary": list(self.settings.glossary)}

    def restore(self, state: State) -> None:
        self.set_glossary(state["glossary"])

    def register_extensions(self) -> None:
        extend("sts_terms", [Doc], getter=get_terms)
        extend("sts_norm", [Token], getter=get_norm)


def reader_of(component: Any) -> Reader:
    """A reader of texts, as the system of a `flexsts_similarity` needs them."""
    return _reader(component, component.system.analyser, component.languages)


def word_reader_of(component: Component) -> Reader:
    """A reader with the papers' filter, so that word vectors do not change with the system."""
    return _reader(component, PapersAnalyser, [component.lang])


def _reader(component: Component, kind: type[Analyser], languages: Sequence[str]) -> Reader:
    terms = (
        component if isinstance(component, TermsComponent) else component.sibling(TermsComponent)
    )
    own, *others = (
        terms.analysers[kind, lang] if terms else DEFAULT.knowledge(lang).analysers[kind]
        for lang in languages
    )
    return Reader(component.nlp, BilingualAnalyser((own, *others)) if others else own)


def _reader_for(doc: Doc) -> Reader:
    """A Doc's terms are those that its pipeline scores with."""
    terms = component_of(doc, TermsComponent.factory)
    if scoring := active_component(terms.nlp, "flexsts_similarity"):
        return _reader(terms, scoring.system.analyser, scoring.languages)
    return _reader(terms, Analyser, [terms.lang])


def get_terms(doc: Doc) -> list[Term]:
    return _reader_for(doc).cached(doc).terms()


def get_norm(token: Token) -> str | None:
    """The norm of the first term that the token is part of."""
    sentences = _reader_for(token.doc).cached_unchecked(token.doc).sentences
    at = bisect_right(sentences, token.idx, key=lambda sentence: sentence[-1].end)
    if at == len(sentences):
        return None
    term = sentences[at][bisect_right(sentences[at].terms, token.idx, key=lambda term: term.end)]
    return term.norm if term.start < token.idx + len(token) else None
