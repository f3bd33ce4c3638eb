"""The options that commands share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from .console import note

if TYPE_CHECKING:
    from ..files.table import Labelled, Options

_PIPELINE, _FILE, _WORKERS = "Pipeline", "Reading the file", "More cores"

File = Annotated[Path, Argument(help="CSV, TSV, XLSX, JSONL or ASSIN XML; - is standard input.")]
Corpus = Annotated[list[Path], Argument(help="Text files, tables, DocBins, folders, or nltk:NAME.")]
Lang = Annotated[
    str | None, Option(help="pt or en: the default system.", rich_help_panel=_PIPELINE)
]
Model = Annotated[
    str | None, Option(help="A pipeline's name or folder.", rich_help_panel=_PIPELINE)
]
Glossary = Annotated[Path | None, Option(help="Rows of equal terms.", rich_help_panel=_PIPELINE)]
Columns = Annotated[
    str | None, Option(help="Text columns: A,B by name or number.", rich_help_panel=_FILE)
]
Column = Annotated[
    str | None, Option(help="The text column, by name or number.", rich_help_panel=_FILE)
]
IdColumn = Annotated[str | None, Option("--id", help="The id column.", rich_help_panel=_FILE)]
Gold = Annotated[str | None, Option(help="The gold column.", rich_help_panel=_FILE)]
Scale = Annotated[str | None, Option(help="The gold scale, such as 1-5.", rich_help_panel=_FILE)]
Encoding = Annotated[str | None, Option(help="Such as utf-8 or cp1252.", rich_help_panel=_FILE)]
Header = Annotated[
    bool | None, Option("--header/--no-header", help="Whether there is one.", rich_help_panel=_FILE)
]
Skip = Annotated[
    bool, Option("--skip-bad-rows", help="Skip and count them.", rich_help_panel=_FILE)
]
Processes = Annotated[int, Option(min=1, help="Local processes.", rich_help_panel=_WORKERS)]
Scheduler = Annotated[
    str | None, Option(help="A Dask scheduler's address.", rich_help_panel=_WORKERS)
]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
OutputFolder = Annotated[Path, Option("--output", "-o", help="The pipeline folder to write.")]


@contextmanager
def reading(
    columns: str | None,
    encoding: str | None,
    header: bool | None,
    skip: bool,
    gold: str | None = None,
    scale: str | None = None,
) -> Iterator["Options"]:
    """The reading options; says afterwards how many rows were skipped."""
    from ..files.records import BadRows
    from ..files.table import Options

    names = [name.strip() for name in columns.split(",")] if columns else []
    options = Options(
        names, gold, _scale(scale) if scale else None, encoding, header, BadRows(skip)
    )
    yield options
    if skip:
        note(f"Skipped {options.bad.count} bad row{'s' * (options.bad.count != 1)}.")


def _scale(text: str) -> tuple[float, float]:
    number = r"(-?\d+(?:\.\d+)?)"
    match = re.fullmatch(rf"{number}\s*(?:-|,|:|\.\.|\s)\s*{number}", text.strip())
    if not match or float(match[1]) >= float(match[2]):
        raise ValueError(
            f"--scale must be the lowest and highest score, such as 1-5, not {text!r}."
        )
    return float(match[1]), float(match[2])


def labelled(file: Path, options: "Options") -> "Labelled":
    from ..files.table import read_labelled

    data = read_labelled(file, options)
    if data.is_scale_guessed:
        note(f"{file}: no gold score is under 1, so the scale is taken as 1-5. --scale sets it.")
    if data.unlabelled:
        note(f"{file}: rows without a gold score, left out: {len(data.unlabelled)}.")
    return data
