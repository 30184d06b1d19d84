"""Collects the errors of one table, and merges those that repeat down a column into one line."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from novus_widgets.core.errors import Problem, quoted
from novus_widgets.core.tables import FileRow, FileTable
from novus_widgets.core.wording import listed

MOST_RANGES = 6
MOST_CITED = 3


class _RowError(NamedTuple):
    row: FileRow
    text: str
    cited: str  # the cell, if the text quotes it


class TableErrors:
    """The errors that were found in a table."""

    def __init__(self, table: FileTable) -> None:
        self.table = table
        self.count = 0
        self._alike: dict[tuple[int | None, str], list[_RowError]] = {}

    def add(self, row: FileRow, column: int | None, text: str) -> None:
        cells = filter(None, row.cells if column is None else [row.cell(column)])
        cited = next((quoted(cell) for cell in cells if quoted(cell) in text), "")
        # Two errors are alike if they differ only in the value that they refuse.
        kind = re.sub(r"not -?[\d,]+", "not ", text.replace(cited, ""))
        self._alike.setdefault((column, kind), []).append(_RowError(row, text, cited))
        self.count += 1

    def problems(self) -> list[Problem]:
        """Return one problem for each group of similar errors."""
        return [self._problem(column, alike) for (column, _), alike in self._alike.items()]

    def _problem(self, column: int | None, alike: list[_RowError]) -> Problem:
        first = alike[0]
        rows = sorted({each.row.number for each in alike})
        if len(rows) == 1:
            return Problem(self.table.place(first.row, column), first.text)
        others = list(dict.fromkeys(each.cited for each in alike if each.cited != first.cited))
        cited = others[:MOST_CITED] + (["the rest"] if len(others) > MOST_CITED else [])
        likewise = f" The same goes for {listed(cited)}." if cited else ""
        place = self.table.place(first.row, column, rows=_row_ranges(rows))
        return Problem(place, first.text + likewise)


def _row_ranges(rows: Sequence[int]) -> str:
    """Return row numbers as ranges: "2 to 40, 43 and 44"."""
    parts: list[tuple[str, int]] = []
    for _, pairs in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        run = [row for _, row in pairs]
        whole = [(f"{run[0]} to {run[-1]}", len(run))]
        parts += whole if len(run) > 2 else [(str(row), 1) for row in run]
    rest = sum(size for _, size in parts[MOST_RANGES:])
    shown = [words for words, _ in parts[:MOST_RANGES]]
    return listed([*shown, f"{rest:,} more"] if rest else shown)
