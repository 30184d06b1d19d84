"""Bonus rolls: helpers move the TN of the roll that they help."""

from typing import Any, ClassVar

import numpy as np
from pydantic import Field

from novus_widgets.core.fields import Loose
from novus_widgets.core.value import Value
from novus_widgets.core.wording import counted
from novus_widgets.dice.distribution import Distribution
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.novus.check import Check, CheckOrSave, boon_points
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.ruleset.rulebook import Rulebook


def tn_shift(book: Rulebook, margin: Any) -> Any:
    """Return the change to the TN from a helper's margin, or from an array of margins."""
    numbers = book.help
    bands = [
        (boon_points(book, margin) > 0, numbers.boon),
        (margin >= 0, numbers.success),
        (margin > -numbers.failure_by, numbers.near_miss),
        (margin > -numbers.bad_failure_by, numbers.failure),
    ]
    return np.select([met for met, _ in bands], [shift for _, shift in bands], numbers.bad_failure)


class AidedResult(Value):
    """The helpers' rolls, what each did to the TN, and the roll that they helped."""

    helpers: tuple[RollResult, ...]
    shifts: tuple[int, ...]
    task: RollResult

    @property
    def success(self) -> bool:
        return self.task.success


class Aided(Playable[AidedResult]):
    """A roll with helpers. Typed dice go helper by helper, and the task's come last.

    Args:
        task: The roll that gets the help.
        helpers: Each helper's own roll.
    """

    kind: ClassVar[str] = "novus.aided"

    task: CheckOrSave
    helpers: Loose[tuple[Check, ...]] = Field(default=(), max_length=30)

    @property
    def shift(self) -> Distribution:
        """The distribution of the total change that the helpers make to the TN."""
        shifts = (
            helper.margin.map(lambda margin: tn_shift(self.task.book, margin))
            for helper in self.helpers
        )
        return sum(shifts, Distribution.constant(0))

    @property
    def chance(self) -> float:
        return (self.task.margin - self.shift).at_least(0)

    def helper_name(self, index: int) -> str:
        return self.helpers[index].name or f"Helper {index + 1}"

    def play(self, dice: Dice) -> AidedResult:
        rolls = []
        for index, helper in enumerate(self.helpers):
            name = self.helper_name(index)
            roll = helper.play(dice, f"{name}'s")
            rolls.append(roll.replace(name=name, boon_points=max(0, roll.boon_points - 1)))
        shifts = tuple(int(tn_shift(self.task.book, roll.margin)) for roll in rolls)
        task = self.task.play(dice, f"{self.task.name or 'the task'}'s", sum(shifts))
        return AidedResult(helpers=tuple(rolls), shifts=shifts, task=task)

    @property
    def warnings(self) -> tuple[str, ...]:
        hinders = self.chance < self.task.chance - 1e-9
        return ("This help does more harm than good.",) if hinders else ()

    def describe(self) -> str:
        return f"{self.task.describe()}, with {counted(len(self.helpers), 'helper')}"

    def figures(self) -> dict[str, float]:
        return {"chance": self.chance, "unaided_chance": self.task.chance}
