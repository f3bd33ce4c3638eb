"""What an explanation holds."""

from collections.abc import Callable
from dataclasses import dataclass

from ..text.languages import get_language

RESTS_ON_OVERALL = "The score rests on the overall meaning more than on the links"


@dataclass(frozen=True, order=True)
class Excerpt:
    """Whole words of a text, by their character offsets."""

    start: int
    end: int
    text: str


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
class Relation:
    """Whether one text can stand for another, with the words of each that tell them apart."""

    label: str  # the likeliest of equivalent, entails, entailed, contradicts and different
    probabilities: dict[str, float]
    words_a: tuple[Excerpt, ...]
    words_b: tuple[Excerpt, ...]

    def __hash__(self) -> int:
        return hash((self.label, self.words_a, self.words_b))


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
    relation: Relation | None = None  # for a model that has relations
    overall: float | None = None  # the cosine of the two texts' vectors, for one with an embedder
    rests_on_overall: bool = False  # The links alone would give a much lower score.


def labeller(findings: Findings) -> Callable[[str], str]:
    """A function that puts a heading, reason or kind into the language of the texts."""
    labels = get_language(findings.lang).labels
    return lambda name: labels.get(name, name)
