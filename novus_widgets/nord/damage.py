"""Damage written in dice notation: what a hit deals, as odds and as a roll."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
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
from novus_widgets.dice.grammar import unlabeled
from novus_widgets.dice.notation import MOST_QUICK_EFFORT, Formula, FormulaRoll, odds
from novus_widgets.dice.other_spellings import FULL_ATTACK
from novus_widgets.dice.pools import Pool
from novus_widgets.dice.reading import parse
from novus_widgets.dice.sources import Dice, Prompted
from novus_widgets.dice.sums import Quotient
from novus_widgets.nord.damage_types import Part, parts_of, rolled_parts
from novus_widgets.nord.protection import UNPROTECTED, Adjustment, Protection

LEAST_DAMAGE = 1


@dataclass(frozen=True)
class DamageLimit(Limit):
    """Validates dice notation for damage. Empty text is allowed, and means no damage is given."""

    most: int
    most_characters: int

    def check(self, value: object, field: str = "") -> str:
        text = Words(self.most_characters).check(value, field).strip()
        if text and (reason := _why_not_damage(text)):
            raise InputError(reason, field=field)
        # Checking the totals computes the odds, and opening a link must not wait long for that.
        if text and parse(text).effort > MOST_QUICK_EFFORT:
            raise InputError(
                "would take too long to work out. Use fewer or simpler dice.", field=field
            )
        if text and max(odds(text).high, -odds(text).low) > self.most:
            raise InputError(
                f"must be dice that cannot total more than {self.most:,}.", field=field
            )
        return text


def _why_not_damage(text: str) -> str:
    """Return why a formula makes no sense as damage, or "" if it does."""
    if any(FULL_ATTACK.find(text)):
        return (
            "looks like the attack bonuses of a Pathfinder full attack. Give the damage instead, "
            "such as 1d8+3."
        )
    for addend in parse(text).addends():
        if isinstance(addend, Pool) and addend.is_fate:
            return "cannot be Fate dice, which average 0 and deal no damage in Nord."
        if isinstance(addend, Quotient):
            pools = (each for each in addend.dividend.addends() if isinstance(each, Pool))
            if len({Part(str(each)).energy for each in pools}) > 1:
                return (
                    "divides several types of damage together, but a target resists each type "
                    "separately. Divide each one, as in 1d8/2 + 1d6[fire]/2."
                )
    if found := re.search(r"(?:^|[+-])\s*(\d+)\s*/\s*(\d+)", unlabeled(text)):
        return (
            f"would divide only the {found[1]}. To divide the whole roll, use brackets, as in "
            "(1d8+3)/2. A critical multiplier is written /×3."
        )
    return ""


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
    """The damage of one hit: each roll of the dice, what was added, and what the target stopped."""

    rolls: tuple[FormulaRoll, ...]
    terms: tuple[Term, ...] = ()
    adjustments: tuple[Term, ...] = ()  # by the target's protection
    least: int = LEAST_DAMAGE  # 0 if that protection stops the least damage too
    declared_nonlethal: int = 0  # what got through of a weapon whose dice are labelled nonlethal

    @property
    def rolled(self) -> int:
        """The total before the target's protection and the least damage."""
        return sum(roll.total for roll in self.rolls) + total(self.terms)

    @property
    def nonlethal(self) -> bool:
        """Whether the hit deals only the least damage, which is nonlethal."""
        return self.least > 0 and self.rolled + total(self.adjustments) < self.least

    @property
    def total(self) -> int:
        """The damage that gets through."""
        return max(self.rolled + total(self.adjustments), self.least)

    @property
    def nonlethal_total(self) -> int:
        """How much of `total` is nonlethal."""
        return self.total if self.nonlethal else min(self.declared_nonlethal, self.total)


class HitDamage(NamedTuple):
    """A weapon's damage. A critical repeats `dice` and `bonus`, but never `extra`.

    `bonus` and the least damage are of the type of the first dice.
    """

    dice: str
    bonus: Term
    extra: str = ""
    times: int = 1
    overcomes: str = ""
    is_spell: bool = False
    protection: Protection = UNPROTECTED

    @property
    def _formulas(self) -> list[str]:
        return [text for text in (*[self.dice] * self.times, self.extra) if text]

    @property
    def _first(self) -> Part:
        return parts_of(self.dice or self.extra)[0]

    def adjustment(self, part: Part) -> Adjustment:
        """Return what the target's protection does to one part of the damage."""
        qualities = frozenset([*self.overcomes.split(", "), *self._first.labels])
        return self.protection.adjustment(part.energy, None if self.is_spell else qualities)

    @property
    def least(self) -> int:
        return int(self.adjustment(self._first).taken(LEAST_DAMAGE))

    @property
    def adjusted(self) -> Distribution:
        """What gets through, before it is raised to the least damage."""
        bonus = self.bonus.value * self.times
        if not self.protection:
            return _sum_of(tuple(self._formulas)) + bonus
        sums = {self.adjustment(self._first): Distribution.constant(bonus)}
        for part in (part for formula in self._formulas for part in parts_of(formula)):
            key = self.adjustment(part)
            sums[key] = odds(part.text) + sums.get(key, 0)
        return sum((_taken(*each) for each in sums.items()), Distribution.constant(0))

    @property
    def dealt(self) -> Distribution:
        return _dealt(self)

    @property
    def mean(self) -> float:
        return _mean(self)

    def play(self, dice: Dice, why: str) -> DamageRoll:
        rolls = tuple(roll_formula(text, dice, why) for text in self._formulas)
        terms = (self.bonus,) * self.times if self.bonus.value else ()
        parts = [(self._first, total(terms)), *(x for roll in rolls for x in rolled_parts(roll))]
        own = sum(amount for part, amount in parts if part.energy == self._first.energy)
        through = max(int(self.adjustment(self._first).taken(own)), 0)
        return DamageRoll(
            rolls=rolls,
            terms=terms,
            adjustments=_changes(_summed((self.adjustment(part), n) for part, n in parts)),
            least=self.least,
            declared_nonlethal=through * ("nonlethal" in self._first.labels),
        )


class SpellDamage(NamedTuple):
    """The damage of a magic attack on one target. A passed save halves it before any protection."""

    dice: str
    protection: Protection = UNPROTECTED

    def adjustment(self, part: Part) -> Adjustment:
        return self.protection.adjustment(part.energy, None)

    def dealt(self, times: int = 1, divisor: int = 1) -> Distribution:
        """Return what gets through when the dice are rolled `times` times and then divided."""
        sums: dict[Adjustment, Distribution] = {}
        for part in parts_of(self.dice):
            key = self.adjustment(part)
            sums[key] = odds(part.text) + sums.get(key, 0)
        found = Distribution.constant(0)
        for key, amounts in sums.items():
            rolled = at_least(0, amounts).repeat(times)
            found += _taken(key, rolled.map(lambda each: each // divisor, rolled.endless))
        return found

    def taken(self, rolls: Iterable[FormulaRoll], divisor: int = 1) -> tuple[int, tuple[Term, ...]]:
        """Return what gets through of these rolls, and what the protection changed."""
        each_roll = (_summed((self.adjustment(p), n) for p, n in rolled_parts(r)) for r in rolls)
        sums = _summed((key, max(n, 0)) for summed in each_roll for key, n in summed.items())
        divided = {key: amount // divisor for key, amount in sums.items()}
        changes = _changes(divided)
        return sum(divided.values()) + total(changes), changes


def _summed(amounts: Iterable[tuple[Adjustment, int]]) -> dict[Adjustment, int]:
    sums: dict[Adjustment, int] = defaultdict(int)
    for key, amount in amounts:
        sums[key] += amount
    return sums


def _changes(sums: Mapping[Adjustment, int]) -> tuple[Term, ...]:
    changes = (Term(key.name, int(key.taken(amount)) - amount) for key, amount in sums.items())
    return tuple(each for each in changes if each.value)


def _taken(adjustment: Adjustment, amounts: Distribution) -> Distribution:
    below, above = amounts.endless
    return amounts.map(adjustment.taken, (below, above and not adjustment.is_immune))


@lru_cache(maxsize=512)
def _dealt(blow: HitDamage) -> Distribution:
    return at_least(blow.least, blow.adjusted)


@lru_cache(maxsize=512)
def _mean(blow: HitDamage) -> float:
    return blow.dealt.mean


@lru_cache(maxsize=64)
def _sum_of(formulas: tuple[str, ...]) -> Distribution:
    return sum(map(odds, formulas), Distribution.constant(0))
