"""Compound words and proper names as single terms (FlexSTS section 3.1, step 2)."""

from collections.abc import Iterator, Sequence

from .languages import Language
from .terms import Annotation, Token, Word

_LONGEST = 3
_NAMED = {"PER", "PERSON", "ORG", "LOC", "GPE", "FAC", "NORP", "PRODUCT", "EVENT", "WORK_OF_ART"}


def join_compounds(
    text: str,
    tokens: list[Token],
    annotations: Sequence[Annotation],
    language: Language,
    entries: frozenset[str],
) -> list[Token]:
    """Entities come first, then WordNet's multiword `entries`, then runs of capitals."""
    entity_ends = dict(_entities(annotations))
    joined: list[Token] = []
    i = 0
    while i < len(tokens):
        word, start = tokens[i].word, tokens[i].start
        length, lemma, pos = 1, "", "PROPN"
        if word.kind == "word" and word.norm not in language.stop_words:
            length = _entity(tokens, i, entity_ends.get(start, 0))
            if length == 1:
                length, lemma = _entry(text, tokens[i : i + _LONGEST + 1], entries, language)
                pos = "NOUN" if lemma else pos
            if length == 1:
                length = _capitalised(text, tokens, i, language)
        if length > 1:
            parts = [token.word for token in tokens[i : i + length]]
            norm, stem = " ".join(w.norm for w in parts), " ".join(w.stem for w in parts)
            head = max(parts, key=lambda part: part.weight)
            word = Word(norm, lemma=lemma, stem=stem, base=head.base, pos=pos, weight=head.weight)
        joined.append(Token(word, start, tokens[i + length - 1].end))
        i += length
    return joined


def _entities(annotations: Sequence[Annotation]) -> Iterator[tuple[int, int]]:
    """Each named token's start, with the end of its entity."""
    end = 0
    for annotation in reversed(annotations):
        end = (end or annotation.end) if annotation.ent in _NAMED else 0
        if end:
            yield annotation.start, end
        end *= not annotation.opens_entity


def _entity(tokens: Sequence[Token], first: int, end: int) -> int:
    last = first
    while last + 1 < len(tokens) and tokens[last + 1].end <= end:
        last += 1
    return last - first + 1


def _entry(
    text: str, window: Sequence[Token], entries: frozenset[str], language: Language
) -> tuple[int, str]:
    for length in range(len(window), 1, -1):
        words = [token.word for token in window[:length]]
        if words[-1].norm in language.stop_words or any(word.kind != "word" for word in words):
            continue
        norms, lemmas = [word.norm for word in words], [word.lemma for word in words]
        written = text[window[0].start : window[length - 1].end].lower().split()
        for parts in (written, norms, [lemmas[0], *norms[1:]], [*norms[:-1], lemmas[-1]], lemmas):
            if " ".join(parts) in entries:
                return length, " ".join(parts)
    return 1, ""


def _capitalised(text: str, tokens: Sequence[Token], first: int, language: Language) -> int:
    opens_sentence = first == 0 or tokens[first - 1].word.norm in ".!?"
    if opens_sentence and tokens[first].word.pos not in ("PROPN", ""):
        return 1
    length = 1
    for i, token in enumerate(tokens[first : first + 8]):
        if token.word.kind == "word" and text[token.start : token.end].istitle():
            length = i + 1
        elif i == 0 or token.word.norm not in language.name_links:
            break
    return length
