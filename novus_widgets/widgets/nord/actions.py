"""The table of every Nord action, with filters."""

from functools import partial
from typing import Any

from novus_widgets.core.fields import Words
from novus_widgets.core.tables import heading_key
from novus_widgets.core.wording import counted
from novus_widgets.nord.cards import cards
from novus_widgets.nord.tables import ACTIONS, MANEUVERS, Action, filled
from novus_widgets.views.blocks import Fold, Note, Row, Table, Text
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import rule_cards
from novus_widgets.widgets.controls import Choice, TextBox
from novus_widgets.widgets.panel import Panel

GROUPS = {
    "basic": "Basic · Básicas",
    "advanced": "Advanced · Avanzadas",
    "free": "Free · Gratuitas",
    "reaction": "Reactions · Reacciones",
}
SUBTYPES = {
    "attack": "Attack · Ataque",
    "move": "Move · Movimiento",
    "complex": "Complex · Compleja",
    "simple": "Simple",
    "varies": "Varies",
}
RULES = (
    *("nord.basic-action", "nord.advanced-action", "nord.free-action", "nord.subtype-attack"),
    *("nord.subtype-move", "nord.subtype-complex", "nord.subtype-simple", "pf1.aoo"),
    *("pf1.feint", "pf1.aid", "pf1.concentration", "pf1.swift-spell"),
)
# The label and the options of each filter, by the attribute of an action that it tests.
FILTERS = {
    "group": ("List", GROUPS),
    "subtype": ("Subtype", SUBTYPES),
    "price": (
        "Cost",
        {price: price for price in sorted({a.price.rstrip("+") for a in ACTIONS.values()})},
    ),
}


def _provokes(action: Action) -> str:
    """Return the text of an action's "Provokes" cell."""
    if action.id in MANEUVERS:
        return "the target, if it fails"
    if action.subtype in ("move", "complex") and not action.never_provokes:
        return "yes"
    if action.roll == "weapon":
        return "if ranged or unarmed"
    changes_subtype = any(way.subtype for way in action.ways.values())
    return "sometimes" if changes_subtype or action.complex_below_bab else "no"


def _notes(action: Action) -> str:
    reading = action.reading and f"Our reading: {action.reading}"
    return filled(f"{action.note} {reading}")


def _table(actions: list[Action]) -> Table:
    rows = [[a.label, a.price, SUBTYPES[a.subtype], _provokes(a), _notes(a)] for a in actions]
    head = ["Action", "Cost", "Subtype", "Provokes", "Notes"]
    return Table(head, rows, cards=[f"nord.{action.id}" for action in actions], stacks=True)


class NordActions(Panel):
    """Lists every Nord action with its cost, subtype and notes. Search in English or Spanish."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._text = ""
        self._filters = dict.fromkeys(FILTERS, "")

    def _search(self, text: str) -> None:
        self._text = Words(200).check(text, "Search")

    def _matches(self, action: Action) -> bool:
        names = (action.name, action.spanish, *cards()[f"nord.{action.id}"].aliases)
        keys = " ".join(map(heading_key, names))
        return all(heading_key(word) in keys for word in self._text.split()) and all(
            wanted in ("", getattr(action, name).rstrip("+"))
            for name, wanted in self._filters.items()
        )

    def compose(self) -> Blocks:
        search = TextBox("Search", self._text, self._search, "potion, poción", eager=True)
        menus = [
            Choice(
                label,
                {"": "Any"} | options,
                self._filters[name],
                partial(self._filters.__setitem__, name),
            )
            for name, (label, options) in FILTERS.items()
        ]
        yield Row([search, menus])
        found = sorted(filter(self._matches, ACTIONS.values()), key=lambda action: action.name)
        if self._text.strip() or any(self._filters.values()):
            yield Text(f"{len(found)} of {len(ACTIONS)} actions", quiet=True)
            yield _table(found) if found else Note("No action matches. Try fewer words or filters.")
        else:
            for group, name in GROUPS.items():
                members = [action for action in found if action.group == group]
                yield Fold(f"{name}: {counted(len(members), 'action')}", _table(members))
        yield rule_cards(RULES)
