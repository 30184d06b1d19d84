"""The form for a Nord battle."""

from functools import partial
from typing import Any

from novus_widgets.nord.character import Character
from novus_widgets.nord.fields import option_title
from novus_widgets.nord.forecast.battle import RULES_PLAYED, Battle
from novus_widgets.nord.forecast.sides import POINTS_LEFT
from novus_widgets.views.blocks import Fold, Row
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice, LiveOnly, Number, Toggle, setter
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.battle_calculator import BattleCalculator
from novus_widgets.widgets.fight.sides_form import SURPRISED
from novus_widgets.widgets.nord.sheet_form import sheet_folds
from novus_widgets.widgets.nord.stat_block_box import StatBlockBox

ONE_SIDE_SURPRISED = {side: name for side, name in SURPRISED.items() if side != "both"}
FOE_LEVERS = (("hit_points", "hit points"), ("armor", "armor"), ("dexterity", "Dexterity"))


class BattleForecast(BattleCalculator[Battle]):
    asks = (Battle,)
    foe_levers = FOE_LEVERS

    def __init__(self, value: Battle | None = None, **options: Any) -> None:
        self._replaces_foes = True
        self._box = StatBlockBox("Use it", self._take_pasted, counts=True)
        super().__init__(value, **options)

    def _take_pasted(self, creature: Character, count: int) -> None:
        battle = self.value
        staying = () if self._replaces_foes else battle.foes
        self.ask(battle.with_sides(battle.party, [*staying, *[creature] * count]))

    def _pasting(self) -> Content:
        ways = {True: "In place of the foes", False: "Beside them"}
        where = Choice("It fights", ways, self._replaces_foes, setter(self, "_replaces_foes"))
        return LiveOnly(Fold("Paste a foe", [Row(where), self._box.blocks()]))

    def _encounters(self) -> Content:
        """Return a menu of the campaign's encounters, if this page may see any."""
        campaign = self.context.campaign_of("nord")
        if not campaign or not (met := campaign.foes_by_encounter):
            return None

        def take(name: str) -> None:
            self.ask(self.value.with_sides(tuple(campaign.party) or self.value.party, met[name]))

        return Row(self.encounter_menu(met, take))

    def sheet_form(self, fields: Fields[Any]) -> Content:
        return sheet_folds(fields)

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
        titles = {rule: option_title(rule) for rule in RULES_PLAYED}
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
        yield self._encounters()
        yield self._pasting()
        yield LiveOnly(self._wounds())
        yield self._switches()
