"""The form for what helps a fighter most."""

from typing import Any

from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.upgrades import Upgrades
from novus_widgets.views.blocks import Columns, Fold, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import LiveOnly
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.sides_form import SURPRISED, SidesForm
from novus_widgets.widgets.novus.calculators.matchup import Matchup
from novus_widgets.widgets.novus.fighter_form import BOTH, fighter_form
from novus_widgets.widgets.novus.upgrades_box import fighter_choice


class UpgradesCalculator(Matchup[Upgrades]):
    asks = (Upgrades,)

    def __init__(
        self, value: Upgrades | None = None, roster: object = None, **options: Any
    ) -> None:
        self._sides = SidesForm(self._battle, self._edit_fight, self._sheet_form)
        super().__init__(value, roster, **options)

    def _battle(self) -> Battle:
        assert isinstance(self.value.fight, Battle)
        return self.value.fight

    def _edit_fight(self, fight: Any) -> None:
        self.ask(self.value.with_fight(fight))

    def _sheet_form(self, fields: Fields[Any]) -> Content:
        shown = (*BOTH, "initiative", "ranks")
        return fighter_form(fields, shown, self.roster, self.value.fight.rules)

    def form(self) -> Blocks:
        fight = self.value.fight
        fields = Fields(fight, self._edit_fight)
        who = fighter_choice(self.value, self.ask)
        if isinstance(fight, Battle):
            yield Row([who, self._sides.counts()])
            how = Row([fields("surprised", options=SURPRISED), fields("fights"), fields("seed")])
            yield LiveOnly(Fold("The fighters", [self._sides.editing(), how]))
            return
        sheets = [
            Section(fight.at(at).name, self._sheet_form(fields.inside(at)), boxed=True, key=at)
            for at in ("first", "second")
        ]
        yield Row(who)
        yield LiveOnly(Fold("The fighters", Columns(sheets)))
