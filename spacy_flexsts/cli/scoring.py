"""compare, score and embed."""

from functools import partial
from itertools import tee
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from . import options as o
from .console import note, show, show_json, tracked
from .documents import files_among, read_document


def compare(
    a: Annotated[str, Argument(metavar="TEXT_OR_FILE")],
    b: Annotated[str, Argument(metavar="TEXT_OR_FILE")],
    *,
    explain: Annotated[
        bool, Option("--explain", help="Show the links and conflicts, or what was changed.")
    ] = False,
    relation: Annotated[bool, Option("--relation", help="Print the relation too.")] = False,
    as_json: o.AsJson = False,
    html: Annotated[Path | None, Option(help="Draw the explanation in this file.")] = None,
    are_files: Annotated[bool | None, Option("--files/--texts", help="What both are.")] = None,
    encoding: Annotated[str | None, Option(help="The files', such as utf-8 or cp1252.")] = None,
    pipeline: o.GlossedPipeline,
) -> None:
    """Score two texts, or two files of text, from 0 to 1."""
    from ..io.guard import check_file
    from ..storage import write_bytes

    given = [Path(each) if are_files else None for each in (a, b)]
    paths = files_among((a, b)) if are_files is None else given
    if html:
        check_file(html, filter(None, paths))
    texts = [read_document(p, encoding) if p else x for p, x in zip(paths, (a, b), strict=True)]
    similarity = pipeline.load()
    if relation:
        similarity.required_relator()  # refuses one of the papers' systems
    x, y = map(similarity.nlp, texts)
    found = x._.sts_explain(y) if explain or relation or html else None
    score = found.score if found else x._.sts(y)
    label = found.relation.label if found and relation else ""
    if found and html:
        write_bytes(html, found.to_html().encode())
    if as_json:
        brief = {"score": score} | ({"relation": label} if label else {})
        show_json(found.to_dict() if found and explain else brief)
    else:
        show(found if explain else f"{score:.4f} {label}".strip())


def score(
    file: o.File,
    *,
    output: Annotated[
        Path | None, Option("--output", "-o", help=f"A {o.TABLES} or ASSIN .xml.")
    ] = None,
    relation: Annotated[bool, Option("--relation", help="Add the relation too.")] = False,
    two_labels: Annotated[
        bool, Option("--two-labels", help="In XML, write a paraphrase as an entailment (ASSIN 2).")
    ] = False,
    pipeline: o.GlossedPipeline,
    columns: o.Columns = None,
    reading: o.Reading,
    n_process: o.Processes = 1,
    scheduler: o.Scheduler = None,
) -> None:
    """Add an sts column to a file of pairs. Without --output, print CSV."""
    from ..io.table import PAIRS, open_table
    from ..io.writers import new_names, write_rows, write_submission
    from ..pipeline.parallel import Workers, loaded
    from ..relate.labels import assin_name

    o.check_suffix(output, ".xml")
    is_xml = output is not None and output.suffix.lower() == ".xml"
    if two_labels and not (relation and is_xml):
        raise ValueError("--two-labels goes with --relation and an --output that ends in .xml.")
    workers = Workers(pipeline.spec(), n_process, scheduler, note)
    if relation:
        loaded(workers.spec).required_relator()  # refuses a paper's system before any output
    with reading.options(columns) as options, open_table(file, PAIRS, options) as table:
        kept, sent = tee(table)
        found = tracked(workers.cells((texts for _, texts in sent), relation), "Scoring")
        rows = ([*row.as_written(), *cells] for cells, (row, _) in zip(found, kept, strict=True))
        if output and is_xml:
            name = partial(assin_name, has_paraphrases=not two_labels) if relation else None
            write_submission(output, table.layout, rows, name)
        else:
            added = new_names(["sts", "relation"] if relation else ["sts"], table.header)
            write_rows(output, table.header + added, rows, table.layout.schema)


def embed(
    file: o.File,
    *,
    output: Annotated[Path | None, Option("--output", "-o", help=f"A .npy, {o.TABLES}.")] = None,
    pipeline: o.GlossedPipeline,
    column: o.Column = None,
    reading: o.Reading,
    n_process: o.Processes = 1,
    scheduler: o.Scheduler = None,
) -> None:
    """Add a vector column to a file of texts, or write a NumPy matrix. By default, print CSV."""
    import numpy as np

    from ..io.table import TEXTS, joined, open_table
    from ..io.writers import new_names, write_rows
    from ..pipeline.parallel import Workers, loaded
    from ..storage import replacing

    o.check_suffix(output, ".npy")
    workers = Workers(pipeline.spec(), n_process, scheduler, note)
    with reading.options(column) as options, open_table(file, TEXTS, options) as table:
        if output and output.suffix.lower() == ".npy":
            vectors = tracked(workers.embed(joined(texts) for _, texts in table), "Embedding")
            width = loaded(workers.spec).embed([]).shape[1]
            matrix = np.fromiter(vectors, (np.float32, width))
            with replacing(output) as scratch, scratch.open("wb") as stream:
                np.save(stream, matrix)
            note(f"Wrote {len(matrix)} vectors to {output}, one for each row that is not empty.")
            return
        kept, sent = tee(table)
        vectors = tracked(workers.embed(joined(texts) for _, texts in sent), "Embedding")
        rows = (
            [*row.as_written(), vector.astype(float).round(6).tolist()]
            for vector, (row, _) in zip(vectors, kept, strict=True)
        )
        header = table.header + new_names(["vector"], table.header)
        write_rows(output, header, rows, table.layout.schema)
