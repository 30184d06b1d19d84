"""The tracker's order of acting, with a box in each row for damage, healing and conditions."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from novus_widgets.fight import commands
from novus_widgets.fight.scene import AnyScene, Participant
from novus_widgets.views.blocks import Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Command, LiveOnly, StaticOnly, Toggle
from novus_widgets.widgets.fight.seats_tab import presence
from novus_widgets.widgets.fight.tab import Tab, Tracker
from novus_widgets.widgets.live_page import About

RowControls = Callable[[Participant], dict[str, Content]]
SendFor = Callable[[Callable[[list[int]], commands.Command[Any]]], None]


class OrderList(Tab[AnyScene, Participant]):
    """Adds a tick box and a Hurt box to each row of a game's table of fighters.

    Args:
        tracker: The tracker whose fight it shows.
        table: Draws a scene's table, with each fighter's controls as cells by heading.
        hurt_command: Returns the command for some fighters' ids and the text that the GM typed.
        hurt_help: Says what can be typed.
        visibility: Returns the control for what players see of a fighter who has no seat. It is
            given a function that sends a command, made from the ids of those whom it is for.
    """

    def __init__(
        self,
        tracker: Tracker[AnyScene],
        table: Callable[[AnyScene, RowControls], Content],
        hurt_command: Callable[[list[int], str], commands.Command[AnyScene]],
        hurt_help: str,
        visibility: Callable[[Any, SendFor], Content] = lambda each, send: None,
    ) -> None:
        super().__init__(tracker)
        self._table, self._hurt_command, self._hurt_help = table, hurt_command, hurt_help
        self._visibility = visibility
        self._ticked: set[str] = set()

    def fight_replaced(self) -> None:
        self._ticked.clear()

    def _tick(self, name: str, is_on: bool) -> None:
        (self._ticked.add if is_on else self._ticked.discard)(name)

    def _send_for(
        self, each: Participant, command: Callable[[list[int]], commands.Command[AnyScene]]
    ) -> None:
        """Carry out a command for a fighter, or for all who are ticked if that one is."""
        ticked = [other.id for other in self.scene.fighters if other.name in self._ticked]
        self.tracker.do(command(ticked if each.id in ticked else [each.id]))
        if each.id in ticked:
            self._ticked.clear()

    def _hurt(self, each: Participant, text: str) -> None:
        self._send_for(each, lambda ids: self._hurt_command(ids, text))

    def _controls(self, seated: Mapping[int, str], each: Participant) -> dict[str, Content]:
        name, table = each.name, self.tracker.context.table
        tick = Toggle(name, name in self._ticked, partial(self._tick, name), key=f"Tick {each.id}")
        box = Command(f"Damage to {name}", partial(self._hurt, each), "Hurt", key=f"Hurt {each.id}")
        cells: dict[str, Content] = {"Fighter": About(name, tick), "Hurt": About(name, box)}
        if table and each.id in seated:
            cells["Players"] = presence(table.seats, seated[each.id])
        elif control := self._visibility(each, partial(self._send_for, each)):
            cells["Players"] = About(name, control)
        return cells

    def compose(self) -> Blocks:
        yield StaticOnly(self._static_table())
        yield LiveOnly(self._table(self.scene, partial(self._controls, self.seated)))
        text = f"{self._hurt_help} Tick several, and what you type for one goes for all."
        yield bool(self.scene.fighters) and LiveOnly(Text(text, quiet=True))

    def _static_table(self) -> Blocks:
        """Yield the table without controls. As a generator, it costs a live page nothing."""
        yield self._table(self.scene, lambda each: {})
