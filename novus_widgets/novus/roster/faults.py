"""The faults of one table, where those that repeat down a column make one line."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from novus_widgets.core.errors import Problem, quoted
from novus_widgets.core.tables import FileRow, FileTable
from novus_widgets.core.wording import listed

MOST_STRETCHES = 6
MOST_CITED = 3


class _Fault(NamedTuple):
    row: FileRow
    text: str
    cited: str  # the cell, if the text quotes it


class Faults:
    def __init__(self, table: FileTable) -> None:
        self.table = table
        self.count = 0
        self._alike: dict[tuple[int | None, str], list[_Fault]] = {}

    def add(self, row: FileRow, column: int | None, text: str) -> None:
        cells = filter(None, row.cells if column is None else [row.cell(column)])
        cited = next((quoted(cell) for cell in cells if quoted(cell) in text), "")
        # Two faults are alike if they differ only in the value that they refuse.
        kind = re.sub(r"not -?[\d,]+", "not ", text.replace(cited, ""))
        self._alike.setdefault((column, kind), []).append(_Fault(row, text, cited))
        self.count += 1

    def problems(self) -> list[Problem]:
        return [self._problem(column, alike) for (column, _), alike in self._alike.items()]

    def _problem(self, column: int | None, alike: list[_Fault]) -> Problem:
        first = alike[0]
        rows = sorted({each.row.number for each in alike})
        if len(rows) == 1:
            return Problem(self.table.place(first.row, column), first.text)
        others = list(dict.fromkeys(each.cited for each in alike if each.cited != first.cited))
        cited = others[:MOST_CITED] + (["the rest"] if len(others) > MOST_CITED else [])
        likewise = f" The same goes for {listed(cited)}." if cited else ""
        place = self.table.place(first.row, column, rows=_stretches(rows))
        return Problem(place, first.text + likewise)


def _stretches(rows: Sequence[int]) -> str:
    """Row numbers in few words: "2 to 40, 43 and 44"."""
    parts: list[tuple[str, int]] = []
    for _, pairs in groupby(enumerate(rows), lambda pair: pair[1] - pair[0]):
        run = [row for _, row in pairs]
        whole = [(f"{run[0]} to {run[-1]}", len(run))]
        parts += whole if len(run) > 2 else [(str(row), 1) for row in run]
    rest = sum(size for _, size in parts[MOST_STRETCHES:])
    shown = [words for words, _ in parts[:MOST_STRETCHES]]
    return listed([*shown, f"{rest:,} more"] if rest else shown)
