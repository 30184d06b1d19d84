"""The calculator for a dice formula."""

from collections.abc import Callable
from functools import partial

from novus_widgets.dice.notation import Formula
from novus_widgets.views.blocks import Note, Row
from novus_widgets.views.notation import formula_report
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report
from novus_widgets.whatif.one_line import read_line
from novus_widgets.whatif.other_readings import line_of, other_readings
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button, LiveOnly, StaticOnly


def report_with_other_readings(formula: Formula, line: str, on: Callable[[str], object]) -> Report:
    """Return a formula's report, with a button for each other way to read its `line`."""
    offers = [
        [
            StaticOnly(Note(str(each), "warn")),
            LiveOnly(Note(each.words, "warn")),
            each.line
            and Row(Button(f"Use {each.line}", partial(on, each.line), despite_errors=True)),
        ]
        for each in other_readings(line or line_of(formula))
    ]
    return formula_report(formula, offers)


class FormulaCalculator(Calculator[Formula]):
    asks = (Formula,)

    def example(self) -> Formula:
        return Formula(text="4d6kh3")

    def _use(self, line: str) -> None:
        asked = read_line(line)
        assert isinstance(asked, Formula)
        self.ask_anew(asked)

    def report(self) -> Report:
        return report_with_other_readings(self.value, "", self._use)

    def form(self) -> Content:
        fields = self.fields
        target = fields("target", hint="Leave it empty for the average.")
        return Row([fields("text", "Formula"), fields("goal"), target])
