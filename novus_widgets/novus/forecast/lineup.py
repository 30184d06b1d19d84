"""The input of a simulation: its fighters, rules and settings."""

from typing import NamedTuple

from novus_widgets.fight.targets import DEFAULT_TARGETS, Targets
from novus_widgets.novus.combat.conditions import UNHINDERED, Conditions
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.forecast.policy import Policy
from novus_widgets.novus.ruleset.rules import Rules


class Entrant(NamedTuple):
    """A fighter at the start of a simulation. One with 0 hits or less is out."""

    sheet: Fighter
    hits: int
    conditions: Conditions = UNHINDERED


class Lineup(NamedTuple):
    """The input of a simulation. Fighters are numbered from 0, the party before the foes."""

    party: tuple[Entrant, ...]
    foes: tuple[Entrant, ...]
    rules: Rules
    fights: int
    seed: int = 0
    policies: tuple[Policy, Policy] = ("damage", "damage")
    targets: Targets = DEFAULT_TARGETS
    to_come: tuple[int, ...] | None = None  # the turns left, if the first round is under way
    battles_before: int = 0  # in the same day, so that each has dice of its own

    @property
    def size(self) -> int:
        return len(self.party) + len(self.foes)
