"""What an index keeps of one text, so that it need not analyse the text again to find it."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from ..batching import total_length
from ..compare.passages import cut
from ..storage import Array
from ..text.embedder import Embedder, spelling_rows
from ..text.encoder import sentence_vectors
from ..text.sameness import reading
from ..text.tables import Tables
from ..text.terms import VALUE_KINDS, Term, Text, unaccented
from ..text.vector_table import unit_rows
from . import tuning

_CODE = re.compile(r"(?<![\w/-])(?=[\w/-]{0,40}\d)(?=[\w/-]{0,40}[^\W\d])[\w/-]{4,40}+(?![\w/-])")
_SKETCH = 256  # dimensions
Span = tuple[int, int]


class Passage(NamedTuple):
    span: Span
    stems: dict[str, float]  # with their rarities; a stem that only its context has is 0
    vector: Array  # int8


class Entry(NamedTuple):
    key: int  # the same for texts that are equal after normalisation
    values: int  # the same for texts with the same numbers, dates and codes; 0 for none
    passages: list[Passage]  # the whole text first; none for a blank one
    levelled: Array | None  # the vector that `Describer.levelled` gives; a query has none


@dataclass(frozen=True)
class Describer:
    tables: Tables
    encoder: str | None = None

    def entries(self, texts: Sequence[Text], *, is_query: bool = False) -> list[Entry]:
        """A query is never cut into passages."""
        parts = [list(self._parts(text, is_query)) for text in texts]
        vectors = iter(self._vectors([part for each in parts for part, _, _ in each]))
        levelled = [None] * len(texts) if is_query else self.levelled(texts)
        return [
            Entry(
                key_of(reading(text) or text.source.casefold().split()),
                key_of(sorted({t.word.stem for t in text.terms() if t.word.kind in VALUE_KINDS})),
                [Passage(span, stems, next(vectors)) for _, span, stems in each],
                own,
            )
            for text, each, own in zip(texts, parts, levelled, strict=True)
        ]

    def levelled(self, texts: Sequence[Text]) -> Array:
        """For labels, which often differ in light words, such as when, or in a word's form."""
        worded = self._worded(texts)
        meant = self.tables.embedder.unit_rows(each.levelled_total(x) for each, x in worded)
        spelt = np.zeros((len(texts), _SKETCH), np.float32)
        for row, (_, norms) in zip(spelt, worded, strict=True):
            row += sum(map(_sketch, dict.fromkeys(norms)))
        return _quantised(joined(meant, spelt, tuning.SPELLING))

    def _worded(self, texts: Sequence[Text]) -> list[tuple[Embedder, list[str]]]:
        embedders = (self.tables.of(text.lang).embedder for text in texts)
        return [(each, each.text_norms(text)) for each, text in zip(embedders, texts, strict=True)]

    def _parts(self, text: Text, is_query: bool) -> Iterator[tuple[Text, Span, dict[str, float]]]:
        if not text.source.strip():
            return
        yield text, (0, len(text.source)), self._stems(text.terms(), text.source)
        if is_query or total_length(text.sentences) <= tuning.LONGEST_WHOLE:
            return
        terms = text.terms()
        for part, (start, end) in _passages(text):
            first = bisect_left(terms, start, key=lambda term: term.start)
            last = first + total_length(part.sentences)
            around = terms[max(first - tuning.CONTEXT, 0) : last + tuning.CONTEXT]
            context = dict.fromkeys((term.word.stem for term in around), 0.0)
            yield part, (start, end), context | self._stems(part.terms(), part.source)

    def _stems(self, terms: Iterable[Term], source: str) -> dict[str, float]:
        """A code such as KX-TG93/B also counts as a whole, however the analysis has cut it."""
        stems = {term.word.stem: term.word.weight for term in terms}
        for code in _CODE.findall(source) if stems else ():
            stems.setdefault(re.sub("[/_-]", "", unaccented(code.lower())), tuning.CODE_WEIGHT)
        return stems

    def _vectors(self, texts: Sequence[Text]) -> Array:
        vectors = self.tables.embedder.unit_rows(e.total(x) for e, x in self._worded(texts))
        if self.encoder and texts:
            encoded = sentence_vectors(self.encoder, [text.source for text in texts])
            vectors = joined(vectors, encoded, tuning.ENCODER_SHARE)
        return _quantised(vectors)


def joined(first: Array, second: Array, share: float) -> Array:
    """Vectors whose cosines are a mean of those of the parts, of which the second has a share."""
    return np.hstack([(1 - share) ** 0.5 * unit_rows(first), share**0.5 * unit_rows(second)])


@lru_cache(20_000)
def _sketch(word: str) -> Array:
    """Its character n-grams, each hashed to a place and a sign."""
    signs, places = np.divmod(spelling_rows(word) or [0], _SKETCH)
    return unit_rows(np.bincount(places, signs % 2 * 2 - 1, _SKETCH))


def _quantised(vectors: Array) -> Array:
    largest = np.abs(vectors).max(axis=1, keepdims=True).clip(1e-9)
    return np.asarray(np.rint(127 * vectors / largest), np.int8)


def _passages(text: Text) -> Iterator[tuple[Text, Span]]:
    sentences = [part for each in text.sentences for part in cut(each, tuning.LONGEST_WHOLE)]
    first = 0
    for last, sentence in enumerate(sentences, 1):
        own = tuple(sentences[first:last])
        if total_length(own) >= tuning.SHORTEST_PASSAGE or last == len(sentences):
            start, end = own[0].start, sentence.start + len(sentence.text)
            yield Text(text.source[start:end], own, text.lang), (start, end)
            first = last


def key_of(words: Sequence[str]) -> int:
    """A 64-bit hash, or 0 for no words. It only proposes pairs, so a collision does no harm."""
    digest = blake2b("\0".join(words).encode("utf-8", "replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True) if words else 0
