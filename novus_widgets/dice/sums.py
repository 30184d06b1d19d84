"""A parsed formula: a sum of dice pools, of a number, and of other sums' max, min or quotient."""

from collections.abc import Callable, Iterator
from functools import reduce
from typing import NamedTuple

import numpy as np

from novus_widgets.dice.distribution import ALMOST_NEVER, Distribution, Floats
from novus_widgets.dice.pools import Pool, PoolRoll
from novus_widgets.dice.sources import Dice


def multiplied(name: str, factor: int) -> str:
    """Return a pool's name with its factor, as in "2d4 × 2". The caller adds the sign."""
    return name if abs(factor) == 1 else f"{name} × {abs(factor)}"


class PoolSum(NamedTuple):
    """A sum of pools, each multiplied by a factor, plus a constant `number`."""

    pools: tuple[tuple[int, "Addend"], ...] = ()
    number: int = 0

    def times(self, factor: int) -> "PoolSum":
        return PoolSum(
            tuple((each * factor, pool) for each, pool in self.pools), self.number * factor
        )

    def written(self, name: "Callable[[Addend], str]" = str) -> str:
        """Return the sum as text. `name` gives the text of each pool, by default its notation."""
        terms = [
            f"{'−' if factor < 0 else '+'} {multiplied(name(pool), factor)}"
            for factor, pool in self.pools
        ]
        if self.number or not terms:
            terms.append(f"{'−' if self.number < 0 else '+'} {abs(self.number)}")
        return " ".join([terms[0].removeprefix("+").replace(" ", "", 1), *terms[1:]])

    @property
    def width(self) -> int:
        """An estimate of how many totals the sum's distribution has."""
        return 1 + sum(abs(factor) * pool.width for factor, pool in self.pools)

    @property
    def reach(self) -> int:
        """An estimate of how far from zero its totals go."""
        dice = (abs(factor) * pool.number for factor, pool in self.pools if isinstance(pool, Pool))
        return self.width + abs(self.number) + sum(dice)

    def addends(self) -> "Iterator[Addend]":
        """Yield every pool, max, min and quotient, however deeply it is nested."""
        for _, addend in self.pools:
            yield addend
            if not isinstance(addend, Pool):
                for inner in addend.options if isinstance(addend, Extreme) else [addend.dividend]:
                    yield from inner.addends()

    @property
    def effort(self) -> int:
        """An estimate of the work that its distribution takes, in the unit of `Pool.effort`."""
        return self.width**2 // 5 + sum(pool.effort for _, pool in self.pools)

    def throw(self, dice: Dice) -> tuple[tuple[PoolRoll, ...], int]:
        """Roll every pool, and return the rolled pools and the total."""
        pools = tuple(pool.throw(dice)._replace(factor=factor) for factor, pool in self.pools)
        return pools, self.number + sum(pool.total for pool in pools)

    def odds(self) -> Distribution:
        parts = [pool.odds() * factor for factor, pool in self.pools if factor]
        return sum(parts, Distribution.constant(self.number))


class Extreme(NamedTuple):
    """The max or the min of several rolls."""

    is_max: bool
    options: tuple[PoolSum, ...]

    def __str__(self) -> str:
        options = ", ".join(each.written() for each in self.options)
        return f"{'max' if self.is_max else 'min'}({options})"

    @property
    def width(self) -> int:
        """An estimate of the number of totals, counted from zero as options may lie far apart."""
        return sum(each.reach for each in self.options)

    @property
    def effort(self) -> int:
        return sum(each.effort for each in self.options)

    def throw(self, dice: Dice) -> PoolRoll:
        rolls, totals = zip(*(each.throw(dice) for each in self.options), strict=True)
        chosen = totals.index(max(totals) if self.is_max else min(totals))
        rolled = tuple(
            die._replace(kept=die.kept and index == chosen)
            for index, pools in enumerate(rolls)
            for pool in pools
            for die in pool.dice
        )
        rerolled = tuple(face for pools in rolls for pool in pools for face in pool.rerolled)
        return PoolRoll(str(self), rolled, rerolled=rerolled, worth=totals[chosen], among=totals)

    def odds(self) -> Distribution:
        if self.is_max:
            return reduce(_higher, (each.odds() for each in self.options))
        return -reduce(_higher, (-each.odds() for each in self.options))


class Quotient(NamedTuple):
    """A roll that is divided by a positive number, and rounded down."""

    dividend: PoolSum
    divisor: int

    def written(self, name: "Callable[[Addend], str]" = str) -> str:
        """Return the quotient as text. `name` gives the text of each pool."""
        text, (pools, number) = self.dividend.written(name), self.dividend
        is_one_term = len(pools) == 1 and pools[0][0] > 0 and not number
        return f"{text if is_one_term else f'({text})'} ÷ {self.divisor}"

    def __str__(self) -> str:
        return self.written()

    @property
    def width(self) -> int:
        """An estimate of the number of totals, counted from zero as a max needs it."""
        return self.dividend.reach // self.divisor + 1

    @property
    def effort(self) -> int:
        return self.dividend.effort

    def throw(self, dice: Dice) -> PoolRoll:
        pools, total = self.dividend.throw(dice)
        return PoolRoll(
            str(self),
            tuple(die for pool in pools for die in pool.dice),
            rerolled=tuple(face for pool in pools for face in pool.rerolled),
            worth=total // self.divisor,
            among=(total,),
            divisor=self.divisor,
            divided=pools,
        )

    def odds(self) -> Distribution:
        totals = self.dividend.odds()
        return totals.map(lambda each: each // self.divisor, totals.endless)


Addend = Pool | Extreme | Quotient


def _higher(first: Distribution, second: Distribution) -> Distribution:
    """Return the distribution of the higher of two independent results."""
    both = (first, second)
    floors = [each.low for each in both if not each.endless[0]]
    low, high = max(floors or [first.low, second.low]), max(first.high, second.high)
    (a, a_under), (b, b_under) = (_exact_and_below(each, low, high) for each in both)
    # Nothing is subtracted, so the thinnest tails keep their digits.
    chances = a * (b_under + b) + a_under * b
    chances[[0, -1]] = np.maximum(chances[[0, -1]], ALMOST_NEVER)
    return Distribution(low, chances, (not floors, first.endless[1] or second.endless[1]))


def _exact_and_below(odds: Distribution, low: int, high: int) -> tuple[Floats, Floats]:
    """Return the chance of each total from `low` to `high`, and the chance of less than it."""
    places = np.arange(low, high + 1) - odds.low
    padded = np.concatenate(([0.0], odds.chances, [0.0]))
    size = len(odds.chances)
    return padded[np.clip(places + 1, 0, size + 1)], np.cumsum(padded)[np.clip(places, 0, size)]
