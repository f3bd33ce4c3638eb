"""The relation that users get."""

from dataclasses import dataclass

from ..text.excerpts import Excerpt

SUPPORTED, CONTRADICTED, UNSUPPORTED = "supported", "contradicted", "unsupported"


@dataclass(frozen=True)
class SentenceVerdict:
    """A sentence of one text, and what the other text says of it."""

    start: int
    end: int
    text: str
    verdict: str  # supported, contradicted or unsupported
    evidence: tuple[Excerpt, ...]  # the sentences of the other text that bear on it, the best first


@dataclass(frozen=True)
class Relation:
    """Whether one text can stand for another, with the words of each that tell them apart."""

    label: str  # the likeliest of equivalent, entails, entailed, contradicts and different
    probabilities: dict[str, float]
    words_a: tuple[Excerpt, ...]
    words_b: tuple[Excerpt, ...]
    sentences_a: tuple[SentenceVerdict, ...]
    sentences_b: tuple[SentenceVerdict, ...]

    def __hash__(self) -> int:
        return hash((self.label, self.words_a, self.words_b))
