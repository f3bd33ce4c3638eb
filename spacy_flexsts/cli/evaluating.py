"""evaluate and threshold."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from . import options as o
from .answers import index_among, trials_of
from .console import show_json, show_table, tracked

if TYPE_CHECKING:
    from ..io.datasets import Labelled
    from ..pipeline.parallel import Workers

_FILES = "Labelled pairs; or an index, with any queries and their right labels or ids."
IndexOption = Annotated[Path | None, Option("--index", help="Try this index's answers.")]


def evaluate(
    files: Annotated[list[Path] | None, Argument(help=_FILES)] = None,
    *,
    path: IndexOption = None,
    relation: o.AsRelations = False,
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
    from ..pipeline.parallel import Workers
    from ..storage import write_bytes

    o.check_no_table(output)
    files, path = index_among(files or [], path)
    if not (files or path):
        raise ValueError("Give a file of labelled pairs, or an index.")
    results = {}
    with reading.options(columns, gold=gold, scale=scale) as options:
        if path:
            from ..pipeline.parallel import loaded

            index = loaded(pipeline.spec_of_index(path))
            for file in files or [path]:
                results[str(file)] = quality(trials_of(index, file if files else None, options))
        else:
            workers = Workers(pipeline.spec(), n_process)
            for file in files:
                results[str(file)] = _of_pairs(workers, o.labelled(file, options, relation))
    if output:
        write_bytes(output, cells.as_json(results, indent=2).encode())
    if as_json:
        show_json(results)
    else:
        (_show_answers if path else _show_pairs)(results)


def _of_pairs(workers: "Workers", data: "Labelled") -> dict[str, Any]:
    """A model without relations is measured on its scores alone, if the file has gold ones."""
    import numpy as np

    from ..learn.metrics import report
    from ..pipeline.parallel import loaded
    from ..relate.labels import agreement

    result: dict[str, Any] = {}
    if data.pairs or not data.relations:
        scores = np.fromiter(tracked(workers.score(data.pairs), "Scoring", len(data.pairs)), float)
        result |= report([(scores, np.array(data.gold))], data.scale)
    if data.relations and (not data.pairs or loaded(workers.spec).current_relator()):
        found = workers.relate(row[:2] for row in data.relations)
        chances = np.array(list(tracked(found, "Relating", len(data.relations))))
        result["relations"] = agreement(chances, [label for _, _, label in data.relations])
    return result


def _show_pairs(results: dict[str, Any]) -> None:
    keys = ("pairs", "pearson", "pearson_interval", "spearman", "mse")
    if scored := [
        [file, *map(each.get, keys)] for file, each in results.items() if "pairs" in each
    ]:
        show_table(("file", "pairs", "Pearson", "95% interval", "Spearman", "MSE"), scored)
    related = [
        [f, *each["relations"].values()] for f, each in results.items() if "relations" in each
    ]
    if related:
        show_table(("file", "pairs", "accuracy", "macro F1"), related, "Relations")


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
    from ..pipeline.similarity_component import similarity_of

    files, path = index_among(files or [], path)
    if len(files) > 1 or not (files or path):
        raise ValueError("Give one file of labelled rows, or an index with labels.")
    with reading.options(columns, gold=gold, scale=scale) as options:
        if path:
            from ..pipeline.parallel import loaded

            index = loaded(pipeline.spec_of_index(path))
            scores, is_right = outcomes(trials_of(index, next(iter(files), None), options))
            use = "--min-confidence" if index.all_labels() else "--min-score"
        else:
            data = o.labelled(files[0], options)
            scores = similarity_of(pipeline.spec().load()).score_pairs(data.pairs)
            least = (data.scale[0] + 3 * data.scale[1]) / 4 if positive is None else positive
            is_right, use = np.array(data.gold) >= least, "--threshold"
    chosen, curve = choose(scores, is_right, precision)
    if as_json:
        show_json(
            {"chosen": chosen and chosen._asdict(), "curve": [point._asdict() for point in curve]}
        )
    else:
        rows = [
            [*point, "chosen" * (point is chosen)]
            for point in sorted([*curve, *filter(None, [chosen])], key=lambda p: p.threshold)
        ]
        show_table([*Point._fields, ""], rows, f"{use}, on held-out rows")
    if chosen is None:
        raise ValueError(f"No threshold reaches a precision of {precision:g}. Ask for less.")
