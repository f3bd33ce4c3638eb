"""What two texts must share, in order, to be equal after normalisation."""

import re
from typing import Final

from .languages import get_language
from .lexicon import Lexicon
from .terms import VALUE_KINDS, Sentence, Text, unaccented

_SHORTEST_MISTYPED: Final = 6  # letters
_LONGEST_MISTYPED: Final = 40
_DOUBLED: Final = re.compile(r"([^rs])\1")  # In Portuguese, rr and ss make other words.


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
    x, y = a.source.split(), b.source.split()
    changed = [pair for pair in zip(x, y, strict=False) if pair[0] != pair[1]]
    if len(x) != len(y) or len(changed) != 1 or not _is_slip(*changed[0]):
        return False
    first, second = (form.strip(".,;:!?") for form in changed[0])
    return (first + second).isalpha() and (first in words) != (second in words)


def _is_slip(x: str, y: str) -> bool:
    """A key that was struck twice, or two in the wrong order. Any other letter may be meant."""
    if not ((x + y).islower() and _SHORTEST_MISTYPED <= len(x) <= _LONGEST_MISTYPED):
        return False
    swaps = (x[:i] + x[i + 1] + x[i] + x[i + 2 :] for i in range(1, len(x) - 1))
    is_doubled = _DOUBLED.sub(r"\1", x) == _DOUBLED.sub(r"\1", y)
    return len(y) >= _SHORTEST_MISTYPED and (is_doubled or y in swaps)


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
    cues = get_language(sentence.lang).cues
    norms = [token.word.norm for token in sentence.tokens]
    small = (cues.small_words.get(norm) for norm in norms[:2])
    is_asking = any(each and each.family == "question" for each in small)
    return "?" in norms[-3:] or is_asking or norms[0] in cues.question_openers
