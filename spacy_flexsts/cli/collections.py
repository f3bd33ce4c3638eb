"""index, search, dedupe and threshold."""

from itertools import tee
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from . import options as o
from .console import note, show, show_json, show_table, tracked

IndexFile = Annotated[Path, Argument(metavar="INDEX", help="A file written by flexsts index.")]


def index(
    file: o.File,
    output: Annotated[Path, Option("--output", "-o", help="The index file to write.")],
    lang: o.Lang = None,
    model: o.Model = None,
    glossary: o.Glossary = None,
    column: o.Column = None,
    id_column: o.IdColumn = None,
    encoding: o.Encoding = None,
    header: o.Header = None,
    skip: o.Skip = False,
) -> None:
    """Index a file of texts. Its other columns become each text's metadata."""
    from ..files.table import read_collection
    from ..files.writers import check_output
    from ..pipeline.index import Index
    from ..pipeline.loading import Source

    check_output(output, [file, glossary])
    with o.reading(column, encoding, header, skip) as options:
        found = read_collection(file, options, id_column)
    nlp = Source.of(lang, model, glossary).load()
    Index(nlp, found.texts, ids=found.ids, metadata=found.metadata).save(output)
    note(f"Indexed {len(found.texts)} texts in {output}.")


def search(
    path: IndexFile,
    query: Annotated[str | None, Argument(help="The text to look for.")] = None,
    queries: Annotated[Path | None, Option(help="A file of queries, in place of one.")] = None,
    k: Annotated[int, Option("-k", "--k", min=1, help="Hits a query.")] = 5,
    min_score: Annotated[float, Option(min=0, max=1, help="Anything lower is no match.")] = 0.0,
    explain: Annotated[bool, Option("--explain", help="Explain the best hit.")] = False,
    as_json: o.AsJson = False,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A .csv, .tsv, .jsonl or .xlsx.")
    ] = None,
    lang: o.Lang = None,
    model: o.Model = None,
    column: o.Column = None,
    encoding: o.Encoding = None,
    header: o.Header = None,
    skip: o.Skip = False,
    n_process: o.Processes = 1,
    scheduler: o.Scheduler = None,
) -> None:
    """Find the indexed texts that match a query, or each query of a file."""
    from ..files.table import open_table
    from ..files.writers import SUFFIXES, check_output, write_rows
    from ..pipeline.loading import Source
    from ..pipeline.parallel import HIT_FIELDS, Workers

    if (query is None) == (queries is None):
        raise ValueError("Give one query, or a file of them with --queries.")
    if (output and not queries) or (queries and (explain or as_json)):
        raise ValueError("--explain and --json go with one query, and --output with --queries.")
    check_output(output, [path, queries], SUFFIXES)
    source = Source.of_index(path, lang, model)
    if queries:
        with (
            o.reading(column, encoding, header, skip) as options,
            open_table(queries, 1, options) as table,
        ):
            kept, sent = tee(table)
            found = Workers(source, n_process, scheduler).search(
                (text for _, (text,) in sent), k, min_score
            )
            rows = (
                [*row.cells, *hit]
                for hits, (row, _) in zip(tracked(found, "Searching"), kept, strict=True)
                for hit in hits or [[""] * len(HIT_FIELDS)]
            )
            write_rows(output, [*table.header, *HIT_FIELDS], rows)
        return
    hits = source.load_index().search(query or "", k, min_score=min_score)
    if as_json:
        fields = ("id", "text", "score", "margin", "metadata")
        show_json(
            [
                {name: getattr(hit, name) for name in fields}
                | ({"explanation": hit.explain().to_dict()} if explain else {})
                for hit in hits
            ]
        )
    elif not hits:
        print("No match.")
    else:
        show_table(
            ("id", "score", "margin", "text"), ([h.id, h.score, h.margin, h.text] for h in hits)
        )
        if explain:
            show(hits[0].explain())


def dedupe(
    file: o.File,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A .csv, .tsv, .jsonl, .xlsx or .html file.")
    ] = None,
    threshold: Annotated[float, Option(help="The least score of a duplicate.")] = 0.8,
    clusters: Annotated[
        bool, Option("--clusters", help="List every text with its survivor.")
    ] = False,
    lang: o.Lang = None,
    model: o.Model = None,
    glossary: o.Glossary = None,
    column: o.Column = None,
    id_column: o.IdColumn = None,
    encoding: o.Encoding = None,
    header: o.Header = None,
    skip: o.Skip = False,
) -> None:
    """List duplicate pairs to review. Without --output, print CSV."""
    from ..files.table import read_collection
    from ..files.writers import SUFFIXES, check_output, write_rows
    from ..pipeline.index import Index
    from ..pipeline.loading import Source
    from ..search import report
    from ..storage import write_bytes

    check_output(output, [file, glossary], (*SUFFIXES, ".html"))
    with o.reading(column, encoding, header, skip) as options:
        rows = read_collection(file, options, id_column)
    nlp = Source.of(lang, model, glossary).load()
    texts = dict(zip(rows.ids, rows.texts, strict=True))
    found = Index(nlp, rows.texts, ids=rows.ids).duplicates(
        threshold, track=lambda items: tracked(items, "Comparing", len(texts))
    )
    if output and output.suffix.lower() == ".html":
        page = report.as_html(
            found, texts, lambda a, b: nlp(a)._.sts_explain(nlp(b)), str(nlp.lang)
        )
        write_bytes(output, page.encode())
    elif clusters:
        write_rows(output, *report.text_rows(found, texts, rows.metadata))
    else:
        write_rows(output, *report.pair_rows(found, texts))
    flagged = sum(bool(pair.conflicts) for pair in found.pairs)
    note(f"Clusters: {len(found.clusters)}. Pairs flagged for a conflict: {flagged}.")


def threshold(
    file: Annotated[
        Path, Argument(help="Labelled pairs; with --index, queries and their right ids.")
    ],
    precision: Annotated[float, Option(min=0, max=1, help="The precision wanted.")] = 0.9,
    positive: Annotated[
        float | None, Option(help="The least gold score of a match; by default 3/4 up the scale.")
    ] = None,
    path: Annotated[
        Path | None, Option("--index", help="Find search's --min-score for this index.")
    ] = None,
    as_json: o.AsJson = False,
    lang: o.Lang = None,
    model: o.Model = None,
    glossary: o.Glossary = None,
    columns: o.Columns = None,
    gold: o.Gold = None,
    scale: o.Scale = None,
    encoding: o.Encoding = None,
    header: o.Header = None,
    skip: o.Skip = False,
) -> None:
    """Find the threshold for a precision, and show precision against coverage on held-out rows."""
    import numpy as np

    from ..files.table import read_answers
    from ..pipeline.loading import Source
    from ..pipeline.similarity import similarity_of
    from ..search.thresholds import Point, choose

    scores: Any
    with o.reading(columns, encoding, header, skip, gold, scale) as options:
        if path:
            answers = read_answers(file, options)
            found = (
                Source.of_index(path, lang, model).load_index().search([q for q, _ in answers], 1)
            )
            scores = [hits[0].score if hits else 0.0 for hits in found]
            is_right = [
                bool(h) and str(h[0].id) == key for h, (_, key) in zip(found, answers, strict=True)
            ]
        else:
            data = o.labelled(file, options)
            scores = similarity_of(Source.of(lang, model, glossary).load()).score_pairs(data.pairs)
            least = (data.scale[0] + 3 * data.scale[1]) / 4 if positive is None else positive
            is_right = [value >= least for value in data.gold]
    chosen, curve = choose(np.array(scores), np.array(is_right, bool), precision)
    if as_json:
        show_json(
            {"chosen": chosen and chosen._asdict(), "curve": [point._asdict() for point in curve]}
        )
    else:
        rows = [
            [*point, "chosen" * (point is chosen)]
            for point in sorted([*curve, *filter(None, [chosen])], key=lambda p: p.threshold)
        ]
        show_table([*Point._fields, ""], rows, "On held-out rows")
    if chosen is None:
        raise ValueError(f"No threshold reaches a precision of {precision:g}. Ask for less.")
