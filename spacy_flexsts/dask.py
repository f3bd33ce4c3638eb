"""Score, search and count over the partitions of a Dask DataFrame. Needs the `dask` extra."""

from functools import partial
from pathlib import Path
from typing import Any

from .io.cells import as_text
from .io.vector_files import write_vectors
from .io.writers import new_names
from .papers.hal import Counts, HalSettings, hal_vectors
from .pipeline.loading import PipelineSpec
from .pipeline.parallel import Workers
from .pipeline.requests import HIT_FIELDS, Request

__all__ = ["score", "search", "vectors"]


def score(frame: Any, a: str, b: str, *, lang: str | None = None, model: str | None = None) -> Any:
    """The frame, still lazy, with an `sts` column that scores column `a` against column `b`."""
    work = partial(_score, PipelineSpec.of(lang, model), a, b)
    return frame.map_partitions(work, meta=work(frame._meta))


def search(
    frame: Any, column: str, index: str | Path, *, min_score: float = 0.0, model: str | None = None
) -> Any:
    """The frame with each query's best hit: match_id (as text), match_text, sts and margin."""
    work = partial(_search, PipelineSpec.of_index(Path(index), None, model), column, min_score)
    return frame.map_partitions(work, meta=work(frame._meta))


def vectors(
    frame: Any,
    column: str,
    path: str | Path,
    *,
    lang: str | None = None,
    model: str | None = None,
    **settings: Any,
) -> None:
    """Build HAL+SVD vectors from a column of texts, and write them as word2vec text."""
    import dask

    hal = HalSettings(**settings)
    count = dask.delayed(partial(_count, PipelineSpec.of(lang, model), hal.window))
    parts = dask.compute(*map(count, frame[column].to_delayed()))
    write_vectors(Path(path), hal_vectors((counts for part in parts for counts in part), hal))


def _texts(column: Any) -> list[str]:
    """As in a file, an empty cell is an empty text, and a number is read as it is written."""
    return [
        "" if empty else as_text(cell) for cell, empty in zip(column, column.isna(), strict=True)
    ]


def _score(spec: PipelineSpec, a: str, b: str, part: Any) -> Any:
    pairs = list(zip(_texts(part[a]), _texts(part[b]), strict=True))
    return _with_columns(part, {"sts": float}, [[score] for score in Workers(spec).score(pairs)])


def _search(spec: PipelineSpec, column: str, min_score: float, part: Any) -> Any:
    found = Workers(spec).search(_texts(part[column]), Request(1, min_score))
    best = [[str(hits[0][1]), *hits[0][2:]] if hits else [None] * 4 for hits in found]
    types = dict(zip(HIT_FIELDS[1:], ("string", "string", float, float), strict=True))
    return _with_columns(part, types, best)


def _count(spec: PipelineSpec, window: int, column: Any) -> list[Counts]:
    return list(Workers(spec).count(_texts(column), window))


def _with_columns(part: Any, types: dict[str, Any], rows: list[list[Any]]) -> Any:
    names = new_names(list(types), part.columns)
    added = part.assign(**{name: [row[i] for row in rows] for i, name in enumerate(names)})
    return added.astype(dict(zip(names, types.values(), strict=True)))
