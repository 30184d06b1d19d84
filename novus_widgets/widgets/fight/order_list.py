"""The tracker's order of acting, with a box in each row for damage, healing and conditions."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from novus_widgets.fight import commands
from novus_widgets.fight.scene import AnyScene, Participant, names_in
from novus_widgets.views.blocks import Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice, Command, LiveOnly, StaticOnly, Toggle
from novus_widgets.widgets.fight.seats_tab import presence
from novus_widgets.widgets.fight.tab import Tab, Tracker
from novus_widgets.widgets.live_page import About

VISIBILITIES = {"hidden": "hidden", "seen": "seen", "revealed": "revealed"}
RowControls = Callable[[Participant], dict[str, Content]]


class OrderList(Tab[AnyScene, Participant]):
    """Adds a tick box and a Hurt box to each row of a game's table of fighters.

    Args:
        tracker: The tracker whose fight it shows.
        table: Draws a scene's table, with each fighter's controls as cells by heading.
        hurt_command: Returns the command for some fighters' ids and the text that the GM typed.
        hurt_help: Says what can be typed.
        set_visibility: Makes the command for what players see of `fighters`, if the game has one.
    """

    def __init__(
        self,
        tracker: Tracker[AnyScene],
        table: Callable[[AnyScene, RowControls], Content],
        hurt_command: Callable[[list[int], str], commands.Command[AnyScene]],
        hurt_help: str,
        set_visibility: Callable[..., commands.Command[AnyScene]] | None = None,
    ) -> None:
        super().__init__(tracker)
        self._visibility_command = set_visibility
        if set_visibility:
            hurt_help = f"A foe's menu sets what players see of it. {hurt_help}"
        self._table, self._hurt_command, self._hurt_help = table, hurt_command, hurt_help
        self._ticked: set[str] = set()

    def fight_replaced(self) -> None:
        self._ticked.clear()

    def _tick(self, name: str, is_on: bool) -> None:
        (self._ticked.add if is_on else self._ticked.discard)(name)

    def _hideable(self) -> set[int]:
        """Return the ids of the foes. At a table, an ally with no seat is shown as a foe is."""
        scene: Any = self.scene
        if self.tracker.context.table:
            return {each.id for each in scene.fighters} - self.seated.keys()
        party = {each.id for each in scene.party if each.visibility == "seen"}
        return {each.id for each in scene.fighters} - party

    def _visibility_controls(self) -> dict[int, Content]:
        """Return the menu of what players see of each foe, by id."""
        hideable = self._hideable() if self._visibility_command else ()
        fighters: Sequence[Any] = self.scene.fighters
        return {
            each.id: Choice(
                f"What players see of {each.name}",
                VISIBILITIES,
                each.visibility,
                partial(self._set_visibility, each.id),
                key=f"Visibility {each.id}",
            )
            for each in fighters
            if each.id in hideable
        }

    def _set_visibility(self, who: int, visibility: str) -> None:
        assert self._visibility_command
        foes = sorted(self._hideable().intersection(self.with_ticked(who)))
        self.do_in_row(who, self._visibility_command(fighters=foes, visibility=visibility))

    def with_ticked(self, who: int) -> list[int]:
        """Return the ids that a control in this fighter's row is for."""
        ticked = [each.id for each in self.scene.fighters if each.name in self._ticked]
        return ticked if who in ticked else [who]

    def do_in_row(self, who: int, command: commands.Command[AnyScene]) -> None:
        """Carry out a command from a fighter's row. The ticks serve only once."""
        is_ticked = names_in(self.scene)[who] in self._ticked
        self.tracker.do(command)
        if is_ticked:
            self._ticked.clear()

    def _hurt(self, who: int, text: str) -> None:
        self.do_in_row(who, self._hurt_command(self.with_ticked(who), text))

    def _controls(self, players: Mapping[int, Content], each: Participant) -> dict[str, Content]:
        name, who = each.name, each.id
        tick = Toggle(name, name in self._ticked, partial(self._tick, name), key=f"Tick {who}")
        box = Command(f"Damage to {name}", partial(self._hurt, who), "Hurt", key=f"Hurt {who}")
        cells: dict[str, Content] = {"Fighter": About(name, tick), "Hurt": About(name, box)}
        return cells | {"Players": About(name, players[who])} if who in players else cells

    def compose(self) -> Blocks:
        players = self._visibility_controls()
        if table := self.tracker.context.table:
            players |= {who: presence(table.seats, name) for who, name in self.seated.items()}
        yield StaticOnly(self._static_table())
        yield LiveOnly(self._table(self.scene, partial(self._controls, players)))
        text = (
            f"{self._hurt_help} If you tick several fighters, what you type for one applies to "
            "them all."
        )
        yield bool(self.scene.fighters) and LiveOnly(Text(text, quiet=True))

    def _static_table(self) -> Blocks:
        """Yield the table without controls. As a generator, it costs a live page nothing."""
        yield self._table(self.scene, lambda each: {})
