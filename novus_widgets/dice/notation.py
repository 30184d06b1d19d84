"""Dice formulas such as "4d6kh3 + 2": their odds, and their rolls."""

import operator
from functools import lru_cache
from typing import Annotated, ClassVar, Literal

from pydantic import Field, PlainValidator

from novus_widgets.core.errors import public
from novus_widgets.core.fields import Whole
from novus_widgets.core.modifiers import Term
from novus_widgets.core.value import Value
from novus_widgets.core.wording import decimal
from novus_widgets.dice.distribution import Distribution
from novus_widgets.dice.pools import PoolRoll
from novus_widgets.dice.reading import MOST_NUMBER, parse
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.dice.sums import PoolSum, multiplied

Goal = Literal["at least", "more than", "exactly", "less than", "at most"]

MOST_QUICK_EFFORT = 60_000_000  # about that of 100d20kh50

_MEETS = {
    "at least": operator.ge,
    "more than": operator.gt,
    "exactly": operator.eq,
    "less than": operator.lt,
    "at most": operator.le,
}


def _validated(text: object) -> str:
    parse(text)
    return str(text)


# The type of a field that holds a formula.
Notation = Annotated[str, PlainValidator(_validated)]


class FormulaRoll(Value):
    """One roll of a formula, with every die. `success` is None unless it had a target."""

    text: str
    pools: tuple[PoolRoll, ...]
    number: int
    total: int
    success: bool | None = None

    @property
    def terms(self) -> tuple[Term, ...]:
        """The terms that add up to the total."""
        pools = tuple(Term(multiplied(pool.name, pool.factor), pool.total) for pool in self.pools)
        return (*pools, Term("Number", self.number)) if self.number else pools


class Formula(Playable[FormulaRoll]):
    """Dice in notation. With a `target`, it also asks whether their total meets the `goal`.

    Args:
        text: The dice, such as "2d6 + 3" or "4d6kh3".
        goal: How the total must compare with `target`.
        target: The number that the total is compared with.
    """

    kind: ClassVar[str] = "dice.formula"

    text: Notation = Field(title="Dice")
    goal: Goal = Field(default="at least", title="The total must be")
    target: Annotated[int, Whole(-MOST_NUMBER, MOST_NUMBER)] | None = Field(
        default=None, title="Target"
    )

    @property
    def distribution(self) -> Distribution:
        return odds(self.text)

    @property
    def chance(self) -> float | None:
        """The chance that the total meets the goal, or None if there is no target."""
        if self.target is None:
            return None
        totals = self.distribution
        if self.goal == "exactly":
            return totals.chance_of(self.target)
        if self.goal in ("at least", "more than"):
            return totals.at_least(self.target + (self.goal == "more than"))
        return totals.at_most(self.target - (self.goal == "less than"))

    @property
    def can_be_slow(self) -> bool:
        return parse(self.text).effort > MOST_QUICK_EFFORT

    def meets(self, total: int) -> bool | None:
        """Return whether this total meets the goal, or None if there is no target."""
        return None if self.target is None else bool(_MEETS[self.goal](total, self.target))

    def play(self, dice: Dice) -> FormulaRoll:
        parsed = parse(self.text)
        pools, total = parsed.throw(dice)
        success = self.meets(total)
        return FormulaRoll(
            text=self.text.strip(), pools=pools, number=parsed.number, total=total, success=success
        )

    def describe(self) -> str:
        text = " ".join(self.text.split())
        if self.target is None:
            return text
        return f"{text} totals {self.goal} {decimal(self.target, 0)}"

    def figures(self) -> dict[str, float]:
        chance, mean = self.chance, {"mean_total": self.distribution.mean}
        return mean if chance is None else {"chance": chance} | mean


@public
def odds(text: str) -> Distribution:
    """Return the exact distribution of a formula such as "2d10! + 5"."""
    return _odds(parse(text))


@lru_cache(maxsize=64)
def _odds(parsed: PoolSum) -> Distribution:
    return parsed.odds()


@public
def roll(text: str, seed: int | None = None) -> FormulaRoll:
    """Roll a formula such as "4d6kh3". The same seed gives the same roll."""
    return Formula(text=_validated(text)).roll(seed)
