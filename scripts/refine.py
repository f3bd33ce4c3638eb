"""Fold the word vectors into the embedder's table, and train that on written text and Wiktionary.

The result is turned onto the shipped table, so that what users' teachers have taught still holds.
"""

from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
import typer
from scipy.linalg import orthogonal_procrustes

from spacy_flexsts.model import DEFAULT, Model
from spacy_flexsts.storage import Array, unpack
from spacy_flexsts.text.knowledge import Knowledge
from spacy_flexsts.text.languages import CODES
from spacy_flexsts.text.vector_table import unit_rows

from . import texts
from .builders import pieces, student
from .builders.pieces import Vocabulary
from .embedder import english_teacher
from .judge.wiktionary import wiktionary
from .neighbours import neighbours
from .rebuilt import rebuilt_model
from .tables import word_vectors
from .written_text import groups

_WORDS = 45_000  # of the word vectors', the commonest
_LEAST_COUNT = 3  # texts that hold a new word
_LONGEST = 90  # characters: the teacher is slow on longer texts, and they teach little
_WORD_SHARE = 0.6  # of a word's start, beside 1 for its direction in the embedder
_RECIPE = student.Recipe(epochs=1, anchor=0.3, contrast=0.2, rate=2e-3)
Worded = tuple[str, str]  # a language and a text


class Table(NamedTuple):
    vocabulary: Vocabulary
    vectors: Array
    salience: dict[str, float]


def folded(knowledge: Knowledge, new_texts: list[str], share: float) -> Table:
    """Each word's direction leans towards its word vector, which knows synonyms better."""
    embedder, taught = knowledge.embedder, word_vectors(knowledge.lang)
    state = unpack("pieces", knowledge.files["pieces"])
    old, phrases = state["pieces"][: state["words"]], state["pieces"][state["words"] :]
    counts = Counter(norm for text in new_texts for norm in dict.fromkeys(embedder.norms(text)))
    recurring = [word for word, count in counts.items() if count >= _LEAST_COUNT and word.isalpha()]
    words = [w for w in dict.fromkeys(old + taught["words"][:_WORDS] + recurring) if " " not in w]
    vectors = embedder.vectors(words + phrases).copy()
    row_of = {word: row for row, word in enumerate(taught["words"])}
    own = np.array([row for row, word in enumerate(words) if word in row_of])
    theirs = unit_rows(taught["matrix"][[row_of[words[row]] for row in own]])
    theirs = np.pad(theirs, ((0, 0), (0, vectors.shape[1] - theirs.shape[1])))
    is_old, directions = own < len(old), unit_rows(vectors[own])
    turned = theirs @ orthogonal_procrustes(theirs[is_old], directions[is_old])[0]
    lengths = np.linalg.norm(vectors[own], axis=1, keepdims=True)
    vectors[own] = lengths * unit_rows(directions + np.where(is_old, share, 2)[:, None] * turned)
    salience = dict(zip(taught["words"], taught["salience"].tolist(), strict=True))
    return Table(Vocabulary(knowledge, words, phrases), vectors, salience)


def paraphrases() -> Iterator[list[tuple[Worded, Worded]]]:
    """Groups of pairs that mean the same. Those of a family are hard to tell from each other."""
    random = Random(0)
    for family in groups("families") * 3:
        by_mark = (
            [x for x in family if x.mark == mark] for mark in sorted({x.mark for x in family})
        )
        drawn = [random.sample(lines, 2) for lines in by_mark if len(lines) > 1]
        lang = random.choice(CODES)
        yield [((lang, getattr(x, lang)), (lang, getattr(y, lang))) for x, y in drawn]
    for lang, a, b, label in neighbours("train"):
        if label == "equivalent":
            yield [((lang, a), (lang, b))]
    for word, glosses in wiktionary().glosses.items():
        if word in DEFAULT.knowledge("pt").vectors.index:
            yield [(("pt", word), ("en", glosses[0]))]


def refine(model: Model, recipe: student.Recipe = _RECIPE, share: float = _WORD_SHARE) -> None:
    paired = texts.translations() + texts.written_translations() + texts.written("messages") * 2
    paired = [pair for pair in paired if len(pair[1]) <= _LONGEST]
    english = [t for each in texts.sentence_sources("en") for t in each if len(t) <= _LONGEST]
    pt, en = (
        folded(model.knowledge(lang), [pair[side] for pair in paired], share)
        for side, lang in enumerate(CODES)
    )
    vectors = np.concatenate([pt.vectors, en.vectors])

    def bag(lang: str, text: str) -> list[int]:
        table, first = (pt, 0) if lang == "pt" else (en, len(pt.vectors))
        return [first + row for row in table.vocabulary.bag(text)]

    english += [text for _, text in paired]
    bags = [bag("en", text) for text in english] + [bag("pt", text) for text, _ in paired]
    sums = unit_rows(np.array([vectors[each].sum(axis=0) for each in bags[: len(english)]]))
    targets = english_teacher(english)(english)
    targets = targets @ orthogonal_procrustes(targets, sums)[0]
    targets = np.concatenate([targets, targets[-len(paired) :]])
    alike = list(paraphrases())
    Random(0).shuffle(alike)
    pairs = [(bag(*a), bag(*b)) for group in alike for a, b in group]
    kept = [row for row, each in enumerate(bags) if each]
    described = _described([pt, en], vectors)
    vectors = student.train(
        described, [bags[i] for i in kept], targets[kept], recipe, list(filter(all, pairs))
    )
    common = en.vocabulary.words[:10_000]
    shipped = DEFAULT.knowledge("en").embedder.vectors(common)
    vectors = vectors @ orthogonal_procrustes(vectors[len(pt.vectors) :][: len(common)], shipped)[0]
    for table, own in zip((pt, en), np.split(vectors, [len(pt.vectors)]), strict=True):
        pieces.write(table.vocabulary, own, table.salience)


def _described(tables: list[Table], vectors: Array) -> student.Pieces:
    lengths, stems = np.linalg.norm(vectors, axis=1), []
    for vocabulary in (table.vocabulary for table in tables):
        lang, lexicon = vocabulary.knowledge.lang, vocabulary.knowledge.lexicon
        own = [lexicon.word(word).stem for word in vocabulary.words] + vocabulary.phrases
        stems += [f"{lang} {stem}" for stem in own]
    numbers = np.unique(stems, return_inverse=True)[1]
    return student.Pieces(unit_rows(vectors), lengths[:, None], lengths - 0.1, numbers)


def main() -> None:
    refine(rebuilt_model())


if __name__ == "__main__":
    typer.run(main)
