"""Damage written in dice notation: what a hit deals, as odds and as a roll."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Limit, Words
from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.value import Value
from novus_widgets.dice.distribution import Distribution
from novus_widgets.dice.notation import MOST_QUICK_EFFORT, Formula, FormulaRoll, odds
from novus_widgets.dice.reading import parse
from novus_widgets.dice.sources import Dice, Prompted

LEAST_DAMAGE = 1


@dataclass(frozen=True)
class DamageLimit(Limit):
    """Validates dice notation for damage. Empty text is allowed, and means no damage is given."""

    most: int
    most_characters: int

    def check(self, value: object, field: str = "") -> str:
        text = Words(self.most_characters).check(value, field).strip()
        # Checking the totals computes the odds, and opening a link must not wait long for that.
        if text and parse(text).effort > MOST_QUICK_EFFORT:
            raise InputError("must be fewer or simpler dice than these.", field=field)
        if text and max(odds(text).high, -odds(text).low) > self.most:
            raise InputError(
                f"must be dice that cannot total more than {self.most:,}.", field=field
            )
        return text


DamageText = Annotated[str, DamageLimit(2000, 80)]
# The lower limits leave room for the Strength bonus that is added to make an attack's damage.
WeaponDice = Annotated[str, DamageLimit(1000, 70)]
EffectsText = Annotated[str, Words(200), Field(title="What else a hit does, such as grab")]


def roll_formula(text: str, dice: Dice, why: str) -> FormulaRoll:
    return Formula(text=text).play(Prompted(dice, why))


def at_least(least: int, amounts: Distribution) -> Distribution:
    """Return the distribution with every amount below `least` raised to it."""
    return amounts.map(lambda each: np.maximum(each, least), (False, amounts.endless[1]))


class DamageRoll(Value):
    """The damage of one hit: each roll of the dice, and what was added to them."""

    rolls: tuple[FormulaRoll, ...]
    terms: tuple[Term, ...] = ()

    @property
    def rolled(self) -> int:
        return sum(roll.total for roll in self.rolls) + total(self.terms)

    @property
    def nonlethal(self) -> bool:
        return self.rolled < LEAST_DAMAGE

    @property
    def total(self) -> int:
        return max(self.rolled, LEAST_DAMAGE)


class HitDamage(NamedTuple):
    """A weapon's damage. A critical repeats `dice` and `bonus`, but never `extra`."""

    dice: str
    bonus: Term
    extra: str = ""
    times: int = 1

    @property
    def _formulas(self) -> list[str]:
        return [text for text in (*[self.dice] * self.times, self.extra) if text]

    @property
    def rolled(self) -> Distribution:
        """The total before it is raised to the minimum."""
        return _sum_of(tuple(self._formulas)) + self.bonus.value * self.times

    @property
    def dealt(self) -> Distribution:
        return _dealt(self)

    @property
    def mean(self) -> float:
        return _mean(self)

    def play(self, dice: Dice, why: str) -> DamageRoll:
        rolls = tuple(roll_formula(text, dice, why) for text in self._formulas)
        return DamageRoll(rolls=rolls, terms=(self.bonus,) * self.times if self.bonus.value else ())


@lru_cache(maxsize=64)
def _dealt(blow: HitDamage) -> Distribution:
    return at_least(LEAST_DAMAGE, blow.rolled)


@lru_cache(maxsize=64)
def _mean(blow: HitDamage) -> float:
    return blow.dealt.mean


@lru_cache(maxsize=64)
def _sum_of(formulas: tuple[str, ...]) -> Distribution:
    return sum(map(odds, formulas), Distribution.constant(0))
