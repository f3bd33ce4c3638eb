"""Numbers in digits, words or both, with their percent signs, as exact values."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from functools import partial
from typing import Final

from text_to_num import alpha2digit

from ..memo import Memo
from .languages import Language
from .languages.language import CURRENCY_SIGNS
from .quantities import number, ordinal, percentage, phrase_at
from .terms import Token, Word

MOST_DIGITS: Final = 15
"""A longer run of digits is an identifier, and stays as it is written."""
_WINDOW: Final = 24
_SUFFIXED: Final = re.compile(r"(\d{1,6})\.?(\D+)")
_END: Final = Word("", "punctuation")


def read_digits(text: str, decimal_mark: str) -> Decimal | None:
    """The value of 1.500,50 or 1,500.50. The locale decides only what reads both ways."""
    if text.isascii() and text.isdecimal() and len(text) <= MOST_DIGITS and text[0] != "0":
        return Decimal(text)
    match = re.fullmatch(r"(-?)([\d.,]{1,24})", text)
    if not match or sum(map(str.isdigit, text)) > MOST_DIGITS:
        return None
    sign, body = match.groups()
    for mark in sorted(".,", key=decimal_mark.__ne__):
        group = "," if mark == "." else "."
        shape = rf"(0|[1-9]\d*|[1-9]\d{{0,2}}(?:[{group}]\d{{3}})+|0\d|(?=[.,]))(?:[{mark}](\d+))?"
        if parts := re.fullmatch(shape, body):
            return Decimal(f"{sign}0{parts[1].replace(group, '')}.{parts[2] or 0}")
    return None


def read_words(text: str, code: str) -> tuple[int, bool] | None:
    """The value of number words, and whether they are an ordinal."""
    digits = alpha2digit(text, code, 0)
    match = digits != text and re.fullmatch(r"([1-9]\d*|0)([ºª]|st|nd|rd|th)?", digits)
    return (int(match[1]), bool(match[2])) if match else None


class NumberReader:
    def __init__(self, language: Language, decimal_mark: str, scales: Mapping[str, int]) -> None:
        self._read_words = Memo(partial(read_words, code=language.code), 10_000)
        self._numerals = numerals = language.numerals
        self._decimal_mark = decimal_mark
        self._scales = {**language.numerals.scales, **scales}
        self._stop_words = language.stop_words
        halves = {half[0] for half in numerals.halves} - {"a"}
        self.openers = {*halves, *self._scales, *numerals.words}
        self._joiners = {numerals.connector, numerals.point, *(p[0] for p in numerals.percent)}
        self._signs = numerals.minus | CURRENCY_SIGNS

    def __call__(self, tokens: list[Token]) -> list[Token]:
        found: list[Token] = []
        done = 0
        for i, token in enumerate(tokens):
            word = token.word
            if word.norm in self.openers:
                opens = not (word.norm in self._stop_words and self._is_article(tokens, i))
            else:
                opens = word.kind == "code" and word.norm.lstrip("-.,")[:1].isdecimal()
            if opens and i >= done:
                found += tokens[done:i]
                done = i + self._read(found, tokens[i : i + _WINDOW])
        return found + tokens[done:] if done else tokens

    def _is_article(self, tokens: list[Token], i: int) -> bool:
        """The common case of um and uma, settled without reading a number."""
        following = tokens[i + 1].word if i + 1 < len(tokens) else _END
        is_counted = following.norm in self._numerals.units or self._scale([following], 0)
        return not (is_counted or following.norm in self._joiners)

    def _read(self, found: list[Token], window: list[Token]) -> int:
        """Append the number that opens `window` to `found`; return the tokens it took."""
        previous = found[-1].word.norm if found else ""
        if plain := self._plain_digits(window, previous):
            found.append(window[0].read_as(plain))
            return 1
        words = [token.word for token in window] + [_END] * 4
        word, length = self._suffixed(words[0].norm), 1
        if word is None:
            word, length = self._spelt(words, previous)
        if word is None:
            return 0
        start = window[0].start
        if word.kind == "number" and word.norm == word.lemma:
            if previous in self._numerals.minus and (len(found) < 2 or found[-2].word.pos != "NUM"):
                word, start = number(-Decimal(word.norm)), found.pop().start
            elif _has_signed_currency(found):
                word = number(-Decimal(word.norm))
            if percent := phrase_at(words, length, self._numerals.percent):
                word = percentage(word)
                length += percent
        found.append(Token(word, start, window[length - 1].end))
        return length

    def _plain_digits(self, window: list[Token], previous: str) -> Word | None:
        """The common case: digits that nothing before or after them changes."""
        words = [window[0].word, window[1].word if len(window) > 1 else _END]
        goes_on = words[1].kind == "code" or words[1].norm in self._joiners or self._scale(words, 1)
        if goes_on or words[0].kind != "code" or previous in self._signs:
            return None
        value = read_digits(words[0].norm, self._decimal_mark)
        return None if value is None else number(value)

    def _suffixed(self, norm: str) -> Word | None:
        """3º and 23rd; and 2h, which keeps its form because it may be a time or a duration."""
        match = _SUFFIXED.fullmatch(norm)
        if match and match[2] in self._numerals.ordinal_suffixes:
            return ordinal(int(match[1]))
        if match and match[2] in ("h", "hs"):
            return number(Decimal(match[1]), self._numerals.units["h"], norm=norm)
        return None

    def _spelt(self, words: list[Word], previous: str) -> tuple[Word | None, int]:
        value, length, is_ordinal = self._group(words, 0, previous)
        if is_ordinal and value is not None:
            word = ordinal(int(value))
        else:
            value, length = self._scaled(words, value, length, previous)
            if value is None:
                return None, 0
            word = number(value)
        if length == 1 and words[0].kind != "code":
            following = words[1]
            role = "" if following.norm in self._stop_words else following.pos
            if role == "VERB" and following.norm == following.lemma:
                role = "NOUN"  # andar, jantar, run
            if following.norm in self._numerals.units or phrase_at(
                words, 1, self._numerals.percent
            ):
                role = "NOUN" if is_ordinal else "unit"
            if not self._numerals.is_number(previous, words[0].norm, following.norm, role):
                return None, 0
        return word, length

    def _group(self, words: list[Word], at: int, previous: str) -> tuple[Decimal | None, int, bool]:
        """A number without a scale: its value, where it ends, and whether it is an ordinal."""
        if words[at].kind == "code":
            return (*self._digits(words, at, previous), False)
        best: tuple[Decimal | None, int, bool] = (None, at, False)
        before_connector = best
        for end in range(at, len(words) - 4):
            word = words[end]
            if end > at and word.norm == self._numerals.connector:
                continue
            # A small scale goes on with a number, as in two hundred, but a large one ends it.
            is_small_scale = end > at and word.norm in self._scales
            is_number_word = is_small_scale or word.norm in self._numerals.words
            if not is_number_word or self._scales.get(word.lemma, 0) >= 1000:
                break
            norms = [each.norm for each in words[at : end + 1]]
            if norms.count(word.norm) > 1 and word.norm in self._scales:
                return before_connector  # one hundred and two hundred
            if end > at and norms[-2] == self._numerals.connector:
                before_connector = best
            read = self._read_words[" ".join(norms)] if word.norm.isalpha() else None
            if not read or (end > at and word.norm in self._numerals.units):
                break
            best = (Decimal(read[0]), end + 1, read[1])
        value, end, is_ordinal = best
        if value is not None and not is_ordinal and words[end].norm == self._numerals.point:
            decimals = ""
            while (more := self._group(words, end + 1, ""))[0] is not None and len(decimals) < 6:
                decimals, end = f"{decimals}{abs(int(more[0]))}", more[1] - 1
            return (Decimal(f"{value}.{decimals}"), end + 1, False) if decimals else best
        return best

    def _digits(self, words: list[Word], at: int, previous: str) -> tuple[Decimal | None, int]:
        """Digits, with groups set apart by spaces unless they look like a phone number."""
        end = at + 1
        is_first = words[end].kind == "code" and not previous[-1:].isdigit()
        if is_first and re.fullmatch(r"-?[1-9]\d{0,2}", words[at].norm):
            while words[end - 1].norm[-3:].isdigit() or end == at + 1:
                if not re.fullmatch(r"\d{3}(?:[.,]\d\d?)?", words[end].norm):
                    break
                end += 1
        text = "".join(word.norm for word in words[at:end])
        is_amount = previous in CURRENCY_SIGNS or words[end].norm in self._numerals.units
        is_round = text.endswith("000") or (len(text) <= 5 and text.endswith("00"))
        if not (is_amount or is_round or not text.isdigit()):
            text, end = words[at].norm, at + 1
        value = read_digits(text, self._decimal_mark)
        return value, at if value is None else end

    def _scaled(
        self, words: list[Word], group: Decimal | None, at: int, previous: str
    ) -> tuple[Decimal | None, int]:
        """Read on from a first group: 2 milhões, um milhão e meio, dois mil e quinhentos."""
        numerals = self._numerals
        if group is None:
            at = phrase_at(words, 0, numerals.halves)
            unit = numerals.units.get(words[at].norm)
            if at and (self._scale(words, at) or (unit and unit[0] != "d")):
                group = Decimal("0.5")
            elif not at and words[0].norm in self._scales:
                group = Decimal(1)
            else:
                return None, 0
        total, last, settled = Decimal(0), 0, (group, at)
        while total < 10**MOST_DIGITS:
            scale = self._scale(words, at)
            if scale and (scale == last or (scale < last and not group)):
                break  # 2 mil e 3 mil are two numbers.
            if scale:
                total = (total + group) * scale if scale > last else total + group * scale
                group, last, at = Decimal(0), scale, at + 1
                settled = (total, at)
                continue
            if last and group >= last:
                break
            settled = (total + group, at)
            joined = words[at].norm == numerals.connector
            if joined and previous in numerals.range_openers:
                break
            if joined and (half := phrase_at(words, at + 1, numerals.halves)):
                following = words[at + 1 + half]
                if group and not (self._scale(words, at + 1 + half) or following.pos == "NOUN"):
                    break  # três e meia may be a time.
                group, at = group + Decimal("0.5") * (1 if group else last), at + 1 + half
                continue
            if group or not last:
                break
            more, end, is_ordinal = self._group(words, at + joined, "")
            # In "mil e um homens" the article may be a number; in "2 mil e um carro" it is not.
            mixed = words[0].kind == "code" and words[at + joined].norm in self._stop_words
            if not more or more < 0 or is_ordinal or (mixed and not self._scale(words, end)):
                break
            group, at = more, end
        return settled

    def _scale(self, words: list[Word], at: int) -> int:
        word = words[at]
        if at and words[at - 1].kind == "code" and word.norm in self._numerals.short_scales:
            return self._numerals.short_scales[word.norm]
        return self._scales.get(word.norm) or self._scales.get(word.lemma, 0)


def _has_signed_currency(found: Sequence[Token]) -> bool:
    """Whether the tokens end in a minus sign glued to a currency sign, as in -R$ 5."""
    if len(found) < 2:
        return False
    minus, sign = found[-2:]
    is_free = len(found) == 2 or found[-3].end < minus.start
    is_glued = minus.end == sign.start
    return minus.word.norm == "-" and sign.word.norm in CURRENCY_SIGNS and is_glued and is_free
