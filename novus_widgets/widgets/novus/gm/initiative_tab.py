"""The Turn tab between rounds: surprise and initiative."""

from functools import partial

from novus_widgets.core.wording import signed
from novus_widgets.fight.scene import side_name
from novus_widgets.novus.encounter import commands, round_start
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.roster.fighters import sides
from novus_widgets.novus.round.surprise import MOST_GROUPS
from novus_widgets.views.blocks import Fold, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Number, Toggle
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker
from novus_widgets.widgets.panel import Embed


class InitiativeTab(Tab):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._ambushers: set[str] = set()
        self._counts: dict[int, int] = {}  # those that players have called out
        self._initiative = self.tray(
            "Roll initiative", lambda: commands.StartRound(called=self._counts)
        )
        self._surprise = self.tray(
            "Roll for surprise", lambda: commands.RollSurprise(ambushers=sorted(self._ambushers))
        )

    def fight_replaced(self) -> None:
        self._counts.clear()
        self._ambushers.clear()

    def play_moved_on(self) -> None:
        present = {each.id for each in self.scene.fighters if self.scene.up is None}
        self._counts = {who: count for who, count in self._counts.items() if who in present}
        for tray in (self._initiative, self._surprise):  # a wound meanwhile takes no dice away
            tray.load(tray.dice if tray.is_unfinished else ())

    def others_acted(self, before: Scene) -> None:
        if before.round != self.scene.round:
            self._counts.clear()
            self._initiative.clear()
        self.play_moved_on()

    def compose(self) -> Blocks:
        yield Section("", Embed(self._initiative), key="Initiative")
        yield Fold("Counts that players call out", self._called_counts())
        groups = sides(each.sheet for each in self.scene.fighters)
        if self.scene.round == 1 and 2 <= len(groups) <= MOST_GROUPS:
            yield Fold("Is anyone surprised?", [*map(self._group, groups), Embed(self._surprise)])

    def _call(self, who: int, count: int | None) -> None:
        self._counts.pop(who, None) if count is None else self._counts.update({who: count})
        self._initiative.load(self._initiative.dice)

    def _count_box(self, each: Combatant) -> Number:
        hint = "" if each.count is None else f"In place of {each.count}"
        count, call = self._counts.get(each.id), partial(self._call, each.id)
        return Number(each.name, count, call, optional=True, hint=hint, key=f"Count {each.id}")

    def _called_counts(self) -> Blocks:
        yield Row(self._count_box(each) for each in self.scene.party if each.fighting)
        yield Text(
            "Give the whole count, modifiers included. The rest are rolled here.", quiet=True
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
