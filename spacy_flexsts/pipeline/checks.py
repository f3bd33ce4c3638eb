"""Check the texts and rows that users hand over, and say where a bad one is."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import filterfalse
from typing import Any

from spacy.tokens import Doc, Span, Token

from ..text.analyser import MOST_CHARACTERS, check_length

_NO_ROWS = (str, Doc, Span, dict)


def checked(item: Any, place: str) -> Any:
    if isinstance(item, str):
        try:
            check_length(item)
        except ValueError as error:
            raise ValueError(f"{place}: {error}") from None
    elif not isinstance(item, Doc | Span | Token):
        remedy = "Decode it first." if isinstance(item, bytes) else 'Use "" for a missing text.'
        raise TypeError(f"{place} holds {item!r:.40} in place of a string, Doc or Span. {remedy}")
    return item


def one_for_each(items: Any, name: str, kind: str) -> Any:
    """Refuse what can be iterated over, but would not give its rows."""
    if hasattr(items, "columns"):
        remedy = 'not a whole table. Pass one column, such as frame["name"].'
    elif isinstance(items, str | bytes | Doc | Span):
        remedy = "not one text. Put it in a list."
    elif isinstance(items, Mapping):
        remedy = "not a mapping. Pass its .values()."
    else:
        return items
    raise TypeError(f"{name} must be a list of {kind}, {remedy}")


def checked_texts(texts: Any, name: str) -> Iterator[Any]:
    one_for_each(texts, name, "texts")
    return (x if _is_ordinary(x) else checked(x, f"Row {i} of {name}") for i, x in enumerate(texts))


def checked_rows(
    rows: Iterable[Any], languages: Sequence[str], *more: str
) -> Iterator[tuple[Any, ...]]:
    """Rows of two texts in a pipeline's languages. `more` names any further cell."""
    shape = ("text", "text", *more)
    if hasattr(rows, "columns") or isinstance(rows, Mapping):
        raise TypeError(
            f"Pass rows of ({', '.join(shape)}), not a {type(rows).__name__}: zip its columns, as "
            'in zip(frame["a"], frame["b"]).'
        )
    for number, row in enumerate(rows):
        is_row = type(row) is tuple or (isinstance(row, Iterable) and not isinstance(row, _NO_ROWS))
        items = tuple(row) if is_row else ()
        if len(items) != len(shape):
            raise TypeError(f"Row {number} must be ({', '.join(shape)}), not {row!r:.60}.")
        for item in filterfalse(_is_ordinary, items[:2]):
            if (lang := checked(item, f"Row {number}").doc.lang_) not in languages:
                raise ValueError(
                    f"Row {number} holds a Doc in {lang!r}, but this pipeline is "
                    f"for {languages[0]!r}. Use a pipeline of the Doc's language."
                )
        yield items


def _is_ordinary(item: Any) -> bool:
    return isinstance(item, str) and len(item) <= MOST_CHARACTERS
