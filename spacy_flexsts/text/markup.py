"""Markup is not text. It is blanked out, so that every word keeps its offsets."""

import re
from html import unescape
from html.parser import HTMLParser
from itertools import accumulate

_BLOCKS = frozenset(
    """address article aside blockquote body br center dd div dl dt footer form h1 h2 h3 h4 h5 h6
    head header hr html li main nav ol p pre section table tbody tfoot thead tr ul""".split()
)
_HIDDEN = frozenset({"script", "style", "title", "del", "s", "strike"})
_INLINE = frozenset(
    """a abbr b big button cite code col colgroup em font i img input label link mark meta o:p ins
    small span strong sub sup td th u wbr""".split()
)
_TAGS = _BLOCKS | _HIDDEN | _INLINE
# A lone <div> is likelier the subject of a question than markup.
_SIGN_OF_HTML = re.compile(
    rf"(?i)[^<>]</(?:{'|'.join(sorted(_TAGS))})>|</(?:html|body|div|p|table)>|<br ?/?>"
)
_ENTITY = re.compile(r"&(?:[A-Za-z][A-Za-z\d]{1,9}|#\d{2,6}|#x[\dA-Fa-f]{2,5});")
_JOINER = "\u2060"  # The tokenizer reads a word across it.


def without_markup(text: str) -> str:
    """As long as the text. An element such as a paragraph ends a sentence."""
    if "<" in text and _SIGN_OF_HTML.search(text):
        text = _Blanker(text).blanked()
    return _ENTITY.sub(_unescaped, text) if "&" in text else text


def _unescaped(entity: re.Match[str]) -> str:
    character = unescape(entity[0])
    return character.ljust(len(entity[0]), _JOINER if character.isalpha() else " ")


class _Blanker(HTMLParser):
    """Each event says what to put in place of the text from there to the next; None keeps it."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._text, self._is_hidden = text, False
        self._lines = list(accumulate((len(line) + 1 for line in text.split("\n")), initial=0))
        self._events: list[tuple[int, str | None]] = [(0, None)]

    def blanked(self) -> str:
        self.feed(self._text)
        self._note(None)  # What is left over, such as an unclosed tag, stays text.
        ends = [start for start, _ in self._events[1:]] + [len(self._text)]
        return "".join(
            self._text[start:end] if blank is None else blank.ljust(end - start)[: end - start]
            for (start, blank), end in zip(self._events, ends, strict=True)
        )

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.handle_endtag(tag)
        self._is_hidden = tag in _HIDDEN

    def handle_endtag(self, tag: str) -> None:
        self._is_hidden = False
        self._note(
            " \n" if tag == "br" else "\n\n" if tag in _BLOCKS else "" if tag in _TAGS else None
        )

    def handle_data(self, data: str) -> None:
        self._note("" if self._is_hidden else None)

    def handle_comment(self, data: str) -> None:
        self._note("")

    def handle_decl(self, decl: str) -> None:
        self._note("")

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        """Outlook's <![if ...]> and the like, of which the parser refuses all but a few."""
        return self.parse_bogus_comment(i)

    def _note(self, blank: str | None) -> None:
        line, column = self.getpos()
        self._events.append((self._lines[line - 1] + column, blank))
