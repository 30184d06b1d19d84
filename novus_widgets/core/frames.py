"""Converts a DataFrame to a `FileTable`, so that one reader handles both frames and files."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeGuard

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.tables import MOST_COLUMNS, FileRow, FileTable, cell_text

if TYPE_CHECKING:
    import pandas as pd

HEADER = -1


class FrameTable(FileTable):
    """A table from a DataFrame. Its rows are numbered from 0, as `iloc` numbers them."""

    def place(self, row: FileRow, column: int | None = None, rows: str = "") -> str:
        place = f"Rows {rows}" if rows else f"Row {row.number}"
        place = "The DataFrame" if row.number == HEADER else place
        return place if column is None else f"{place}, column {quoted(self.header.cell(column))}"


def is_frame(value: object) -> "TypeGuard[pd.DataFrame]":
    """Return whether the value is a DataFrame, without importing pandas."""
    return hasattr(value, "columns") and hasattr(value, "itertuples")


def frame_table(frame: "pd.DataFrame", most_rows: int) -> FileTable:
    """Convert a DataFrame to a table. A named index becomes a column; empty rows are dropped."""
    if len(frame) > most_rows:
        raise InputError(f"The DataFrame has too many rows: the limit is {most_rows:,}.")
    if len(frame.columns) > MOST_COLUMNS:
        raise InputError(f"The DataFrame has more than {MOST_COLUMNS} columns.")
    if levels := [name for name in frame.index.names if name and name not in frame.columns]:
        frame = frame.reset_index(level=levels)
    cells = frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None)
    rows = (FileRow(number, tuple(map(_text, row))) for number, row in enumerate(cells))
    header = FileRow(HEADER, tuple(map(cell_text, frame.columns)))
    return FrameTable(header, tuple(row for row in rows if any(row.cells)))


def _text(cell: Any) -> str:
    """Return a cell as text. Both {"Stealth": 9} and [("Stealth", 9)] become "Stealth 9"."""
    parts = list(cell.items()) if isinstance(cell, Mapping) else cell
    if not isinstance(parts, list | tuple):
        return cell_text(cell)
    return "; ".join(
        " ".join(map(cell_text, part)) if isinstance(part, list | tuple) else cell_text(part)
        for part in parts
    )
