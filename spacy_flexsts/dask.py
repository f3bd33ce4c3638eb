"""Score, search and count over the partitions of a Dask DataFrame. Needs the `dask` extra."""

from functools import partial
from pathlib import Path
from typing import Any

from .files.knowledge import write_vectors
from .learn.hal import HalSettings, hal_vectors
from .pipeline.loading import Source
from .pipeline.parallel import HIT_FIELDS, count_chunk, score_chunk, search_chunk

__all__ = ["score", "search", "vectors"]


def score(frame: Any, a: str, b: str, *, lang: str | None = None, model: str | None = None) -> Any:
    """The frame, still lazy, with an `sts` column that scores column `a` against column `b`."""
    work = partial(_score, Source.of(lang, model), a, b)
    return frame.map_partitions(work, meta=frame._meta.assign(sts=0.0))


def search(
    frame: Any, column: str, index: str | Path, *, min_score: float = 0.0, model: str | None = None
) -> Any:
    """The frame with each query's best hit: match_id (as text), match_text, sts and margin."""
    work = partial(_search, Source.of_index(Path(index), None, model), column, min_score)
    return frame.map_partitions(work, meta=_with_hits(frame._meta, []))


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
    count = dask.delayed(partial(count_chunk, Source.of(lang, model), hal.window))
    parts = dask.compute(*map(count, frame[column].to_delayed()))
    write_vectors(Path(path), hal_vectors((counts for part in parts for counts in part), hal))


def _score(source: Source, a: str, b: str, part: Any) -> Any:
    scores = score_chunk(source, list(zip(part[a], part[b], strict=True)))
    return part.assign(sts=scores).astype({"sts": float})


def _search(source: Source, column: str, min_score: float, part: Any) -> Any:
    return _with_hits(part, search_chunk(source, 1, min_score, list(part[column])))


def _with_hits(part: Any, found: list[list[list[Any]]]) -> Any:
    types = dict(zip(HIT_FIELDS[1:], ("string", "string", float, float), strict=True))
    best = [[str(hits[0][1]), *hits[0][2:]] if hits else [None] * 4 for hits in found]
    return part.assign(**{name: [row[i] for row in best] for i, name in enumerate(types)}).astype(
        types
    )
