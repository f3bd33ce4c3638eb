"""Cut a text into normalised tokens that keep their offsets.

This reads the text, not spaCy's tokens, so that a score does not depend on the pipeline's
tokenizer or on later retokenisation.
"""

import re
import unicodedata
from typing import Final

from ..memo import Memo
from .languages import Language
from .lexicon import Lexicon
from .quantities import written_value
from .terms import Token, Word

PARAGRAPH: Final = "¶"
_STOPS: Final = frozenset({".", "!", "?", "..."})
_INVISIBLE: Final = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0f\ufeff"
_PART: Final = rf"[\w\u0300-\u036f{_INVISIBLE}]*+"
# Every repetition is possessive or bounded, so the scan is linear in the text. A long run of
# symbols is one token, since as many terms as characters would take minutes to compare.
_TOKEN: Final = re.compile(
    rf"""
      (?P<ruled>[^\w\s]{{1,2}}?)(?P=ruled){{16,}}+
    | [^\w\s]{{24,}}+
    | (?<![\w)%])[-−]?[.,]?(?<![\w.,][.,])\d{_PART}(?:[-.,:/]\d{_PART}|\.[ºª])*+
    | (?:https?://|www\.)[^\s<>"]*[\w/]
    | [\w.+-]{{1,64}}+@[\w-]++(?:\.[\w-]++)++
    | (?:[^\W\d]\.){{2,8}}+(?:[^\W\d]\b)?
    | (?i:r\$|us\$|°[cf]\b)
    | \w{_PART}(?:[-‐‑'’ʼ´`]\w{_PART})*+
    | \n[^\S\n]*+\n
    | [^\s{_INVISIBLE}]
    """,
    re.VERBOSE,
)
_PLAIN: Final = str.maketrans("’ʼ´`‘“”‐‑−", "'''''\"\"---", _INVISIBLE)
_PIECE: Final = re.compile(r"[^-‐‑\u200b]+")
_GLUED: Final = re.compile(r"(-?[\d.,]+)([^\W\d]+)")
_INITIALS: Final = re.compile(r"(?:[^\W\d]\.)+[^\W\d]?")
_CODE: Final = re.compile(r"^[-.,]*\d|[/@.]")
_RANGE: Final = re.compile(r"([1-9]\d?)-([1-9]\d{0,2})")
_ORDINAL_SIGN: Final = re.compile("([ºª])")
_BLANK_LINE: Final = re.compile(r"\n[^\S\n]++(?=\n)")
_PILED_MARKS: Final = re.compile(r"((?:[^\w\s]|[\uff9e\uff9f]){64})(?:[^\w\s]|[\uff9e\uff9f])++")
_LONGEST_CACHED: Final = 64

Pieces = tuple[Token, ...]


def normalise(text: str) -> str:
    if text.isascii():
        return text.lower().replace("`", "'")
    text = _PILED_MARKS.sub(r"\1", text)  # Putting them in order takes quadratic time.
    # NFKC would turn the ordinal signs into letters.
    parts = _ORDINAL_SIGN.split(text.translate(_PLAIN))
    return "".join([p if p in "ºª" else unicodedata.normalize("NFKC", p) for p in parts]).lower()


def _is_word_with_mark(chunk: str) -> bool:
    return (chunk.endswith(",") or chunk.endswith(".")) and chunk[:-1].isalpha()


class Tokenizer:
    def __init__(self, language: Language, lexicon: Lexicon) -> None:
        self.language = language
        self._lexicon = lexicon
        self._expansions, self._stop_words = dict(language.expansions), language.stop_words
        self._split, numerals = language.split, language.numerals
        self._suffixes = {*numerals.units, *numerals.short_scales} - {"h", "hs", "s"}
        self._cached = Memo(self._chunk, 100_000)
        self._marks = {mark: self._pieces(mark)[0].word for mark in ",."}

    def readable(self, text: str) -> str:
        """What is read of a text, which has the same offsets."""
        return text

    def __call__(self, text: str) -> list[Token]:
        """Each distinct run between spaces is cut once; after that it costs a look-up."""
        if "\n" in text:
            text = _BLANK_LINE.sub(lambda match: match[0].replace(" ", "\t"), text)
        tokens = []
        at = 0
        for chunk in text.split(" "):
            # A closing mark comes off first, or a word would be cut and cached once for each.
            mark = chunk[-1] if _is_word_with_mark(chunk) else ""
            if mark:
                chunk = chunk[:-1]
            stop = at + len(chunk)
            found = self._cached[chunk] if stop - at <= _LONGEST_CACHED else self._chunk(chunk)
            if isinstance(found, Word):
                tokens.append(Token(found, at, stop))
            else:
                for token in found:
                    tokens.append(token.shifted(at))
            at = stop + 1
            if mark:
                tokens.append(Token(self._marks[mark], stop, at))
                at += 1
        return tokens

    def sentences(self, text: str, tokens: list[Token]) -> list[list[Token]]:
        sentences, first = [], 0
        for i in range(len(tokens) - 1):
            if tokens[i].word.kind == "punctuation" and self._ends_sentence(text, tokens, i):
                sentences.append(tokens[first : i + 1])
                first = i + 1
        return [*sentences, tokens[first:]] if first else [tokens]

    def _ends_sentence(self, text: str, tokens: list[Token], i: int) -> bool:
        is_spaced = tokens[i + 1].start > tokens[i].end
        return tokens[i].word.norm == PARAGRAPH or (is_spaced and self._is_stop(tokens, i))

    def _is_stop(self, tokens: list[Token], i: int) -> bool:
        """The dot of an initial or an abbreviation is none."""
        norm, previous = tokens[i].word.norm, tokens[i - 1].word
        is_initial = len(previous.norm) == 1 and previous.kind == "word"
        is_short = is_initial or previous.norm in self.language.abbreviations
        return norm in _STOPS and not (norm == "." and is_short)

    def _chunk(self, chunk: str) -> Word | Pieces:
        """Most chunks are just one word, which then stands for its token."""
        if chunk.isalpha() and "ʼ" not in chunk:
            norm = chunk.lower()
            norm = norm if norm in self._lexicon else normalise(chunk)
            clitics = norm not in self._expansions and self._split(norm)
            pieces = self._spread(clitics, chunk) if clitics else self._words(norm, 0, len(chunk))
            return pieces if clitics or len(pieces) > 1 else pieces[0].word
        tokens: list[Token] = []
        for match in _TOKEN.finditer(chunk):
            if match["ruled"]:  # A line of ===== or -=-=- counts as its first stroke.
                tokens += [token.shifted(match.start()) for token in self(match["ruled"])]
                continue
            raw, at = match[0], match.start()
            is_part = len(raw) < len(chunk) and len(raw) <= _LONGEST_CACHED
            found = self._cached[raw] if is_part else self._pieces(raw)
            pieces = (Token(found, 0, len(raw)),) if isinstance(found, Word) else found
            tokens += [token.shifted(at) for token in pieces]
        return tuple(tokens)

    def _pieces(self, raw: str) -> Pieces:
        norm = normalise(raw)
        if raw[0] == "\n":
            return (Token(Word(PARAGRAPH, "punctuation"), 0, len(raw)),)
        if not any(map(str.isalnum, norm)):
            meaningful = unicodedata.category(raw[0]) in ("Sc", "Sm", "So")
            word = Word(norm, "word" if meaningful else "punctuation", weight=0.3)
            return (Token(word, 0, len(raw)),)
        if _INITIALS.fullmatch(norm):
            norm = norm.replace(".", "")
        if norm in self._expansions:
            return self._words(norm, 0, len(raw))
        if (glued := _GLUED.fullmatch(norm)) and glued[2] in self._suffixes:
            return self._spread([(glued[1], len(glued[1])), (glued[2], len(glued[2]))], raw)
        if (ends := _RANGE.fullmatch(norm)) and int(ends[1]) < int(ends[2]):
            return self._spread([(ends[1], len(ends[1])), (ends[2], len(ends[2]) + 1)], raw)
        if clitics := self._split(norm):
            return self._spread(clitics, raw)
        if _CODE.search(norm):
            return self._words(norm, 0, len(raw))
        parts = list(_PIECE.finditer(raw))
        if len(parts) < 2 or norm in self._lexicon:
            return self._words(norm, 0, len(raw))
        return tuple(each.shifted(part.start()) for part in parts for each in self._pieces(part[0]))

    def _spread(self, pieces: list[tuple[str, int]], raw: str) -> Pieces:
        """Give each piece its share of `raw`, which may hold marks that its norm does not."""
        letters = [
            i for i, c in enumerate(raw) if not unicodedata.combining(c) and c not in _INVISIBLE
        ]
        tokens: list[Token] = []
        start = covered = 0
        for norm, length in pieces:
            covered += length
            end = letters[covered] if covered < len(letters) else len(raw)
            start = min(start + (raw[start : start + 1] in "-‐‑" and bool(tokens)), end - 1)
            tokens += self._words(norm, start, end, expand=False)
            start = end
        return tuple(tokens)

    def _words(self, norm: str, start: int, end: int, *, expand: bool = True) -> Pieces:
        if not norm.replace("'", "").isalpha() and norm not in self._expansions:
            return (Token(written_value(norm), start, end),)
        if norm not in self._expansions and norm not in self._stop_words:
            norm = self._lexicon.accented(norm)
        if not expand or norm not in self._expansions:
            return (Token(self._lexicon.word(norm), start, end),)
        norms = self._expansions[norm].split()
        return tuple(Token(self._lexicon.word(each), start, end) for each in norms)
