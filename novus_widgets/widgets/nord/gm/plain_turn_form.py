"""The buttons and the choices of a plain turn."""

from collections.abc import Callable
from typing import Any

from novus_widgets.fight.names import stem_of
from novus_widgets.nord.encounter import actions, commands, plain_turns
from novus_widgets.nord.encounter.scene import Combatant
from novus_widgets.nord.tables import STANCES
from novus_widgets.nord.turn_rules import NO_STANCES
from novus_widgets.views.blocks import Fold, Row
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice, setter
from novus_widgets.widgets.fight.form import names_of
from novus_widgets.widgets.nord.gm.tab import Tab, Tracker
from novus_widgets.widgets.panel import Embed


class PlainTurnForm(Tab):
    """`waits` tells whether attacks stop for the party's reactions, as in `commands.Attack`."""

    def __init__(self, tracker: Tracker, waits: Callable[[], bool | None]) -> None:
        super().__init__(tracker)
        self._waits = waits
        self._foe: int | None = None
        self._stance: Any = "balanced"
        self._tray = self.tray("Roll it", self._command)
        self._tray.is_primary = False

    def play_moved_on(self) -> None:
        self._foe, self._stance = None, "balanced"
        self._tray.clear()

    def _command(self) -> commands.PlainTurn:
        scene = self.scene
        foes = {each.id for each in scene.standing_foes(scene.up)} if scene.up is not None else ()
        foe = self._foe if self._foe in foes else None
        return commands.PlainTurn(foe=foe, stance=self._stance, waits=self._waits())

    def is_offered(self, up: Combatant) -> bool:
        """Return whether a fighter gets a plain turn. The players choose for their own."""
        scene = self.scene
        is_the_gms = up.side != "party" or not up.row
        has_attacks = bool(scene.standing_foes(up.id) and actions.usable_weapons(up.sheet))
        return (
            is_the_gms and up.is_standing and has_attacks and actions.actions_left(scene, up.id) > 0
        )

    def buttons(self, up: Combatant) -> Blocks:
        scene, command = self.scene, self._command()
        foes = plain_turns.plain_targets(scene, up.id, command.foe)
        whom = scene[foes[0]].name if len(foes) == 1 else "at random"
        yield self.button(f"Plain turn: attack {whom}", command, key="Plain turn", primary=True)
        if len(group := plain_turns.group_of(scene, up.id)) > 1:
            label = f"The same for {stem_of(up.name)} × {len(group)}"
            yield self.button(label, command.replace(whole_group=True), key="Whole group")

    def choices(self, up: Combatant) -> Content:
        scene = self.scene
        anyone = "At random" if scene.targets == "random" else "The first in the list"
        foes = {None: anyone} | names_of(scene.standing_foes(up.id))
        stances = {key: row.name for key, row in STANCES.items()}
        forbidden = (
            {} if scene.options.stances else dict.fromkeys(["offensive", "defensive"], NO_STANCES)
        )
        row = [
            Choice("Target", foes, self._command().foe, setter(self, "_foe")),
            Choice("Stance", stances, self._stance, setter(self, "_stance"), forbidden=forbidden),
        ]
        return Fold("Plain turn", [Row(row), Embed(self._tray)], key="Plain")
