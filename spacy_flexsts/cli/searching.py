"""index and search."""

import json
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from . import options as o
from .console import note, progress, show, show_json, show_table, tracked

if TYPE_CHECKING:
    from ..io.datasets import TextTable
    from ..pipeline.index import Index
    from ..pipeline.requests import Found


def index(
    file: o.File,
    *,
    output: Annotated[Path, Option("--output", "-o", help="The index file to write.")],
    pipeline: o.GlossedPipeline,
    column: o.Column = None,
    id_column: o.IdColumn = None,
    label: o.LabelColumn = None,
    reading: o.Reading,
    n_process: o.Processes = 1,
    scheduler: o.Scheduler = None,
) -> None:
    """Index a file of texts. Its other columns become each text's metadata."""
    from ..io.datasets import read_texts
    from ..pipeline.index import Index
    from ..pipeline.parallel import Workers

    o.check_no_table(output)
    spec = pipeline.spec()
    with reading.options(column, id=id_column, label=label) as options:
        table = read_texts(file, options, keeps_ids=True)
    if not any(map(str.strip, table.texts)):
        raise ValueError(f"{file} has no texts, so {output} is not written. Check the export.")
    built = Index(spec.load())
    built.use_workers(Workers(spec, n_process, scheduler, note))
    with progress("Indexing"):
        built.add(table.texts, ids=table.rows, metadata=_metadata(table), labels=table.labels)
        built.save(output)
    labels = f", under {len({*built.all_labels()} - {None})} labels," if table.labels else ""
    note(f"Indexed {len(built)} texts{labels} in {output}.")


def _metadata(table: "TextTable") -> list[dict[str, Any]]:
    """Each row's other filled cells, as JSON values. Texts that were joined are kept apart too."""
    from ..io.cells import as_json, is_blank
    from ..io.writers import distinct_keys

    layout = table.layout
    used = {*(layout.texts if len(layout.texts) == 1 else ()), layout.id, layout.entry}
    keys = {i: key for i, key in enumerate(distinct_keys(table.header)) if i not in used}
    cells = [
        {key: row.cells[i] for i, key in keys.items() if not is_blank(row.cells[i])}
        for row in table.rows.values()
    ]
    return list(json.loads(as_json(cells)))


def search(
    path: Annotated[Path, Argument(metavar="INDEX", help="A file written by flexsts index.")],
    query: Annotated[str | None, Argument(help="The text to look for.")] = None,
    *,
    queries: Annotated[Path | None, Option(help="A file of queries, in place of one.")] = None,
    k: Annotated[int, Option("-k", "--k", min=1, help="Hits a query.")] = 5,
    min_score: Annotated[float, Option(min=0, max=1, help="Anything lower is no match.")] = 0.0,
    min_confidence: Annotated[
        float, Option(min=0, max=1, help="The same, for an index with labels.")
    ] = 0.0,
    where: Annotated[
        list[str] | None, Option(metavar="COLUMN=VALUE", help="Only the rows with this value.")
    ] = None,
    carry: Annotated[
        str | None, Option(help="With --queries, copy these columns of the match: A,B or all.")
    ] = None,
    explain: Annotated[bool, Option("--explain", help="Explain the best hit.")] = False,
    as_json: o.AsJson = False,
    output: o.OutputTable = None,
    pipeline: o.Pipeline,
    column: o.Column = None,
    reading: o.Reading,
    n_process: o.Processes = 1,
    scheduler: o.Scheduler = None,
) -> None:
    """Find the indexed texts that match a query; in an index with labels, the best labels."""
    from ..io.table import TEXTS, joined, open_table
    from ..io.writers import new_names, write_rows
    from ..pipeline.parallel import Workers, loaded
    from ..pipeline.requests import Request

    if (query is None) == (queries is None):
        raise ValueError("Give one query, or a file of them with --queries.")
    if ((output or carry) and not queries) or (queries and (explain or as_json)):
        raise ValueError(
            "--explain and --json go with one query; --output and --carry with --queries."
        )
    o.check_suffix(output)
    spec = pipeline.spec_of_index(path)
    opened: Index = loaded(spec)
    request = Request.checked(opened, k, min_score, min_confidence, where or (), carry)
    if not queries:
        _show_found(request.found(opened, [query or ""])[0], request.by_label, explain, as_json)
        return
    workers = Workers(spec, n_process, scheduler, note)
    with reading.options(column) as options, open_table(queries, TEXTS, options) as table:
        kept, sent = tee(table)
        found = tracked(workers.search((joined(texts) for _, texts in sent), request), "Searching")
        rows = (
            [*row.as_written(), *hit]
            for hits, (row, _) in zip(found, kept, strict=True)
            for hit in hits or [[""] * len(request.fields)]
        )
        header = table.header + new_names(request.fields, table.header)
        write_rows(output, header, rows, table.layout.schema)


def _show_found(found: "list[Found]", by_label: bool, explain: bool, as_json: bool) -> None:
    if as_json:
        show_json(
            [
                each.hit.to_dict()
                | ({"confidence": each.confidence, "margin": each.margin} if by_label else {})
                | ({"explanation": each.hit.explain().to_dict()} if explain else {})
                for each in found
            ]
        )
    elif not found:
        print("No match.")
    else:
        names = ("label", "confidence") * by_label + ("id", "score", "margin", "text")
        rows = (
            [hit.label, confidence] * by_label
            + [hit.id, hit.score, margin, hit.text[slice(*hit.span)]]
            for hit, confidence, margin in found
        )
        show_table(names, rows)
        if explain:
            show(found[0].hit.explain())
