"""What two texts must share, in order, to be equal after normalisation."""

import re
from typing import Final

from rapidfuzz.distance import OSA

from .languages import get_language
from .languages.language import Cues
from .lexicon import Lexicon
from .terms import VALUE_KINDS, Sentence, Text, Token, unaccented

_BETWEEN_WORDS: Final = re.compile(r"([-\s,;!?]+|[.:](?!\S))")
_MISTYPED: Final = range(5, 41)  # the lengths of the words in which a slip can be told
_DOUBLED: Final = re.compile(r"([^rs])\1")  # In Portuguese, rr and ss make other words.
_SHORTEST_UNLISTED: Final = 8  # letters: a shorter word that no list has may be a user's name
_VOWELS: Final = "aeiouy"
_NEIGHBOURING_VOWELS: Final = "yuioiuy"  # on a keyboard, in both directions


def is_retyped(a: Text, b: Text) -> bool:
    """Whether one text is the other in a single case, and perhaps without any of its accents.

    Their values must agree, since case tells 100 Mb from 100 MB.
    """
    x, y = (" ".join(text.source.split()).rstrip(".!") for text in (a, b))
    is_typed_alike = any(
        (typed.islower() or typed.isupper())
        and typed.casefold() in (other.casefold(), unaccented(other.casefold()))
        for typed, other in ((x, y), (y, x))
    )
    return is_typed_alike and _values(a) == _values(b)


def is_mistyped(a: Text, b: Text, words: Lexicon) -> bool:
    """Whether one text is the other with a slip of the finger, which made a word into none."""
    x, y = _BETWEEN_WORDS.split(a.source), _BETWEEN_WORDS.split(b.source)
    changed = [pair for pair in zip(x, y, strict=False) if pair[0] != pair[1]]
    if len(x) != len(y) or len(changed) != 1:
        return False
    short, long = sorted(changed[0], key=len)
    if not ((short + long).isalpha() and (short + long).islower()):
        return False
    is_doubled = len(short) >= _SHORTEST_UNLISTED and _DOUBLED.sub(r"\1", long) == short
    if is_doubled and long not in words:
        return True
    is_one_right = words.is_spelt_right(short) != words.is_spelt_right(long)
    return is_one_right and _is_slip(unaccented(short), unaccented(long))


def _is_slip(x: str, y: str) -> bool:
    """One edit inside a word. A prefix, an ending or a vowel may tell two rare words apart."""
    if len(y) not in _MISTYPED or OSA.distance(x, y) != 1 or (x[0], x[-1]) != (y[0], y[-1]):
        return False
    letters = ["".join(pair) for pair in zip(x, y, strict=False) if pair[0] != pair[1]]
    is_of_vowels = len(x) == len(y) and len(letters) == 1 and not letters[0].strip(_VOWELS)
    return not is_of_vowels or letters[0] in _NEIGHBOURING_VOWELS


def _values(text: Text) -> list[str]:
    return [term.lemma for term in text.terms() if term.kind in VALUE_KINDS]


def reading(text: Text) -> list[str]:
    return [word for sentence in text.sentences for word in sentence_reading(sentence)]


def sentence_reading(sentence: Sentence) -> tuple[str, ...]:
    """Its terms, and any filtered word that means something.

    A value stands for its unit too, and a question ends in a mark that a statement lacks.
    """
    fillers, positions = get_language(sentence.lang).cues.fillers, sentence.positions()
    found = []
    for place, token in enumerate(sentence.tokens):
        word = token.word
        is_filler = positions[place] is None and word.norm in fillers
        if word.kind not in ("unit", "punctuation") and not is_filler:
            found.append(word.norm if word.kind in ("word", "negation") else word.lemma)
    return (*found, "?") if is_question(sentence) else tuple(found)


def is_question(sentence: Sentence) -> bool:
    """People leave the mark out, but "how" or "can I" still shows a question."""
    cues, tokens = get_language(sentence.lang).cues, sentence.tokens
    is_opened = tokens[0].word.norm in cues.question_openers
    is_marked = any(token.word.norm == "?" for token in tokens[-3:])
    return is_opened or is_marked or any(is_asking(token, cues) for token in tokens[:2])


def is_asking(token: Token, cues: Cues) -> bool:
    small = cues.small_words.get(token.word.norm)
    return small is not None and small.family == "question"
