"""Duplicates as the rows of a table."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from .duplicates import Duplicates, Pair

Sheet = tuple[list[str], Iterator[list[Any]]]


def status(pair: Pair) -> str:
    return "merged" if pair.merged else "conflict" if pair.conflicts else "review"


def pair_rows(found: Duplicates, texts: Mapping[Any, str], written: Callable[[Any], Any]) -> Sheet:
    """`written` gives an id as the user's file has it."""
    rows = (
        [
            *map(written, (pair.a, pair.b)),
            round(pair.score, 6),
            status(pair),
            " ".join(pair.conflicts),
            texts[pair.a],
            texts[pair.b],
        ]
        for pair in found.pairs
    )
    return ["id_a", "id_b", "sts", "status", "conflicts", "text_a", "text_b"], rows
