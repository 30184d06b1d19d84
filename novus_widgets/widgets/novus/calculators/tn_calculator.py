"""The TN calculator."""

from dataclasses import replace
from functools import partial
from typing import get_args

from novus_widgets.core.wording import signed
from novus_widgets.novus.rolls.target import Circumstance, TargetNumber, Weight, weight_title
from novus_widgets.views.blocks import Chips, Fold, Row, Section
from novus_widgets.views.novus.target import backward, steps
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import Report
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button


class TNCalculator(Calculator[TargetNumber]):
    """Stacks named Complications and Advantages into a TN, and works backward from a chance."""

    asks = (TargetNumber,)

    def example(self) -> TargetNumber:
        return TargetNumber(bonus=5)

    def _add(self, weight: Weight) -> None:
        self.fields.append("circumstances", Circumstance(weight=weight))

    def form(self) -> Blocks:
        fields, numbers = self.fields, self.value.book.rolls
        weights = {
            weight: f"{weight_title(weight)} ({signed(getattr(numbers, weight))})"
            for weight in get_args(Weight)
        }
        yield Chips([fields("bonus"), fields("unskilled")])
        adding = [
            Button(title, partial(self._add, w), key=w, repeats=True)
            for w, title in weights.items()
        ]
        yield Section("Add what makes it harder or easier", Row(adding), id="adding")
        listed = fields.entries(
            "circumstances",
            "circumstance",
            lambda each: [
                each("name", placeholder="Such as: darkness"),
                each("weight", options=weights),
                each("on"),
            ],
        )
        base = self.value.base
        start = Row(fields("base", hint=f"A DEF or a Casting TN. Empty for {numbers.base_tn}"))
        added = [signed(getattr(numbers, x.weight)) for x in self.value.circumstances if x.on]
        yield Chips(
            [
                Fold("Added", listed, on=added) if self.is_in_play else listed,
                Fold("Start from", start, on=[] if base is None else [str(base)]),
            ]
        )

    def report(self) -> Report:
        asking = Section(
            "Work backward", [self.fields.row("wanted_percent"), backward(self.value)], boxed=True
        )
        working = [steps(self.value), asking]
        return replace(
            super().report(), working=Fold("Working", working) if self.is_in_play else working
        )
