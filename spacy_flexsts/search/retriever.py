"""Cheap candidates for the real score to rank: by shared stems, and by text vectors."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from ..analysis.terms import Text
from ..storage import Array, State
from ..words.vectors import shipped_vectors, unit_rows

_BLOCK = 16_000_000  # cells held at once


def embed(text: Text, lang: str) -> Array:
    """The weighted sum of a text's word vectors, as int8."""
    table = shipped_vectors(lang)
    words = list({term.word.stem: term.word for term in text.terms()}.values())
    rows = table.rows(words)
    total = table.salience[rows] @ table.with_stand_ins(rows, words)
    return np.asarray(np.rint(127 * total / max(np.abs(total).max(), 1e-9)), np.int8)


@dataclass(frozen=True, eq=False)
class Retriever:
    lang: str
    stems: dict[str, int]
    bags: sparse.csr_array  # (texts, stems): each stem's general weight
    vectors: Array  # (texts, dimensions), int8

    @classmethod
    def empty(cls, lang: str) -> "Retriever":
        dimensions = shipped_vectors(lang).matrix.shape[1]
        return cls(
            lang, {}, sparse.csr_array((0, 0), dtype=np.float32), np.zeros((0, dimensions), np.int8)
        )

    def plus(self, texts: Iterable[Text]) -> "Retriever":
        stems = dict(self.stems)
        columns: list[int] = []
        weights: list[float] = []
        ends, vectors = [0], [self.vectors]
        for text in texts:
            bag = {stems.setdefault(t.word.stem, len(stems)): t.word.weight for t in text.terms()}
            columns += bag
            weights += bag.values()
            ends.append(len(columns))
            vectors.append(embed(text, self.lang)[None])
        old = self.bags.copy()
        old.resize((old.shape[0], len(stems)))
        new = sparse.csr_array((weights, columns, ends), (len(ends) - 1, len(stems)), np.float32)
        return Retriever(
            self.lang, stems, sparse.vstack([old, new], "csr"), np.concatenate(vectors)
        )

    def only(self, rows: list[int]) -> "Retriever":
        kept = np.array(rows, int)
        return Retriever(self.lang, self.stems, self.bags[kept], self.vectors[kept])

    @cached_property
    def _factors(self) -> Array:
        """Inverse document frequency, scaled to 1 for a stem that at most one text has."""
        size = max(self.bags.shape[0], 1)
        holders = np.maximum(np.bincount(self.bags.indices, minlength=len(self.stems)), 1)
        factors: Array = np.log1p(size / holders) / np.log1p(size)
        return factors

    @cached_property
    def emphasis(self) -> dict[str, float]:
        return dict(zip(self.stems, self._factors.tolist(), strict=True))

    @cached_property
    def _postings(self) -> tuple[Any, Array]:
        weighted = self.bags @ sparse.diags_array(self._factors.astype(np.float32))
        return weighted.tocsc(), weighted.sum(axis=1)

    @cached_property
    def _units(self) -> Array:
        return unit_rows(self.vectors)

    def candidates(self, query: Text, count: int) -> list[int]:
        """The likeliest texts, best first."""
        bag = {term.word.stem: term.word.weight for term in query.terms()}
        weight = sum(value * self.emphasis.get(stem, 1.0) for stem, value in bag.items())
        postings, totals = self._postings
        shared = np.zeros(len(totals), np.float32)
        for column in (self.stems[stem] for stem in bag if stem in self.stems):
            span = slice(*postings.indptr[column : column + 2])
            shared[postings.indices[span]] += postings.data[span]
        guess = self._units @ unit_rows(embed(query, self.lang))
        guess += shared / np.maximum(totals + np.float32(weight), np.float32(1e-9))
        if not bag:  # Only another text without terms can match.
            guess = np.asarray(totals == 0, np.float32)
        rows = np.arange(len(guess))
        if len(guess) > count:
            rows = rows[guess >= np.partition(guess, -count)[-count]]
        best: list[int] = rows[np.argsort(-guess[rows], kind="stable")[:count]].tolist()
        return best

    def earlier_neighbours(self, count: int, least: float) -> Iterator[list[int]]:
        """For each text, the nearest of those before it, down to a cosine of `least`."""
        units = self._units
        step = max(_BLOCK // max(len(units), 1), 1)
        for start in range(0, len(units), step):
            block = units[start : start + step] @ units[: start + step].T
            for i, cosines in enumerate(block, start):
                near = np.flatnonzero(cosines[:i] >= least)
                if len(near) > count:
                    near = near[np.argpartition(-cosines[near], count)[:count]]
                yield sorted(near.tolist())

    def state(self) -> State:
        bags = {name: getattr(self.bags, name) for name in ("data", "indices", "indptr")}
        return {"lang": self.lang, "stems": list(self.stems), "vectors": self.vectors} | bags

    @classmethod
    def from_state(cls, state: State) -> "Retriever":
        stems = {stem: i for i, stem in enumerate(state["stems"])}
        shape = (len(state["vectors"]), len(stems))
        bags = sparse.csr_array((state["data"], state["indices"], state["indptr"]), shape)
        bags.check_format()
        return cls(state["lang"], stems, bags, state["vectors"])
