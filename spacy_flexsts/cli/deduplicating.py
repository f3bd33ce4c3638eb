"""dedupe."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from . import options as o
from .console import note, progress, tracked

if TYPE_CHECKING:
    from ..index.criterion import Pair
    from ..index.duplicates import Duplicates
    from ..io.datasets import TextTable

_CONFLICTS = (
    "The kinds that block a merge: A,B or none. By default those of values, and with --threshold "
    "all. Texts must still be equivalent, or reach --threshold."
)


def dedupe(
    file: o.File,
    *,
    output: Annotated[Path | None, Option("--output", "-o", help=f"A {o.TABLES} or .html.")] = None,
    threshold: Annotated[
        float | None, Option(help="Merge by this least score, and not by the relation.")
    ] = None,
    conflicts: Annotated[str | None, Option(help=_CONFLICTS)] = None,
    decisions: Annotated[
        Path | None, Option(help="Rows of a,b,decision: two ids, and merge or apart.")
    ] = None,
    clusters: Annotated[
        bool, Option("--clusters", help="List every row with its survivor.")
    ] = False,
    survivors: Annotated[
        bool, Option("--survivors", help="Write the input with one row for each cluster.")
    ] = False,
    pipeline: o.GlossedPipeline,
    column: o.Column = None,
    id_column: o.IdColumn = None,
    reading: o.Reading,
    n_process: o.Processes = 1,
    scheduler: o.Scheduler = None,
) -> None:
    """List the pairs to review, the likeliest first, and the merges. By default, print CSV."""
    from ..explain.review import Item, review_page
    from ..index.criterion import Criterion
    from ..index.decisions import checked_decisions
    from ..io.datasets import read_texts
    from ..io.decision_files import read_decisions
    from ..io.writers import write_rows
    from ..pipeline.index import Index
    from ..pipeline.parallel import Workers
    from ..storage import write_bytes

    o.check_suffix(output, ".html")
    page = output if output and output.suffix.lower() == ".html" else None
    if survivors and (clusters or page):
        raise ValueError("--survivors writes a table of its own. Drop --clusters, or the .html.")
    spec = pipeline.spec()
    kinds = None if conflicts is None else {*o.names(conflicts.lower())} - {"none"}
    with reading.options(column, id=id_column) as options:
        table = read_texts(file, options)
    texts = table.texts_by_id
    decided = read_decisions(decisions, note, table) if decisions else []
    # Bad options and decisions are refused before the long part.
    Criterion.checked(threshold, kinds, has_relations=True)
    checked_decisions(decided, {key: slot for slot, key in enumerate(texts)})
    nlp = spec.load()
    index = Index(nlp)
    index.use_workers(Workers(spec, n_process, scheduler, note))
    with progress("Indexing"):
        index.add(texts.values(), ids=texts)
    found = index.duplicates(
        threshold,
        conflicts=kinds,
        decisions=decided,
        track=lambda rows: tracked(rows, "Comparing", len(rows)),
    )
    if page:
        items = {
            key: Item(str(key), row.number - row.unseen_lines, texts[key])
            for key, row in table.rows.items()
        }
        write_bytes(page, review_page(items, found.pairs, decided, str(nlp.lang)))
    elif clusters:
        _write_clusters(output, table, found)
    elif survivors:
        gone = {key for cluster in found.clusters for key in cluster[1:]}
        kept = (row.as_written() for key, row in table.rows.items() if key not in gone)
        write_rows(output, table.header, kept, table.layout.schema)
    else:
        header = ["id_a", "id_b", "sts", "status", "conflicts", "text_a", "text_b"]
        rows = ([*_cells(pair, table), texts[pair.a], texts[pair.b]] for pair in found.pairs)
        write_rows(output, header, rows)
    queue = [_status(pair) for pair in found.pairs if not pair.merged]
    note(
        f"Clusters: {len(found.clusters)}. Pairs to review: {len(queue)}. "
        f"Pairs flagged for a conflict: {queue.count('conflict')}."
    )


def _status(pair: "Pair") -> str:
    return "merged" if pair.merged else "conflict" if pair.conflicts else "review"


def _cells(pair: "Pair", table: "TextTable") -> list[Any]:
    ids = map(table.written_id, (pair.a, pair.b))
    return [*ids, round(pair.score, 6), _status(pair), " ".join(pair.conflicts)]


def _write_clusters(output: Path | None, table: "TextTable", found: "Duplicates") -> None:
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
