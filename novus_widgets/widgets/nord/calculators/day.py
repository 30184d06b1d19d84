"""The form for a day of Nord battles."""

from typing import Any

from novus_widgets.nord.forecast.day import Day
from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import Toggle
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.fight.day_calculator import DayCalculator, Prepared
from novus_widgets.widgets.nord.calculators.battle import (
    FOE_LEVERS,
    ONE_SIDE_SURPRISED,
)
from novus_widgets.widgets.nord.sheet_form import sheet_folds


class DayForecast(DayCalculator[Day]):
    asks = (Day,)
    foe_levers = FOE_LEVERS[:1]
    surprises = ONE_SIDE_SURPRISED

    def sheet_form(self, fields: Fields[Any]) -> Content:
        return sheet_folds(fields)

    def prepared(self) -> Prepared:
        campaign = self.context.campaign_of("nord")
        met = campaign.foes_by_encounter if campaign else {}
        return Prepared(tuple(self.context.party_of("nord")), (), met)

    def prepared_settings(self) -> dict[str, Any]:
        campaign = self.context.campaign_of("nord")
        return {"targets": campaign.targets} if campaign else {}

    def settings(self) -> Content:
        edit = self.fields.edit
        rules = Toggle(
            "Standard Pathfinder", self.value.standard, lambda on: edit({"standard": on})
        )
        return Row([self.fields("healing"), rules])
