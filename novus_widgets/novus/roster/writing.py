"""Writes a roster as a file that a spreadsheet opens and `read_roster` reads back unchanged."""

from collections.abc import Callable
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from novus_widgets.core.table_writing import Cell, csv_bytes, xlsx_bytes
from novus_widgets.novus.roster.columns import columns, heading_for_note
from novus_widgets.novus.roster.fighters import Fighters

WRITTEN_IF_SET = ("hits_left", "encounter")
FORMATS: dict[str, Callable[[list[list[Cell]]], bytes]] = {
    "csv": csv_bytes,
    "tsv": lambda rows: csv_bytes(rows, "\t"),
    "xlsx": lambda rows: xlsx_bytes(rows, "Roster"),
}


def roster_bytes(roster: Fighters, file_format: str = "csv") -> bytes:
    notes = note_headings(roster)
    unused = [name for name in WRITTEN_IF_SET if all(f.at(name) in (None, "") for f in roster)]
    written = [column for name, column in columns().items() if name not in unused]
    rows: list[list[Cell]] = [
        [*(column.title for column in written), *map(heading_for_note, notes)]
    ]
    for fighter in roster:
        noted = dict(fighter.notes)
        cells = [column.write(fighter) for column in written]
        rows.append([*cells, *(noted.get(heading, "") for heading in notes)])
    return FORMATS[file_format](rows)


def note_headings(roster: Fighters) -> list[str]:
    """Return the extra columns' headings, in an order that agrees with every fighter's notes.

    If there is no such order, they come in order of first appearance.
    """
    headings = list(dict.fromkeys(heading for each in roster for heading, _ in each.notes))
    order: TopologicalSorter[str] = TopologicalSorter(dict.fromkeys(headings, ()))
    for fighter in roster:
        for (earlier, _), (later, _) in pairwise(fighter.notes):
            order.add(later, earlier)
    with suppress(CycleError):
        return list(order.static_order())
    return headings
