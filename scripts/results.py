"""Print a table of results, and keep it in metrics/."""

import json
from collections.abc import Mapping
from pathlib import Path

from spacy_flexsts.cli.console import show_table
from spacy_flexsts.storage import write_bytes

METRICS = Path("metrics")
Table = Mapping[str, Mapping[str, object]]


def keep(name: str, results: object) -> None:
    write_bytes(METRICS / f"{name}.json", json.dumps(results, indent=2).encode())


def show(table: Table, title: str) -> None:
    columns = list({column: None for row in table.values() for column in row})
    rows = ([name, *(row.get(column, "") for column in columns)] for name, row in table.items())
    show_table(["", *columns], rows, title)


def publish(name: str, table: Table, title: str) -> None:
    keep(name, table)
    show(table, title)
