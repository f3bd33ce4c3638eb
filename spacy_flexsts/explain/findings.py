"""What an explanation holds."""

from dataclasses import dataclass

from ..relate.relation import Relation
from ..text.excerpts import Excerpt
from ..text.languages import get_language

RESTS_ON_OVERALL = "The score rests on the overall meaning more than on the links"
_MOST_LINKED = 600  # characters


@dataclass(frozen=True, order=True)
class Link:
    """Words of the two texts that are alike, with how strongly (0 to 1) and why."""

    a: Excerpt
    b: Excerpt
    strength: float
    reason: str


@dataclass(frozen=True)
class Disagreement:
    """One conflict between the two texts, with the words of each that take part in it."""

    kind: str
    a: tuple[Excerpt, ...]
    b: tuple[Excerpt, ...]


@dataclass(frozen=True)
class Findings:
    score: float
    level: str
    lang: str
    text_a: str
    text_b: str
    links: tuple[Link, ...]
    unmatched_a: tuple[Excerpt, ...]
    unmatched_b: tuple[Excerpt, ...]
    conflicts: tuple[Disagreement, ...]
    relation: Relation | None = None  # None in the papers' systems
    overall: float | None = None  # the cosine of the two texts' vectors
    rests_on_overall: bool = False  # The links alone would give a much lower score.

    def has_sentences(self) -> bool:
        """Whether either text has several, so that the changes between them are worth showing."""
        relation = self.relation
        return bool(relation and (relation.sentences_a[1:] or relation.sentences_b[1:]))

    def shows_links(self) -> bool:
        """Those of whole documents would bury the changes."""
        return not self.has_sentences() or len(self.text_a + self.text_b) <= _MOST_LINKED

    def marked(self, side: str) -> list[tuple[Excerpt, str]]:
        """The words of side "a" or "b" that are shown apart. A later mark outranks an earlier."""
        return [
            *((each, "unmatched") for each in getattr(self, f"unmatched_{side}")),
            *((getattr(link, side), "linked") for link in self.links),
            *((each, "conflict") for c in self.conflicts for each in getattr(c, side)),
        ]

    def translate(self, name: str) -> str:
        """A heading, reason or kind, in the language of the texts."""
        return get_language(self.lang).labels.get(name, name)
