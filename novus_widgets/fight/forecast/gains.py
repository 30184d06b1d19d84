"""What each of several variants of a battle adds to a side's chance to win, on the same dice.

Each variant is looked at after an eighth, a quarter and a half of the fights. It stops there if
more fights would change no conclusion: it is surely too small to matter, it surely hurts, or it
surely helps and it is sure whether it is the best.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from typing import Any, NamedTuple

import numpy as np

from novus_widgets.core.work import CachedWork, Progress, Work, as_it_is, part
from novus_widgets.dice.distribution import Ints, uncertain
from novus_widgets.dice.estimates import Z_95
from novus_widgets.fight.forecast.batch import Mask
from novus_widgets.fight.forecast.estimates import (
    MOST_POINTS,
    Forecast,
    Sample,
    difference,
    results,
)
from novus_widgets.fight.forecast.lineup import AnyLineup
from novus_widgets.fight.forecast.simulator import Simulator
from novus_widgets.fight.forecast.trials import FIRST, SURE, firm_up
from novus_widgets.fight.forecast.workload import Workload

SMALL = 0.005  # A gain below half a point is too small to matter.
BASELINE_SHARE = 0.2  # of the progress bar


class Variant(NamedTuple):
    """A battle that differs a little from a baseline, and has its seed and number of fights."""

    lineup: AnyLineup
    # It plays like the baseline until a hit by the party earns this many Boon Points.
    points_needed: int = 0


class Gain(NamedTuple):
    """What one variant does to the chance to win."""

    chance: float  # the baseline's plus the gain
    gain: float
    error_margin: float  # of the gain
    fights: int  # that the gain comes from
    is_small: bool  # whether all of its margin lies among the gains too small to matter

    @property
    def is_clear(self) -> bool:
        """Whether it clearly helps or clearly hurts, and may do so enough to matter."""
        return abs(self.gain) > self.error_margin and not self.is_small


class Gains(NamedTuple):
    """The baseline's forecast and each variant's gain, in the variants' order.

    A rough result lacks the last variants until they have had their first fights.
    """

    baseline: Forecast
    gains: tuple[Gain, ...]


class Variants(NamedTuple):
    """A baseline and its variants. The baseline gets all of its fights."""

    simulator: Simulator[Any]
    baseline: AnyLineup
    variants: tuple[Variant, ...]
    stops_early: bool = True
    for_foes: bool = False  # whether the chances are the foes', and not the party's

    def work(self, show: Callable[[Gains], object] = lambda _: None) -> Work[Gains]:
        """Work out the gains, unless they are cached. `show` makes each rough result."""
        return part(_gains.work(self), 0, 1, show)

    def gains(self) -> Gains:
        self.simulator.sample(self.baseline)  # in one go, which is quicker than in stages
        return _gains(self)

    @property
    def workload(self) -> Workload:
        """The most work that it takes, if each variant's fights are as long as the baseline's."""
        one, battles = self.simulator.workload(self.baseline), 1 + len(self.variants)
        return Workload(*(battles * count for count in one))


class _Contender:
    """A variant and the fights that it has had so far."""

    def __init__(self, asked: Variants, variant: Variant, baseline: Sample) -> None:
        self._variant, self._points, self._for_foes = variant, baseline.best_points, asked.for_foes
        self._play = asked.simulator.player(variant.lineup)
        self._plain: Mask = baseline.lost if asked.for_foes else baseline.won
        self._won = self._plain.copy()
        self.fights = 0

    def _to_play(self, count: int) -> Ints:
        """Return the numbers of its further fights, up to `count`, that may differ."""
        needed = min(self._variant.points_needed, MOST_POINTS)
        return self.fights + np.flatnonzero(self._points[self.fights : count] >= needed)

    def extend(self, looks: Sequence[int]) -> Work[Gain]:
        """Go on to its next look, or to a later one if that takes as few fights as a first look."""
        count, *later = (each for each in looks if each > self.fights)
        count = max([count, *(each for each in later if len(self._to_play(each)) <= looks[0])])
        numbers = self._to_play(count)
        if len(numbers):
            ended = yield from self._play(numbers)
            won, lost = results(self._variant.lineup, ended.hits)
            self._won[numbers] = lost if self._for_foes else won
        self.fights = count
        gain, margin = difference(self._won[:count], self._plain[:count])
        is_small = abs(gain) + margin < _small(len(self._plain))
        return Gain(uncertain(self._plain.mean() + gain), gain, margin, count, is_small)


def _small(fights: int) -> float:
    """Return the gain that is too small to matter. Asking for over 10,000 fights lowers it."""
    return min(SMALL, 0.5 / sqrt(fights))


def _unsettled(gains: Sequence[Gain], most: int) -> list[int]:
    """Return the places of the variants about which more fights could change a conclusion."""
    doubts = [each.error_margin * SURE / Z_95 for each in gains]
    lows = [each.gain - doubt for each, doubt in zip(gains, doubts, strict=True)]
    highs = [each.gain + doubt for each, doubt in zip(gains, doubts, strict=True)]

    def is_settled(place: int) -> bool:
        low, high = lows[place], highs[place]
        if high < 0 or max(-low, high) < _small(most):
            return True
        is_best = all(low > other for n, other in enumerate(highs) if n != place)
        return low > 0 and (is_best or high < max(lows))

    return [n for n, each in enumerate(gains) if each.fights < most and not is_settled(n)]


def _work_out(asked: Variants) -> Work[Gains]:
    trials = [asked.simulator.trials(asked.baseline)]
    firming = firm_up(trials, lambda _: False, lambda found: Gains(found.forecast, ()))
    (baseline,) = yield from part(firming, 0, BASELINE_SHARE, as_it_is)
    most = asked.baseline.fights
    looks = [most // n for n in (8, 4, 2) if asked.stops_early and most // n >= FIRST] + [most]
    contenders = [_Contender(asked, each, baseline) for each in asked.variants]
    gains: dict[int, Gain] = {}
    going, start = list(range(len(contenders))), BASELINE_SHARE
    while going:
        # Nobody knows how many passes are to come, so each gets half of the bar that is left.
        step = (1 - start) / len(going) / min(len(looks), 2)
        for place in going:
            stop = min(start + step, 1)
            gains[place] = yield from part(contenders[place].extend(looks), start, stop)
            yield Progress(start := stop, Gains(baseline.forecast, tuple(gains.values())))
        going = _unsettled(list(gains.values()), most)
    return Gains(baseline.forecast, tuple(gains.values()))


_gains = CachedWork(_work_out, 32)
