"""`flexsts_similarity`: scores and explains pairs, and learns from labelled or unlabelled text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..compare.comparison import Comparison
from ..compare.head import Head
from ..compare.meaning import Meaning
from ..compare.scorer import Scorer, System
from ..io.identity import Identity
from ..io.migration import upgraded_similarity
from ..model import DEFAULT
from ..relate.last_layer import LastLayer
from ..relate.relation import Relation
from ..relate.relator import Relator
from ..relate.weighing import Weigher
from ..storage import Array, State, nest, nested, part
from ..text.adaptation import UNCHANGED
from ..text.embedder import Shifts
from ..text.encoder import encoder_identity, sentence_vectors
from ..text.knowledge import Taught
from ..text.knowledge_base import Graph
from ..text.languages import CODES, MIXED
from ..text.tables import Tables
from ..text.terms import Text
from .checks import checked_rows, checked_texts
from .component import Component, extend
from .extensions import sts, sts_explain, sts_relation
from .finding import active_component
from .language_watch import LanguageWatch, checked_languages
from .reader import Container, ready_components
from .terms_component import TermsComponent, reader_of, word_reader_of
from .vectors_component import VectorsComponent

if TYPE_CHECKING:
    from ..learn.fitting import FitReport
    from ..learn.relation_fitting import RelationReport
    from ..learn.teaching import Moved


class SimilarityComponent(Component):
    factory = "flexsts_similarity"

    def __init__(
        self,
        nlp: Language,
        name: str,
        system: System | None,
        encoder: str | None,
        adaptation: dict[str, Any],
        override_similarity: bool,
        languages: Sequence[str] | None,
    ) -> None:
        if system is not None and (encoder or not hasattr(system, "measure_pairs")):
            raise ValueError(
                'system must be a block such as {"@misc": "flexsts.Symbolic.v1", ...}, and '
                "encoder goes only with the default system. Set one of the two."
            )
        if adaptation:
            from ..papers.iterative import AdaptSettings

            AdaptSettings.of(adaptation)
        super().__init__(nlp, name)
        self.languages = checked_languages(languages, self.lang)
        self.language_watch = LanguageWatch(self.languages)
        self._use(system or Meaning(DEFAULT.head, encoder), {})
        if len(self.languages) > 1:
            self._require_default("Two languages need")
        self._adapt_settings = dict(adaptation)
        self._overrides_similarity = override_similarity
        self._fitted_relations: LastLayer | None = None
        self._taught: dict[str, Taught] = {}  # by language
        self._graph: Graph | None = None

    def annotate(self, docs: list[Doc]) -> None:
        for doc in docs if self._overrides_similarity else ():
            for hooks in (doc.user_hooks, doc.user_span_hooks, doc.user_token_hooks):
                hooks["similarity"] = sts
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

    def compare_pairs(self, pairs: Iterable[Sequence[str | Container]]) -> Iterator[Comparison]:
        return self.current_scorer().compare(self._read(checked_rows(pairs, self.languages)))

    def score_pairs(self, pairs: Iterable[Sequence[str | Container]]) -> Array:
        """The score of each pair of strings, Docs or Spans."""
        return np.fromiter(
            self.current_scorer().score(self._read(checked_rows(pairs, self.languages))), float
        )

    def relate_pairs(self, pairs: Iterable[Sequence[str | Container]]) -> list[Relation]:
        """The relation of each pair of strings, Docs or Spans."""
        return list(self.required_relator().relate(self.compare_pairs(pairs)))

    def embed(self, texts: Iterable[str | Container]) -> Array:
        """A float32 vector of length 1 for each string, Doc or Span; zeros for an empty one."""
        tables, worded = self._tables(), self._worded(self._strings(texts))
        embedders = {lang: tables.of(lang).embedder for lang in self.languages}
        return tables.embedder.unit_rows(embedders[lang].total(norms) for lang, norms in worded)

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
        scorer = Scorer(self._fitted_system, self._tables(), self._fitted_heads)
        pairs = self._read(row[:2] for row in rows)
        heads, report = fit_pairs(scorer, pairs, gold, scale, method)
        self._use(self.system, heads)
        return report

    def fit_relations(self, rows: Iterable[Sequence[Any]]) -> "RelationReport":
        """Fit the relation on (text, text, label) rows, and report held-out accuracy."""
        from ..learn.relation_fitting import checked_labels, examples_of, fit_further

        rows = list(checked_rows(rows, self.languages, "label"))
        allowed = checked_labels([label for _, _, label in rows])
        comparisons = self.compare_pairs(row[:2] for row in rows)
        examples = examples_of(self.required_relator(), comparisons, allowed)
        self._fitted_relations, report = fit_further(DEFAULT.last_layer, examples)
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
        if tables.attached and self.system.reads_model_vectors:
            of_model, moved = adapt_table(corpus, tables.knowledge.vectors, chosen)
        self.added_vectors().set_adaptations(adaptation, of_model)
        return moved

    def set_glossary(self, glossary: str | Path | Iterable[Sequence[str]], **layout: Any) -> None:
        """Set the glossary of the pipeline's `flexsts_terms`, which is added if need be."""
        terms: Any = self.sibling(TermsComponent) or self.nlp.add_pipe(TermsComponent.factory)
        terms.set_glossary(glossary, **layout)

    def added_vectors(self) -> VectorsComponent:
        """The pipeline's `flexsts_vectors`, which is added if need be."""
        found = self.sibling(VectorsComponent) or self.nlp.add_pipe(VectorsComponent.factory)
        return cast(VectorsComponent, found)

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
        system = self._fitted_system if self._heads else self.system
        return Scorer(system, self._tables(), self._fitted_heads)

    def current_relator(self) -> Relator | None:
        """The same for relations; None in the papers' systems."""
        if not isinstance(self.system, Meaning):
            return None
        tables = self._tables()
        layers = [DEFAULT.last_layer, *filter(None, [self._fitted_relations])]
        return Relator(Weigher(DEFAULT.load_judge, layers, tables), Scorer(DEFAULT.system, tables))

    def required_relator(self) -> Relator:
        self._require_default("Relations need")
        return cast(Relator, self.current_relator())

    def identity(self) -> Identity:
        nlp, terms, vectors = self.nlp, self.sibling(TermsComponent), self.sibling(VectorsComponent)
        others = [name for name, each in nlp.pipeline if not isinstance(each, Component)]
        system, encoder = nlp.config.interpolate()["components"][self.name].get("system"), None
        if isinstance(self.system, Meaning) and not self.system.measures:
            system, encoder = None, self.system.encoder  # the same, whether it was named or not
        return Identity(
            ",".join(self.languages),
            others,
            system,
            encoder,
            [encoder_identity(name).checksum for name in self.system.encoders],
            terms.settings.changed() if terms else {},
            vectors.source if vectors else "shipped",
            {name: value for name, value in self.state().items() if name != "encoders"}
            | (nest("vectors", vectors.state()) if vectors else {}),
        )

    def fingerprint(self) -> str:
        return self.identity().fingerprint()

    def state(self) -> State:
        heads = {self._head_key(lang): head for lang, head in self._heads.items()}
        shifts = {f"shifts {lang}": taught.shifts for lang, taught in self._taught.items()}
        learnt = nested(**heads, graph=self._graph, relations=self._fitted_relations, **shifts)
        encoders = list(map(encoder_identity, self.system.encoders))
        return learnt | ({"encoders": encoders} if encoders else {})

    def restore(self, state: State) -> None:
        state = upgraded_similarity(state, self._fitted_system.feature_names)
        heads = {lang: part(self._head_key(lang), state) for lang in (*CODES, MIXED)}
        graph, relations = part("graph", state), part("relations", state)
        for head in filter(None, heads.values()):
            if not _is_of_system(head["names"], self._fitted_system):
                raise ValueError(
                    "The saved head was fitted for another system. Load it with its own config."
                )
        system = _with_saved_encoders(self.system, state.get("encoders", []))
        self._use(system, {lang: Head.from_state(head) for lang, head in heads.items() if head})
        self._fitted_relations = LastLayer.from_state(relations) if relations else None
        self._taught = {
            lang: Taught(DEFAULT.knowledge(lang), Shifts(**shifts))
            for lang in CODES
            if (shifts := part(f"shifts {lang}", state))
        }
        self._graph = Graph.from_state(graph) if graph else None

    def register_extensions(self) -> None:
        for method in (sts, sts_explain, sts_relation):
            extend(method.__name__, [Doc, Span, Token], method=method)

    def _use(self, system: System, heads: dict[str, Head]) -> None:
        """Heads are by the language of a pair, and are saved with the features that they had."""
        self.system, self._fitted_system, self._heads = system, system.for_fitting(), heads
        names = self._fitted_system.feature_names
        self._fitted_heads = {lang: head.reading(names) for lang, head in heads.items()}

    def _require_default(self, what: str) -> None:
        if not isinstance(self.system, Meaning):
            raise ValueError(
                f"{what} the default system, but this pipeline has one of the papers'. Make a "
                "pipeline that names no system."
            )

    def _head_key(self, lang: str) -> str:
        return "head" if lang == self.lang else f"head {lang}"

    def _tables(self) -> Tables:
        knowledge, *foreign = map(DEFAULT.knowledge, self.languages)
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

    def _strings(self, texts: Iterable[str | Container]) -> Iterator[str]:
        return map(str, self.language_watch.watched(checked_texts(texts, "texts")))

    def _worded(self, texts: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
        """Each text's language, and its norms. Only a glossary needs a text to be analysed."""
        reader, terms = reader_of(self), self.sibling(TermsComponent)
        is_glossed = bool(terms and terms.settings.glossary)
        embedders = {lang: DEFAULT.knowledge(lang).embedder for lang in self.languages}
        for text in texts:
            analyser = reader.analyser.for_text(text)
            embedder = embedders[analyser.lang]
            norms = embedder.text_norms(analyser(text)) if is_glossed else embedder.norms(text)
            yield analyser.lang, norms

    def _learn_from(self, teacher: str, texts: Iterable[str | Doc]) -> "Moved":
        from ..learn.teaching import distinct_texts, learn_from

        self._require_default("A teacher needs")
        strings = distinct_texts(self._strings(texts))
        self._taught, moved = learn_from(
            DEFAULT, list(self._worded(strings)), sentence_vectors(teacher, strings)
        )
        return moved


def _with_saved_encoders(system: System, saved: Sequence[Sequence[str]]) -> System:
    """`saved` has each encoder's location and checksum. A config's folder may be relative."""
    if saved and isinstance(system, Meaning) and system.encoder and Path(saved[0][0]).is_dir():
        system = Meaning(system.shipped_head, saved[0][0], system.measures)
    for name, (location, checksum) in zip(system.encoders, saved, strict=False):
        if encoder_identity(name).checksum != checksum:
            raise ValueError(
                f"The encoder {name} is not the one that this pipeline was saved with, which was "
                f"at {location}: the checksums differ. Restore it, or build the pipeline again."
            )
    return system


def _is_of_system(names: Sequence[str], system: System) -> bool:
    """A release may change the default system's own features, but not those that a config adds."""
    differing = set(names).symmetric_difference(system.feature_names)
    if not isinstance(system, Meaning):
        return not differing
    return not any(name.startswith(("encoder:", "measure ", "alignment")) for name in differing)


def similarity_of(nlp: Language) -> SimilarityComponent:
    """The component whose scores the pipeline's Docs give."""
    component: SimilarityComponent | None = active_component(nlp, SimilarityComponent.factory)
    if component is None:
        raise ValueError(
            'The pipeline has no similarity component. Call nlp.add_pipe("flexsts_similarity").'
        )
    return component
