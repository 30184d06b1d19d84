"""How a character's dice compare with what fair dice would have rolled."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from novus_widgets.dice.distribution import Distribution
from novus_widgets.fight.recap.ledger import RollEntry

USUAL_SHARE = 0.9


class Luck(NamedTuple):
    """The average of some rolls' dice, beside the exact odds for that many rolls.

    Args:
        usual: The lowest and highest average of the middle `USUAL_SHARE` of fair results.
        as_high: The chance that fair dice average this much or more.
        as_low: The chance that they average this much or less.
    """

    rolls: int
    mean: float
    expected: float
    usual: tuple[float, float]
    as_high: float
    as_low: float


def luck_of(rolls: Iterable[RollEntry]) -> Luck | None:
    """Return the comparison for the rolls whose dice and odds are known, or None if none are."""
    known = [(roll.odds, roll.dice) for roll in rolls if roll.odds and roll.dice is not None]
    if not known:
        return None
    count, rolled = len(known), sum(dice for _, dice in known)
    fair = _sum_of(tuple(Counter(odds for odds, _ in known).items()))
    tail = (1 - USUAL_SHARE) / 2
    usual = fair.quantile(tail) / count, fair.quantile(1 - tail) / count
    chances = fair.at_least(rolled), fair.at_most(rolled)
    return Luck(count, rolled / count, fair.mean / count, usual, *chances)


@lru_cache(maxsize=64)
def _sum_of(counts: tuple[tuple[Distribution, int], ...]) -> Distribution:
    # A sum drops the negligible part of an endless tail, which keeps thousands of rolls quick.
    parts = (Distribution(odds.low, odds.chances, (True, True)).repeat(n) for odds, n in counts)
    return sum(parts, Distribution.constant(0))
