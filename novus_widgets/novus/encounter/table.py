"""The shared table for a Novus fight."""

from collections.abc import Sequence

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import RandomDice
from novus_widgets.fight.commands import Command, apply, check_asker
from novus_widgets.fight.history import Snapshot
from novus_widgets.fight.table import Table
from novus_widgets.fight.viewers import Viewer
from novus_widgets.novus.encounter.commands import AnswerRequest, ContinueAttack
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.encounter.visibility import FightView, fighters_named, view_for

NOT_STARTED = "The fight has not started. Wait for the GM to ask for initiative."


class NovusTable(Table[Scene, FightView]):
    def players_view(self, steps: Sequence[Snapshot[Scene]]) -> FightView:
        return view_for(
            steps, lambda s: [*self.fighters_of(s).values(), *self.absent_of(s).values()]
        )

    def check(self, command: Command[Scene], asker: Viewer) -> None:
        check_asker(command, asker)
        if not (self.view.scene.has_started or isinstance(command, AnswerRequest)):
            raise InputError(NOT_STARTED)
        if not fighters_named(command) <= {each.id for each in self.view.fighters}:
            raise InputError("That fighter is not here.")

    def explain_refusal(self, command: Command[Scene], asker: Viewer) -> None:
        scene = self.view.scene
        if not (isinstance(command, ContinueAttack) and scene.attack):  # the view has no moves
            apply(scene, command, asker, RandomDice(0))
