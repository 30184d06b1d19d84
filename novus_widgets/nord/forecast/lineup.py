"""The input of a simulation: its creatures and settings."""

from typing import NamedTuple

from novus_widgets.fight.targets import DEFAULT_TARGETS, Targets
from novus_widgets.nord.character import Character
from novus_widgets.nord.plain_turn import WHOLE_TURN, Target


class TurnsAhead(NamedTuple):
    """What a creature's coming turns depend on."""

    # Its sheet on each turn, with the conditions that it then has. The last holds from then on.
    sheets: tuple[Character, ...]
    stance: str = "balanced"
    # These are for the next turn alone, which may be short or under way.
    actions: int = WHOLE_TURN
    attacks_made: int = 0
    stance_taken: str = ""


class Entrant(NamedTuple):
    """A creature at the start of a simulation. One with 0 hit points or less is out."""

    turns: TurnsAhead
    hits: int
    target: Target  # what it is to attacks until its next turn
    sits_out: bool = False  # it has no turn in the first round
    bleed: int = 0
    has_begun: bool = False  # it has healed and bled already in the first round

    @property
    def sheet(self) -> Character:
        return self.turns.sheets[0]

    @property
    def healing(self) -> int:
        """The hit points that it regains at the start of each turn."""
        return self.sheet.fast_healing + self.sheet.regeneration


class Lineup(NamedTuple):
    """The input of a simulation. Creatures are numbered from 0, the party before the foes."""

    party: tuple[Entrant, ...]
    foes: tuple[Entrant, ...]
    fights: int
    seed: int = 0
    targets: Targets = DEFAULT_TARGETS
    standard: bool = False
    order: tuple[int, ...] | None = None  # of their turns, if initiative is rolled already
    battles_before: int = 0  # in the same day, so that each has dice of its own

    @property
    def size(self) -> int:
        return len(self.party) + len(self.foes)
