"""Works out how many turns of the same attacks bring a target to 0 hit points."""

from functools import lru_cache
from math import inf
from typing import NamedTuple

import numpy as np

from novus_widgets.core.fields import Whole
from novus_widgets.dice.distribution import Distribution

TURNS = Whole(1, 100)


class Dropping(NamedTuple):
    """A target that takes `damage` each turn, and does not heal."""

    damage: Distribution
    hit_points: int

    @property
    def mean_turns(self) -> float:
        """The mean number of turns, which is infinite if no damage can get through."""
        return _mean_turns(self)

    def chances(self, turns: int) -> list[float]:
        """Return the chance that it has dropped by the end of each of the first turns."""
        each_turn, dealt, found = self._capped(self.damage), Distribution.constant(0), []
        for _ in range(TURNS.check(turns, "turns")):
            dealt = self._capped(dealt + each_turn)
            found.append(dealt.at_least(self.hit_points))
        return found

    def _capped(self, dealt: Distribution) -> Distribution:
        goes_on = dealt.endless[1] and dealt.high < self.hit_points
        return dealt.map(lambda each: np.minimum(each, self.hit_points), (False, goes_on))


@lru_cache(maxsize=64)
def _mean_turns(dropping: Dropping) -> float:
    damage, hit_points = dropping
    hurts = damage.at_least(1)
    if not hurts:
        return inf
    by_amount = np.concatenate((np.zeros(damage.low), damage.chances))[1:hit_points]
    # means[-n] is for a target with n hit points left, so those with fewer lie after it.
    means = np.zeros(hit_points)
    for at in reversed(range(hit_points)):
        fewer = means[at + 1 : at + 1 + len(by_amount)]
        means[at] = (1 + by_amount[: len(fewer)] @ fewer) / hurts
    return float(means[0])
