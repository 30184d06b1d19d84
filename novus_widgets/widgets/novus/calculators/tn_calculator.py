"""The TN calculator."""

from dataclasses import replace
from functools import partial
from typing import Any, get_args

from novus_widgets.core.fields import BONUS
from novus_widgets.core.wording import plain, signed
from novus_widgets.novus.rolls.target import Circumstance, TargetNumber, Weight, weight_title
from novus_widgets.views.blocks import Chips, Fold, Note, Row, Section
from novus_widgets.views.novus.target import backward, steps
from novus_widgets.views.page import Blocks
from novus_widgets.views.registry import Report
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button, LiveOnly


class TNCalculator(Calculator[TargetNumber]):
    """Stacks named Complications and Advantages into a TN, and works backward from a chance."""

    asks = (TargetNumber,)

    def __init__(self, value: TargetNumber | None = None, **options: Any) -> None:
        super().__init__(value, **options)
        self._used: tuple[TargetNumber, Note] | None = None  # shown only for that question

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
        start = Row(
            fields(
                "base", hint=f"Type a DEF or a Casting TN, or leave it empty for {numbers.base_tn}"
            )
        )
        added = [signed(getattr(numbers, x.weight)) for x in self.value.circumstances if x.on]
        yield Chips(
            [
                Fold("Added", listed, on=added) if self.is_in_play else listed,
                Fold("Start from", start, on=[] if base is None else [str(base)]),
            ]
        )

    def _use_tn(self) -> None:
        """Move the base TN, which keeps every Complication and Advantage."""
        old = self.value
        base = _nearest_allowed(old.steps[0].value + old.highest_tn - old.tn)
        new = old.replace(base=None if base == old.book.rolls.base_tn else base)
        moved = f"The base TN went from {plain(old.steps[0].value)} to {plain(base)}"
        self._use(new, f"{moved}, so the TN is now {plain(new.tn)}.")

    def _use_bonus(self) -> None:
        old = self.value
        new = old.replace(bonus=_nearest_allowed(old.bonus_needed))
        self._use(new, f"The bonus is now {signed(new.bonus)} in place of {signed(old.bonus)}.")

    def _use(self, new: TargetNumber, told: str) -> None:
        self.ask(new)
        is_exact = new.tn == new.highest_tn
        limit = f"{told} The form's limits do not allow it to go any further."
        self._used = new, Note(told, "good") if is_exact else Note(limit, "warn")

    def _backward_controls(self) -> Blocks:
        target = self.value
        yield self.fields.row("wanted_percent")
        yield backward(target)
        buttons = [
            Button(f"Use TN {plain(target.highest_tn)}", self._use_tn),
            Button(f"Use a bonus of {signed(target.bonus_needed)}", self._use_bonus),
        ]
        yield target.tn != target.highest_tn and Row(buttons)
        yield LiveOnly(self._used[1] if self._used and self._used[0] == target else None)

    def report(self) -> Report:
        table, controls = steps(self.value), list(self._backward_controls())
        if self.is_in_play:
            working = [Fold("Working", table), Fold("Work backward", controls)]
            return replace(super().report(), working=working)
        asking = Section("Work backward", controls, boxed=True)
        return replace(super().report(), working=[table, asking])


def _nearest_allowed(number: int) -> int:
    return min(max(number, BONUS.low), BONUS.high)
