"""Helpers that the reports on Nord's simulated fights share."""

from collections.abc import Mapping, Sequence

from novus_widgets.nord.forecast.left_out import long_list
from novus_widgets.views.blocks import Fold, Items
from novus_widgets.views.page import Content

LEAVES_OUT = (
    "Everyone is in reach, and makes the attacks that deal the most damage to the target on "
    "average. Nobody spends an action to draw a weapon or to reload.",
    "Nobody reacts, casts a spell, heals someone else, tries a maneuver, uses a special attack "
    "or runs.",
    "A creature at 0 hit points or less is out of the fight for good. Nonlethal damage counts "
    "like any other.",
)
LASTING = "The conditions on a sheet last the whole fight, except that a prone creature stands up."


def rules_name(standard: bool) -> str:
    return "standard Pathfinder" if standard else "Nord"


def unused_abilities(left_out: Mapping[str, Sequence[str]]) -> Content:
    """Return a fold with the unused abilities, if they are too many for their warning to list."""
    lines = long_list(left_out)
    return bool(lines) and Fold("Abilities that these odds leave out", Items(lines))
