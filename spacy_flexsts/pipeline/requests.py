"""A search as a command asks for it, in a form that can be sent to another process."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from ..index.hits import Hit
from ..io.cells import as_text

if TYPE_CHECKING:
    from .index import Index

HIT_FIELDS = ("rank", "match_id", "match_text", "sts", "margin")


class Found(NamedTuple):
    hit: Hit
    confidence: float | None  # of its label
    margin: float  # in confidence if there is one, and else in score


@dataclass(frozen=True)
class Request:
    k: int
    min_score: float = 0.0
    by_label: bool = False
    min_confidence: float = 0.0
    where: tuple[tuple[str, str], ...] = ()
    carried: tuple[str, ...] = ()  # keys of the metadata

    @classmethod
    def checked(
        cls,
        index: "Index",
        k: int,
        min_score: float,
        min_confidence: float,
        where: Iterable[str],
        carry: str | None,
    ) -> "Request":
        """`where` holds COLUMN=VALUE texts, and `carry` is names between commas, or "all"."""
        conditions = [text.partition("=") for text in where]
        if not all(sign for _, sign, _ in conditions):
            raise ValueError("--where takes COLUMN=VALUE, such as area=billing.")
        if min_confidence and not index.has_labels():
            raise ValueError("--min-confidence needs an index with labels. Use --min-score.")
        metadata = (index[key].metadata for key in index if conditions or carry)
        keys = list({key: None for each in metadata if isinstance(each, Mapping) for key in each})

        def key_named(name: str) -> str:
            alike = [key for key in keys if key == name] or [k for k in keys if _same(k, name)]
            if not alike:
                raise ValueError(
                    f"The index has no column {name!r}. Besides its texts, ids and labels it has: "
                    f"{', '.join(keys) or 'none'}."
                )
            return str(alike[0])

        carried = keys if carry == "all" else map(key_named, carry.split(",") if carry else ())
        named = tuple((key_named(name), value) for name, _, value in conditions)
        return cls(k, min_score, index.has_labels(), min_confidence, named, tuple(carried))

    @property
    def fields(self) -> list[str]:
        """The names of the cells that `rows` gives."""
        labelled = ["match_label", "confidence"] * self.by_label
        return [*HIT_FIELDS, *labelled, *(f"match_{key}" for key in self.carried)]

    def found(self, index: "Index", queries: Sequence[str]) -> list[list[Found]]:
        where = self._accepts if self.where else None
        if self.by_label:
            matched = index.match(queries, self.k, min_confidence=self.min_confidence, where=where)
            kept = ([m for m in each if m.hit.score >= self.min_score] for each in matched)
            return [[Found(m.hit, m.confidence, m.margin) for m in each] for each in kept]
        hits = index.search(queries, self.k, min_score=self.min_score, where=where)
        return [[Found(hit, None, hit.margin) for hit in each] for each in hits]

    def rows(self, index: "Index", queries: Sequence[str]) -> list[list[list[Any]]]:
        """For each query, a row for each hit."""
        return [
            [self._row(rank, each) for rank, each in enumerate(found, 1)]
            for found in self.found(index, queries)
        ]

    def _row(self, rank: int, found: Found) -> list[Any]:
        hit = found.hit
        labelled = [] if found.confidence is None else [hit.label, round(found.confidence, 6)]
        carried = [_cell(hit.metadata, key) for key in self.carried]
        numbers = [round(hit.score, 6), round(found.margin, 6)]
        return [rank, hit.id, hit.text, *numbers, *labelled, *carried]

    def _accepts(self, metadata: Any) -> bool:
        """Values for one column are alternatives."""
        met = {key for key, value in self.where if _same(_cell(metadata, key), value)}
        return met == {key for key, _ in self.where}


def _cell(metadata: Any, key: str) -> Any:
    """In an index that a program built, some texts' metadata may be no mapping."""
    return metadata.get(key) if isinstance(metadata, Mapping) else None


def _same(cell: Any, typed: str) -> bool:
    return as_text(cell).strip().casefold() == typed.strip().casefold()
