"""A collection of texts to search and to de-duplicate."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Self, overload

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..analysis.terms import Text
from ..search.duplicates import Duplicates, Verdict, find_duplicates
from ..search.retriever import Retriever
from ..storage import State, nest, pack, part, unpack, write_bytes
from ..texts.explanation import Explanation
from ..texts.scorer import Scorer
from .reading import checked, checked_texts
from .similarity import similarity_of
from .terms import TermsComponent, reader_of

Id = str | int
Query = str | Doc | Span
CANDIDATES = (8, 160)
"""The fewest and the most texts that the real score ranks, beyond the hits asked for."""


@dataclass(frozen=True)
class Hit:
    id: Id
    text: str
    score: float
    margin: float  # over the next best text
    metadata: Any
    explain: Callable[[], Explanation] = field(repr=False, compare=False)


class Index:
    """Scores with the pipeline as it is when the index is made or loaded."""

    def __init__(
        self,
        nlp: Language,
        texts: Iterable[Query] = (),
        *,
        ids: Iterable[Id] | None = None,
        metadata: Iterable[Any] | None = None,
    ) -> None:
        component = similarity_of(nlp)
        terms = component._sibling(TermsComponent)
        self._reader, self._scorer = reader_of(component), component._scorer()
        self._pipeline = {
            "fingerprint": component._fingerprint(),
            "glossary": list(terms._settings.glossary) if terms else [],
        }
        self._retriever = Retriever.empty(component._lang)
        self._texts: list[str] = []
        self._ids: list[Id] = []
        self._metadata: list[Any] = []
        self._next_id = 0
        self._analysed = lru_cache(maxsize=2_000)(self._analyse)
        self.add(texts, ids=ids, metadata=metadata)

    def __len__(self) -> int:
        return len(self._texts)

    def add(
        self,
        texts: Iterable[Query],
        *,
        ids: Iterable[Id] | None = None,
        metadata: Iterable[Any] | None = None,
    ) -> list[Id]:
        """Returns the texts' ids, which by default count up from 0 and are never used again."""
        strings = [getattr(text, "text", text) for text in checked_texts(texts, "texts")]
        counted = range(self._next_id, self._next_id + len(strings))
        keys = [
            key.item() if isinstance(key, np.generic) else key
            for key in (counted if ids is None else ids)
        ]
        details = [None] * len(strings) if metadata is None else list(metadata)
        if not len(strings) == len(keys) == len(details):
            raise ValueError(
                f"There are {len(strings)} texts. Give as many ids and metadata, or none."
            )
        taken = set(self._ids)
        for key in keys:
            if not isinstance(key, str | int) or key in taken:
                raise ValueError(
                    f"The id {key!r} is taken, or is no string or integer. Give each text its own."
                )
            taken.add(key)
        self._retriever = self._retriever.plus(self._reader.many(strings))
        self._texts += strings
        self._ids += keys
        self._metadata += details
        self._next_id = max([self._next_id, *(key + 1 for key in keys if isinstance(key, int))])
        return keys

    def remove(self, ids: Id | Iterable[Id]) -> None:
        gone = set(ids) if isinstance(ids, Iterable) and not isinstance(ids, str) else {ids}
        if unknown := gone.difference(self._ids):
            raise KeyError(
                f"The index has no text with the id {unknown.pop()!r}. Nothing was removed."
            )
        rows = [row for row, key in enumerate(self._ids) if key not in gone]
        self._retriever = self._retriever.only(rows)
        columns: list[list[Any]] = [self._texts, self._ids, self._metadata]
        for column in columns:
            column[:] = [column[row] for row in rows]

    @overload
    def search(self, query: Query, k: int = 5, *, min_score: float = 0.0) -> list[Hit]: ...  # type: ignore[overload-overlap]
    @overload
    def search(
        self, query: Iterable[Query], k: int = 5, *, min_score: float = 0.0
    ) -> list[list[Hit]]: ...
    def search(self, query: Any, k: int = 5, *, min_score: float = 0.0) -> Any:
        """The best hits, or a list of them for each of several queries. No hit means no match."""
        if k < 1:
            raise ValueError(f"k must be 1 or more, not {k}.")
        is_one = isinstance(query, str | bytes | Doc | Span) or not isinstance(query, Iterable)
        queries = [checked(query, "The query")] if is_one else checked_texts(query, "the queries")
        found = [self._search(text, k, min_score) for text in self._reader.many(queries)]
        return found[0] if is_one else found

    def duplicates(
        self, threshold: float = 0.8, *, track: Callable[[Any], Any] = iter
    ) -> Duplicates:
        """Pairs to review, and clusters to merge. `track` may wrap the rows in a progress bar."""
        if not 0 < threshold <= 1:
            raise ValueError(f"The threshold must be over 0 and at most 1, not {threshold}.")

        def judge(rows: Sequence[int], i: int) -> dict[int, Verdict]:
            pairs = ((self._analysed(self._texts[j]), self._analysed(self._texts[i])) for j in rows)
            found = self._scorer.judge(pairs)
            return {
                j: (score, tuple(dict.fromkeys(each.kind for each in comparison.conflicts())))
                for j, (score, comparison) in zip(rows, found, strict=True)
            }

        return find_duplicates(self._texts, self._ids, self._retriever, judge, threshold, track)

    def save(self, path: str | Path) -> None:
        try:
            json.dumps(self._metadata)
        except (TypeError, ValueError) as error:
            raise TypeError(f"Metadata is saved as JSON, so use plain values: {error}.") from None
        state = {"texts": self._texts, "ids": self._ids, "metadata": self._metadata}
        state |= nest("retriever", self._retriever.state()) | self._pipeline
        write_bytes(Path(path), pack("index", state | {"next_id": self._next_id}))

    @classmethod
    def load(cls, nlp: Language, path: str | Path) -> Self:
        return cls._from_state(nlp, unpack("index", Path(path)), path)

    @classmethod
    def _from_state(cls, nlp: Language, state: State, path: str | Path) -> Self:
        index = cls(nlp)
        if state["fingerprint"] != index._pipeline["fingerprint"]:
            raise ValueError(
                f"{path} was built with another pipeline (language, settings, glossary, vectors or "
                "head). Open it with that pipeline (--model), or build it again with this one."
            )
        index._retriever = Retriever.from_state(part("retriever", state))
        index._texts, index._ids, index._metadata = state["texts"], state["ids"], state["metadata"]
        index._next_id = state["next_id"]
        return index

    def _analyse(self, text: str) -> Text:
        return next(self._reader.many([text]))

    def _scorer_for(self, query: Text) -> Scorer:
        tables = replace(self._scorer.tables, emphasis=self._retriever.emphasis(query))
        return replace(self._scorer, tables=tables)

    def _search(self, query: Text, k: int, min_score: float) -> list[Hit]:
        if not (query.source.strip() and self._texts):
            return []
        scorer = self._scorer_for(query)
        rows = self._retriever.candidates(query, k + CANDIDATES[0], k + CANDIDATES[1])
        texts = {row: self._analysed(self._texts[row]) for row in rows if self._texts[row].strip()}
        scores = dict(zip(texts, scorer.score((query, t) for t in texts.values()), strict=True))
        ranked = sorted(scores, key=lambda row: (-scores[row], row))
        return [
            Hit(
                self._ids[row],
                self._texts[row],
                scores[row],
                scores[row] - scores.get(runner_up, 0.0),
                self._metadata[row],
                partial(scorer.explain, query, texts[row]),
            )
            for row, runner_up in zip(ranked[:k], [*ranked[1:], -1], strict=False)
            if scores[row] >= min_score
        ]
