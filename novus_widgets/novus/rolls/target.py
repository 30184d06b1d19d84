"""Builds a Target Number from Complications and Advantages, or finds one for a wanted chance."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from novus_widgets.core.errors import public
from novus_widgets.core.fields import Bonus, Flag, Loose, Name, Percent, Whole
from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.value import Value
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.novus.check import Check
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.rolls.throw import dice_odds
from novus_widgets.novus.ruleset.rules import Ruled, Rules, rulebook, rules_or_default

Weight = Literal["minor_complication", "major_complication", "minor_advantage", "major_advantage"]
COUNT = Whole(0, 1000)


@public
def target_number(
    minor_complications: int = 0,
    major_complications: int = 0,
    minor_advantages: int = 0,
    major_advantages: int = 0,
    rules: Rules | None = None,
) -> int:
    """Return the TN with this many of each Complication and Advantage."""
    numbers = rulebook(rules_or_default(rules)).rolls
    counts = {
        "minor_complication": minor_complications,
        "major_complication": major_complications,
        "minor_advantage": minor_advantages,
        "major_advantage": major_advantages,
    }
    shifts = (
        COUNT.check(n, f"{weight}s") * getattr(numbers, weight) for weight, n in counts.items()
    )
    return numbers.base_tn + int(sum(shifts))


def weight_title(weight: str) -> str:
    return weight.replace("_", " ").title()


class Circumstance(Value):
    """A named Complication or Advantage."""

    name: Name = Field(default="", title="What it is")
    weight: Weight = Field(default="minor_complication", title="Counts as")
    on: Flag = Field(default=True, title="On")


class TargetNumber(Ruled, Playable[RollResult]):
    """A TN with its named Complications and Advantages, and the roller who faces it.

    `base` is a DEF or a Casting TN to start from; left out, it is the ruleset's base TN.

    Args:
        circumstances: The Complications and Advantages.
        bonus: The roller's bonus.
    """

    kind: ClassVar[str] = "novus.target-number"

    circumstances: Loose[tuple[Circumstance, ...]] = Field(default=(), max_length=40)
    unskilled: Flag = Field(default=False, title="No ranks in the skill")
    base: Bonus | None = Field(default=None, title="Start from")
    bonus: Bonus = Field(default=0, title="Bonus")
    wanted_percent: Annotated[int, Percent(1, 99)] = Field(default=60, title="Wanted chance, %")

    @property
    def steps(self) -> tuple[Term, ...]:
        numbers = self.book.rolls
        steps = [Term("Base TN", numbers.base_tn if self.base is None else self.base)]
        if self.unskilled:
            steps.append(Term("No ranks (Major Complication)", numbers.major_complication))
        for each in self.circumstances:
            title = weight_title(each.weight)
            if each.on:
                name = f"{each.name} ({title})" if each.name else title
                steps.append(Term(name, getattr(numbers, each.weight)))
        return tuple(steps)

    @property
    def tn(self) -> int:
        return total(self.steps)

    @property
    def check(self) -> Check:
        return Check(bonus=self.bonus, tn=self.tn, rules=self.rules)

    @property
    def chance(self) -> float:
        return self.check.chance

    @property
    def highest_tn(self) -> int:
        """The highest TN at which `bonus` still has the wanted chance."""
        return self.bonus + self._dice_to_count_on

    @property
    def bonus_needed(self) -> int:
        """The lowest bonus that has the wanted chance against this TN."""
        return self.tn - self._dice_to_count_on

    @property
    def _dice_to_count_on(self) -> int:
        """The highest total that the dice reach with the wanted chance."""
        return -(-dice_odds(self.book)).quantile(self.wanted_percent / 100)

    def play(self, dice: Dice) -> RollResult:
        return self.check.play(dice)

    def describe(self) -> str:
        return self.check.describe()

    def figures(self) -> dict[str, float]:
        return {"chance": self.chance, "tn": self.tn, "bonus_needed": self.bonus_needed}
