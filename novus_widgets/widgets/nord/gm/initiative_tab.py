"""The Turn tab before the first turn: surprise and initiative."""

from collections.abc import Mapping
from functools import partial

from novus_widgets.nord.encounter import commands
from novus_widgets.nord.encounter.scene import Combatant, Scene
from novus_widgets.views.blocks import Chips, Fold, Row, Text
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Toggle
from novus_widgets.widgets.fight.initiative import InitiativeForm
from novus_widgets.widgets.nord.gm.tab import Tracker


class InitiativeTab(InitiativeForm[Scene, Combatant]):
    def __init__(self, tracker: Tracker) -> None:
        self._together = True
        super().__init__(tracker, commands.CallForInitiative(), self._start, "fight")

    def _start(self, called: Mapping[int, int]) -> commands.StartFight:
        return commands.StartFight(called=called, together=self._together)

    def _set_together(self, is_on: bool) -> None:
        self._together = is_on
        self.play_moved_on()

    def compose(self) -> Blocks:
        yield from super().compose()
        fighters = self.scene.fighters
        yield Row(Toggle("Foes of one kind share a roll", self._together, self._set_together))
        boxes = Row(self.count_box(each) for each in self.scene.party if each.fighting)
        hint = Text(
            "Type the die plus the modifier. This page rolls for everyone else.", quiet=True
        )
        yield Fold("Initiative that players call out", [boxes, hint])
        surprised = [each.name for each in fighters if each.surprised]
        title = "Surprised" if surprised else "Is anyone surprised?"
        yield Fold(title, self._surprise(), key="Surprise", on=surprised[:4])

    def _surprise(self) -> Blocks:
        fighters = self.scene.fighters
        sides = {"The party": "party", "The foes": "foes"}
        groups = {name: [f for f in fighters if f.side == side] for name, side in sides.items()}
        yield Chips([self._toggle(name, group, name) for name, group in groups.items() if group])
        yield Chips([self._toggle(each.name, [each], f"Surprised {each.id}") for each in fighters])
        yield Text("Everyone who is not surprised gets a surprise round of 2 actions.", quiet=True)

    def _toggle(self, label: str, group: list[Combatant], key: str) -> Toggle:
        is_on = all(each.surprised for each in group)
        return Toggle(label, is_on, partial(self._set_surprised, {f.id for f in group}), key=key)

    def _set_surprised(self, ids: set[int], is_on: bool) -> None:
        now = {each.id for each in self.scene.fighters if each.surprised}
        if (wanted := now | ids if is_on else now - ids) != now:
            self.tracker.do(commands.SetSurprised(fighters=sorted(wanted)))
