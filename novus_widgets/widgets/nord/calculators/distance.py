"""The form for a distance."""

from novus_widgets.nord.distance import SYMBOLS, Distance, Tenths
from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import Choice, TextBox
from novus_widgets.widgets.nord.calculators.sheet_calculator import SheetCalculator


class DistanceCalculator(SheetCalculator[Distance]):
    asks = (Distance,)
    extra_title = "The enemy's reach and speed"

    def _length(self, name: str) -> TextBox:
        info = Distance.model_fields[name]
        limit = next(part for part in info.metadata if isinstance(part, Tenths))
        return TextBox(
            f"{info.title} ({SYMBOLS[self.value.unit]})",
            f"{self.value.at(name):g}",
            lambda text: self.fields.edit({name: limit.parse(text, info.title or name)}),
            pad="decimal",
            key=name,
        )

    def situation_form(self) -> Content:
        scene, units = self.value, {"feet": "Feet · Pies", "meters": "Meters · Metros"}
        unit = Choice(
            "Measured in",
            units,
            scene.unit,
            lambda new: self.ask(scene.measured_in(new)),
            "buttons",
        )
        return Row([self._length("distance"), unit, self.fields("hindered")])

    def character_form(self) -> Content:
        return Row([self._length("reach"), self._length("speed"), self.fields("heavy_armor")])

    def extra_form(self) -> Content:
        return Row([self._length("enemy_reach"), self._length("enemy_speed")])
