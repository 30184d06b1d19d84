"""The tracker's Overrule tab, where the GM sets any of a fighter's numbers."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from novus_widgets.core.fields import Whole
from novus_widgets.core.value import Value
from novus_widgets.nord.encounter import commands
from novus_widgets.nord.encounter.scene import Combatant
from novus_widgets.nord.hit_points import AMOUNTS, MOST_POINTS
from novus_widgets.views.blocks import Fold, Row, Text
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.controls import Number
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.tab import NOBODY
from novus_widgets.widgets.live_page import About
from novus_widgets.widgets.nord.gm.tab import Tab
from novus_widgets.widgets.nord.sheet_form import sheet_folds

WOUNDS = {
    **AMOUNTS,
    "stable": "Stable",
    "killed": "Dead, whatever its hit points",
}


def _changes(before: Any, after: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the path and the new value of each part that differs."""
    if isinstance(before, Value) and isinstance(after, Value):
        for name, part in before:
            yield from _changes(part, getattr(after, name), f"{path}{name}.")
    elif before != after:
        yield path.rstrip("."), after


class OverruleTab(Tab):
    """Each change is a step of its own, which Undo takes back."""

    def _apply(self, each: Combatant, wanted: Combatant) -> None:
        self.who = each.id
        if changes := dict(_changes(each, wanted)):
            self.tracker.do(commands.Overrule(who=each.id, changes=changes))

    def compose(self) -> Blocks:
        if not self.scene.fighters:
            yield NOBODY
            return
        each = self.chosen
        yield Row(self.fighter_choice())
        yield About((each.id, each.name), self._form(Fields(each, partial(self._apply, each))))
        yield Text("Each change takes effect at once. Set conditions in the Hurt box.", quiet=True)

    def _form(self, fields: Fields[Combatant]) -> Blocks:
        each, is_under_way = fields.value, self.scene.up is not None
        left = fields("wounds.damage", "Hit points lost")
        if full := each.sheet.hit_points:
            limits = Whole(full - MOST_POINTS, full)
            left = Number(
                "Hit points left",
                each.hits,
                lambda n: fields.edit({"wounds.damage": full - n}),
                limits,
            )
        yield Row([left, *(fields(f"wounds.{name}", title) for name, title in WOUNDS.items())])
        yield Row(
            [
                fields("side"),
                is_under_way and fields("count"),
                each.side != "party" and fields("reacts"),
            ]
        )
        yield is_under_way and Fold("This round", self._round(fields))
        yield from sheet_folds(fields.inside("sheet"))

    def _round(self, fields: Fields[Combatant]) -> Blocks:
        each, is_up = fields.value, fields.value.id == self.scene.up
        yield fields.row("stance", "reactions_spent", "opportunities_spent", "dodges")
        flags = ("flat_footed", "has_charged", "has_run", *["is_done"] * (not is_up))
        yield fields.row(*flags)
        label = "Give back this turn's actions" if is_up else f"Start {each.name}'s turn now"
        back = commands.Overrule(who=each.id, changes={"actions": (), "readied": None})
        why = "No action has been spent." if is_up and not each.actions else ""
        yield Row(
            self.button(label, back if is_up else commands.GiveTurn(who=each.id), disabled=why)
        )
