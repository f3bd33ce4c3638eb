"""Try an index on queries whose right answers are known, for evaluate and threshold."""

from pathlib import Path
from typing import TYPE_CHECKING

from .console import note

if TYPE_CHECKING:
    from ..index.quality import Trial
    from ..io.layout import Options
    from ..pipeline.index import Index


def trials_of(index: "Index", file: Path | None, options: "Options") -> "list[Trial]":
    """With no file, the index's own labelled texts are asked, each left out in turn."""
    from ..index.quality import Trial
    from ..io.datasets import read_answers

    labels = index.all_labels()
    if file is None:
        if not labels:
            raise ValueError("This index has no labels, so give a file of queries with their ids.")
        trials = index.trials()
        if all(each.wanted is None for each in trials):
            raise ValueError(
                "Each entry of this index has one phrasing, so no text can be tried against the "
                "rest. Give a file of queries with their labels after the index's name, or index "
                "a second phrasing of some entries."
            )
        return trials
    known = {str(key): key for key in labels or index if key is not None}
    answers = read_answers(file, options, known)
    named = list(dict.fromkeys(key for _, key in answers if key))
    kind = "label" if labels else "id"
    if known.keys().isdisjoint(named):
        raise ValueError(
            f"No label in {file} matches any {kind} of the index. The labels start {named[:3]}, "
            f"and the index's {sorted(known)[:3]}. Pick the column with --gold."
        )
    if unknown := [key for key in named if key not in known]:
        note(
            f"{file}: labels that match no {kind} of the index, and count as out of scope: "
            f"{len(unknown)}, such as {unknown[0]!r}."
        )
    queries = [query for query, _ in answers]
    if labels:
        best = [[(m.label, m.confidence) for m in each] for each in index.match(queries, 1)]
    else:
        best = [[(hit.id, hit.score) for hit in each] for each in index.search(queries, 1)]
    return [
        Trial(known.get(key), *(found[0] if found else (None, 0.0)))
        for (_, key), found in zip(answers, best, strict=True)
    ]


def index_among(files: list[Path], index: Path | None) -> tuple[list[Path], Path | None]:
    """An index may be given in place of a file, as well as by --index."""
    from ..storage import is_saved

    saved = [file for file in files if is_saved(file)]
    if len(saved) + bool(index) > 1:
        raise ValueError("Give one index.")
    return [file for file in files if file not in saved], index or next(iter(saved), None)
