"""Pick a table's columns: by the user's choice, else by their names, else by what they hold."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from ..relate.labels import label_named
from .cells import Row, as_score, as_text, is_absent, is_counter
from .headings import column_of, has_phrases, is_typed, names_a_text, plain_name, role_of
from .layout import Layout, Options


class Columns(NamedTuple):
    """Each `with_` method gives the same table with one more part of its layout filled in."""

    file: str
    layout: Layout
    options: Options
    sample: Sequence[Row]
    all_rows: Callable[[], Iterator[Row]]

    def named(self, name: str, option: str) -> int:
        labels = [self.layout.label(i) for i in range(self.layout.width)]
        for names, wanted in ((labels, name), ([*map(plain_name, labels)], plain_name(name))):
            if wanted in names:
                return names.index(wanted)
        if name.isdecimal() and 1 <= int(name) <= len(labels):
            return int(name) - 1
        raise self.error(f"has no column {name!r}", option)

    def cells(self, column: int) -> list[Any]:
        return column_of(self.sample, column)

    def having(self, *roles: str) -> list[int]:
        return [i for i in range(self.layout.width) if role_of(self.layout.name(i)) in roles]

    def with_texts(self, *counts: int) -> "Columns":
        """`counts` says how many text columns will do. In place of one, a user may name several."""
        option = "--column NAME" if counts == (1,) else "--columns A,B"
        if names := self.options.columns:
            if counts == (2,) and len(names) != 2:
                raise self.error(f"needs {counts[0]} text columns, not {len(names)}", option)
            return self.with_layout(texts=[self.named(name, option) for name in names])
        paired = self.having("first") + self.having("second") if 2 in counts else []
        wordy = [i for i in range(self.layout.width) if self._may_be_text(i)]
        phrases = [i for i in wordy if has_phrases(self.cells(i))]
        described = [i for i in wordy if names_a_text(self.layout.name(i))]
        main = self.having("text")
        if main and 1 in counts and all(2 * len(self.cells(i)) < len(self.sample) for i in main):
            main = self.having("title") or main  # Few of these tickets have a description.
        # A column called Sent may hold dates, so names count first only over words.
        over_words = [[i for i in each if not is_typed(self.cells(i))] for each in (paired, main)]
        lone = [0] * (self.layout.width == 1 and not self.having("id"))
        for found in (*over_words, wordy, described, phrases, paired, main, lone):
            if len(found) in counts and {*over_words[0][:1]} <= {*found}:
                return self.with_layout(texts=found)
        wanted = "two columns hold the texts" if counts == (2,) else "column holds the text"
        raise self.error(f"does not show which {wanted}", option)

    def _may_be_text(self, i: int) -> bool:
        cells, role = self.cells(i), role_of(self.layout.name(i))
        if i in (self.layout.entry, self.layout.gold, self.layout.relation):
            return False
        if not cells or is_typed(cells) or role in ("id", "gold", "attribute"):
            return False
        if not has_phrases(cells) and all(re.search(r"\d", as_text(cell)) for cell in cells):
            return False  # codes, such as TK-1
        # Beside a column that is called the text, or as a few recurring labels, words are codes.
        is_beside_text = self.having("text") not in ([], [i]) and not has_phrases(cells)
        distinct = set(map(as_text, cells))
        is_label = 3 * len(distinct) <= len(cells) and all(len(t.split()) <= 2 for t in distinct)
        return role == "text" or not (is_beside_text or (is_label and self.layout.width > 2))

    def with_gold(self) -> "Columns":
        if self.options.gold:
            gold = self.named(self.options.gold, "--gold NAME")
            return self if gold == self.layout.relation else self.with_layout(gold=gold)
        taken = (*self.layout.texts, self.layout.relation)
        others = [i for i in range(self.layout.width) if i not in taken]
        cells = {i: self.cells(i) for i in others if self.layout.name(i) != "sts"}
        ids = self.having("id") + [i for i in cells if cells[i][5:] and is_counter(cells[i])]
        scores = {i: [as_score(cell) for cell in cells[i] if not is_absent(cell)] for i in cells}
        numeric = [i for i in cells if i not in ids and 2 * scores[i].count(None) < len(scores[i])]
        empty = [i for i in cells if not cells[i]]
        for found in ([i for i in self.having("gold") if i in others], numeric or empty):
            if len(found) == 1:
                return self.with_layout(gold=found[0])
        if self.layout.relation is not None:
            return self
        raise self.error("does not show which column holds the gold score", "--gold NAME")

    def with_relation(self) -> "Columns":
        """The column that holds words such as entailment and neutral, if there is one."""
        chosen = self.options.gold and self.named(self.options.gold, "--gold NAME")
        name = self.layout.name
        for i in range(self.layout.width):
            cells = [cell for cell in self.cells(i) if not is_absent(cell)]
            named = [cell for cell in cells if len(str(cell)) > 3 and label_named(cell)]
            # What `score --relation` added holds no gold labels.
            is_ours = re.fullmatch("sts(_new)* relation(_new)*", f"{name(i - 1)} {name(i)}") and i
            is_allowed = i == chosen if self.options.gold else not is_ours
            if len(named) > 0.8 * len(cells) and not is_typed(cells) and is_allowed:
                return self.with_layout(relation=i)
        return self

    def with_id(self, *, is_kept: bool) -> "Columns":
        """A guessed id is filled and distinct. For ids that are kept, one called id is no guess."""
        given, remark = self.options.id, "ids count from 1"
        if given and given != "none":
            return self.with_layout(id=self.named(given, "--id NAME"))
        names = {i: plain_name(self.layout.name(i)) for i in self.having("id") if not given}
        for i in sorted(names.keys() - {self.layout.entry}, key=lambda i: (names[i] != "id", i)):
            ids = [as_text(row.at(i)).strip() for row in self.all_rows()]
            if (is_kept and names[i] == "id") or len({*ids, ""}) > len(ids):
                return self.with_layout(id=i)
            remark = f"ids count from 1, as {self.layout.name(i)!r} has repeats or gaps"
        return self.with_remark(remark)

    def with_remark(self, remark: str) -> "Columns":
        return self.with_layout(remarks=[*self.layout.remarks, remark])

    def with_layout(self, **parts: Any) -> "Columns":
        return self._replace(layout=self.layout._replace(**parts))

    def error(self, problem: str, option: str) -> ValueError:
        listed = ", ".join(self.layout.label(i)[:30] for i in range(min(self.layout.width, 12)))
        return ValueError(
            f"{self.file} {problem}. Its columns are: {listed}. Use {option}. "
            f"It was read as {self.layout}."
        )
