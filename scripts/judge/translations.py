"""Each Portuguese word as a mixture of English ones, from parallel text and from Wiktionary."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from spacy_flexsts.storage import Array
from spacy_flexsts.text.knowledge import Knowledge

from .wiktionary import wiktionary

Mixture = dict[str, float]
Sentences = Sequence[list[str]]
_ROUNDS = 6
_DIAGONAL = 3  # how much likelier a link is between words at the same place in their sentences
_LEAST_LINKS, _LEAST_EVIDENCE = 0.05, 0.3
_BY_LEMMA, _BY_GLOSSES = 1.0, 1.0  # each counts as this many sentences' links


def expected_links(pt: Sentences, en: Sentences) -> Iterator[tuple[str, str, float]]:
    """How often two words are linked by IBM model 1 in both of its directions."""
    (pt_words, pt_ids), (en_words, en_ids) = (
        np.unique([word for sentence in side for word in sentence], return_inverse=True)
        for side in (pt, en)
    )
    rows, columns, distances = _cells(list(map(len, pt)), list(map(len, en)))
    keys, pairs = np.unique(pt_ids[rows] * len(en_words) + en_ids[columns], return_inverse=True)
    of_pt, of_en = np.divmod(keys, len(en_words))
    prior, agreed = np.exp(-_DIAGONAL * distances), np.ones(len(pairs))
    for tokens, given in ((rows, of_en), (columns, of_pt)):
        chances = np.ones(len(keys))
        for _ in range(_ROUNDS):
            shares = chances[pairs] * prior
            shares /= np.bincount(tokens, shares)[tokens] + 1e-4
            counts = np.bincount(pairs, shares)
            chances = counts / (np.bincount(given, counts)[given] + 0.3)
        agreed *= shares
    links = np.bincount(pairs, agreed)
    kept = links > _LEAST_LINKS
    return zip(
        pt_words[of_pt[kept]].tolist(), en_words[of_en[kept]].tolist(), links[kept], strict=True
    )


def _cells(heights: list[int], widths: list[int]) -> tuple[Array, Array, Array]:
    """Each token with each token of its translation, and how far apart their places are."""
    rows, columns, distances, top, left = [], [], [], 0, 0
    for height, width in zip(heights, widths, strict=True):
        i, j = np.indices((height, width)).reshape(2, -1)
        rows.append(top + i)
        columns.append(left + j)
        distances.append(np.abs((i + 0.5) / height - (j + 0.5) / width))
        top, left = top + height, left + width
    return np.concatenate(rows), np.concatenate(columns), np.concatenate(distances)


def mixtures(
    pt: Knowledge, en: Knowledge, translations: Iterable[tuple[str, str]]
) -> dict[str, Mixture]:
    """For the words of the lexicon and of the texts. A rare form leans on its lemma."""
    pairs = [(_words(pt, x), _words(en, y)) for x, y in translations]
    glosses, lemmas = wiktionary()

    def lemma_of(word: str) -> str:
        return word if word in glosses else lemmas.get(word) or pt.lexicon.word(word).lemma

    by_form: dict[str, Mixture] = defaultdict(lambda: defaultdict(float))
    by_lemma: dict[str, Mixture] = defaultdict(lambda: defaultdict(float))
    for word, english, links in expected_links(*zip(*filter(all, pairs), strict=True)):
        by_form[word][english] += links
        by_lemma[lemma_of(word)][english] += links
    found = {}
    for word in sorted({*by_form, *(w for w in (*glosses, *lemmas) if w in pt.lexicon)}):
        lemma, mixture = lemma_of(word), defaultdict(float, by_form.get(word, {}))
        glossed = {gloss: 1 / rank for rank, gloss in enumerate(glosses.get(lemma, ()), 1)}
        for weight, other in ((_BY_LEMMA, by_lemma.get(lemma, {})), (_BY_GLOSSES, glossed)):
            for english, count in other.items():
                mixture[english] += weight * count / (sum(other.values()) + 0.3)
        if sum(mixture.values()) > _LEAST_EVIDENCE:
            found[word] = dict(mixture)
    return found


def _words(knowledge: Knowledge, text: str) -> list[str]:
    words = (token.word for token in knowledge.tokenizer(text))
    return [word.norm for word in words if word.kind != "code" and word.norm[-1].isalpha()]
