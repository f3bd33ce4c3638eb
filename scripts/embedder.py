"""Distil the embedder: English from all-mpnet-base-v2, and Portuguese into the same space.

A Portuguese text with a translation takes the translation's embedding. Any other is embedded by
multilingual MiniLM, and carried into the English teacher's space by a small network.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import typer

from spacy_flexsts.storage import Array
from spacy_flexsts.text.vector_table import unit_rows

from . import texts
from .builders import pieces, student
from .builders.pieces import Vocabulary
from .builders.teacher import ENGLISH_TEACHER, embed
from .rebuilt import rebuilt_model
from .tables import word_vectors

DIMENSIONS = 256
_WHITENING = 0.25  # 0 keeps the teacher's variances, and 1 makes them equal
_COMMON_WORDS = {"pt": 46_000, "en": 34_000}
_BRIDGED_WORDS = 20_000  # the English ones that both teachers see
_WRITTEN_REPEATS = 4  # The written text is scarce, and in the register that matters most.
Teach = Callable[[Sequence[str]], Array]


class Lessons(NamedTuple):
    vocabularies: list[Vocabulary]
    pieces: student.Pieces
    bags: list[list[int]]
    targets: Array


def english_teacher(sample: Sequence[str]) -> Teach:
    """The teacher's embeddings, centred on a sample and cut down to its widest directions."""
    embeddings = embed(sample, ENGLISH_TEACHER)
    mean = embeddings.mean(axis=0)
    variances, axes = np.linalg.eigh(np.cov(embeddings.T))
    widest = slice(-1, -DIMENSIONS - 1, -1)
    basis = (axes[:, widest] / variances[widest] ** (_WHITENING / 2)).astype(np.float32)
    return lambda given: unit_rows((embed(given, ENGLISH_TEACHER) - mean) @ basis)


def _common_words(lang: str) -> list[str]:
    return list(word_vectors(lang)["words"][: _COMMON_WORDS[lang]])


def _translated_words(pt: Vocabulary, en: Vocabulary, english_vectors: Array) -> list[Array]:
    """Two guesses at each Portuguese word's vector: by the nearest English words, and WordNet."""
    english = en.words[:_BRIDGED_WORDS]
    own, theirs = (unit_rows(x - x.mean(axis=0)) for x in (embed(pt.words), embed(english)))
    nearest = [
        np.exp(25 * (block @ theirs.T - 1)) @ english_vectors[: len(english)] * 1e4
        for block in np.array_split(own, 50)
    ]
    of_sense: dict[int, Array] = {}
    for word, vector in zip(en.words, english_vectors, strict=True):
        for rank, sense in enumerate(en.knowledge.wordnet.senses(word)[:3], 1):
            of_sense[sense] = of_sense.get(sense, 0) + vector / rank
    by_senses = np.zeros((len(pt.words), DIMENSIONS), np.float32)
    for row, word in enumerate(pt.words):
        senses = pt.knowledge.wordnet.senses(pt.knowledge.lexicon.word(word).lemma)
        for rank, sense in enumerate(senses[:4], 1):
            by_senses[row] += of_sense.get(sense, 0) / rank
    return [unit_rows(np.concatenate(nearest)), unit_rows(by_senses)]


def _described(vocabulary: Vocabulary, guesses: Sequence[Array]) -> tuple[list[Array], list[str]]:
    """The starts, hints and rarities of a language's pieces, and their stems."""
    knowledge, count = vocabulary.knowledge, len(vocabulary.phrases)
    words = list(map(knowledge.lexicon.word, vocabulary.words))
    rarity = np.array([word.weight if word.norm.isalnum() else 0 for word in words] + [0.3] * count)
    start, last = (
        np.pad(x, ((0, count), (0, 0))) for x in (unit_rows(np.sum(guesses, axis=0)), guesses[-1])
    )
    is_portuguese = np.full(len(rarity), knowledge.lang == "pt")
    hints = np.column_stack([8 * last * is_portuguese[:, None], 8 * rarity - 4, 4 * is_portuguese])
    stems = [f"{knowledge.lang} {stem}" for stem in [w.stem for w in words] + vocabulary.phrases]
    return [each.astype(np.float32) for each in (start, hints, rarity)], stems


def lessons() -> Lessons:
    model = rebuilt_model()
    messages, terms, translated = (
        texts.written("messages"),
        texts.written("terms"),
        texts.translations(),
    )
    pt_alone, en_alone = ([t for s in texts.sentence_sources(x) for t in s] for x in ("pt", "en"))
    pt_paired, en_paired = map(
        list, zip(*translated, *(messages + terms) * _WRITTEN_REPEATS, strict=True)
    )
    pt_terms, en_terms = zip(*terms, strict=True)
    pt = pieces.choose(model.knowledge("pt"), _common_words("pt"), pt_alone + pt_paired, pt_terms)
    en = pieces.choose(model.knowledge("en"), _common_words("en"), en_alone + en_paired, en_terms)

    english = english_teacher(en_alone + en_paired)
    seen_by_both = en_alone[::2] + en.words[:_BRIDGED_WORDS]
    carry = student.bridge(embed(pt_paired + seen_by_both), english(en_paired + seen_by_both))
    en_words = english(en.words)
    pt_guesses = [carry(embed(pt.words)), *_translated_words(pt, en, en_words)]
    (of_pt, pt_stems), (of_en, en_stems) = _described(pt, pt_guesses), _described(en, [en_words])
    starts, hints, rarity = (np.concatenate(both) for both in zip(of_pt, of_en, strict=True))
    stems = np.unique(pt_stems + en_stems, return_inverse=True)[1]

    pt_unpaired, en_texts = pt_alone + pt.phrases, en_paired + en_alone + en.phrases
    bags = [pt.bag(text) for text in pt_paired + pt_unpaired]
    bags += [[len(pt.rows) + row for row in en.bag(text)] for text in en_texts]
    targets = np.concatenate([english(en_paired), carry(embed(pt_unpaired)), english(en_texts)])
    kept = [i for i, bag in enumerate(bags) if bag]
    described = student.Pieces(starts, hints, rarity, stems)
    return Lessons([pt, en], described, [bags[i] for i in kept], targets[kept])


def build(given: Lessons, recipe: student.Recipe) -> None:
    vectors = student.train(given.pieces, given.bags, given.targets, recipe)
    pt, en = given.vocabularies
    pieces.write(pt, vectors[: len(pt.rows)], {})
    pieces.write(en, vectors[len(pt.rows) :], {})


def main() -> None:
    build(lessons(), student.Recipe())


if __name__ == "__main__":
    typer.run(main)
