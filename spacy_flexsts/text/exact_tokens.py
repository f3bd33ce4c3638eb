"""A tokenizer that keeps what tells alike texts apart: symbols, versions, codes, and some case.

It leaves out what does not: markup, the numbering of a list, and the courtesies around a request.
"""

import re
import unicodedata
from dataclasses import replace
from decimal import Decimal
from typing import Final

from .calendar import full_year
from .courtesy import Unwrapper
from .languages import Language
from .lexicon import Lexicon
from .lists import without_list_markers
from .markup import without_markup
from .quantities import ROMAN_NUMERALS, number, written_value
from .terms import Token, Word
from .tokens import Pieces, Tokenizer, normalise

_FRACTIONS: Final = "½⅓⅔¼¾⅛"
_SPECIAL: Final = re.compile(
    rf"""
      (?<![\w@./-]) (?:
          (?P<url> (?:https?://|www\.) [^\s<>"]*[\w/]
                 | (?:[\w-]{{1,63}}+\.){{1,4}} (?:com|org|net|gov|edu|io|br|pt|uk)\b
                   (?:/[^\s<>"]*[\w/])? ) (?![\w@])
        | (?P<signed> [A-Za-z](?:\+\+|\#) | (?:AB|[A-FO])[-+−] ) (?![\w+-])
        | (?P<fraction> \d{{0,6}}[{_FRACTIONS}] )
        | (?P<power> \d{{1,15}}[⁰¹²³⁴-⁹]++ )
        | (?P<times> [1-9]\d?[xX] ) \b
        | (?P<act> (?:\d{{1,2}}\.\d{{3}}|\d{{3,5}}) / (?:19|20)?\d\d ) (?![\w/-]|[.,]\d)
        | (?P<version> [vV]\d{{1,4}}(?:\.\d{{1,4}}){{1,3}} ) \b
        | (?P<range> \d{{1,2}}(?::\d\d|h\d{{0,2}}|[ap]m) [-–] \d{{1,2}}(?::\d\d|h\d{{0,2}}|[ap]m)
                   | \d{{1,4}}[–—]\d{{1,4}} | (?:1\d|20)\d\d-(?:1\d|20)\d\d ) (?![\w/-])
        | (?P<product> [A-Za-z]{{1,8}}+-[A-Za-z]{{0,6}}+\d[A-Za-z\d]{{0,12}}+
                       (?:-[A-Za-z\d]{{1,12}}+){{0,4}}+ ) (?![.,]?\w)
      )
    | (?<![^\W\d]) (?P<cased> [KMG]b(?:ps)? | [mM][WV] ) \b
    | (?P<operator> [!=<>]= | <> | ≠ )
    """,
    re.VERBOSE,
)
_OPERATORS: Final = {"≠": "!=", "<>": "!=", "==": "=", "<=": "≤", ">=": "≥"}
_CASED: Final = {"b": "bit", "bps": "bit/s", "W": "watt", "V": "volt"}
_PREFIXES: Final = {"m": "milli", "K": "kilo", "M": "mega", "G": "giga"}
_ID: Final = re.compile(r"\d[-./\d]{7,}+")
_PHONE_OR_CPF: Final = re.compile(r"\d{3}\.\d{3}\.\d{4}|\d{3}\.\d{3}\.\d{3}\.\d\d")
_DATE_OR_ADDRESS: Final = re.compile(
    r"\d{1,4}[-./]\d\d?[-./]\d{1,4}|\d{1,3}(?:\.\d{1,3}){3}|[\d.]+"
)
_CLOSERS: Final = frozenset("\"')]»")
_LONGEST_SEARCHED: Final = 2_000  # characters between spaces


class ExactTokenizer(Tokenizer):
    def __init__(self, language: Language, lexicon: Lexicon) -> None:
        super().__init__(language, lexicon)
        self._unwrapper = Unwrapper(language.courtesies)
        self._measures = {*language.numerals.units, *language.numerals.scales}
        self._range_word = lexicon.word(language.numerals.range_word)

    def readable(self, text: str) -> str:
        return without_list_markers(without_markup(text), self._measures)

    def __call__(self, text: str) -> list[Token]:
        tokens = super().__call__(text)
        if _may_need_context(tokens) and _NEEDS_CONTEXT.search(text):
            tokens = [self._in_context(text, tokens, i) or token for i, token in enumerate(tokens)]
        return self._unwrapper.request(text, tokens)

    def _ends_sentence(self, text: str, tokens: list[Token], i: int) -> bool:
        """Also at a line's closing semicolon, and at the quotes or brackets after a stop."""
        end, following = tokens[i].end, tokens[i + 1].start
        if tokens[i].word.norm == ";":
            return "\n" in text[end:following]
        if tokens[i].word.norm not in _CLOSERS:
            return super()._ends_sentence(text, tokens, i)
        if following == end or text[following].islower():  # "Why?" he asked.
            return False
        while i and tokens[i].word.norm in _CLOSERS and tokens[i - 1].end == tokens[i].start:
            i -= 1
        return self._is_stop(tokens, i)

    def _chunk(self, chunk: str) -> Word | Pieces:
        if len(chunk) > 1 and not chunk.strip("ivxIVX") and (roman := _roman(chunk)):
            return roman
        if chunk.isalpha() and (len(chunk) > 4 or chunk.islower()):  # No Mbps, but a plain word.
            return super()._chunk(chunk)
        tokens: list[Token] = []
        done = 0
        for match in _SPECIAL.finditer(chunk) if len(chunk) <= _LONGEST_SEARCHED else ():
            tokens += self._ordinary(chunk[done : match.start()], done)
            tokens += _shifted(self._special(match.lastgroup or "", match[0]), match.start())
            done = match.end()
        return (*tokens, *self._ordinary(chunk[done:], done)) if done else super()._chunk(chunk)

    def _ordinary(self, part: str, at: int) -> list[Token]:
        found = super()._chunk(part) if part else ()
        return _shifted((Token(found, 0, len(part)),) if isinstance(found, Word) else found, at)

    def _special(self, kind: str, raw: str) -> Pieces:
        end = len(raw)
        if kind == "version":
            name = self._lexicon.word(self.language.numerals.version)
            return (Token(name, 0, 1), Token(written_value(raw[1:]), 1, end))
        if kind == "times":
            return (*self._ordinary(raw[:-1], 0), *self._ordinary("x", end - 1))
        if kind == "range":
            first, last = re.split("[-–—]", raw)
            between = Token(self._range_word, len(first), len(first) + 1)
            return (*self._ordinary(first, 0), between, *self._ordinary(last, len(first) + 1))
        if kind == "url":
            host, slash, path = re.sub(r"(?i)^(?:https?://)?(?:www\.)?", "", raw).partition("/")
            word = written_value((host.lower() + slash + path).rstrip("/") or raw)
        elif kind == "act":  # A law or a case, by its number and its year.
            serial, year = raw.replace(".", "").split("/")
            word = written_value(f"{serial}/{full_year(year)}")
        elif kind == "fraction":
            word = number(int(raw[:-1] or 0) + round(Decimal(unicodedata.numeric(raw[-1])), 6))
        elif kind == "power":
            base = raw.rstrip("⁰¹²³⁴⁵⁶⁷⁸⁹")
            word = written_value(f"{base}^{normalise(raw[len(base) :])}")
        elif kind == "product":
            word = written_value(raw.lower().replace("-", ""))
        elif kind == "cased":
            word = Word(_PREFIXES[raw[0]] + _CASED[raw[1:]], weight=0.6)
        else:
            word = Word(
                _OPERATORS.get(raw, normalise(raw)), weight=0.6 if kind == "signed" else 0.3
            )
        return (Token(word, 0, end),)

    def _pieces(self, raw: str) -> Pieces:
        """The hyphen of 3-5 is the range's word."""
        pieces = super()._pieces(raw)
        if len(pieces) == 2 and re.fullmatch(r"\d+-\d+", raw):
            return (pieces[0], Token(self._range_word, pieces[0].end, pieces[1].start), pieces[1])
        return pieces

    def _words(self, norm: str, start: int, end: int, *, expand: bool = True) -> Pieces:
        """A long id is its digits, however it is punctuated."""
        is_long = not norm.isalpha() and _ID.fullmatch(norm)
        if is_long and (_PHONE_OR_CPF.fullmatch(norm) or not _DATE_OR_ADDRESS.fullmatch(norm)):
            norm = re.sub(r"\D", "", norm)
        return super()._words(norm, start, end, expand=expand)

    def _in_context(self, text: str, tokens: list[Token], i: int) -> Token | None:
        """Read the tokens that mean one thing or another by their neighbours."""
        if not i:
            return None
        before, token, after = tokens[i - 1], tokens[i], tokens[min(i + 1, len(tokens) - 1)]
        word, written = token.word, text[token.start : token.end]
        if word.norm in ("*", "-", "/", "^") and before.word.pos == after.word.pos == "NUM":
            return token.read_as(Word(word.norm, weight=0.3))
        numerals, units = self.language.numerals, self.language.numerals.units
        is_label = before.word.kind == "word" and before.word.norm not in self.language.stop_words
        if not is_label or before.word.norm in units:
            return None
        # Python 3.10 is not Python 3.1, though 3.10 kg is 3.1 kg.
        following = after.word.norm
        is_amount = following == "%" or following in units or following in numerals.scales
        if re.fullmatch(r"\d{1,3}\.\d0", word.norm) and not is_amount:
            return token.read_as(replace(word, norm=f"v{word.norm}"))  # which is no number
        is_numbered = before.word.lemma in numerals.numbered
        is_named = written == "V" and text[before.start : before.end].istitle()
        if written in ("I", "V", "X") and (is_numbered or is_named):
            return token.read_as(_roman(written) or word)
        return None


_NEEDS_CONTEXT: Final = re.compile(
    # It opens with one set of rare characters, which the engine finds quickly.
    r"[0-9IVX] (?: (?<=\d) (?:[ ]?[-*/^][ ]?\d | \.\d0) | (?<=\w[ ]\D) \b )",
    re.VERBOSE,
)


def _may_need_context(tokens: list[Token]) -> bool:
    return any(token.word.kind == "code" or token.word.norm in ("i", "v", "x") for token in tokens)


def _roman(raw: str) -> Word | None:
    """Up to 39. In small letters only ii, and those of three or four: vi and xi are words."""
    is_small = raw.islower() and (raw == "ii" or 3 <= len(raw) <= 4) and raw != "xxx"
    value = ROMAN_NUMERALS.get(raw.upper() if is_small else raw)
    return written_value(str(value)) if value else None


def _shifted(pieces: Pieces, by: int) -> list[Token]:
    return [token.shifted(by) for token in pieces]
