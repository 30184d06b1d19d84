"""Helpers that the reports on Nord's simulated fights share."""

from collections.abc import Mapping, Sequence

from novus_widgets.nord.forecast.left_out import long_list
from novus_widgets.views.blocks import Fold, Items
from novus_widgets.views.page import Content

LEAVES_OUT = (
    "Everyone is in reach, and attacks with whatever deals most to the target on average. Nobody "
    "spends an action to draw a weapon or to reload.",
    "Nobody reacts, casts, heals another, tries a maneuver, uses a special attack or runs.",
    "A creature is out at 0 hit points or less, and stays out. Nonlethal damage counts like any "
    "other.",
)
LASTING = "A sheet's conditions last the whole fight, except that the prone stand up."


def rules_name(standard: bool) -> str:
    return "standard Pathfinder" if standard else "Nord"


def unused_abilities(left_out: Mapping[str, Sequence[str]]) -> Content:
    """Return a fold with the unused abilities, if they are too many for their warning to list."""
    lines = long_list(left_out)
    return bool(lines) and Fold("What each creature has that is left out", Items(lines))
