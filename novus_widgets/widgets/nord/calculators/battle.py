"""The form for a Nord battle."""

from functools import partial
from typing import Any

from novus_widgets.core.wording import label
from novus_widgets.nord.fields import Options
from novus_widgets.nord.forecast.battle import RULES_PLAYED, Battle
from novus_widgets.nord.forecast.sides import POINTS_LEFT
from novus_widgets.views.blocks import Fold, Row
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import LiveOnly, Number, Toggle
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.battle_calculator import BattleCalculator
from novus_widgets.widgets.fight.sides_form import SURPRISED

ONE_SIDE_SURPRISED = {side: name for side, name in SURPRISED.items() if side != "both"}
FOE_LEVERS = (("hit_points", "hit points"), ("armor", "armor"), ("dexterity", "Dexterity"))


def creature_form(fields: Fields[Any]) -> Content:
    """Return controls for those of a creature's figures that decide a battle most."""
    return [
        fields.row("name", "hit_points", "bab", "size"),
        fields.row("strength", "dexterity", "armor", "other_attack"),
        fields.row("weapon.dice", "weapon.grip", "weapon.overcomes"),
        fields.row("protection.dr", "protection.resist", "fast_healing"),
    ]


class BattleForecast(BattleCalculator[Battle]):
    asks = (Battle,)
    foe_levers = FOE_LEVERS

    def sheet_form(self, fields: Fields[Any]) -> Content:
        return creature_form(fields)

    def _set_left(self, name: str, full: int | None, points: int) -> None:
        others = [each for each in self.value.hit_points_left if each[0] != name]
        self.fields.edit({"hit_points_left": [*others, *[(name, points)] * (points != full)]})

    def _wounds(self) -> Content:
        left = dict(self.value.hit_points_left)
        boxes = [
            Number(
                f"{each.name}, of {each.hit_points}",
                left.get(each.name, each.hit_points),
                partial(self._set_left, each.name, each.hit_points),
                POINTS_LEFT,
            )
            for each in self.value.party
        ]
        hurt = [f"{name} {points}" for name, points in left.items()]
        return Fold("Hit points left", Row(boxes), on=hurt)

    def _switches(self) -> Content:
        now = self.value.optional_rules
        titles = {rule: Options.model_fields[rule].title or label(rule) for rule in RULES_PLAYED}
        switches = [
            Toggle(title, now[rule], partial(self._switch, rule)) for rule, title in titles.items()
        ]
        off = [f"{title}: off" for rule, title in titles.items() if not now[rule]]
        return Fold("Optional rules", Row(switches), on=off)

    def _switch(self, rule: str, is_on: bool) -> None:
        self.fields.edit({rule: is_on})

    def settings(self) -> Blocks:
        fields = self.fields
        surprised = fields("surprised", options=ONE_SIDE_SURPRISED)
        yield Row([surprised, fields("party_stance"), fields("foe_stance"), fields("standard")])
        yield LiveOnly(self._wounds())
        yield self._switches()
