"""The probability plots of one roll."""

from dataclasses import replace
from functools import partial
from typing import Any

from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import Whole
from novus_widgets.core.wording import counted, percent
from novus_widgets.dice.sources import RandomDice
from novus_widgets.novus.check import Check, Roll, Save
from novus_widgets.novus.rolls.throw import throw
from novus_widgets.views.blocks import Row, Text
from novus_widgets.views.novus import plots
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import Report
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button, Choice, Slider, setter

VIEWS = {
    "totals": "Totals",
    "tns": "By TN",
    "map": "Heat map",
    "rulesets": "Rulesets",
    "pile": "Pile up rolls",
}
CHARTS = {
    "totals": plots.bands,
    "tns": plots.by_tn,
    "map": plots.heat_map,
    "rulesets": plots.rulesets,
}
MOST_PILED = 100_000


class OddsPlot(Calculator[Roll]):
    """Five charts of a Check or Save. `view` is "totals", "tns", "map", "rulesets" or "pile"."""

    explored = False
    asks = (Check, Save)

    def __init__(self, value: Roll | None = None, view: str = "totals", **options: Any) -> None:
        if not isinstance(view, str) or view not in VIEWS:
            raise InputError(
                f"{quoted(view)} is not a view. {did_you_mean(view, VIEWS)}", field="view"
            )
        self._view = view
        self._totals: list[int] = []
        super().__init__(value, **options)

    def example(self) -> Roll:
        return Check(bonus=5)

    def changed(self) -> None:
        super().changed()
        self._totals = []

    def _slider(self, name: str, label: str, low: int, high: int) -> Slider:
        now = getattr(self.value, name)
        track = Whole(min(low, now), max(high, now))
        return Slider(label, now, lambda new: self.fields.edit({name: new}), track)

    def form(self) -> Blocks:
        yield Row([self._slider("bonus", "Bonus", -5, 30), self._slider("tn", "TN", 5, 45)])
        yield Choice("Chart", VIEWS, self._view, setter(self, "_view"), "tabs")

    def _pile_up(self, count: int) -> None:
        dice, roll = RandomDice(), self.value
        book, bonus = roll.book, roll.total_bonus
        self._totals += [throw(book, dice).total + bonus for _ in range(count - 1)]
        self.result = roll.play(dice)
        self._totals.append(self.result.total)

    def rolling(self) -> Blocks:
        if self._view != "pile":
            return
        rolls = len(self._totals)
        full = f"The pile holds {MOST_PILED:,} rolls." if rolls >= MOST_PILED else ""
        more = [
            Button(f"Roll {n:,}", partial(self._pile_up, n), disabled=full, repeats=True)
            for n in (1, 10, 100, 1000)
        ]
        yield Row([more, Button("Start over", self.changed)])
        if rolls:
            made = sum(total >= self.value.target for total in self._totals)
            yield Text(
                f"{made:,} of {counted(rolls, 'roll')} succeeded: {percent(made / rolls, 1)}."
            )

    def report(self) -> Report:
        draw = CHARTS.get(self._view, partial(plots.pile, totals=self._totals))
        return replace(super().report(), chart=draw(self.value), rules=["dice"])
