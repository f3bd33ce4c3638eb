"""Whole tables in memory: labelled pairs, queries with their answers, and collections."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ..relate.labels import LABELS, label_named
from .cells import Row, as_score, as_text, is_absent, unstyled
from .columns import Columns
from .headings import plain_name
from .layout import Layout, Options, Scale
from .table import Purpose, joined, open_table


@dataclass(frozen=True)
class Labelled:
    """A file's pairs that have a gold score, and those that have a relation."""

    pairs: list[tuple[str, str]]
    gold: list[float]
    scale: Scale
    unlabelled: list[tuple[str, str]] = field(default_factory=list)
    relations: list[tuple[str, str, str]] = field(default_factory=list)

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
        columns = columns if as_relations is None else columns.with_relation()
        found = columns.with_texts(2).with_gold()
        if as_relations and found.layout.relation is None:
            return found.with_layout(gold=None, relation=found.layout.gold)
        if _has_class_numbers(found) and not found.options.scale:
            problem = "has class numbers for labels, whose meaning differs from set to set"
            raise found.error(problem, "names such as entailment, or --scale if they are scores")
        return found

    pairs, gold, unlabelled, relations, unknown = [], [], [], [], []
    with open_table(path, Purpose(pick), options) as table:
        layout = table.layout
        scale = table.options.scale or layout.scale
        low, high = scale or (0, 5)
        for row, (a, b) in table:
            given = (as_text(row.at(i)) for i in (layout.relation, layout.gold))
            name, cell = ("" if is_absent(text) else text for text in given)
            if label := label_named(name if (truth := as_score(name)) is None else f"{truth:g}"):
                relations.append((a, b, label))
            elif name and layout.gold is not None and not as_relations:
                unknown.append(name)  # Relations were not asked for, and the score still counts.
            elif name:
                known = f"{', '.join(LABELS)}, entailment, paraphrase, contradiction, neutral"
                table.reject(row, f"the relation {name[:20]!r} is none of {known} and none.")
                continue
            if not cell:
                unlabelled += [] if label and layout.gold is None else [(a, b)]
            elif (value := as_score(cell)) is not None and low <= value <= high:
                pairs.append((a, b))
                gold.append(value)
            else:
                wanted = f"number from {low:g} to {high:g} (--scale sets another range)"
                table.reject(row, f"the gold score {cell[:20]!r} is no {wanted}.")
    guess = (0, 1) if max(gold, default=1) <= 1 else (0, 5) if min(gold) < 1 else (1, 5)
    if not scale and guess == (1, 5):
        table.say("no gold score is under 1, so the scale is taken as 1-5. --scale sets it.")
    if unlabelled:
        table.say(f"rows without a gold score, left out: {len(unlabelled)}.")
    if unknown:
        count = f"{len(unknown)}, such as {unknown[0][:20]!r}"
        table.say(f"rows with an unknown relation, used only for their score: {count}.")
    return Labelled(pairs, gold, scale or guess, unlabelled, relations)


def _has_class_numbers(columns: Columns) -> bool:
    """Whether labels are a few whole numbers. 0 and 1 are no and yes, except beside a premise."""
    layout = columns.layout
    if layout.gold is None or not re.search("label|rotulo|class", layout.name(layout.gold).lower()):
        return False
    numbers = {as_score(cell) for cell in columns.cells(layout.gold) if not is_absent(cell)}
    is_inference = plain_name(layout.name(layout.texts[0])).startswith("premis")
    return numbers <= {-1, 0, 1, 2, 3} and bool(numbers if is_inference else numbers & {2, 3})


def _label(cell: Any) -> str:
    """Empty for none. pandas writes 1 as 1.0 in a column that has gaps."""
    text = unicodedata.normalize("NFC", as_text(cell).strip())
    return "" if is_absent(text) or text == "None" else re.sub(r"^(-?\d+)[.,]0$", r"\1", text)


def _folded(cell: Any) -> str:
    return " ".join(_label(cell).casefold().split())


def read_answers(
    path: Path | str, options: Options, known: Collection[str]
) -> list[tuple[str, str]]:
    """Queries, each with the id or label that answers it, as `known` spells it; "" if none does."""
    spellings = {_folded(key) or key: key for key in known} | {key: key for key in known}

    def spelt(cell: Any) -> str | None:
        return spellings.get(as_text(cell), spellings.get(_folded(cell)))

    def pick(columns: Columns) -> Columns:
        """The column with most known answers; of equals, one that is named like an answer's."""
        named = columns.having("gold") + columns.having("id")
        order = [*named, *range(columns.layout.width)]
        shares = {i: sum(map(bool, map(spelt, columns.cells(i)))) for i in order}
        gold = max(shares, key=shares.__getitem__)
        if options.gold or not (shares[gold] or named):
            gold = columns.named(options.gold or "id", "--gold NAME")
        return columns.with_layout(gold=gold).with_texts(1)

    with open_table(path, Purpose(pick), options) as table:
        cells = ((joined(texts), row.at(table.layout.gold)) for row, texts in table)
        return [(text, spelt(cell) or _label(cell)) for text, cell in cells]


class TextTable(NamedTuple):
    """A table with one text in each row."""

    layout: Layout
    header: list[str]
    rows: dict[Any, Row]  # by id

    @property
    def texts(self) -> list[str]:
        columns = self.layout.texts
        return [joined([as_text(row.cells[i]) for i in columns]) for row in self.rows.values()]

    @property
    def texts_by_id(self) -> dict[Any, str]:
        return dict(zip(self.rows, self.texts, strict=True))

    @property
    def labels(self) -> list[str | None] | None:
        """An empty cell is None. Labels that differ only in case or spaces are one."""
        if (column := self.layout.entry) is None:
            return None
        spellings: dict[str, str | None] = {"": None}
        cells = (_label(row.at(column)) for row in self.rows.values())
        return [spellings.setdefault(_folded(cell), cell) for cell in cells]

    def written_id(self, key: Any) -> Any:
        return key if self.layout.id is None else self.rows[key].at(self.layout.id)


def read_texts(path: Path | str, options: Options, *, keeps_ids: bool = False) -> TextTable:
    """With `keeps_ids` the ids outlive the command, so a faulty column called id is an error."""

    def pick(columns: Columns) -> Columns:
        if options.label:
            columns = columns.with_layout(entry=columns.named(options.label, "--label NAME"))
        return columns.with_texts(1).with_id(is_kept=keeps_ids)

    rows: dict[Any, Row] = {}
    with open_table(path, Purpose(pick, may_be_one_column=not options.label), options) as table:
        for row, _ in table:
            key = len(rows) + 1 if table.layout.id is None else unstyled(row.at(table.layout.id))
            key = key if isinstance(key, int) else as_text(key).strip()
            if key == "" or key in rows:
                first = rows.get(key)
                fault = f"repeats {table.layout.unit} {first.number}" if first else "is empty"
                remedy = "--id picks a column, or none; --label one whose values repeat"
                table.reject(row, f"the id {key!r} {fault} ({remedy}).")
            else:
                rows[key] = row
    return TextTable(table.layout, table.header, rows)
