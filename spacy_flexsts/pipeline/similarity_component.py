"""`flexsts_similarity`: scores and explains pairs, and learns from labelled or unlabelled text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, NoReturn

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from .. import models
from ..compare.embedding import as_unit_rows, text_total
from ..compare.head import Head
from ..compare.meaning import Meaning
from ..compare.model import Model
from ..compare.scorer import Scorer, System
from ..explain.findings import Relation
from ..explain.reasons import as_relation
from ..relate.relation_head import RelationHead
from ..relate.relator import Relator
from ..storage import Array, State, nest, nested, part
from ..text.adaptation import UNCHANGED
from ..text.embedder import Shifts
from ..text.encoder import sentence_vectors
from ..text.knowledge import Taught
from ..text.knowledge_base import Graph
from ..text.languages import CODES, MIXED
from ..text.tables import Tables
from ..text.terms import Text
from .checks import checked_rows, checked_texts
from .component import Component, extend
from .extensions import sts, sts_explain, sts_relation
from .finding import active_component
from .identity import Identity
from .language_watch import LanguageWatch, checked_languages
from .reader import MOST_EAGER_CHARACTERS, Container, ready_components
from .terms_component import TermsComponent, reader_of
from .vectors_component import VectorsComponent, word_reader_of

if TYPE_CHECKING:
    from ..learn.fitting import FitReport
    from ..learn.relation_fitting import RelationReport
    from ..learn.teaching import Moved


class SimilarityComponent(Component):
    factory = "flexsts_similarity"
    caches = ("_shipped_relations",)

    def __init__(
        self,
        nlp: Language,
        name: str,
        system: System | None,
        encoder: str | None,
        adaptation: dict[str, Any],
        override_similarity: bool,
        languages: Sequence[str] | None = None,
    ) -> None:
        if system is not None and (encoder or not hasattr(system, "compare")):
            raise ValueError(
                'system must be a block such as {"@misc": "flexsts.Symbolic.v1", ...}, and '
                "encoder goes only with the default system. Set one of the two."
            )
        if adaptation:
            from ..papers.iterative import AdaptSettings

            AdaptSettings.of(adaptation)
        super().__init__(nlp, name)
        self.has_explicit_system = system is not None
        self._languages = checked_languages(languages, self.lang)
        self.language_watch = LanguageWatch(self._languages)
        self._use(system or Meaning(models.DEFAULT, encoder))
        self._encoder = encoder
        self._adapt_settings = dict(adaptation)
        self._overrides_similarity = override_similarity
        self._heads: dict[str, Head] = {}  # fitted, by the language of a pair
        self._fitted_relations: RelationHead | None = None
        self._taught: dict[str, Taught] = {}  # by language
        self._graph: Graph | None = None

    @property
    def model(self) -> Model:
        return self.saved_model

    @property
    def languages(self) -> tuple[str, ...]:
        return self._languages

    def annotate(self, docs: list[Doc]) -> None:
        """Analyse each short Doc now. A long one may only ever be compared in spans."""
        reader = reader_of(self)
        for doc in docs:
            if self._overrides_similarity:
                for hooks in (doc.user_hooks, doc.user_span_hooks, doc.user_token_hooks):
                    hooks["similarity"] = sts
            if len(doc) and doc[-1].idx <= MOST_EAGER_CHARACTERS:
                reader.cached(doc)
        super().annotate(docs)

    def initialize(
        self,
        get_examples: Any = None,
        *,
        nlp: Any = None,
        graph: str | None = None,
        corpus: list[str] | None = None,
        pairs: Any = None,
        method: str = "auto",
    ) -> None:
        """Load a knowledge base, adapt to a corpus, and fit on a reader's pairs, in that order."""
        from ..io.corpus import read_corpus

        with ready_components(self):
            if graph:
                self.load_graph(graph)
            if corpus:
                self.adapt(read_corpus(corpus))
            if pairs:
                self.fit(pairs(), scale=(0, 1), method=method)

    def score_pairs(self, pairs: Iterable[Sequence[str | Container]]) -> Array:
        """The score of each pair of strings, Docs or Spans."""
        texts = self._read(checked_rows(pairs, self.languages))
        return np.fromiter(self.current_scorer().score(texts), float)

    def relate_pairs(self, pairs: Iterable[Sequence[str | Container]]) -> list[Relation]:
        """The relation of each pair of strings, Docs or Spans."""
        kept, sent = tee(self._read(checked_rows(pairs, self.languages)))
        verdicts = self.required_relator().relate(sent)
        return [as_relation(verdict, *pair) for verdict, pair in zip(verdicts, kept, strict=True)]

    def embed(self, texts: Iterable[str | Container]) -> Array:
        """A float32 vector of length 1 for each string, Doc or Span; zeros for an empty one."""
        tables, watched = self._tables(), self.language_watch.watched(checked_texts(texts, "texts"))
        if not self.model.embeds:
            analysed = reader_of(self).many(watched)
            return as_unit_rows((text_total(text, tables) for text in analysed), tables)
        embedders = {lang: tables.of(lang).embedder for lang in self.languages}
        worded = self._worded(getattr(text, "text", text) for text in watched)
        return as_unit_rows((embedders[lang].total(norms) for lang, norms in worded), tables)

    def fit(
        self,
        rows: Iterable[Sequence[Any]],
        scale: Sequence[float] = (1, 5),
        *,
        method: str = "auto",
    ) -> "FitReport":
        """Fit the head on (text, text, gold) rows, and report cross-validated quality."""
        from ..learn.fitting import fit_pairs, unit_gold

        rows = list(checked_rows(rows, self.languages, "gold"))
        gold = unit_gold([gold for _, _, gold in rows], scale)
        scorer = Scorer(self._fitted_system, self._tables(), self._heads)
        pairs = self._read(row[:2] for row in rows)
        self._heads, report = fit_pairs(scorer, pairs, gold, scale, method)
        return report

    def fit_relations(self, rows: Iterable[Sequence[Any]]) -> "RelationReport":
        """Fit the relation on (text, text, label) rows, and report held-out accuracy."""
        from ..learn.relation_fitting import examples_of, fit_further

        rows = list(checked_rows(rows, self.languages, "label"))
        pairs, labels = self._read(row[:2] for row in rows), [label for _, _, label in rows]
        examples = examples_of(self.required_relator(), pairs, labels)
        self._fitted_relations, report = fit_further(self._shipped_relations, examples)
        return report

    def adapt(
        self,
        texts: Iterable[str | Doc],
        *,
        teacher: str | None = None,
        on_round: Callable[[], Any] | None = None,
        **settings: Any,
    ) -> list[tuple[str, str, float, float]]:
        """Learn a field from its texts, by Kajiwara's method or from a teacher.

        Returns the word pairs that moved most.
        """
        if teacher is not None:
            if settings:
                raise ValueError(f"{', '.join(settings)}: these settings do not go with a teacher.")
            return self._learn_from(teacher, texts)
        from ..papers.iterative import AdaptSettings, Corpus, adapt_table

        chosen = AdaptSettings.of(self._adapt_settings | settings)
        corpus = Corpus.from_texts(word_reader_of(self).many(checked_texts(texts, "texts")))
        tables = self._tables()
        adaptation, moved = adapt_table(corpus, tables.vectors, chosen, on_round)
        # An adaptation holds only for the vectors that it started from.
        of_model = UNCHANGED if tables.attached else adaptation
        if tables.attached and self._system.reads_model_vectors:
            of_model, moved = adapt_table(corpus, tables.knowledge.vectors, chosen)
        self.added_sibling(VectorsComponent).set_adaptations(adaptation, of_model)
        return moved

    def set_glossary(self, glossary: str | Path | Iterable[Sequence[str]], **layout: Any) -> None:
        """Set the glossary of the pipeline's `flexsts_terms`, which is added if need be."""
        self.added_sibling(TermsComponent).set_glossary(glossary, **layout)

    def load_graph(self, path: str | Path, **layout: Any) -> None:
        """Load a knowledge base for the inferential measure or Milne and Witten's."""
        from ..io.knowledge_files import read_edges
        from ..io.layout import Options

        graph = Graph.from_edges(read_edges(path, self.lang, Options(**layout)))
        if not graph.concepts:
            raise ValueError(
                f"{path} has no edges in {self.lang!r}. Check the file and the language."
            )
        self._graph = graph

    def current_scorer(self) -> Scorer:
        """The pipeline as it is now. Later changes to it do not reach the scorer."""
        system = self._fitted_system if self._heads else self._system
        return Scorer(system, self._tables(), self._heads)

    def current_relator(self) -> Relator | None:
        """The same for relations; None for a model without them."""
        if self.model.relation_file is None:
            return None
        # The head reads the model's own features, whatever a user has added to the score.
        tables = replace(self._tables(), model_adaptation=None)
        head = self._fitted_relations or self._shipped_relations
        return Relator(Meaning(self.model), head, tables, not self._fitted_relations)

    def required_relator(self) -> Relator:
        return self.current_relator() or refuse_without_model_2("Relations need", self.model)

    def identity(self) -> Identity:
        nlp, terms, vectors = self.nlp, self.sibling(TermsComponent), self.sibling(VectorsComponent)
        others = [name for name, each in nlp.pipeline if not isinstance(each, Component)]
        system, encoder = nlp.config.interpolate()["components"][self.name].get("system"), None
        if isinstance(self._system, Meaning) and not self._system.measures:
            system, encoder = None, self._system.encoder  # the same, whether it was named or not
        return Identity(
            ",".join(self.languages),
            [nlp.meta["name"], nlp.meta["version"], *others] if others else [],
            system,
            encoder,
            terms.settings.changed() if terms else {},
            vectors.source if vectors else "shipped",
            self.state() | (nest("vectors", vectors.state()) if vectors else {}),
        )

    def fingerprint(self) -> str:
        return f"{self.model.name} {self.identity().fingerprint()}"

    def state(self) -> State:
        heads = {self._head_key(lang): head for lang, head in self._heads.items()}
        shifts = {f"shifts {lang}": taught.shifts for lang, taught in self._taught.items()}
        return nested(**heads, graph=self._graph, relations=self._fitted_relations, **shifts)

    def restore(self, state: State, model: Model) -> None:
        """A pipeline that names no system goes on with the model that it was saved with."""
        if self.has_explicit_system and model.name != self.model.name:
            raise ValueError(
                f"This {self.factory} was saved with the model {model.name}, but its config "
                f"names a system of {self.model.name}. Load it with its own config."
            )
        system = self._system if self.has_explicit_system else Meaning(model, self._encoder)
        heads = {lang: part(self._head_key(lang), state) for lang in (*CODES, MIXED)}
        graph, relations = part("graph", state), part("relations", state)
        features = len(system.for_fitting().feature_names)
        if any(head and len(head["weights"]) != features for head in heads.values()):
            raise ValueError(
                "The saved head was fitted for another system. Load it with its own config."
            )
        self._use(system)
        self._heads = {lang: Head.from_state(head) for lang, head in heads.items() if head}
        self._fitted_relations = RelationHead.from_state(relations) if relations else None
        self._taught = {
            lang: Taught(model.knowledge(lang), Shifts(**shifts))
            for lang in CODES
            if (shifts := part(f"shifts {lang}", state))
        }
        self._graph = Graph.from_state(graph) if graph else None

    def register_extensions(self) -> None:
        extend("sts", [Doc, Span, Token], method=sts)
        extend("sts_explain", [Doc, Span, Token], method=sts_explain)
        extend("sts_relation", [Doc, Span, Token], method=sts_relation)

    def _use(self, system: System) -> None:
        if len(self.languages) > 1 and not system.model.embeds:
            refuse_without_model_2("Two languages need", system.model)
        self._system, self._fitted_system = system, system.for_fitting()
        self.saved_model = system.model
        vars(self).pop("_shipped_relations", None)

    @cached_property
    def _shipped_relations(self) -> RelationHead:
        return RelationHead.from_state(self.model.relation_state or {})

    def _head_key(self, lang: str) -> str:
        return "head" if lang == self.lang else f"head {lang}"

    def _tables(self) -> Tables:
        knowledge, *foreign = map(self.model.knowledge, self.languages)
        tables = Tables(
            knowledge, self._graph, foreign=next(iter(foreign), None), taught=self._taught
        )
        if (vectors := self.sibling(VectorsComponent)) is None:
            return tables
        return replace(
            tables,
            attached=vectors.attached,
            adaptation=vectors.adaptation,
            model_adaptation=vectors.model_adaptation,
        )

    def _read(self, pairs: Iterable[Sequence[Any]]) -> Iterator[tuple[Text, Text]]:
        texts = reader_of(self).many(self.language_watch.watched(chain.from_iterable(pairs)))
        return zip(texts, texts, strict=True)

    def _worded(self, texts: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
        """Each text's language, and its norms. Only a glossary needs a text to be analysed."""
        reader, terms = reader_of(self), self.sibling(TermsComponent)
        is_glossed = bool(terms and terms.settings.glossary)
        embedders = {lang: self.model.knowledge(lang).embedder for lang in self.languages}
        for text in texts:
            analyser = reader.analyser.for_text(text)
            embedder = embedders[analyser.lang]
            norms = embedder.text_norms(analyser(text)) if is_glossed else embedder.norms(text)
            yield analyser.lang, norms

    def _learn_from(self, teacher: str, texts: Iterable[str | Doc]) -> "Moved":
        from ..learn.teaching import FEWEST_TEXTS, distinct_texts, learn_shifts, moved_most

        if not self.model.embeds:
            refuse_without_model_2("A teacher needs", self.model)
        watched = self.language_watch.watched(checked_texts(texts, "texts"))
        strings = distinct_texts(getattr(text, "text", text) for text in watched)
        worded, vectors = list(self._worded(strings)), sentence_vectors(teacher, strings)
        taught, moved = {}, []
        for lang in self.languages:
            rows = [row for row, (own, _) in enumerate(worded) if own == lang]
            if len(rows) >= min(FEWEST_TEXTS, len(worded) / 2):
                knowledge = self.model.knowledge(lang)
                shifts = learn_shifts(
                    knowledge.embedder, [worded[r][1] for r in rows], vectors[rows]
                )
                taught[lang] = Taught(knowledge, shifts)
                moved += moved_most(knowledge.embedder, shifts)
        self._taught = taught
        return moved


def refuse_without_model_2(what: str, model: Model) -> NoReturn:
    raise ValueError(
        f"{what} model 2, the default of a new pipeline, but this one has {model.name}, as the "
        "papers' systems and pipelines of the first release do. Make a new pipeline that names "
        "no system."
    )


def similarity_of(nlp: Language) -> SimilarityComponent:
    """The component whose scores the pipeline's Docs give."""
    component: SimilarityComponent | None = active_component(nlp, SimilarityComponent.factory)
    if component is None:
        raise ValueError(
            'The pipeline has no similarity component. Call nlp.add_pipe("flexsts_similarity").'
        )
    return component
