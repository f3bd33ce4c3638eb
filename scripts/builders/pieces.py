"""Choose the words and phrases that the embedder has a vector for, and write its tables."""

import io
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import sparse

from spacy_flexsts.storage import Array, pack, write_bytes
from spacy_flexsts.text.embedder import SPELLING_ROWS, listed_form, spelling_rows
from spacy_flexsts.text.knowledge import Knowledge
from spacy_flexsts.text.vector_table import unit_rows

_LEAST_WORD_COUNT, _LEAST_PHRASE_COUNT = 3, 5
_PHRASES, _COMPOUNDS = 7_000, 2_500  # from the text, and from WordNet


@dataclass(frozen=True)
class Vocabulary:
    knowledge: Knowledge
    words: list[str]
    phrases: list[str]

    @cached_property
    def rows(self) -> dict[str, int]:
        return {piece: row for row, piece in enumerate(self.words + self.phrases)}

    def bag(self, text: str) -> list[int]:
        """The rows that the embedder would sum for a text."""
        words = [token.word for token in self.knowledge.tokenizer(text)]
        phrases = (f"{first.norm} {second.norm}" for first, second in pairwise(words))
        pieces = {*(listed_form(word, self.rows) for word in words), *phrases}
        return sorted(self.rows[piece] for piece in pieces if piece in self.rows)


def choose(
    knowledge: Knowledge, common_words: list[str], texts: Iterable[str], terms: Iterable[str]
) -> Vocabulary:
    """The language's commonest words, what recurs in the texts, and all that the terms hold."""
    word_counts, pair_counts = Counter[str](), Counter[tuple[str, str]]()
    for source, weight in ((texts, 1), (terms, 50)):
        for text in source:
            norms = [token.word.norm for token in knowledge.tokenizer(text)]
            for norm in set(norms):
                word_counts[norm] += weight
            for pair in set(pairwise(norms)):
                pair_counts[pair] += weight
    recurring = sorted(word for word, count in word_counts.items() if count >= _LEAST_WORD_COUNT)
    words = dict.fromkeys(common_words + recurring)
    ranked = sorted(pair_counts, key=lambda pair: (-pair_counts[pair], pair))
    phrases = [
        " ".join(pair)
        for pair in ranked
        if pair_counts[pair] >= _LEAST_PHRASE_COUNT and "".join(pair).isalpha()
    ]
    chosen = dict.fromkeys(phrases[:_PHRASES] + _compounds(knowledge, pair_counts))
    return Vocabulary(knowledge, [word for word in words if " " not in word], list(chosen))


def _compounds(knowledge: Knowledge, counts: Counter[tuple[str, str]]) -> list[str]:
    """WordNet's entries of two words: those that the texts have, then those of common words."""

    def unlikeliness(words: Sequence[str]) -> tuple[int, float]:
        rarity = sum(knowledge.lexicon.word(word).weight for word in words)
        return -counts[words[0], words[1]], rarity

    entries = (entry.split(" ") for entry in sorted(knowledge.wordnet.compounds))
    pairs = [words for words in entries if len(words) == 2 and "".join(words).isalpha()]
    return [" ".join(words) for words in sorted(pairs, key=unlikeliness)[:_COMPOUNDS]]


def spelling_vectors(words: Sequence[str], vectors: Array, ridge: float = 3) -> Array:
    """Vectors of character n-grams whose sums come as near to the words' directions as can be."""
    grams = [spelling_rows(word) for word in words]
    ends = np.cumsum([0, *map(len, grams)])
    holds = sparse.csr_array(
        (np.ones(ends[-1], np.float32), np.concatenate(grams), ends), (len(words), SPELLING_ROWS)
    )
    gram = (holds.T @ holds).toarray() + ridge * np.eye(SPELLING_ROWS, dtype=np.float32)
    return np.linalg.solve(gram, holds.T @ unit_rows(vectors))


def write(vocabulary: Vocabulary, vectors: Array, salience: Mapping[str, float]) -> None:
    """Each row is stored as int8, with its own scale. The median word gets a length of 1.

    A word that has no `salience` takes its length for one.
    """
    words, files = vocabulary.words, vocabulary.knowledge.files
    matrix = np.concatenate([vectors, spelling_vectors(words, vectors[: len(words)])])
    scales = np.abs(matrix).max(axis=1).clip(1e-4) / 127
    buffer = io.BytesIO()
    np.save(buffer, np.rint(matrix / scales[:, None]).astype(np.int8))
    write_bytes(files["piece vectors"], buffer.getvalue())
    lengths = np.linalg.norm(vectors[: len(words)], axis=1)
    scales, lengths = scales / np.median(lengths), lengths / np.median(lengths)
    state = {"pieces": list(vocabulary.rows), "words": len(words), "scales": scales.astype("f2")}
    state["salience"] = np.array(list(map(salience.get, words, lengths)), "f2")
    write_bytes(files["pieces"], pack("pieces", state, compress=True))
