"""dedupe."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from . import options as o
from .console import note, progress, tracked

if TYPE_CHECKING:
    from ..index.duplicates import Duplicates
    from ..io.datasets import TextTable


def dedupe(
    file: o.File,
    *,
    output: Annotated[Path | None, Option("--output", "-o", help=f"A {o.TABLES} or .html.")] = None,
    threshold: Annotated[
        float | None, Option(help="Merge by this least score, and not by the relation.")
    ] = None,
    conflicts: Annotated[
        str | None,
        Option(
            help="The kinds that block a merge: A,B or none. By default all. Texts must still be "
            "equivalent, or reach --threshold."
        ),
    ] = None,
    clusters: Annotated[
        bool, Option("--clusters", help="List every row with its survivor.")
    ] = False,
    pipeline: o.GlossedPipeline,
    column: o.Column = None,
    id_column: o.IdColumn = None,
    reading: o.Reading,
    n_process: o.Processes = 1,
    scheduler: o.Scheduler = None,
) -> None:
    """List duplicate pairs to review, the most doubtful first. Without --output, print CSV."""
    from ..index.report import pair_rows, status
    from ..index.review import Review
    from ..io.datasets import read_texts
    from ..io.writers import write_rows
    from ..pipeline.index import Index
    from ..pipeline.parallel import Workers
    from ..storage import write_bytes

    o.check_suffix(output, ".html")
    spec = pipeline.spec()
    kinds = None if conflicts is None else {*o.names(conflicts.lower())} - {"none"}
    with reading.options(column, id=id_column) as options:
        table = read_texts(file, options)
    nlp = spec.load()
    index = Index(nlp)
    index.duplicates(threshold, conflicts=kinds)  # refuses a bad option before the long part
    index.use_workers(Workers(spec, n_process, scheduler, note))
    texts = dict(zip(table.rows, table.texts, strict=True))
    with progress("Indexing"):
        index.add(texts.values(), ids=texts)
    found = index.duplicates(
        threshold, conflicts=kinds, track=lambda items: tracked(items, "Comparing", len(texts))
    )
    if output and output.suffix.lower() == ".html":
        write_bytes(output, Review(found, texts, str(nlp.lang)).page().encode())
    elif clusters:
        _write_survivors(output, table, found)
    else:
        write_rows(output, *pair_rows(found, texts, table.written_id))
    flagged = sum(status(pair) == "conflict" for pair in found.pairs)
    note(f"Clusters: {len(found.clusters)}. Pairs flagged for a conflict: {flagged}.")


def _write_survivors(output: Path | None, table: "TextTable", found: "Duplicates") -> None:
    """The user's rows, each with its survivor's id. Ids that were counted get a column first."""
    from ..io.writers import new_names, write_rows

    survivors = {key: cluster[0] for cluster in found.clusters for key in cluster}
    counted = new_names(["id"], table.header) if table.layout.id is None else []
    rows = (
        [*[key] * len(counted), *row.as_written(), table.written_id(survivors.get(key, key))]
        for key, row in table.rows.items()
    )
    header = counted + table.header + new_names(["survivor"], table.header)
    write_rows(output, header, rows, table.layout.schema)
