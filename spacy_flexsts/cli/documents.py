"""Whether an argument of `compare` is a text or a file's name, and the text of such a file."""

import os.path
import re
from collections.abc import Sequence
from pathlib import Path

from .console import note

_FILE_NAME = re.compile(r"(?i).*\S\.(?:txt|text|md|rst|gz|docx?|odt|pdf|rtf|html?)")
_NOT_PLAIN = (b"PK\x03\x04", b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rt")


def files_among(arguments: Sequence[str]) -> list[Path | None]:
    """No mistyped name is scored as a text, and no word is read for being some file's name."""
    # Unlike pathlib, os.path takes a text of any length.
    exist = [os.path.exists(each) and not os.path.isdir(each) for each in arguments]  # noqa: PTH110, PTH112
    named = [bool(_FILE_NAME.fullmatch(each)) for each in arguments]
    for argument, is_there, is_named in zip(arguments, exist, named, strict=True):
        if is_named and not is_there and (any(exist) or " " not in argument):
            raise ValueError(f"There is no file {argument}. To compare it as a text, add --texts.")
        if is_there and not (is_named or all(exist)):
            note(f"{argument} is taken as a text, though a file has that name. --files reads it.")
    are_files = (x and (is_named or all(exist)) for x, is_named in zip(exist, named, strict=True))
    return [Path(each) if x else None for each, x in zip(arguments, are_files, strict=True)]


def read_document(path: Path, encoding: str | None) -> str:
    from ..io.source import open_source

    with open_source(path, encoding) as source:
        if source.head(4) in _NOT_PLAIN:
            raise ValueError(f"{source.name} is not plain text. Save or export it as .txt.")
        note(f"Reading {source.name} as text; {source.encoding}.")
        return "".join(source.lines())
