"""The Turn tab between rounds: surprise and initiative."""

from novus_widgets.core.wording import signed
from novus_widgets.fight.scene import side_name
from novus_widgets.novus.encounter import commands, round_start
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.roster.fighters import sides
from novus_widgets.novus.round.surprise import MOST_GROUPS
from novus_widgets.views.blocks import Fold, Row, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Toggle
from novus_widgets.widgets.fight.initiative import InitiativeForm
from novus_widgets.widgets.novus.gm.tab import Tracker
from novus_widgets.widgets.panel import Embed


class InitiativeTab(InitiativeForm[Scene, Combatant]):
    def __init__(self, tracker: Tracker) -> None:
        ask = commands.CallForInitiative()
        super().__init__(tracker, ask, lambda called: commands.StartRound(called=called), "round")
        self._ambushers: set[str] = set()
        self._surprise = self.tray(
            "Roll for surprise", lambda: commands.RollSurprise(ambushers=sorted(self._ambushers))
        )

    def fight_replaced(self) -> None:
        super().fight_replaced()
        self._ambushers.clear()

    def play_moved_on(self) -> None:
        super().play_moved_on()
        self._surprise.load(self._surprise.dice if self._surprise.is_unfinished else ())

    def compose(self) -> Blocks:
        yield from super().compose()
        yield Fold("Initiative that players call out", self._called_counts())
        groups = sides(each.sheet for each in self.scene.fighters)
        if self.scene.round == 1 and 2 <= len(groups) <= MOST_GROUPS:
            yield Fold("Is anyone surprised?", [*map(self._group, groups), Embed(self._surprise)])

    def _called_counts(self) -> Blocks:
        yield Row(self.count_box(each) for each in self.scene.party if each.fighting)
        yield Text(
            "Type each total with its modifiers included. The page rolls for everyone else.",
            quiet=True,
        )

    def _group(self, side: str) -> Content:
        def toggle(_: bool) -> None:
            self._ambushers ^= {side}

        best = round_start.best_perception(self.scene, side)
        hint = "No Perception given: +0" if best is None else f"Best Perception {signed(best)}"
        return Toggle(
            f"{side_name(side)} in ambush",
            side in self._ambushers,
            toggle,
            hint=hint,
            key=f"Side {side}",
        )
