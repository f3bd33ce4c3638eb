"""The `languages` setting, and the warning for a collection that would need it."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ..text.bilingual import prevailing_other_language
from ..text.languages import get_language

_SAMPLE = 100  # texts


def checked_languages(languages: Sequence[str] | None, own: str) -> tuple[str, ...]:
    """The languages that a pipeline reads, with its own first."""
    codes = [get_language(code.lower()).code for code in languages or [own]]
    if own not in codes:
        raise ValueError(
            f"languages is {list(languages or ())}, which lacks the pipeline's own, {own!r}. "
            'Give both, as in ["pt", "en"], or start from a pipeline of the other language.'
        )
    return tuple(dict.fromkeys([own, *codes]))


class LanguageWatch:
    """Warns once, of the first collection whose opening texts are mostly in another language."""

    def __init__(self, languages: Sequence[str]) -> None:
        self._lang = languages[0]
        self._is_done = len(languages) > 1

    def watched(self, texts: Iterable[Any]) -> Iterator[Any]:
        """The same strings, Docs or Spans."""
        rest = iter(texts)
        sample = list(islice(rest, 0 if self._is_done else _SAMPLE))
        strings = (getattr(text, "text", text) for text in sample)
        if other := prevailing_other_language(strings, self._lang):
            self._is_done = True
            warnings.warn(
                f"Most of these texts seem to be in {other!r}, but they are read as "
                f"{self._lang!r}. Use a pipeline of {other!r}, or read both, with "
                'config={"languages": ["pt", "en"]} or --lang pt,en.',
                stacklevel=4,
            )
        return chain(sample, rest)
