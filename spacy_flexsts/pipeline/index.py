"""A collection of texts to search, to match against labels, and to de-duplicate."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from itertools import compress, pairwise
from math import log1p
from pathlib import Path
from typing import Any, Self, overload

import numpy as np
from spacy.language import Language
from spacy.tokens import Doc, Span

from ..batching import batches
from ..index import tuning
from ..index.boilerplate import boilerplate_of, own_part
from ..index.collection import Collection, Id, Label, Record, records_of
from ..index.criterion import Criterion
from ..index.decisions import checked_decisions
from ..index.duplicates import Duplicates, find_duplicates
from ..index.hits import Hit, Match
from ..index.matcher import Matcher
from ..index.quality import Trial
from ..index.ranking import Candidate, Ranker
from ..io.migration import built_index, upgraded_index
from ..model import DEFAULT
from ..storage import Array, State, checksums, replacing, unpack, write_state
from .checks import checked, checked_texts
from .finding import components_from
from .index_arguments import Where, checked_ids, checked_label, checked_records, filter_of
from .searcher import Crew, Searcher
from .similarity_component import SimilarityComponent, similarity_of

Query = str | Doc | Span
_UNCHANGED: Any = object()


class Index:
    """Texts to search and to de-duplicate, with the pipeline as it is when the index is made.

    A change builds a new collection, and takes effect only with the assignment of that.
    """

    def __init__(
        self,
        nlp: Language,
        texts: Iterable[Query] = (),
        *,
        ids: Iterable[Id] | None = None,
        metadata: Iterable[Any] | None = None,
        labels: Iterable[Label] | None = None,
    ) -> None:
        self._start(similarity_of(nlp))
        self.add(texts, ids=ids, metadata=metadata, labels=labels)

    def _start(self, component: SimilarityComponent) -> None:
        identity = component.identity()
        self._searcher, self._language_watch = Searcher.of(component), component.language_watch
        self._pipeline = {
            "fingerprint": identity.fingerprint(),
            "glossary": list(identity.terms.get("glossary", [])),
            "languages": component.languages,
        }
        self._collection = Collection()
        self._workers: Crew | None = None
        self._matcher: Matcher | None = None
        self._files: dict[Path, list[dict[str, int]]] = {}  # their checksums, as last seen

    def __getstate__(self) -> State:
        return vars(self) | {"_matcher": None}

    def use_workers(self, workers: Crew) -> None:
        """For the commands: add and de-duplicate in processes that load the same pipeline."""
        self._workers = workers if workers.are_elsewhere else None

    def __len__(self) -> int:
        return len(self._collection)

    def __iter__(self) -> Iterator[Id]:
        return (record.id for record in self._collection.live_records())

    def __contains__(self, key: object) -> bool:
        return self._collection.slot_of(key) is not None

    def __getitem__(self, key: Id) -> Record:
        """The text with an id, with its metadata and its label."""
        record: Record = self._collection.records[self._slot(key)]
        return record

    def _slot(self, key: Id) -> int:
        if (slot := self._collection.slot_of(key)) is None:
            raise KeyError(f"The index has no text with the id {key!r}. Nothing was changed.")
        return slot

    def has_labels(self) -> bool:
        return self._collection.has_labels

    def all_labels(self) -> list[Label]:
        """Empty for an index without labels."""
        return list({r.label: None for r in self._collection.live_records() if self.has_labels()})

    def add(
        self,
        texts: Iterable[Query],
        *,
        ids: Iterable[Id] | None = None,
        metadata: Iterable[Any] | None = None,
        labels: Iterable[Label] | None = None,
    ) -> list[Id]:
        """Returns the texts' ids, which by default count up from 0 and are never used again."""
        collection, has_labels = self._collection, labels is not None
        taken = self if len(self) else ()
        records = checked_records(texts, ids, metadata, labels, collection.next_id, taken)
        if records and collection.has_labels != has_labels:
            if len(self):
                raise ValueError(
                    "Every text of an index has a label, or none has. Give labels to all, with "
                    "None for a text that belongs to no entry."
                )
            collection = Collection(has_labels=has_labels, next_id=collection.next_id)
        self._collection = self._changed(collection, added=records)
        return [record.id for record in records]

    def _changed(
        self, before: Collection, *, gone: Iterable[int] = (), added: Sequence[Record] = ()
    ) -> Collection:
        """What its texts share is looked at again as it grows or shrinks by a fraction."""
        kept = before.minus(slots) if len(slots := np.fromiter(gone, int)) else before
        sizes = len(before), len(kept) + len(added)
        if len({int(4 * log1p(size)) for size in sizes}) > 1 or 8 * len(slots) > len(before):
            records = [*kept.live_records(), *added]
            some = records[:: len(records) // tuning.SAMPLE + 1]
            shared = boilerplate_of({r.text: r.label if kept.has_labels else r.id for r in some})
            if shared != kept.boilerplate:
                kept = Collection(has_labels=kept.has_labels, next_id=kept.next_id)
                kept.boilerplate, added = shared, records
        crew = self._workers or self._searcher
        texts = self._language_watch.watched(own_part(r.text, kept.boilerplate) for r in added)
        return kept.plus(added, crew.describe(texts)) if added else kept

    def update(
        self,
        id: Id,
        text: Query | None = None,
        *,
        metadata: Any = _UNCHANGED,
        label: Label = _UNCHANGED,
    ) -> None:
        """Change what is given of one text. With a new text it counts as the latest added."""
        old, slot = self[id], self._slot(id)
        if label is not _UNCHANGED and not self.has_labels():
            raise ValueError("This index has no labels. Build it with labels=...")
        new = Record(
            old.id,
            old.text if text is None else str(checked(text, "The text")),
            old.metadata if metadata is _UNCHANGED else metadata,
            old.label if label is _UNCHANGED else checked_label(label),
        )
        if new.text == old.text:
            self._collection = self._collection.with_record(slot, new)
        else:
            self._collection = self._changed(self._collection, gone=[slot], added=[new])

    def remove(self, ids: Id | Iterable[Id]) -> None:
        """Forget texts by their ids. If one id is unknown, nothing is removed."""
        is_one = isinstance(ids, str) or not isinstance(ids, Iterable)
        slots = set(map(self._slot, checked_ids([ids] if is_one else ids)))
        self._collection = self._changed(self._collection, gone=slots)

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
        ranker = self._searcher.ranker(self._collection)
        return self._answered(
            ranker,
            ranker.best,
            query,
            k,
            where,
            lambda hits, _: [h for h in hits if h.score >= min_score],
        )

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
        return self._matched(query, k, min_confidence, where, is_trial=False)

    def trials(self) -> list[Trial]:
        """For the commands: how `match` does on the index's own texts, each left out in turn."""
        slots = np.random.default_rng(0).permutation(self._current_matcher().askable)
        asked = self._collection.records[np.sort(slots[: tuning.MOST_TRIED])]
        found = self._matched([record.text for record in asked], 1, 0, None, is_trial=True)
        return [
            Trial(record.label, *((best[0].label, best[0].confidence) if best else (None, 0.0)))
            for record, best in zip(asked, found, strict=True)
        ]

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
        criterion = replace(criterion, boilerplate=self._collection.boilerplate, texts=len(self))
        here = self._searcher.judge
        with self._workers.judging() if self._workers else nullcontext(here) as in_bulk:
            return find_duplicates(
                self._collection, criterion, decided, here=here, in_bulk=in_bulk, track=track
            )

    def save(self, path: str | Path) -> None:
        """Write one file, atomically, unless it has changed since this index loaded or saved it."""
        target = Path(path).resolve()

        def check() -> None:
            known = self._files.get(target)
            if known and target.exists() and checksums(target) not in known:
                raise FileExistsError(
                    f"{path} has changed since this index read or wrote it, and saving would undo "
                    "that. Load it again and repeat your changes, or save under another name."
                )

        if target.is_dir():
            raise IsADirectoryError(f"{path} is a folder. Give the index file's own name.")
        check()
        with replacing(target, check) as scratch:
            with scratch.open("wb") as file:
                write_state(file, "index", self._state())
            written = checksums(scratch)
            self._files.get(target, []).append(written)  # An interrupted save may leave either.
        self._files[target] = [written]

    def _state(self) -> State:
        try:
            json.dumps([record.metadata for record in self._collection.live_records()])
        except (TypeError, ValueError) as error:
            raise TypeError(f"Metadata is saved as JSON, so use plain values: {error}.") from None
        return self._collection.state() | self._pipeline | {"checksum": DEFAULT.checksum}

    @classmethod
    def load(cls, nlp: Language, path: str | Path) -> Self:
        """Open an index with the pipeline that built it, or one that is set up alike."""
        seen = checksums(Path(path))  # If the file changes after this, a save is refused.
        state = upgraded_index(unpack("index", Path(path)))
        index = cls.__new__(cls)
        index._start(_builder_of(state, nlp, str(path)))
        index._files[Path(path).resolve()] = [seen]
        if state["checksum"] == DEFAULT.checksum:
            index._collection = Collection.from_state(state)
        else:  # The model has moved on, and the texts are all that is needed.
            empty = Collection(has_labels=state["has_labels"], next_id=state["next_id"])
            index._collection = index._changed(empty, added=records_of(state))
        return index

    def _current_matcher(self) -> Matcher:
        if len(self) and not self.has_labels():
            raise ValueError("This index has no labels. Build it with labels=..., or use search.")
        matcher = self._matcher
        if matcher is None or matcher.ranker.collection is not self._collection:
            ranker = self._searcher.ranker(self._collection)
            matcher = self._matcher = Matcher(ranker, DEFAULT.confidence, self._searcher.relator)
        return matcher

    def _matched(
        self, query: Any, k: int, min_confidence: float, where: Where | None, *, is_trial: bool
    ) -> Any:
        def matches(found: list[Hit], best: list[Candidate]) -> list[Match]:
            chances = pairwise([*(each.confidence for each in best), 0.0])
            ranked = (
                Match(hit.label, p, p - q, hit) for hit, (p, q) in zip(found, chances, strict=False)
            )
            return [match for match in ranked if match.confidence >= min_confidence]

        matcher = self._current_matcher()
        rank = partial(matcher.match, is_trial=is_trial)
        return self._answered(matcher.ranker, rank, query, k, where, matches)

    def _answered(
        self,
        ranker: Ranker,
        rank: Callable[..., Iterator[list[Candidate]]],
        query: Any,
        k: int,
        where: Where | None,
        answer: Callable[[list[Hit], list[Candidate]], list[Any]],
    ) -> list[Any]:
        """`rank` gets the queries that are not blank, a batch at a time."""
        if k < 1:
            raise ValueError(f"k must be 1 or more, not {k}.")
        is_one = isinstance(query, str | bytes | Doc | Span) or not isinstance(query, Iterable)
        given: Iterable[Query]
        given = [checked(query, "The query")] if is_one else checked_texts(query, "the queries")
        if shared := ranker.collection.boilerplate:
            given = (own_part(getattr(each, "text", each), shared) for each in given)
        is_wanted = (
            None if where is None or not len(self) else _wanted_rows(ranker.collection, where)
        )
        found, texts = [], self._searcher.reader.many(given)
        for batch in batches(texts, 32, size=200_000, length=lambda text: len(text.source)):
            is_asked = [bool(x.source.strip() and len(ranker.collection.vectors)) for x in batch]
            asked = list(compress(batch, is_asked))
            ranked = rank(ranker.queries(asked), k, is_wanted) if asked else iter(())
            for text, has_answers in zip(batch, is_asked, strict=True):
                best = next(ranked) if has_answers else []
                found.append(answer(list(self._searcher.hits(ranker, text, best, k)), best))
        return found[0] if is_one else found


def _wanted_rows(collection: Collection, where: Where) -> Array:
    metadata = [record.metadata for record in collection.live_records()]
    is_wanted = np.zeros(len(collection.records), bool)
    is_wanted[collection.live_slots()] = list(map(filter_of(where, metadata), metadata))
    return np.asarray(is_wanted[collection.owners.values])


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
