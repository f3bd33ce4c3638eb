"""Numbers as words of the analysis, and the units and currencies that stand beside them."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Final

from .languages.language import CURRENCY_SIGNS, Numerals, Unit
from .terms import Token, Word

_WEIGHT: Final = 0.6
_ROMAN_ONES: Final = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
ROMAN_NUMERALS: Final = {"X" * (n // 10) + _ROMAN_ONES[n % 10]: n for n in range(1, 40)}


def _plain(value: Decimal) -> str:
    return format(value.normalize() + 0, "f")


def number(value: Decimal, unit: Unit | None = None, *, norm: str = "") -> Word:
    """Its stem is the bare value, and its lemma the value in the base unit."""
    plain = _plain(value)
    meaning = f"{_plain(value * unit[1])} {unit[2]}" if unit else plain
    return Word(norm or plain, "number", lemma=meaning, stem=plain, pos="NUM", weight=_WEIGHT)


def ordinal(value: int) -> Word:
    return Word(f"{value}º", "ordinal", pos="NUM", weight=_WEIGHT)


def percentage(word: Word) -> Word:
    return Word(f"{word.norm}%", "number", stem=word.norm, pos="NUM", weight=_WEIGHT)


def written_value(norm: str, kind: str = "code") -> Word:
    """A code, a date or a time, which means no more than its norm says."""
    return Word(norm, kind, pos="NUM", weight=0.7)


def phrase_at(words: Sequence[Word], at: int, options: Sequence[tuple[str, ...]]) -> int:
    """The length of the option that stands at a position, or 0."""
    for option in options:
        is_begun = at < len(words) and words[at].norm == option[0]
        if is_begun and tuple(word.norm for word in words[at : at + len(option)]) == option:
            return len(option)
    return 0


def with_units(tokens: list[Token], numerals: Numerals) -> list[Token]:
    """Give each number the currency sign before it, or else the unit after it."""
    numbers = [i for i, token in enumerate(tokens) if token.word.kind == "number"]
    tokens = list(tokens) if numbers else tokens
    for i in reversed(numbers):
        word, start, end = tokens[i].word, tokens[i].start, tokens[i].end
        if word.norm != word.lemma or word.norm.endswith("%"):
            continue
        following = tokens[i + 1].word.norm if i + 1 < len(tokens) else None
        is_signed = i > 0 and tokens[i - 1].word.norm in CURRENCY_SIGNS
        at = i - 1 if is_signed else i + 1 + (following == numerals.of)
        unit = numerals.units.get(tokens[at].word.norm) if at < len(tokens) else None
        if not unit or tokens[at].word.kind == "unit":
            continue
        value = Decimal(word.norm)
        name, *rest = (token.word for token in tokens[at : at + 4])
        half = phrase_at(rest, 1, numerals.halves)
        if is_signed and following == "m":
            value, end = value * 10**6, tokens.pop(i + 1).end  # $5m is no length.
        elif not is_signed and half and rest[0].norm == numerals.connector:
            value += Decimal("0.5")  # duas horas e meia
            del tokens[at + 1 : at + 2 + half]
        tokens[i] = Token(number(value, unit), start, end)
        named = Word(name.norm, "unit", lemma=unit[0], stem=unit[2], base=name.base, weight=0.4)
        tokens[at] = tokens[at].read_as(named)
    return tokens
