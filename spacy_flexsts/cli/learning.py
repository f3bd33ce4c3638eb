"""train, adapt, vectors and neighbours."""

from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from . import options as o
from .console import note, progress, show_table, tracked


def train(
    files: Annotated[list[Path], Argument(help="Pairs with gold scores or relations; decisions.")],
    *,
    output: o.OutputFolder,
    relation: o.AsRelations = False,
    texts: Annotated[Path | None, Option(help="The file whose ids the decisions name.")] = None,
    method: Annotated[str, Option(help="auto, ridge or trees.")] = "auto",
    config: Annotated[Path | None, Option(help="Fit the system of this config file.")] = None,
    encoder: Annotated[str | None, Option(help="Add a sentence-transformers model.")] = None,
    pipeline: o.GlossedPipeline,
    columns: o.Columns = None,
    column: o.Column = None,
    id_column: o.IdColumn = None,
    gold: o.Gold = None,
    scale: o.Scale = None,
    reading: o.Reading,
) -> None:
    """Fit the score, the relation or both to your labelled pairs, and save the pipeline."""
    from ..io.datasets import read_texts
    from ..pipeline.loading import assemble, import_code, save
    from ..pipeline.similarity_component import similarity_of
    from .gold import decided_relations, labelled

    with reading.options(columns or column, id=id_column, gold=gold, scale=scale) as options:
        if texts:
            table = read_texts(texts, options)
            read = [decided_relations(file, table) for file in files]
        else:
            read = [labelled(file, options, relation) for file in files]
    scored = [row for data in read for row in data.unit_rows()]
    related = [row for data in read for row in data.relations]
    if config:
        if encoder or "," in (pipeline.lang or ""):
            note(f"{config} sets the encoder and the languages, so the options do not.")
        import_code(pipeline.code)
        similarity = similarity_of(assemble(config, pipeline.model, fit=False))
        if glossary := pipeline.glossary_rows():
            similarity.set_glossary(glossary)
    else:
        similarity = pipeline.load(encoder=encoder)
        if encoder and similarity.identity().encoder != encoder:
            note(f"{pipeline.model} keeps its own system, so --encoder is not added. Use --lang.")
    report = of_relations = None
    with progress("Fitting"):
        if scored or not related:
            report = similarity.fit(scored, scale=(0, 1), method=method)
        try:
            of_relations = similarity.fit_relations(related) if related else None
        except ValueError as error:
            if not scored:
                raise
            note(f"Only the score was fitted. {error}")
    save(similarity.nlp, output)
    if report:
        qualities = [("before", *report.before), ("after", *report.after)]
        title = f"{report.method}, {report.pairs} pairs"
        show_table(("held out", "Pearson", "MSE (0 to 1)"), qualities, title)
    if of_relations:
        accuracies = [("before", of_relations.before), ("after", of_relations.after)]
        show_table(("held out", "accuracy"), accuracies, f"relations, {of_relations.pairs} pairs")


def adapt(
    corpus: o.Corpus,
    *,
    output: o.OutputFolder,
    teacher: Annotated[
        str | None, Option(help="Learn from this sentence-transformers model.")
    ] = None,
    vectors: Annotated[Path | None, Option(help="Start from this word2vec or GloVe file.")] = None,
    theta: Annotated[float | None, Option(help="Link words more similar than this.")] = None,
    eta: Annotated[float | None, Option(help="The step of the add rule.")] = None,
    rounds: Annotated[int | None, Option(help="How many rounds.")] = None,
    update: Annotated[str | None, Option(help="add or average.")] = None,
    aligner: Annotated[str | None, Option(help="maximum or hungarian.")] = None,
    pipeline: o.GlossedPipeline,
    columns: o.Columns = None,
    reading: o.Reading,
) -> None:
    """Learn your field from a corpus without labels: from a teacher, or by Kajiwara's method."""
    from ..io.corpus import read_corpus
    from ..io.vector_files import read_vectors
    from ..pipeline.loading import save

    if vectors:
        table = read_vectors(vectors)
        note(f"Read {vectors} as {len(table.words):,} vectors of {table.matrix.shape[1]} numbers.")
    similarity = _over_vectors(pipeline, table) if vectors else pipeline.load()
    given = {"theta": theta, "eta": eta, "rounds": rounds, "update": update, "aligner": aligner}
    settings: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    with (
        reading.options(columns) as options,
        progress("Learning" if teacher else "Rounds", rounds) as advance,
    ):
        texts = read_corpus(corpus, options)
        moved = similarity.adapt(texts, teacher=teacher, on_round=advance, **settings)
    save(similarity.nlp, output)
    show_table(("word", "word", "before", "after"), moved, "The pairs that moved most")


def _over_vectors(pipeline: o.Pipeline, table: Any) -> Any:
    """The default system reads only the shipped vectors, so a user's own get another system."""
    system = {"@misc": "flexsts.Symbolic.v1", "measure": {"@misc": "flexsts.Vectors.v1"}}
    similarity = pipeline.load(system=system | {"by_frequency": True, "normaliser": "both"})
    similarity.added_vectors().attach(table)
    return similarity


def vectors(
    corpus: o.Corpus,
    *,
    output: o.OutputVectors,
    size: Annotated[int, Option(help="How many of the commonest lemmas.")] = 24_000,
    window: Annotated[int, Option(help="Neighbours on each side.")] = 4,
    dimensions: Annotated[int, Option(help="How many singular values.")] = 300,
    weighting: Annotated[str, Option(help="ppmi or log.")] = "ppmi",
    exponent: Annotated[float, Option(help="The power of the singular values.")] = 0.0,
    seed: int = 0,
    pipeline: o.Pipeline,
    columns: o.Columns = None,
    reading: o.Reading,
    n_process: Annotated[int | None, Option(min=1, help="By default 2 for over 20 MB.")] = None,
    scheduler: o.Scheduler = None,
) -> None:
    """Build HAL+SVD word vectors from a corpus."""
    from ..io.corpus import read_corpus
    from ..io.vector_files import write_vectors
    from ..papers.hal import HalSettings, hal_vectors
    from ..pipeline.loading import save
    from ..pipeline.parallel import Workers

    settings = HalSettings(size, window, dimensions, weighting, exponent, seed)
    n_process = n_process or 1 + (sum(f.stat().st_size for f in corpus if f.is_file()) > 20e6)
    workers = Workers(pipeline.spec(), n_process, scheduler, note)
    with reading.options(columns) as options:
        texts = tracked(read_corpus(corpus, options), "Counting texts")
        table = hal_vectors(workers.count(texts, window), settings)
    if output.suffix.lower() in o.VECTOR_SUFFIXES:
        write_vectors(output, table)
    else:
        save(_over_vectors(pipeline, table).nlp, output)
    note(f"Wrote {len(table.words)} vectors of {table.matrix.shape[1]} dimensions to {output}.")


def neighbours(
    word: str,
    *,
    k: Annotated[int, Option("-k", "--k", min=1, help="How many.")] = 10,
    pipeline: o.Pipeline,
) -> None:
    """List the words most similar to a word."""
    show_table(("word", "similarity"), pipeline.load().added_vectors().neighbours(word, k))
