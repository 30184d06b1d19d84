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
    creature_form,
)


class DayForecast(DayCalculator[Day]):
    asks = (Day,)
    foe_levers = FOE_LEVERS[:1]
    surprises = ONE_SIDE_SURPRISED

    def sheet_form(self, fields: Fields[Any]) -> Content:
        return creature_form(fields)

    def prepared(self) -> Prepared:
        return Prepared((), (), {})

    def settings(self) -> Content:
        edit = self.fields.edit
        rules = Toggle(
            "Standard Pathfinder", self.value.standard, lambda on: edit({"standard": on})
        )
        return Row([self.fields("healing"), rules])
