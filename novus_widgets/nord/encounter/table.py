"""The shared table for a Nord fight."""

from collections.abc import Sequence

from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.table import Table
from novus_widgets.nord.encounter.scene import Scene
from novus_widgets.nord.encounter.visibility import FightView, view_for


class NordTable(Table[Scene, FightView]):
    def players_view(self, steps: Sequence[Snapshot[Scene]]) -> FightView:
        return view_for(steps, self.party_in)
