"""Dates to ISO form and times to 24-hour form."""

import datetime
import re
from dataclasses import replace
from typing import Final

from .languages.language import Calendar
from .quantities import written_value
from .terms import Token, Word

_WINDOW: Final = 12
_LEAP_YEAR: Final = 2000
_DIGIT_HINT: Final = re.compile(r"\d(?:[-/:]\d|\.\d\d?\.|\.? ?(?:h|[ap]m))")
_NUMERIC: Final = re.compile(r"(\d{1,4})([-/.])(\d\d?)(?:\2(\d{1,4}))?")


def iso_date(year: int | None, month: int, day: int | None) -> str | None:
    """2027-03-14, 2027-03 or --03-14; None if the calendar has no such day."""
    try:
        datetime.date(_LEAP_YEAR if year is None else year, month, 1 if day is None else day)
    except ValueError:
        return None
    if year is not None and not 1000 <= year < 3000:
        return None
    return f"{year or '-'}-{month:02}" + (f"-{day:02}" if day else "")


def full_year(digits: str) -> int:
    """Two digits are read by POSIX's pivot."""
    year = int(digits)
    return year if len(digits) > 2 else year + (2000 if year < 69 else 1900)


def date_parts(word: Word) -> set[str]:
    """The year, month and day that a date or a bare year names, each with its letter."""
    if word.kind == "number":
        return {f"y{word.lemma}"}
    fields = word.lemma.replace("--", "-").split("-")
    return {letter + field for letter, field in zip("ymd", fields, strict=False) if field}


class CalendarReader:
    def __init__(self, calendar: Calendar, date_order: str) -> None:
        self._calendar = calendar
        self._order = date_order
        self._dates = [re.compile(rf"{pattern}(?= |$)") for pattern in calendar.dates]
        self._times = [re.compile(rf"{pattern}(?= |$)") for pattern in calendar.times]
        # Most numbers start neither a date nor a time, and one pattern tells that fastest.
        self._any = re.compile(re.sub(r"\?P<\w+>", "?:", "|".join(calendar.dates + calendar.times)))
        clock_words = {words.split()[0] for words in calendar.clock_words}
        self.openers = {*calendar.months, *calendar.weekdays, *clock_words}
        # The words for one start a time only beside another hint.
        self._ones = {word for word, value in calendar.clock_words.items() if value == 1}
        self._hints = self.openers - self._ones
        self._cues = calendar.periods.keys() | calendar.time_cues

    def is_hinted(self, norms: list[str], has_numbers: bool) -> bool:
        """Whether any word could be part of a date or a time. Most sentences have none."""
        has_hour = has_numbers or not self._ones.isdisjoint(norms)
        is_cued = has_hour and not self._cues.isdisjoint(norms)
        return (
            is_cued
            or not self._hints.isdisjoint(norms)
            or (has_numbers and bool(_DIGIT_HINT.search(" ".join(norms))))
        )

    def __call__(self, text: str, tokens: list[Token]) -> list[Token]:
        found: list[Token] = []
        done = 0
        for i, token in enumerate(tokens):
            word, start = token.word, token.start
            if i >= done and (word.pos == "NUM" or word.norm in self.openers):
                previous = tokens[i - 1].word.norm if i else "^"
                window = [each.word for each in tokens[i : i + _WINDOW]]
                if read := self._read(previous, window, text[start : tokens[i : i + 2][-1].end]):
                    value, length = read
                    found += [*tokens[done:i], Token(value, start, tokens[i + length - 1].end)]
                    done = i + length
        return found + tokens[done:]

    def _read(self, previous: str, window: list[Word], written: str) -> tuple[Word, int] | None:
        first = window[0]
        is_cued = previous in self._calendar.date_cues
        if first.kind == "code" and (date := self._numeric(first.norm, is_cued)):
            return written_value(date, "date"), 1
        phrase = " ".join([previous, *[word.norm[:12].replace(" ", "_") for word in window]])
        if self._any.match(phrase):
            is_marked = is_cued or any(word.istitle() for word in written.split())
            for pattern in self._dates:
                if (match := pattern.match(phrase)) and (date := self._date(match, is_marked)):
                    return written_value(date, "date"), match["it"].count(" ") + 1
            for pattern in self._times:
                if (match := pattern.match(phrase)) and (time := self._time(match.groupdict())):
                    return written_value(time, "time"), match["it"].count(" ") + 1
        month = self._calendar.months.get(first.norm)
        if month and len(first.norm) > 3 and first.norm not in self._calendar.ambiguous_months:
            return replace(first, kind="date", lemma=f"--{month:02}"), 1
        if first.norm in self._calendar.weekdays:
            return replace(first, kind="date", lemma=first.norm), 1
        return None

    def _numeric(self, norm: str, is_cued: bool) -> str | None:
        match = _NUMERIC.fullmatch(norm)
        if not match:
            return None
        first, mark, second, last = match.groups("")
        if len(first) == 4 and 1 <= len(last) <= 2:
            return iso_date(int(first), int(second), int(last))
        if not last:  # 10/12 may as well be a fraction, and 10-12 a range.
            plausible = mark == "/" and len(first + second) == 4 and (is_cued or "/0" in norm)
        else:  # 1.2.10 is a version.
            is_short_year = len(last) == 2 and (mark == "/" or len(first + second) == 4)
            plausible = len(first) <= 2 and (len(last) == 4 or is_short_year)
        if not plausible:
            return None
        year = full_year(last) if last else None
        month, day = (int(second), int(first))[:: 1 if self._order == "DMY" else -1]
        return iso_date(year, month, day) if month <= 12 else iso_date(year, day, month)

    def _date(self, match: re.Match[str], is_marked: bool) -> str | None:
        year, day = (match.groupdict().get(field) for field in ("year", "day"))
        has_link = match["it"].count(" ") > 1
        if match["month"] in self._calendar.ambiguous_months and not (
            year or is_marked or has_link
        ):
            return None
        month = self._calendar.months[match["month"]]
        return iso_date(full_year(year) if year else None, month, int(day) if day else None)

    def _time(self, fields: dict[str, str | None]) -> str | None:
        def number(name: str) -> int:
            text = fields.get(name) or "0"
            return int(text) if text.isdecimal() else self._calendar.clock_words[text]

        hour, minute, before, second = map(number, ("hour", "minute", "before", "second"))
        if hour > 23 or max(minute, before, second) > 59:
            return None
        period = self._calendar.periods.get(fields.get("period") or "")
        if period and hour <= 12:
            is_late = period == "pm" or (period == "night" and 5 < hour < 12)
            hour = hour % 12 + 12 * is_late
        hour, minute = divmod((hour * 60 + minute - before) % (24 * 60), 60)
        return f"{hour:02}:{minute:02}" + (f":{second:02}" if second else "")
