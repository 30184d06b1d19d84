"""The calculator for a dice formula."""

from novus_widgets.dice.notation import Formula
from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Content
from novus_widgets.widgets.calculator import Calculator


class FormulaCalculator(Calculator[Formula]):
    asks = (Formula,)

    def example(self) -> Formula:
        return Formula(text="4d6kh3")

    def form(self) -> Content:
        fields = self.fields
        target = fields("target", hint="Leave it empty for the average.")
        return Row([fields("text", "Formula"), fields("goal"), target])
