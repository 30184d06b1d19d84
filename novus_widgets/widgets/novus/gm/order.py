"""The tracker's order of acting, with a box in each row for damage, healing and conditions."""

from functools import partial

from novus_widgets.novus.encounter.commands import HurtBoxEntry
from novus_widgets.novus.encounter.gm_commands import HELP
from novus_widgets.novus.encounter.scene import Combatant
from novus_widgets.views.blocks import Text
from novus_widgets.views.novus import fight as views
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Command, LiveOnly, StaticOnly, Toggle
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.novus.gm.tab import Tab, Tracker


class Order(Tab):
    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._ticked: set[str] = set()

    def fight_replaced(self) -> None:
        self._ticked.clear()

    def _tick(self, name: str, is_on: bool) -> None:
        (self._ticked.add if is_on else self._ticked.discard)(name)

    def _run_command(self, each: Combatant, text: str) -> None:
        ticked = [other.id for other in self.scene.fighters if other.name in self._ticked]
        self.tracker.do(
            HurtBoxEntry(fighters=ticked if each.id in ticked else [each.id], text=text)
        )
        if each.id in ticked:
            self._ticked.clear()

    def _controls(self, each: Combatant) -> dict[str, Content]:
        name = each.name
        tick = Toggle(name, name in self._ticked, partial(self._tick, name), key=f"Tick {each.id}")
        box = Command(
            f"Damage to {name}", partial(self._run_command, each), "Hurt", key=f"Jot {each.id}"
        )
        return {"Fighter": About(name, tick), "Hurt": About(name, box)}

    def compose(self) -> Blocks:
        yield StaticOnly(views.standings(self.scene))
        yield LiveOnly(views.standings(self.scene, self._controls))
        several = "Tick several, and what you type for one goes for all."
        yield bool(self.scene.fighters) and LiveOnly(Text(f"{HELP} {several}", quiet=True))
