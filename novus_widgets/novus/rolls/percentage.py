"""Percentage totals: how much of a task gets done."""

from itertools import accumulate
from typing import Annotated, ClassVar

import numpy as np
from pydantic import Field

from novus_widgets.core.fields import Whole
from novus_widgets.core.value import Value
from novus_widgets.dice.distribution import ALMOST_NEVER, Distribution
from novus_widgets.dice.pools import successes
from novus_widgets.dice.sources import Dice, Playable, Prompted
from novus_widgets.novus.check import Check
from novus_widgets.novus.rolls.roll_result import RollResult

WHOLE_TASK = 100


class PercentageResult(Value):
    """`roll` is the last try, and `earlier` are those before it."""

    roll: RollResult
    earlier: tuple[RollResult, ...] = ()

    @property
    def rolls(self) -> tuple[RollResult, ...]:
        return (*self.earlier, self.roll)

    @property
    def percentage(self) -> int:
        return min(sum(each.percentage or 0 for each in self.rolls), WHOLE_TASK)


def _together(done: Distribution, more: Distribution) -> Distribution:
    return (done + more).map(lambda total: np.minimum(total, WHOLE_TASK))


class PercentageTotal(Playable[PercentageResult]):
    """A Check that asks "how much?" in place of "yes or no?".

    Args:
        check: The roll whose margin says how much gets done.
        tries: How many such rolls may add up to the whole task.
    """

    kind: ClassVar[str] = "novus.percentage-total"

    check: Check
    tries: Annotated[int, Whole(1, 100)] = Field(default=1, title="Tries")

    @property
    def progress(self) -> list[Distribution]:
        """How much is done after each try, from 0 to 100."""
        one = self.check.percentage
        # Endless dice can reach either end, even where that is too rare to be stored.
        ends = [ALMOST_NEVER * endless for endless in self.check.margin.endless]
        one = Distribution.tally([*one.outcomes, 0, WHOLE_TASK], [*one.chances, *ends])
        return list(accumulate([one] * self.tries, _together))

    @property
    def percentage(self) -> Distribution:
        """How much is done after the last try."""
        return self.progress[-1]

    @property
    def complete_chance(self) -> float:
        """The chance that the task is finished within the tries."""
        return self.percentage.at_least(WHOLE_TASK)

    def play(self, dice: Dice) -> PercentageResult:
        """Roll until the task is finished or the tries are used up."""
        result = PercentageResult(roll=self.check.play(dice))
        while len(result.rolls) < self.tries and result.percentage < WHOLE_TASK:
            roll = self.check.play(Prompted(dice, f"try {len(result.rolls) + 1}"))
            result = PercentageResult(roll=roll, earlier=result.rolls)
        return result

    def describe(self) -> str:
        within = f" in {self.tries} tries" if self.tries > 1 else ""
        return f"{self.check.describe()}. How much gets done{within}?"

    def figures(self) -> dict[str, float]:
        done = self.percentage
        return {
            "mean_percentage": done.mean,
            "chance": successes([self.check.chance] * self.tries).at_least(1),
            "complete_chance": done.at_least(WHOLE_TASK),
        }
