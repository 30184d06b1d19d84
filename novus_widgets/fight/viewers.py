"""The people who look at a fight and send it commands."""

from typing import Literal, NamedTuple


class Viewer(NamedTuple):
    """The GM, a spectator, or a player with the id of their fighter.

    `knows` has the ids of further fighters whose numbers they may see, such as a revealed foe.
    """

    role: Literal["gm", "player", "spectator"]
    fighter: int | None = None
    knows: frozenset[int] = frozenset()

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"

    def controls(self, fighter: int | None) -> bool:
        """Return whether this viewer may act for a fighter."""
        is_own = self.role == "player" and fighter is not None and fighter == self.fighter
        return self.is_gm or is_own

    def sees_numbers_of(self, fighter: int) -> bool:
        return self.controls(fighter) or fighter in self.knows


GM = Viewer("gm")
SPECTATOR = Viewer("spectator")


def player(fighter: int) -> Viewer:
    """Return the viewer who plays the fighter with this id."""
    return Viewer("player", fighter)
