"""The options that commands share. A parameter whose type is a group stands for all of its own."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from .console import note

if TYPE_CHECKING:
    from ..io.layout import Options
    from ..pipeline.loading import PipelineSpec
    from ..pipeline.similarity_component import SimilarityComponent


def _option(panel: str, help: str, *flags: str, **more: Any) -> Any:
    return Option(*flags, help=help, rich_help_panel=panel, **more)


_of_pipeline = partial(_option, "Pipeline")
_of_file = partial(_option, "Reading the file")
_of_workers = partial(_option, "More cores")

File = Annotated[
    Path, Argument(help="CSV, TSV, XLSX, JSON, JSONL, Parquet or ASSIN XML; - is standard input.")
]
Corpus = Annotated[list[Path], Argument(help="Text files, tables, DocBins, folders, or nltk:NAME.")]
Columns = Annotated[str | None, _of_file("Text columns: A,B by name or number.")]
Column = Annotated[str | None, _of_file("The text column, by name or number; A,B joins several.")]
IdColumn = Annotated[str | None, _of_file("The id column, or none to count from 1.", "--id")]
LabelColumn = Annotated[
    str | None, _of_file("The column of entries, which have several phrasings.")
]
AsRelations = Annotated[
    bool, Option("--relation", help="Read gold values of 1 and 0 as equivalent and different.")
]
Gold = Annotated[str | None, _of_file("The gold column.")]
Scale = Annotated[str | None, _of_file("The gold scale, such as 1-5.")]
Processes = Annotated[int, _of_workers("Local processes.", min=1)]
Scheduler = Annotated[str | None, _of_workers("A Dask scheduler's address.")]
AsJson = Annotated[bool, Option("--json", help="Print JSON.")]
TABLES = ".csv, .tsv, .json(l), .xlsx, .parquet"
OutputTable = Annotated[Path | None, Option("--output", "-o", help=f"A {TABLES}.")]
OutputFolder = Annotated[Path, Option("--output", "-o", help="The pipeline folder to write.")]
OutputVectors = Annotated[
    Path, Option("--output", "-o", help="A pipeline folder, or a word2vec .txt or .vec file.")
]
VECTOR_SUFFIXES = (".txt", ".vec")
_GLOSSARY_OPTIONS = (
    "encoding=NAME, separator=MARK, sheet=NAME, header=yes, header=no, header-row=NUMBER or "
    "columns=A,B"
)


@dataclass(frozen=True)
class Pipeline:
    lang: Annotated[str | None, _of_pipeline("pt, en or pt,en: the default system.")] = None
    model: Annotated[str | None, _of_pipeline("A pipeline's name or folder.")] = None
    code: Annotated[Path | None, _of_pipeline("A Python file of your registered functions.")] = None

    def spec(self) -> "PipelineSpec":
        from ..pipeline.loading import PipelineSpec

        return PipelineSpec.of(self.lang, self.model, self.glossary_rows(), self.code)

    def spec_of_index(self, path: Path) -> "PipelineSpec":
        from ..pipeline.loading import PipelineSpec

        return PipelineSpec.of_index(path, self.lang, self.model, self.code)

    def load(self, **config: Any) -> "SimilarityComponent":
        from ..pipeline.similarity_component import similarity_of

        return similarity_of(self.spec().load(config))

    def glossary_rows(self) -> list[list[str]]:
        return []


@dataclass(frozen=True)
class GlossedPipeline(Pipeline):
    glossary: Annotated[Path | None, _of_pipeline("Rows of equal terms.")] = None
    glossary_option: Annotated[
        list[str] | None,
        _of_pipeline(f"How to read the glossary: {_GLOSSARY_OPTIONS}.", metavar="KEY=VALUE"),
    ] = None

    def spec_of_index(self, path: Path) -> "PipelineSpec":
        if self.glossary:
            note("An index keeps the glossary that it was built with, so --glossary is not read.")
        return super().spec_of_index(path)

    def glossary_rows(self) -> list[list[str]]:
        from ..io.knowledge_files import read_glossary
        from ..io.layout import Options

        given = dict(_glossary_setting(text) for text in self.glossary_option or ())
        return (
            read_glossary(self.glossary, Options(**given, announce=note)) if self.glossary else []
        )


def _glossary_setting(text: str) -> tuple[str, Any]:
    key, _, value = text.partition("=")
    if key in ("encoding", "separator", "sheet") and value:
        return key, value
    if key == "columns" and value:
        return key, names(value)
    if key == "header" and value in ("yes", "no"):
        return key, value == "yes"
    if key == "header-row" and value.isdecimal():
        return "header_row", int(value)
    raise ValueError(f"--glossary-option takes {_GLOSSARY_OPTIONS}, not {text!r}.")


@dataclass(frozen=True)
class Reading:
    encoding: Annotated[str | None, _of_file("Such as utf-8 or cp1252.")] = None
    separator: Annotated[
        str | None, _of_file("A character, or tab, comma, semicolon, bar or none.")
    ] = None
    sheet: Annotated[str | None, _of_file("The XLSX sheet, by name or number.")] = None
    header: Annotated[bool | None, _of_file("Whether there is one.", "--header/--no-header")] = None
    header_row: Annotated[
        int | None, _of_file("Its line or row; with --no-header, the first of the data.", min=1)
    ] = None
    skip: Annotated[bool, _of_file("Skip and count them.", "--skip-bad-rows")] = False

    @contextmanager
    def options(
        self,
        columns: str | None,
        *,
        id: str | None = None,
        label: str | None = None,
        gold: str | None = None,
        scale: str | None = None,
    ) -> Iterator["Options"]:
        """Options that announce each file's layout. Says afterwards how many rows were skipped."""
        from ..io.layout import BadRows, Options

        given = {name: value for name, value in vars(self).items() if name != "skip"}
        options = Options(
            **given, id=id, label=label, gold=gold, bad=BadRows(self.skip), announce=note
        )
        yield replace(options, columns=names(columns), scale=_scale(scale) if scale else None)
        if self.skip:
            note(f"Skipped {options.bad.count} bad row{'s' * (options.bad.count != 1)}.")


def names(text: str | None) -> list[str]:
    return [name.strip() for name in text.split(",")] if text else []


def _scale(text: str) -> tuple[float, float]:
    number = r"(-?\d+(?:\.\d+)?)"
    match = re.fullmatch(rf"{number}\s*(?:-|,|:|\.\.|\s)\s*{number}", text.strip())
    if not match or float(match[1]) >= float(match[2]):
        raise ValueError(
            f"--scale must be the lowest and highest score, such as 1-5, not {text!r}."
        )
    return float(match[1]), float(match[2])


def check_suffix(output: Path | None, *more: str) -> None:
    """Refuse an output that is no table, and has none of the `more` extensions."""
    from ..io.writers import SUFFIXES

    if output and output.suffix.lower() not in (allowed := (*SUFFIXES, *more)):
        raise ValueError(f"{output}: the output's extension must be one of {', '.join(allowed)}.")


def check_no_table(output: Path | None) -> None:
    """Refuse to put something that is no table in the place of a file that is one."""
    tables = (".csv", ".tsv", ".xlsx", ".parquet")
    if output and output.exists() and output.suffix.lower() in tables:
        raise ValueError(f"{output} is a table, and this output is none. Choose another path.")
