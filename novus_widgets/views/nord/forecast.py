"""Helpers that the reports on Nord's simulated fights share."""

from collections.abc import Mapping, Sequence

from novus_widgets.core.wording import decimal, listed
from novus_widgets.nord.forecast.left_out import harmless, unbeatable
from novus_widgets.nord.forecast.lineup import Lineup
from novus_widgets.views.blocks import Fold, Items, Note
from novus_widgets.views.page import Blocks, Content

LEAVES_OUT = (
    "Everyone is in reach, and attacks with whatever deals most to the target on average. Nobody "
    "spends an action to draw a weapon or to reload.",
    "Nobody reacts, casts, heals another, tries a maneuver, uses a special attack or runs.",
    "A creature is out at 0 hit points or less, and stays out. Nonlethal damage counts like any "
    "other.",
)
LASTING = "A sheet's conditions last the whole fight, except that the prone stand up."
MOST_IN_SIGHT = 240  # characters; a longer list of what is left out is folded


def rules_name(standard: bool) -> str:
    return "standard Pathfinder" if standard else "Nord"


def unused_abilities(left_out: Mapping[str, Sequence[str]]) -> Content:
    """Return a warning of what the creatures have that the forecast did not use."""
    lines = [f"{name}: {'; '.join(unused)}." for name, unused in left_out.items()]
    if len(text := " ".join(lines)) <= MOST_IN_SIGHT:
        return bool(lines) and Note(f"Left out of these odds. {text}", "warn")
    return [
        Note("These odds leave out abilities that could change them.", "warn"),
        Fold("What each creature has that is left out", Items(lines)),
    ]


def stalemates(*lineups: Lineup) -> Blocks:
    """Yield a warning for each creature that deals no damage, or that cannot be worn down."""
    if names := list(dict.fromkeys(name for each in lineups for name in harmless(each))):
        text = (
            f"These odds count no damage from {listed(names)}. Only attack rolls that take hit "
            "points are played, and a swarm's damage or an ability drain is left out."
        )
        yield Note(text, "warn")
    for each in dict.fromkeys(found for lineup in lineups for found in unbeatable(lineup)):
        others = "The foes'" if each.is_of_the_party else "The party's"
        if each.dealt:
            text = (
                f"{each.name} regains {each.healing} a round. {others} plain attacks deal it "
                f"{decimal(each.dealt)} a round on average, so it falls only to a run of luck."
            )
        else:
            text = f"{others} plain attacks cannot hurt {each.name} at all."
        yield Note(text, "warn")
