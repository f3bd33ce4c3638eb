"""What two texts must share, in order, to be equal after normalisation."""

from .languages import get_language
from .languages.language import Cues
from .terms import VALUE_KINDS, Sentence, Text, Token, unaccented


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
