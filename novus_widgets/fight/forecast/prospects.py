"""The party's chance to win a tracked fight from its present state, in any game."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from novus_widgets.fight.forecast.lineup import MOST_FIGHTS_TIMES_FIGHTERS
from novus_widgets.fight.forecast.simulated import Simulated
from novus_widgets.fight.scene import Participant

FIGHTS = 10_000


class AnyProspects(Simulated):
    """The base of each game's forecast from a scene."""

    is_under_way = True

    if TYPE_CHECKING:  # each game declares it itself, with its own type
        scene: Any = None

    @property
    def party(self) -> Sequence[Participant]:
        """Those of the party who still stand."""
        raise NotImplementedError

    @property
    def foes(self) -> Sequence[Participant]:
        raise NotImplementedError

    @property
    def fights(self) -> int:
        return min(FIGHTS, MOST_FIGHTS_TIMES_FIGHTERS // (len(self.party) + len(self.foes)))

    @property
    def why_not(self) -> str:
        """Why there is nothing to forecast, or "" if there is."""
        if len(self.scene.party) == len(self.scene.fighters):
            return "A forecast needs fighters on two sides."
        if not self.party:
            return "Nobody in the party is standing."
        return "" if self.foes else "No foe is standing."

    def describe(self) -> str:
        return f"From round {self.scene.round}: {len(self.party)} against {len(self.foes)}"
