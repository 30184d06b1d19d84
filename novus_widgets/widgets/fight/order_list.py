"""The tracker's order of acting, with a box in each row for damage, healing and conditions."""

from collections.abc import Callable
from functools import partial

from novus_widgets.fight import commands
from novus_widgets.fight.scene import AnyScene, Participant
from novus_widgets.views.blocks import Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Command, LiveOnly, StaticOnly, Toggle
from novus_widgets.widgets.fight.tab import Tab, Tracker
from novus_widgets.widgets.live_page import About

RowControls = Callable[[Participant], dict[str, Content]]


class OrderList(Tab[AnyScene, Participant]):
    """Adds a tick box and a Hurt box to each row of a game's table of fighters.

    Args:
        tracker: The tracker whose fight it shows.
        table: Draws a scene's table, with each fighter's controls as cells by heading.
        hurt_command: Returns the command for some fighters' ids and the text that the GM typed.
        hurt_help: Says what can be typed.
    """

    def __init__(
        self,
        tracker: Tracker[AnyScene],
        table: Callable[[AnyScene, RowControls], Content],
        hurt_command: Callable[[list[int], str], commands.Command[AnyScene]],
        hurt_help: str,
    ) -> None:
        super().__init__(tracker)
        self._table, self._hurt_command, self._hurt_help = table, hurt_command, hurt_help
        self._ticked: set[str] = set()

    def fight_replaced(self) -> None:
        self._ticked.clear()

    def _tick(self, name: str, is_on: bool) -> None:
        (self._ticked.add if is_on else self._ticked.discard)(name)

    def _run_command(self, each: Participant, text: str) -> None:
        ticked = [other.id for other in self.scene.fighters if other.name in self._ticked]
        self.tracker.do(self._hurt_command(ticked if each.id in ticked else [each.id], text))
        if each.id in ticked:
            self._ticked.clear()

    def _controls(self, each: Participant) -> dict[str, Content]:
        name = each.name
        tick = Toggle(name, name in self._ticked, partial(self._tick, name), key=f"Tick {each.id}")
        box = Command(
            f"Damage to {name}", partial(self._run_command, each), "Hurt", key=f"Hurt {each.id}"
        )
        return {"Fighter": About(name, tick), "Hurt": About(name, box)}

    def compose(self) -> Blocks:
        yield StaticOnly(self._table(self.scene, lambda each: {}))
        yield LiveOnly(self._table(self.scene, self._controls))
        text = f"{self._hurt_help} Tick several, and what you type for one goes for all."
        yield bool(self.scene.fighters) and LiveOnly(Text(text, quiet=True))
