"""Compile a language's lexicon from wordfreq, simplemma and the WordNet tables."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from spacy_flexsts.storage import State
from spacy_flexsts.text.lexicon import CLASSES
from spacy_flexsts.text.terms import unaccented
from spacy_flexsts.text.wordnet import SenseInventory

SIZE = 150_000
COMMON = 30_000
_POS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "r": "ADV"}


class Sources(NamedTuple):
    """What a lexicon is compiled from."""

    frequency: Mapping[str, float]  # the commonest word first
    lemma_of: Callable[[str], str]  # with a capital for a name
    is_known: Callable[[str], bool]
    corpus: Iterable[str]  # shows which words are names, by its capitals


def public_sources(lang: str, corpus: Iterable[str]) -> Sources:
    import simplemma
    import wordfreq

    return Sources(
        wordfreq.get_frequency_dict(lang),
        lambda word: simplemma.lemmatize(word, lang),
        lambda word: simplemma.is_known(word, lang),
        corpus,
    )


def compile_lexicon(sources: Sources, wordnet: SenseInventory, common_size: int = COMMON) -> State:
    """The first `common_size` words are those to which a misspelling may be corrected."""
    frequency, lemma_of, is_known, corpus = sources
    listed = [word for word in frequency if word.isalpha() and unaccented(word).isascii()][:SIZE]
    lemmas = {word: lemma_of(word) for word in listed}
    names = {word for word, lemma in lemmas.items() if lemma.istitle()} | _capitalised(corpus)
    lemmas = {word: lemma.lower() if lemma.isalpha() else word for word, lemma in lemmas.items()}
    words = list(dict.fromkeys([*listed, *lemmas.values(), *map(unaccented, listed[:common_size])]))
    rows = {word: row for row, word in enumerate(words)}
    known = {word for word in words if is_known(word) or wordnet.senses(word)}
    accented = _accented(words, frequency, known)
    common = frozenset(listed[:common_size]) & known

    def base(word: str) -> str:
        """The word itself, unless it is a rare misspelling of a common one."""
        if word in known or len(word) < 5 or rows[word] < common_size:
            return word
        best = min(common.intersection(_one_edit_away(word)), key=rows.__getitem__, default=word)
        return best if frequency.get(best, 0) > 50 * frequency.get(word, 0) else word

    def word_class(word: str) -> str:
        lemma = lemmas.get(word, word)
        if word in names or (word not in known and base(word) == word and len(word) > 3):
            return "PROPN"
        return _word_class(wordnet, word) or _word_class(wordnet, lemma)

    restored = [accented.get(word, word) for word in words]
    return {
        "words": words,
        "common": common_size,
        "accented": np.array([rows[word] for word in restored], np.int32),
        "lemma": np.array([rows[lemmas.get(word, word)] for word in restored], np.int32),
        "base": np.array([rows[base(word)] for word in restored], np.int32),
        "class": np.array([CLASSES.index(word_class(word)) for word in restored], np.uint8),
        "zipf": np.array(
            [round(100 * (math.log10(frequency.get(word, 1e-8)) + 9)) for word in restored],
            np.uint16,
        ),
    }


def _one_edit_away(word: str) -> list[str]:
    edits = []
    for i in range(1, len(word) + 1):  # The first letter is rarely the mistyped one.
        head, tail, rest = word[:i], word[i:], word[i + 1 :]
        starts = [head + letter for letter in ascii_lowercase]
        edits += [head + rest, head + rest[:1] + tail[:1] + rest[1:]]
        edits += [start + end for end in (tail, rest) for start in starts]
    return edits


def _capitalised(corpus: Iterable[str]) -> set[str]:
    """The words that nearly always have a capital in the middle of a sentence."""
    seen = Counter(word for text in corpus for word in re.findall(r"(?<=[a-z,] )\w+", text))
    return {
        word.lower()
        for word, count in seen.items()
        if word.istitle() and len(word) > 2 and count >= 2 + 10 * seen[word.lower()]
    }


def _accented(words: list[str], frequency: Mapping[str, float], known: set[str]) -> dict[str, str]:
    """Unaccented spellings of far commoner words, such as nao, but not esta or pais."""
    found: dict[str, str] = {}
    for word in words:
        plain = unaccented(word)
        margin = 10 if plain in known else 1
        if plain != word and frequency.get(word, 0) > margin * frequency.get(plain, 0):
            found.setdefault(plain, word)
    return found


def _word_class(wordnet: SenseInventory, lemma: str) -> str:
    senses = wordnet.senses(lemma)
    return _POS[wordnet.name(senses[0])[-1]] if senses else ""
