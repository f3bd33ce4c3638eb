"""Tell a slip of the finger from another word. Most rare words are one edit from some other."""

import re

from rapidfuzz.distance import OSA

from .knowledge import Knowledge
from .terms import unaccented

_BETWEEN_WORDS = re.compile(r"([\s,;!?]+|[.:](?!\S)|-(?!\S{0,40}\d))")
_LENGTHS = range(5, 41)  # of the words in which a slip can be told
_LONGEST_NAME = 7  # letters: the lexicon takes many longer rare words for names too
_VOWELS = "aeiouy"
_NEIGHBOURING_VOWELS = "yuioiuy"  # on a keyboard, in both directions


def is_mistyped(a: str, b: str, knowledge: Knowledge) -> bool:
    """Whether one text is the other with one slip, which made a word into none."""
    x, y = _BETWEEN_WORDS.split(a), _BETWEEN_WORDS.split(b)
    changed = [pair for pair in zip(x, y, strict=False) if pair[0] != pair[1]]
    if len(x) != len(y) or len(changed) != 1:
        return False
    first, second = changed[0]
    is_plain = (first + second).isalpha() and (first + second).islower()
    return is_plain and (_is_slip(first, second, knowledge) or _is_slip(second, first, knowledge))


def _is_slip(meant: str, typed: str, knowledge: Knowledge) -> bool:
    """A key struck twice will do in any word but a name. Other edits must be in a common one."""
    lexicon, x, y = knowledge.lexicon, unaccented(meant), unaccented(typed)
    if max(len(x), len(y)) not in _LENGTHS or OSA.distance(x, y) != 1:
        return False
    is_name = len(meant) <= _LONGEST_NAME and lexicon.word(meant).pos == "PROPN"
    is_word = (meant in lexicon and not is_name) or lexicon.has_known_stem(meant)
    if not is_word or typed in lexicon or knowledge.wordnet.senses(typed):
        return False
    may_be_rare_form = lexicon.has_known_stem(typed)
    if doubled := [y[i] for i in range(1, len(y)) if y[i] == y[i - 1] and y[:i] + y[i + 1 :] == x]:
        return not (may_be_rare_form and doubled in (["r"], ["s"]))  # casamos and cassamos
    # A prefix, an ending or a vowel tells many words apart.
    letters = ["".join(pair) for pair in zip(x, y, strict=False) if pair[0] != pair[1]]
    is_vowel = len(x) == len(y) and len(letters) == 1 and not letters[0].strip(_VOWELS)
    if (x[0], x[-1]) != (y[0], y[-1]) or (is_vowel and letters[0] not in _NEIGHBOURING_VOWELS):
        return False
    return lexicon.is_common(meant) and not may_be_rare_form
