"""evaluate and threshold."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from . import options as o
from .answers import index_among, trials_of
from .console import show_json, show_table

_FILES = "Labelled pairs; or an index, with any queries and their right labels or ids."
IndexOption = Annotated[Path | None, Option("--index", help="Try this index's answers.")]


def evaluate(
    files: Annotated[list[Path] | None, Argument(help=_FILES)] = None,
    *,
    path: IndexOption = None,
    relation: o.AsRelations = False,
    against: Annotated[
        str | None, Option(help="Compare with this pipeline, or with the default: pt, en or pt,en.")
    ] = None,
    errors: Annotated[int, Option(min=0, help="List this many of the worst pairs.")] = 0,
    as_json: o.AsJson = False,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Also write the JSON here.")
    ] = None,
    pipeline: o.GlossedPipeline,
    columns: o.Columns = None,
    gold: o.Gold = None,
    scale: o.Scale = None,
    reading: o.Reading,
    n_process: o.Processes = 1,
) -> None:
    """Measure scores and relations against gold ones, or an index's answers."""
    from ..index.quality import quality
    from ..io import cells
    from ..pipeline.parallel import Workers, loaded
    from ..storage import write_bytes
    from .gold import labelled
    from .measuring import measured, show_measured

    o.check_no_table(output)
    files, path = index_among(files or [], path)
    if not (files or path):
        raise ValueError("Give a file of labelled pairs, or an index.")
    if path and (against or errors):
        raise ValueError("--against and --errors go with labelled pairs, and not with an index.")
    results = {}
    with reading.options(columns, gold=gold, scale=scale) as options:
        if path:
            index = loaded(pipeline.spec_of_index(path))
            for file in files or [path]:
                results[str(file)] = quality(trials_of(index, file if files else None, options))
        else:
            workers = Workers(pipeline.spec(), n_process)
            rival = Workers(_rival(against, pipeline.code).spec(), n_process) if against else None
            if rival:
                loaded(rival.spec)  # A wrong name is refused before any work.
            for file in files:
                data = labelled(file, options, relation)
                results[str(file)] = measured(data, workers, rival, errors)
    if output:
        write_bytes(output, cells.as_json(results, indent=2).encode())
    if as_json:
        show_json(results)
    elif path:
        _show_answers(results)
    else:
        show_measured(results, against)


def _rival(name: str, code: Path | None) -> o.Pipeline:
    from ..text.languages import CODES

    is_default = {*o.names(name)} <= {*CODES} and not Path(name).exists()
    return o.Pipeline(lang=name, code=code) if is_default else o.Pipeline(model=name, code=code)


def _show_answers(results: dict[str, Any]) -> None:
    for file, result in results.items():
        totals = [[file, result["queries"], result["out_of_scope"], result["accuracy"]]]
        show_table(("file", "queries", "out of scope", "accuracy"), totals)
        points = result["curve"]
        show_table(list(points[0]), (list(point.values()) for point in points))
        if result["confused"]:
            show_table(("entry", "entry", "queries"), result["confused"], "Most confused")


def threshold(
    files: Annotated[list[Path] | None, Argument(help=_FILES)] = None,
    *,
    precision: Annotated[float, Option(min=0, max=1, help="The precision wanted.")] = 0.9,
    positive: Annotated[
        float | None, Option(help="The least gold score of a match; by default 3/4 up the scale.")
    ] = None,
    path: IndexOption = None,
    as_json: o.AsJson = False,
    pipeline: o.GlossedPipeline,
    columns: o.Columns = None,
    gold: o.Gold = None,
    scale: o.Scale = None,
    reading: o.Reading,
) -> None:
    """Find the threshold for a precision, and show precision against coverage on held-out rows."""
    import numpy as np

    from ..index.quality import outcomes
    from ..index.thresholds import Point, choose
    from ..io.datasets import read_labelled
    from ..pipeline.parallel import loaded

    files, path = index_among(files or [], path)
    if len(files) > 1 or not (files or path):
        raise ValueError("Give one file of labelled rows, or an index with labels.")
    with reading.options(columns, gold=gold, scale=scale) as options:
        if path:
            index = loaded(pipeline.spec_of_index(path))
            scores, is_right = outcomes(trials_of(index, next(iter(files), None), options))
            use = "--min-confidence" if index.all_labels() else "--min-score"
        else:
            data = read_labelled(files[0], options)
            scores = pipeline.load().score_pairs(data.pairs)
            least = (data.scale[0] + 3 * data.scale[1]) / 4 if positive is None else positive
            is_right, use = np.array(data.gold) >= least, "--threshold"
    chosen, curve = choose(scores, is_right, precision)
    if as_json:
        points = [point._asdict() for point in curve]
        show_json({"chosen": chosen and chosen._asdict(), "curve": points})
    else:
        shown = sorted([*curve, *filter(None, [chosen])], key=lambda point: point.threshold)
        rows = ([*point, "chosen" * (point is chosen)] for point in shown)
        show_table([*Point._fields, ""], rows, f"{use}, on held-out rows")
    if chosen is None:
        raise ValueError(f"No threshold reaches a precision of {precision:g}. Ask for less.")
