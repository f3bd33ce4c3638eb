"""The pairs that train and evaluate read: labelled ones, or decisions."""

from pathlib import Path

from ..index.decisions import MERGE, checked_decisions
from ..io.datasets import Labelled, TextTable, read_labelled
from ..io.decision_files import has_decisions, read_decisions
from ..io.layout import Options
from .console import note


def labelled(file: Path, options: Options, as_relations: bool) -> Labelled:
    if not options.columns and has_decisions(file, options):
        return decided_relations(file, None)
    return read_labelled(file, options, as_relations)


def decided_relations(file: Path, table: TextTable | None) -> Labelled:
    """A file of decisions, with the texts of `table` or else its own."""
    rows = read_decisions(file, note, table)
    if table:
        texts = table.texts_by_id
    elif all(row[3:] for row in rows):
        texts = {row[side]: row[3 + side] for row in rows for side in (0, 1)}
    else:
        raise ValueError(f"{file} has only the texts' ids. Give train their file as --texts FILE.")
    decided = checked_decisions(rows, {key: slot for slot, key in enumerate(texts)})
    by_slot = list(texts.values())
    relations = [
        (by_slot[a], by_slot[b], "equivalent" if decision == MERGE else "different")
        for (a, b), decision in decided.items()
    ]
    return Labelled([], [], (0, 1), relations=relations)
