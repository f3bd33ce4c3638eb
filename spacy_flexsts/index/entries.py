"""What an index keeps of one text, so that it need not analyse the text again to find it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from ..batching import total_length
from ..compare.passages import cut
from ..storage import Array
from ..text.encoder import sentence_vectors
from ..text.sameness import reading
from ..text.tables import Tables
from ..text.terms import VALUE_KINDS, Term, Text, unaccented

LONGEST_WHOLE = 40
"""A text of more terms than this is also indexed passage by passage."""
_SHORTEST_PASSAGE = 6  # terms: a shorter sentence joins the next
_CONTEXT = 60  # terms on either side of a passage
_ENCODER_SHARE = 0.8  # of a cosine, where there is an encoder
_CODE = re.compile(r"(?<![\w/-])(?=[\w/-]{0,40}\d)(?=[\w/-]{0,40}[^\W\d])[\w/-]{4,40}+(?![\w/-])")
_CODE_WEIGHT = 0.7
Span = tuple[int, int]


class Passage(NamedTuple):
    span: Span
    stems: dict[str, float]  # with their rarities; a stem that only its context has is 0
    vector: Array  # int8


class Entry(NamedTuple):
    key: int  # the same for texts that are equal after normalisation
    values: int  # the same for texts with the same numbers, dates and codes; 0 for none
    passages: list[Passage]  # the whole text first; none for a blank one


@dataclass(frozen=True)
class Describer:
    tables: Tables
    encoder: str | None = None

    def entries(self, texts: Sequence[Text], *, is_query: bool = False) -> list[Entry]:
        """A query is never cut into passages."""
        parts = [list(self._parts(text, is_query)) for text in texts]
        vectors = iter(self._vectors([part for each in parts for part, _, _ in each]))
        return [
            Entry(
                _key(reading(text) or text.source.casefold().split()),
                _key(sorted({t.word.stem for t in text.terms() if t.word.kind in VALUE_KINDS})),
                [Passage(span, stems, next(vectors)) for _, span, stems in each],
            )
            for text, each in zip(texts, parts, strict=True)
        ]

    def _parts(self, text: Text, is_query: bool) -> Iterator[tuple[Text, Span, dict[str, float]]]:
        if not text.source.strip():
            return
        yield text, (0, len(text.source)), self._stems(text.terms(), text.source)
        if is_query or total_length(text.sentences) <= LONGEST_WHOLE:
            return
        terms = text.terms()
        for part, (start, end) in _passages(text):
            first = bisect_left(terms, start, key=lambda term: term.start)
            around = terms[
                max(first - _CONTEXT, 0) : first + total_length(part.sentences) + _CONTEXT
            ]
            context = dict.fromkeys((term.word.stem for term in around), 0.0)
            yield part, (start, end), context | self._stems(part.terms(), part.source)

    def _stems(self, terms: Iterable[Term], source: str) -> dict[str, float]:
        """A code such as KX-TG93/B also counts as a whole, however the analysis has cut it."""
        stems = {term.word.stem: term.word.weight for term in terms}
        for code in _CODE.findall(source) if stems else ():
            stems.setdefault(re.sub("[/_-]", "", unaccented(code.lower())), _CODE_WEIGHT)
        return stems

    def _vectors(self, texts: Sequence[Text]) -> Array:
        vectors = self.tables.embedder.unit_rows(
            self.tables.of(text.lang).embedder.text_total(text) for text in texts
        )
        if self.encoder and texts:
            encoded = sentence_vectors(self.encoder, [text.source for text in texts])
            vectors = np.hstack(
                [_ENCODER_SHARE**0.5 * encoded, (1 - _ENCODER_SHARE) ** 0.5 * vectors]
            )
        largest = np.abs(vectors).max(axis=1, keepdims=True).clip(1e-9)
        return np.asarray(np.rint(127 * vectors / largest), np.int8)


def _passages(text: Text) -> Iterator[tuple[Text, Span]]:
    sentences = [part for each in text.sentences for part in cut(each, LONGEST_WHOLE)]
    first = 0
    for last, sentence in enumerate(sentences, 1):
        own = tuple(sentences[first:last])
        if total_length(own) >= _SHORTEST_PASSAGE or last == len(sentences):
            start, end = own[0].start, sentence.start + len(sentence.text)
            yield Text(text.source[start:end], own, text.lang), (start, end)
            first = last


def _key(words: Sequence[str]) -> int:
    """A 64-bit hash, or 0 for no words. It only proposes pairs, so a collision does no harm."""
    digest = blake2b("\0".join(words).encode("utf-8", "replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True) if words else 0
