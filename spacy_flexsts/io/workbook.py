"""The sheets of an XLSX file."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .cells import Row, Uncomputed
from .layout import Grid, Layout
from .source import Source, check_expansion


def sheet_grids(source: Source, wanted: str | int | None) -> list[Grid]:
    """The sheet that is wanted, by name or number; else the visible ones, the active one first."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    with _damage_explained(source), zipfile.ZipFile(source.file) as archive:
        sizes = [(entry.compress_size, entry.file_size) for entry in archive.infolist()]
    check_expansion(source.name, *map(sum, zip(*sizes, strict=True)))
    with _damage_explained(source), warnings.catch_warnings(action="ignore"):
        # A program that cannot compute formulas saves 0 or nothing, and asks Excel to do it.
        settings = zipfile.ZipFile(source.file).read("xl/workbook.xml")
        is_pending = b'fullCalcOnLoad="1"' in settings
        values, formulas = (
            openpyxl.load_workbook(source.file, read_only=True, data_only=is_for_values)
            for is_for_values in (True, False)
        )

    def value(saved: Any, typed: Any) -> Any:
        is_unsaved = saved.data_type == "n" and (
            saved.value is None or (is_pending and saved.value == 0)
        )
        if typed.data_type == "f" and is_unsaved:
            return Uncomputed(getattr(typed.value, "text", typed.value))
        if saved.data_type == "e":  # such as #REF!
            return Uncomputed(saved.value)
        if isinstance(saved.value, str):
            return unescape(saved.value)
        return "" if saved.value is None else saved.value

    def rows(title: str) -> Iterator[Row]:
        with _damage_explained(source):
            for book in (values, formulas):
                book[title].reset_dimensions()  # Some programs save wrong ones.
            both = zip(values[title].iter_rows(), formulas[title].iter_rows(), strict=True)
            for number, (saved, typed) in enumerate(both, 1):
                looks = [cell if getattr(cell, "has_style", False) else None for cell in saved]
                yield Row(number, list(map(value, saved, typed)), looks)

    titles = [sheet.title for sheet in values.worksheets]
    if wanted is None:
        chosen = [sheet.title for sheet in values.worksheets if sheet.sheet_state == "visible"]
        chosen.sort(key=lambda title: values[title] is not values.active)
    else:
        chosen = [title for title in titles if title.strip().lower() == str(wanted).strip().lower()]
        chosen = chosen or [title for i, title in enumerate(titles, 1) if str(i) == str(wanted)]
    if not chosen:
        raise ValueError(f"{source.name} has no such sheet. Give --sheet one of {titles}.")

    def grid(title: str) -> Grid:
        others = ", ".join(repr(each) for each in titles if each != title)
        remarks = [f"sheets not read: {others}"] if others else []
        layout = Layout(format="XLSX", unit="row", sheet=title, remarks=remarks)
        return Grid(layout, lambda bad: rows(title))

    return list(map(grid, chosen))


@contextmanager
def _damage_explained(source: Source) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Damage surfaces as a dozen types, from zlib to the XML parser.
        raise OSError(
            f"{source.name} is a damaged XLSX file, or another kind of zip ({error}). "
            "Save it again as XLSX or CSV."
        ) from None
