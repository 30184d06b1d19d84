"""Draws the GM's table of fighters, in any game."""

from collections.abc import Sequence

from novus_widgets.views.blocks import Table, Text
from novus_widgets.views.page import Content

# A fighter's id, their cells by heading, and the words for their conditions.
OrderRow = tuple[int, dict[str, Content], Sequence[str]]
# The words under a fighter's name that say how much players see of them.
SHOWN_AS = {"hidden": ["hidden from players"], "seen": [], "revealed": ["numbers revealed"]}


def fighters_table(rows: Sequence[OrderRow], up: int | None) -> Content:
    """Return the table, with the row of `up` marked. "Players" goes below "Side", to save room."""
    for _, cells, states in rows:
        cells["Side"] = [cells["Side"], " ", cells.pop("Players", None)]
        cells["Fighter"] = [cells["Fighter"], bool(states) and Text(", ".join(states), quiet=True)]
    marked = [index for index, (who, _, _) in enumerate(rows) if who == up]
    body = [list(cells.values()) for _, cells, _ in rows]
    return bool(rows) and Table(list(rows[0][1]), body, marked=marked, stacks=True)
