"""The request decides, not its wrapping: set greetings, thanks and farewells aside."""

from collections.abc import Iterator
from typing import Final

from .languages.language import Courtesies
from .terms import Token

_STOPS: Final = frozenset(".!?¶")
_LONGEST: Final = 6  # words of a courtesy


class Unwrapper:
    def __init__(self, courtesies: Courtesies) -> None:
        self._openings, self._closings, asides = (
            {tuple(phrase.split()) for phrase in listed.split(",")} for listed in courtesies
        )
        self._phrases = self._openings | self._closings | asides
        self._firsts = {phrase[0] for phrase in self._phrases}
        self._starts = {phrase[:2] for phrase in self._phrases}

    def request(self, text: str, tokens: list[Token]) -> list[Token]:
        """The tokens without the courtesies. With only a name left, those were the message."""
        starts = [i for i, token in enumerate(tokens) if token.word.norm in self._firsts]
        gone = {at for run in self._runs(tokens, starts) for at in run} if starts else None
        if not gone:
            return tokens
        rest = [token for at, token in enumerate(tokens) if at not in gone]
        return rest if any(_asks(text, token) for token in rest) else tokens

    def _runs(self, tokens: list[Token], starts: list[int]) -> Iterator[range]:
        """Courtesies in a row that open a sentence, close one, or stand between punctuation."""
        end = 0
        for start in starts:
            if start < end or not (first := self._phrase_at(tokens, start)):
                continue
            last, end = first, start + len(first)
            while following := self._phrase_at(tokens, at := _past_marks(tokens, end)):
                last, end = following, at + len(following)
            before = tokens[start - 1].word if start else None
            after = tokens[end].word if end < len(tokens) else None
            opens, closes = not before or before.norm in _STOPS, not after or after.norm in ".!¶"
            is_set_off = all(not word or word.kind == "punctuation" for word in (before, after))
            if opens and (is_set_off or first in self._openings):
                yield range(start, _past_marks(tokens, end))
            elif is_set_off or (closes and last in self._closings):
                yield range(start - bool(before and before.norm == ","), end)

    def _phrase_at(self, tokens: list[Token], at: int) -> tuple[str, ...]:
        norms = tuple([token.word.norm for token in tokens[at : at + _LONGEST]])
        if norms[:1] in self._starts or norms[:2] in self._starts:
            for size in range(len(norms), 0, -1):
                if norms[:size] in self._phrases:
                    return norms[:size]
        return ()


def _past_marks(tokens: list[Token], at: int) -> int:
    while at < len(tokens) and tokens[at].word.norm in ".,!?;:¶":
        at += 1
    return at


def _asks(text: str, token: Token) -> bool:
    """Whether a token is more than punctuation or a name."""
    word = token.word
    is_name = word.pos == "PROPN" or (
        word.pos != "VERB" and text[token.start : token.end].istitle()
    )
    return word.kind != "punctuation" and not is_name
