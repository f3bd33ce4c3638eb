"""What the languages' value rules can match, and the values that they can make."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from decimal import Decimal
from functools import partial
from typing import Final

from .grammar import Action, Classes, Grammar, parse
from .languages import Language
from .languages.language import Unit
from .quantities import number, ordinal, percentage, written_value
from .terms import VALUE_KINDS, Word

Units = Mapping[str, Unit]
TEMPERATURES: Final = """
    <ordinal> c|celsius => number($1) °c
    <ordinal> f|fahrenheit => number($1) °f
    <plain> ° c|celsius => $1 °c
    <plain> ° f|fahrenheit => $1 °f
"""
"""Rules for every language, which the papers' analysis runs too: 30º C is no ordinal."""
_PERIODS: Final = ("s", "mo")  # the base units of time
_PLACES: Final = Decimal("0.000001")
_SHORTEST_ID: Final = 8  # digits


def value_grammar(rules: str, language: Language, word_of: Callable[[str], Word]) -> Grammar:
    units = language.numerals.units
    actions: dict[str, Action] = {
        "number": lambda x: number(_amount(x)),
        "ordinal": _ordinal,
        "month": lambda name, month: replace(name, kind="date", lemma=f"--{month}"),
        "product": lambda x, y: number(_amount(x) * _amount(y)),
        "ratio": _ratio,
        "mixed": lambda whole, part: (
            number(_amount(whole) + _amount(part)) if 0 < _amount(part) < 1 else None
        ),
        "cents": lambda whole, part: (
            number(_amount(whole) + _amount(part) / 100) if _amount(part) < 100 else None
        ),
        "slashed": _slashed,
        "like": _like,
        "before_hour": _before_hour,
        "bounded": _bounded,
        "digits": _digits,
        "duration": partial(_duration, units),
        "offset": partial(_offset, units),
        "rate": partial(_rate, units),
        "range_start": partial(_range_start, units),
    }
    return Grammar(parse(rules, _classes(language), language.stop_words), actions, word_of)


def _duration(units: Units, first: Word, larger: Word, second: Word, smaller: Word) -> Word | None:
    """1 hour and 30 minutes, in the smaller unit."""
    (_, size, base), (_, part, same_base) = units[larger.norm], units[smaller.norm]
    if base != same_base or not 0 < _amount(second) * part < size:
        return None
    return number(_amount(first) * size / part + _amount(second))


def _offset(units: Units, sign: str, count: Word | str, period: Word | str) -> Word:
    """A relative date, such as -2d. It never looks at today's date."""
    steps = int(sign) * _amount(count)
    symbol = period if isinstance(period, str) else units[period.norm][0]
    norm = f"{'' if steps < 0 else '+'}{number(steps).norm}{symbol}"
    # Two weeks ago is 14 days ago, but last week is no one day.
    is_in_days = symbol == "wk" and steps and not isinstance(count, str)
    lemma = f"{steps * 7:+}d" if is_in_days else norm
    return Word(norm, "date", lemma=lemma, pos="NUM", weight=0.55)


def _rate(units: Units, period: Word) -> Word:
    symbol = units[period.norm][0]
    return Word(f"/{symbol}", "code", base=period.lemma, pos="NUM", weight=0.5)


def _range_start(units: Units, first: Word, unit: Word) -> Word:
    """The 3 of "3 to 5 days" is 3 days."""
    return number(_amount(first), units[unit.norm])


def _classes(language: Language) -> Classes:
    units = language.numerals.units
    periods = {name for name, (_, _, base) in units.items() if base in _PERIODS}
    return {f"<{kind}>": _of_kind(kind) for kind in ("word", *VALUE_KINDS)} | {
        "<plain>": lambda w: w.kind == "number" and w.norm == w.lemma == w.stem,
        "<digits>": lambda w: w.pos == "NUM" and w.stem.isdecimal() and w.stem == w.lemma,
        "<unit>": lambda w: w.norm in units,
        "<period>": lambda w: w.norm in periods,
        "<noun>": lambda w: w.pos in ("NOUN", "PROPN") and w.weight > 0.4,
        "<participle>": lambda w: (
            w.pos in ("VERB", "ADJ") and bool(re.search(language.cues.participle, w.norm))
        ),
    }


def _of_kind(kind: str) -> Callable[[Word], bool]:
    return lambda word: word.kind == kind


def _amount(value: Word | str) -> Decimal:
    """A word's bare value: 3 for 3 kg, and for 3º."""
    return Decimal(value if isinstance(value, str) else value.stem.removesuffix("º"))


def _ordinal(tens: Word, ones: Word | str) -> Word | None:
    x, y = _amount(tens), _amount(ones)
    return ordinal(int(x + y)) if x >= 10 and x % 10 == 0 and y < 10 else None


def _ratio(above: Word | str, below: Word | str) -> Word | None:
    x, y = _amount(above), _amount(below)
    return number((x / y).quantize(_PLACES)) if 0 < x < y <= 100 else None


def _slashed(code: Word) -> Word | None:
    """3/4 as a number. With any other denominator it is likelier a date, a mark or a code."""
    match = re.fullmatch(r"([1-7])/([23458])", code.norm)
    return _ratio(match[1], match[2]) if match else None


def _like(first: Word, second: Word) -> Word | None:
    """The start of a range, with the percent sign or the scale that only its end was given."""
    if second.norm.endswith("%"):
        return percentage(first)
    low, high = _amount(first), _amount(second)
    scales = [size for size in (10**9, 10**6, 10**3) if high % size == 0 and low * size < high]
    is_alike = scales and high <= 10 * low * scales[0] and low > 0
    return number(low * scales[0]) if is_alike else None


def _before_hour(hour: Word, minutes: Word | str) -> Word | None:
    hours = _amount(hour)
    if not (0 <= hours <= 24 and 0 < _amount(minutes) < 60 and hours == int(hours)):
        return None
    total = int(hours * 60 - _amount(minutes)) % (24 * 60)
    return written_value(f"{total // 60:02}:{total % 60:02}", "time")


def _bounded(sign: str, value: Word) -> Word:
    """At least 8 is ≥8. Its stem stays the bare value, so that it is still linked to 8."""
    norm = sign + value.norm
    return replace(value, norm=norm, lemma=sign + value.lemma)


def _digits(*groups: Word | str) -> Word | None:
    """A phone number or an id that is written in groups. A missing group arrives as a string."""
    digits = "".join(group.stem for group in groups if isinstance(group, Word))
    is_years = all(re.fullmatch(r"(19|20)\d\d", g.stem) for g in groups if isinstance(g, Word))
    return None if len(digits) < _SHORTEST_ID or is_years else written_value(digits)
