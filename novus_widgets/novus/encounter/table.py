"""The shared table for a Novus fight."""

from collections.abc import Sequence

from novus_widgets.fight.commands import Command
from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.table import Table
from novus_widgets.fight.viewers import Viewer
from novus_widgets.novus.encounter.commands import ContinueAttack
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.encounter.visibility import FightView, view_for


class NovusTable(Table[Scene, FightView]):
    def players_view(self, steps: Sequence[Snapshot[Scene]]) -> FightView:
        return view_for(steps, self.party_in)

    def explain_refusal(self, command: Command[Scene], asker: Viewer) -> None:
        if not (isinstance(command, ContinueAttack) and self.view.scene.attack):  # it has no moves
            super().explain_refusal(command, asker)
