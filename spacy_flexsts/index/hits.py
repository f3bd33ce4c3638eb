"""What a search finds, and what a match does."""

from collections.abc import Callable
from copy import copy
from dataclasses import dataclass, field, fields
from functools import cached_property, partial
from typing import Any, NamedTuple

from ..explain.explanation import Explanation
from ..relate.relation import Relation
from .collection import Id, Label


class Span(NamedTuple):
    """Character offsets."""

    start: int
    end: int


_NO_SPAN = Span(0, 0)


@dataclass(frozen=True)
class Hit:
    """An indexed text that matches a query. `explain()` says why."""

    id: Id
    text: str
    score: float
    margin: float  # over the next best text
    metadata: Any
    explain: Callable[[], Explanation] = field(repr=False, compare=False)
    span: Span = _NO_SPAN  # the passage of the text that matched: all of a short one
    label: Label = None

    @cached_property
    def relation(self) -> Relation | None:
        """Of the query to the passage; None for the papers' systems."""
        return self.explain().relation

    def to_dict(self) -> dict[str, Any]:
        """Plain values, which are JSON's if the metadata is."""
        plain = {each.name: getattr(self, each.name) for each in fields(self) if each.repr}
        return plain | {"span": list(self.span), "relation": self.explain().to_dict()["relation"]}

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickled hit carries its explanation, and not the pipeline that would work it out."""
        explained = partial(copy, self.explain())
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        return Hit, tuple((values | {"explain": explained}).values())


@dataclass(frozen=True)
class Match:
    """A label that a query may belong to, with the phrasing of it that matches best."""

    label: Label
    confidence: float  # the chance that it is the right one
    margin: float  # over the next label's confidence
    hit: Hit

    def explain(self) -> Explanation:
        return self.hit.explain()
