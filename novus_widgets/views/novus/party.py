"""Draws the party's state between fights."""

from collections.abc import Callable, Iterable

from novus_widgets.core.wording import plain
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.views.blocks import HitsBar, Table, Text
from novus_widgets.views.novus.conditions import conditions
from novus_widgets.views.page import Content

Cell = Callable[[Combatant], Content]


def state_text(each: Combatant) -> str:
    """Return a member's hits and wounds in a few words, such as "12 of 44 hits, bleeding 1"."""
    if each.health == "dead":
        return "dead"
    return ", ".join([f"{plain(each.hits)} of {each.sheet.hits} hits", *conditions(each, 1)])


def hits_bar(each: Combatant) -> Content:
    """Return a fighter's bar of hits. One who was ruled dead with hits to spare has none."""
    return "–" if each.health == "dead" and each.hits > 0 else HitsBar(each.hits, each.sheet.hits)


def _wounds(each: Combatant) -> Content:
    states = ", ".join(conditions(each, 1))
    return states and Text(states, quiet=True)


def hits_cell(each: Combatant) -> Content:
    """Return a member's bar of hits, with their wounds below it."""
    return "dead" if each.health == "dead" else [hits_bar(each), _wounds(each)]


def party_table(members: Iterable[Combatant], name: Cell, rest: Cell) -> Content:
    """Return each member's state, between the cells that `name` and `rest` give."""
    rows: list[list[Content]] = [[[name(f), _wounds(f)], hits_bar(f), rest(f)] for f in members]
    head = ["In the next fight", "Hits", "Rest heals" if any(row[2] for row in rows) else ""]
    return bool(rows) and Table(head, rows)
