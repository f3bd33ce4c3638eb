"""Whole tables in memory: labelled pairs, queries with their answers, and collections."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..relate.labels import LABELS, label_named
from .cells import Row, as_number, as_text, is_absent
from .columns import Columns
from .headings import column_of
from .layout import Layout, Options, Scale
from .table import Purpose, Table, joined, open_table

_TRUTHS = {"true": 1.0, "yes": 1.0, "sim": 1.0, "false": 0.0, "no": 0.0, "não": 0.0, "nao": 0.0}


@dataclass(frozen=True)
class Labelled:
    """A file's pairs that have a gold score, and those that have a relation."""

    pairs: list[tuple[str, str]]
    gold: list[float]
    scale: Scale
    unlabelled: list[tuple[str, str]] = field(default_factory=list)
    is_scale_guessed: bool = False
    relations: list[tuple[str, str, str]] = field(default_factory=list)
    unknown_relations: list[str] = field(default_factory=list)  # cells that name none

    def rows(self) -> list[tuple[str, str, float]]:
        return [(a, b, gold) for (a, b), gold in zip(self.pairs, self.gold, strict=True)]

    def unit_rows(self) -> list[tuple[str, str, float]]:
        """The rows with gold scores from 0 to 1."""
        low, high = self.scale
        return [(a, b, (gold - low) / (high - low)) for a, b, gold in self.rows()]


def read_labelled(
    path: Path | str, options: Options | None = None, as_relations: bool | None = None
) -> Labelled:
    """With `as_relations` False, relations are read too; with True, even a gold column is."""

    def pick(columns: Columns) -> Columns:
        found = (
            (columns if as_relations is None else columns.with_relation()).with_texts(2).with_gold()
        )
        is_moved = as_relations and found.layout.relation is None
        return found.with_layout(gold=None, relation=found.layout.gold) if is_moved else found

    pairs, gold, unlabelled, relations, unknown = [], [], [], [], []
    with open_table(path, Purpose(pick), options) as table:
        scale = (options and options.scale) or table.layout.scale
        low, high = scale or (0, 5)
        for row, (a, b) in table:
            name = _relation_name(table, row)
            if label := label_named(name):
                relations.append((a, b, label))
            elif name and table.layout.gold is not None and not as_relations:
                unknown.append(name)  # Relations were not asked for, and the score still counts.
            elif name:
                table.bad.report(
                    f"{table.place(row)}: the relation {name[:20]!r} is none of "
                    f"{', '.join(LABELS)}, entailment, paraphrase, contradiction, neutral and none."
                )
                continue
            if table.layout.gold is None:
                unlabelled += [] if label else [(a, b)]
                continue
            cell = row.cells[table.layout.gold]
            value = _TRUTHS.get(str(cell).strip().lower(), as_number(cell))
            if is_absent(cell):
                unlabelled.append((a, b))
            elif value is not None and low <= value <= high:
                pairs.append((a, b))
                gold.append(value)
            else:
                table.bad.report(
                    f"{table.place(row)}: the gold score {str(cell)[:20]!r} is no number "
                    f"from {low:g} to {high:g} (--scale sets another range)."
                )
    guess = (0, 1) if max(gold, default=1) <= 1 else (0, 5) if min(gold) < 1 else (1, 5)
    is_guessed = not scale and guess == (1, 5)
    return Labelled(pairs, gold, scale or guess, unlabelled, is_guessed, relations, unknown)


def _relation_name(table: Table, row: Row) -> str:
    cell = None if table.layout.relation is None else row.cells[table.layout.relation]
    return "" if is_absent(cell) else as_text(cell)


def _folded(label: str) -> str:
    return " ".join(label.casefold().split())


def read_answers(
    path: Path | str, options: Options, known: Collection[str]
) -> list[tuple[str, str]]:
    """Queries, each with the id or label that answers it, as `known` spells it; "" if none does."""
    spellings = {_folded(key): key for key in known} | {key: key for key in known}

    def spelt(cell: Any) -> str | None:
        return spellings.get(as_text(cell), spellings.get(_folded(as_text(cell))))

    def pick(columns: Columns) -> Columns:
        """The column with most known answers; of equals, one that is named like an answer's."""
        named = columns.having("gold") + columns.having("id")
        order = [*named, *range(columns.layout.width)]
        shares = {i: sum(map(bool, map(spelt, column_of(columns.sample, i)))) for i in order}
        gold = max(shares, key=shares.__getitem__)
        if options.gold or not (shares[gold] or named):
            gold = columns.named(options.gold or "id", "--gold NAME")
        return columns.with_layout(gold=gold).with_texts(1)

    with open_table(path, Purpose(pick), options) as table:
        cells = ((joined(texts), row.cells[table.layout.gold or 0]) for row, texts in table)
        return [(text, spelt(cell) or as_text(cell).strip()) for text, cell in cells]


@dataclass(frozen=True)
class TextTable:
    """A table with one text in each row."""

    layout: Layout
    header: list[str]
    rows: dict[Any, Row]  # by id

    @property
    def texts(self) -> list[str]:
        columns = self.layout.texts
        return [joined([as_text(row.cells[i]) for i in columns]) for row in self.rows.values()]

    @property
    def labels(self) -> list[str | None] | None:
        """An empty cell is None. Labels that differ only in case or spaces are one."""
        if (column := self.layout.entry) is None:
            return None
        spellings: dict[str, str | None] = {"": None}
        cells = (as_text(row.cells[column]).strip() for row in self.rows.values())
        return [spellings.setdefault(_folded(cell), cell) for cell in cells]

    def written_id(self, key: Any) -> Any:
        return key if self.layout.id is None else self.rows[key].as_written()[self.layout.id]


def read_texts(path: Path | str, options: Options, *, keeps_ids: bool = False) -> TextTable:
    """With `keeps_ids` the ids outlive the command, so a faulty column called id is an error."""
    purpose = Purpose(
        lambda each: each.with_entry().with_texts(1).with_id(is_kept=keeps_ids),
        may_be_one_column=not options.label,
    )
    rows: dict[Any, Row] = {}
    with open_table(path, purpose, options) as table:
        for row, _ in table:
            key = len(rows) + 1 if table.layout.id is None else row.cells[table.layout.id]
            key = key if isinstance(key, int) else as_text(key).strip()
            if key == "" or key in rows:
                problem = (
                    f"repeats {table.layout.unit} {rows[key].number}" if key in rows else "is empty"
                )
                table.bad.report(
                    f"{table.place(row)}: the id {key!r} {problem} (--id picks a column, or none; "
                    "--label one whose values repeat)."
                )
            else:
                rows[key] = row
    return TextTable(table.layout, table.header, rows)
