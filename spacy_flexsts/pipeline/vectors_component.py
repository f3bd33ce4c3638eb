"""`flexsts_vectors`: owns a vector table and its adaptation, apart from `vocab.vectors`."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span, Token

from ..io.identity import digest
from ..model import DEFAULT
from ..storage import Array, State, nested, part
from ..text.adaptation import UNCHANGED, Adaptation
from ..text.knowledge import Knowledge
from ..text.tokens import normalise
from ..text.vector_table import VectorTable
from .checks import checked_texts
from .component import Component, extend
from .finding import component_of
from .reader import Container, annotations, ready_components
from .terms_component import word_reader_of
from .vocab_vectors import vocab_table


class VectorsComponent(Component):
    factory = "flexsts_vectors"
    caches = ("_factorised", "_vocab_table")

    def __init__(self, nlp: Language, name: str, source: str) -> None:
        if source not in ("shipped", "vocab"):
            raise ValueError(f'source must be "shipped" or "vocab", not {source!r}.')
        super().__init__(nlp, name)
        self.source = source
        self.attach(None)

    def initialize(
        self,
        get_examples: Any = None,
        *,
        nlp: Any = None,
        path: str | None = None,
        corpus: list[str] | None = None,
        hal: dict[str, Any] | None = None,
    ) -> None:
        from ..io.corpus import read_corpus

        if path:
            self.load(path)
        elif corpus:
            with ready_components(self):
                self.build(read_corpus(corpus), **(hal or {}))

    def load(self, path: str | Path) -> None:
        """Attach a word2vec or GloVe text file."""
        from ..io.vector_files import read_vectors

        self.attach(read_vectors(path))

    def build(self, texts: Iterable[str | Doc], **settings: Any) -> None:
        """Build HAL+SVD vectors from a corpus, and attach them."""
        from ..papers.hal import HalSettings, count_neighbours, hal_vectors

        hal = HalSettings(**settings)
        analysed = word_reader_of(self).many(checked_texts(texts, "texts"))
        self.attach(hal_vectors(count_neighbours(analysed, hal.window), hal))

    def neighbours(self, word: str, k: int = 10) -> list[tuple[str, float]]:
        """The k most similar words, with their φ."""
        norm, table = normalise(word), self.table
        corpus_words = self.adaptation.words if self.adaptation else []
        others = [each for each in corpus_words if each not in table.index]
        vector = self._lookup([norm])[0]
        parts = np.array_split(np.arange(len(table.matrix)), len(table.matrix) // 20_000 + 1)
        by_row = [table.take(rows) @ vector for rows in parts]
        general = np.append(np.concatenate(by_row)[table.word_rows], self._lookup(others) @ vector)
        words, phi = table.words + others, general.clip(0, 1)
        if self.adaptation:
            phi = self.adaptation.apply(phi[None], [norm], words)[0]
        best = np.argsort(-phi, kind="stable")[: k + 1]
        return [(words[i], float(phi[i])) for i in best if words[i] != norm and phi[i] > 0][:k]

    def export(self, path: str | Path) -> None:
        """Write the vectors, as adapted, in word2vec's text format."""
        from ..io.vector_files import write_vectors

        write_vectors(Path(path), self._adapted_table())

    @property
    def attached(self) -> VectorTable | None:
        """The table that takes the place of the model's, if there is one."""
        return self._own or (self._vocab_table if self.source == "vocab" else None)

    @property
    def table(self) -> VectorTable:
        return self.attached or self._knowledge.vectors

    def attach(self, table: VectorTable | None) -> None:
        """Take a table, and drop any adaptation of the earlier one."""
        self._own = table
        self.set_adaptations(None, None)

    def set_adaptations(self, of_table: Adaptation | None, of_model: Adaptation | None) -> None:
        """The default system reads the model's vectors, whatever table is attached."""
        self.adaptation, self.model_adaptation = of_table, of_model
        vars(self).pop("_factorised", None)

    def vector(self, container: Container) -> Array:
        """The mean of the terms' unit vectors, weighted by rarity; zero if none has a vector."""
        # Not through the reader, whose cache on a Doc holds the analysis that scoring needs.
        analyser = word_reader_of(self).analyser
        words = [term.word for term in analyser(container.text, annotations(container)).terms()]
        if isinstance(container, Token) and not words:
            words = [self._knowledge.lexicon.word(normalise(container.text))]
        vectors = self._adapted_table().vectors(words)
        weights = np.array([word.weight for word in words], np.float32) * vectors.any(axis=1)
        mean: Array = weights @ vectors / max(weights.sum(), np.float32(1e-12))
        return mean

    @property
    def _knowledge(self) -> Knowledge:
        return DEFAULT.knowledge(self.lang)

    @cached_property
    def _vocab_table(self) -> VectorTable:
        return vocab_table(self.vocab, self._knowledge.vectors.words)

    def _adapted_table(self) -> VectorTable:
        return self._factorised if self.adaptation else self.table

    @cached_property
    def _factorised(self) -> VectorTable:
        """The table, with the adapted words moved so that their cosines come near their φ."""
        from ..papers.iterative import adapted_vectors

        table, adaptation = self.table, self.adaptation or UNCHANGED
        moved = adapted_vectors(adaptation, self._lookup(adaptation.words))
        first = len(table.matrix)
        added = {word: first + i for i, word in enumerate(adaptation.words) if moved[i].any()}
        rows = table.index | added
        matrix = np.concatenate([table.matrix, moved], dtype=np.float32)
        return VectorTable(list(rows), matrix, np.array(list(rows.values())))

    def _lookup(self, norms: Sequence[str]) -> Array:
        return self.table.vectors([self._knowledge.lexicon.word(norm) for norm in norms])

    def fingerprint(self) -> str:
        return digest(self.state() | {"source": self.source})

    def state(self) -> State:
        """The model's adaptation is saved only if it is not the table's."""
        of_model = None if self.model_adaptation is self.adaptation else self.model_adaptation
        return nested(table=self._own, adaptation=self.adaptation, model_adaptation=of_model)

    def restore(self, state: State) -> None:
        table = part("table", state)
        of_table, of_model = (
            Adaptation(**saved) if (saved := part(name, state)) else None
            for name in ("adaptation", "model_adaptation")
        )
        self.attach(VectorTable.from_state(table) if table else None)
        self.set_adaptations(of_table, of_model or of_table)

    def register_extensions(self) -> None:
        extend("sts_vector", [Doc, Span, Token], getter=get_vector)


def get_vector(container: Container) -> Array:
    component: VectorsComponent = component_of(container.doc, VectorsComponent.factory)
    return component.vector(container)
