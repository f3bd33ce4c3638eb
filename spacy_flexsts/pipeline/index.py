"""A collection of texts to search, to match against labels, and to de-duplicate."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from dataclasses import replace
from itertools import compress, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar, overload

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..batching import batches
from ..index import candidates, hits
from ..index.collection import Collection, Id, Label, Record
from ..index.criterion import Criterion, boilerplate_of
from ..index.decisions import checked_decisions
from ..index.duplicates import Duplicates, find_duplicates
from ..index.hits import Hit, Match
from ..io.migration import built_index, upgraded_index
from ..model import DEFAULT
from ..storage import Array, State, nest, part, unpack, write_state
from .checks import checked, checked_texts
from .finding import components_from
from .index_arguments import Where, checked_label, checked_records, filter_of, plain
from .searcher import Searcher
from .similarity_component import SimilarityComponent, similarity_of

if TYPE_CHECKING:
    from ..index.matcher import Matcher
    from ..index.quality import Trial
    from .parallel import Workers

T = TypeVar("T")
Query = str | Doc | Span
_UNCHANGED: Any = object()
_SAMPLE = 300  # texts that show what a whole collection shares
_LEARNING = threading.Lock()


class Index:
    """Texts to search and to de-duplicate, with the pipeline as it is when the index is made."""

    def __init__(
        self,
        nlp: Language,
        texts: Iterable[Query] = (),
        *,
        ids: Iterable[Id] | None = None,
        metadata: Iterable[Any] | None = None,
        labels: Iterable[Label] | None = None,
    ) -> None:
        self._start(similarity_of(nlp), Collection())
        self.add(texts, ids=ids, metadata=metadata, labels=labels)

    def _start(self, component: SimilarityComponent, collection: Collection) -> None:
        identity = component.identity()
        self._searcher, self._language_watch = Searcher.of(component), component.language_watch
        self._pipeline = {
            "fingerprint": identity.fingerprint(),
            "glossary": list(identity.terms.get("glossary", [])),
            "languages": component.languages,
        }
        self._collection, self._ranker = collection, self._searcher.ranker(collection)
        self._workers: Workers | None = None
        self._matcher: Matcher | None = None
        self._has_labels, self._next_id = False, 0

    def use_workers(self, workers: "Workers") -> None:
        """For the commands: add and de-duplicate in processes that load the same pipeline."""
        self._workers = workers if workers.are_elsewhere else None

    def __len__(self) -> int:
        return len(self._collection)

    def __iter__(self) -> Iterator[Id]:
        return iter(self._collection.slots)

    def __contains__(self, key: object) -> bool:
        return key in self._collection.slots

    def __getitem__(self, key: Id) -> Record:
        """The text with an id, with its metadata and its label."""
        if key not in self:
            raise KeyError(f"The index has no text with the id {key!r}.")
        return self._collection.records[self._collection.slots[key]]

    def has_labels(self) -> bool:
        return self._has_labels

    def all_labels(self) -> list[Label]:
        """Empty for an index without labels."""
        return list({self[key].label: None for key in self if self._has_labels})

    def add(
        self,
        texts: Iterable[Query],
        *,
        ids: Iterable[Id] | None = None,
        metadata: Iterable[Any] | None = None,
        labels: Iterable[Label] | None = None,
    ) -> list[Id]:
        """Returns the texts' ids, which by default count up from 0 and are never used again."""
        records = checked_records(texts, ids, metadata, labels, self._next_id, self)
        if records and len(self) and self._has_labels != (labels is not None):
            raise ValueError(
                "Every text of an index has a label, or none has. Give labels to all, with None "
                "for a text that belongs to no entry."
            )
        strings = self._language_watch.watched(record.text for record in records)
        self._collection.add(records, (self._workers or self._searcher).describe(strings))
        keys = [record.id for record in records]
        self._next_id = max([self._next_id, *(key + 1 for key in keys if isinstance(key, int))])
        if records:
            self._has_labels, self._matcher = labels is not None, None
        return keys

    def update(
        self,
        id: Id,
        text: Query | None = None,
        *,
        metadata: Any = _UNCHANGED,
        label: Label = _UNCHANGED,
    ) -> None:
        """Change what is given of one text. With a new text it counts as the latest added."""
        old = self[id]
        if label is not _UNCHANGED and not self._has_labels:
            raise ValueError("This index has no labels. Build it with labels=...")
        new = Record(
            plain(id),
            old.text if text is None else str(checked(text, "The text")),
            old.metadata if metadata is _UNCHANGED else metadata,
            old.label if label is _UNCHANGED else checked_label(label),
        )
        if new.text == old.text:
            self._collection.records[self._collection.slots[id]] = new
        else:
            entries = list(self._searcher.describe([new.text]))
            self.remove(id)
            self._collection.add([new], entries)
        if (new.text, new.label) != (old.text, old.label):
            self._matcher = None

    def remove(self, ids: Id | Iterable[Id]) -> None:
        """Forget texts by their ids. If one id is unknown, nothing is removed."""
        gone = list(ids) if isinstance(ids, Iterable) and not isinstance(ids, str) else [ids]
        if unknown := [key for key in gone if key not in self]:
            raise KeyError(
                f"The index has no text with the id {unknown[0]!r}. Nothing was removed."
            )
        self._collection.remove(dict.fromkeys(gone))
        self._searcher.analysed.clear()
        self._matcher = None

    @overload
    def search(  # type: ignore[overload-overlap]
        self, query: Query, k: int = 5, *, min_score: float = 0.0, where: Where | None = None
    ) -> list[Hit]: ...
    @overload
    def search(
        self,
        query: Iterable[Query],
        k: int = 5,
        *,
        min_score: float = 0.0,
        where: Where | None = None,
    ) -> list[list[Hit]]: ...
    def search(
        self, query: Any, k: int = 5, *, min_score: float = 0.0, where: Where | None = None
    ) -> Any:
        """The best hits, or a list of them for each of several queries. No hit means no match."""

        def answer(queries: list[candidates.Query], is_wanted: Array | None) -> Iterator[list[Hit]]:
            for asked, best in zip(queries, self._ranker.best(queries, k, is_wanted), strict=True):
                yield [hit for hit in self._hits(asked, best, k) if hit.score >= min_score]

        return self._answered(query, k, where, answer)

    @overload
    def match(  # type: ignore[overload-overlap]
        self, query: Query, k: int = 3, *, min_confidence: float = 0.0, where: Where | None = None
    ) -> list[Match]: ...
    @overload
    def match(
        self,
        query: Iterable[Query],
        k: int = 3,
        *,
        min_confidence: float = 0.0,
        where: Where | None = None,
    ) -> list[list[Match]]: ...
    def match(
        self, query: Any, k: int = 3, *, min_confidence: float = 0.0, where: Where | None = None
    ) -> Any:
        """The likeliest labels, or a list of them for each of several queries."""
        matcher = self._learnt()

        def answer(
            queries: list[candidates.Query], is_wanted: Array | None
        ) -> Iterator[list[Match]]:
            for asked, best in zip(queries, matcher.match(queries, k, is_wanted), strict=True):
                chances = [*matcher.confidences(best), 0.0]
                found = self._hits(asked, [(each.row, each.score) for each in best], k)
                yield [
                    Match(hit.label, chances[i], chances[i] - chances[i + 1], hit)
                    for i, hit in enumerate(found)
                    if chances[i] >= min_confidence
                ]

        return self._answered(query, k, where, answer)

    def trials(self) -> "list[Trial]":
        """For the commands: how `match` does on the index's own texts, each left out in turn."""
        return self._learnt().trials

    def duplicates(
        self,
        threshold: float | None = None,
        *,
        conflicts: Iterable[str] | None = None,
        decisions: Iterable[Any] | str | Path = (),
        track: Callable[[Any], Any] = iter,
    ) -> Duplicates:
        """Pairs to review, and clusters to merge. `track` may wrap the rows in a progress bar."""
        criterion = Criterion.checked(threshold, conflicts, bool(self._searcher.relator))
        if isinstance(decisions, str | Path):
            from ..io.decision_files import read_decisions

            decisions = read_decisions(decisions)
        decided = checked_decisions(decisions, self._collection.slots)
        if criterion.threshold is None:
            sample = {
                self[key].text: None for key in islice(self, 0, None, len(self) // _SAMPLE + 1)
            }
            boilerplate = boilerplate_of(self._searcher.reader.many(sample))
            criterion = replace(criterion, boilerplate=boilerplate)
        here = self._searcher.judge
        with self._workers.judging() if self._workers else nullcontext(here) as in_bulk:
            return find_duplicates(
                self._collection, criterion, decided, here=here, in_bulk=in_bulk, track=track
            )

    def save(self, path: str | Path) -> None:
        """Write one file, atomically. It holds what `match` learns, so it is ready when opened."""
        state = self._collection.state()
        try:
            json.dumps(state["metadata"])
        except (TypeError, ValueError) as error:
            raise TypeError(f"Metadata is saved as JSON, so use plain values: {error}.") from None
        state |= self._pipeline | {"next_id": self._next_id, "has_labels": self._has_labels}
        state |= {"checksum": DEFAULT.checksum}
        state |= nest("matcher", self._learnt().state()) if self._has_labels else {}
        write_state(Path(path), "index", state)

    @classmethod
    def load(cls, nlp: Language, path: str | Path) -> Self:
        """Open an index with the pipeline that built it, or one that is set up alike."""
        state = upgraded_index(unpack("index", Path(path)))
        component = _builder_of(state, nlp, str(path))
        index = cls.__new__(cls)
        if state["checksum"] == DEFAULT.checksum:
            index._start(component, Collection.from_state(state))
            index._has_labels = state["has_labels"]
            if index._has_labels:
                index._learnt(part("matcher", state))
        else:  # The model has moved on, and the texts are all that is needed.
            index._start(component, Collection())
            labels = state["labels"] if state["has_labels"] else None
            index.add(state["texts"], ids=state["ids"], metadata=state["metadata"], labels=labels)
        index._next_id = state["next_id"]
        return index

    def _learnt(self, saved: State | None = None) -> "Matcher":
        from ..index.matcher import Matcher

        if len(self) and not self._has_labels:
            raise ValueError("This index has no labels. Build it with labels=..., or use search.")
        with _LEARNING:
            if self._matcher is None:
                matcher = Matcher(self._ranker)
                matcher.restore(saved) if saved else matcher.learn()
                self._matcher = matcher
            return self._matcher

    def _answered(
        self,
        query: Any,
        k: int,
        where: Where | None,
        answer: Callable[[list[candidates.Query], Array | None], Iterator[list[T]]],
    ) -> list[T] | list[list[T]]:
        """`answer` gets the queries that are not blank, a batch at a time."""
        if k < 1:
            raise ValueError(f"k must be 1 or more, not {k}.")
        is_one = isinstance(query, str | bytes | Doc | Span) or not isinstance(query, Iterable)
        given = [checked(query, "The query")] if is_one else checked_texts(query, "the queries")
        is_wanted = None if where is None or not len(self) else self._wanted_rows(where)
        found: list[list[T]] = []
        for batch in batches(
            self._searcher.reader.many(given),
            128,
            size=200_000,
            length=lambda text: len(text.source),
        ):
            is_asked = [
                bool(text.source.strip() and len(self._collection.vectors)) for text in batch
            ]
            answers = answer(self._ranker.queries(list(compress(batch, is_asked))), is_wanted)
            found += [next(answers) if each else [] for each in is_asked]
        return found[0] if is_one else found

    def _wanted_rows(self, where: Where) -> Array:
        collection, metadata = self._collection, [self[key].metadata for key in self]
        is_wanted = np.zeros(len(collection.records), bool)
        is_wanted[collection.live_slots()] = list(map(filter_of(where, metadata), metadata))
        return np.asarray(is_wanted[collection.owners.values])

    def _hits(self, query: candidates.Query, best: list[tuple[int, float]], k: int) -> list[Hit]:
        scorer, found = self._ranker.scorer, []
        for (row, score), (_, next_score) in zip(best[:k], [*best[1:], (0, 0.0)], strict=False):
            record, span = self._collection.passage(row)
            explain = self._searcher.explainer(scorer, query.text, self._ranker.text_of(row), score)
            found.append(
                Hit(
                    record.id,
                    record.text,
                    score,
                    score - next_score,
                    record.metadata,
                    explain,
                    hits.Span(*span),
                    record.label,
                )
            )
        return found


def _builder_of(state: State, nlp: Language, path: str) -> SimilarityComponent:
    """The component of a pipeline that is set up as the one that built a saved index."""
    components: list[SimilarityComponent] = components_from(nlp, similarity_of(nlp).factory)
    for component in components:
        if built_index(component.identity(), nlp.meta, state):
            return component
    raise ValueError(
        f"{path} was built with another pipeline (languages, settings, glossary, vectors or "
        "head). Open it with a pipeline that is set up alike (in a command, --model), or build it "
        "again with this one."
    )
