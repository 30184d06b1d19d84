"""The results of simulated fights, with their margins of error."""

from math import sqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from novus_widgets.core.value import Value
from novus_widgets.dice.distribution import Distribution, Ints
from novus_widgets.dice.estimates import Z_95, Estimate, Share, mean_of
from novus_widgets.fight.forecast.batch import Mask, Outcomes
from novus_widgets.fight.forecast.lineup import AnyLineup

MOST_POINTS = 255


class Forecast(Value):
    """The results of simulated fights. Whoever was out from the start does not count as falling."""

    fights: int
    wins: int
    losses: int
    lengths: tuple[int, ...]  # how many fights took 0, 1, 2, … rounds
    falls: tuple[int, ...]  # for each of the party and then each foe
    unharmed: int  # fights in which none of the party fell
    hits_lost: Estimate  # by the whole party, counting nobody below 0
    unit: str = "hits"  # the game's word for them

    @property
    def _loss_name(self) -> str:
        return f"mean_{self.unit.replace(' ', '_')}_lost"

    @property
    def undecided(self) -> int:
        return self.fights - self.wins - self.losses

    @property
    def warnings(self) -> tuple[str, ...]:
        """A warning if some of the fights did not end."""
        text = (
            f"{self.undecided:,} fights were still going after {len(self.lengths) - 1} rounds, "
            "and were called off. They do not count as wins."
        )
        return (text,) if self.undecided else ()

    def share(self, count: int) -> Share:
        """Return a count of fights as a share of them all."""
        return Share(count, self.fights)

    @property
    def chance(self) -> float:
        return self.share(self.wins).value

    @property
    def interval(self) -> tuple[float, float]:
        return self.share(self.wins).interval

    @property
    def error_margin(self) -> float:
        return self.share(self.wins).error_margin

    @property
    def someone_falls(self) -> Share:
        """The fights in which at least one of the party falls."""
        return self.share(self.fights - self.unharmed)

    @property
    def rounds(self) -> Distribution:
        return Distribution(0, np.array(self.lengths) / self.fights)

    def figures(self) -> dict[str, float]:
        return {
            "chance": self.chance,
            "nobody_falls_chance": self.share(self.unharmed).value,
            "mean_rounds": self.rounds.mean,
            self._loss_name: self.hits_lost.value,
        }

    def error_margins(self) -> dict[str, float]:
        rounds = self.rounds
        variance = float((rounds.outcomes - rounds.mean) ** 2 @ rounds.chances)
        return {
            "chance": self.error_margin,
            "nobody_falls_chance": self.share(self.unharmed).error_margin,
            "mean_rounds": Z_95 * sqrt(variance / self.fights),
            self._loss_name: self.hits_lost.error_margin,
        }


class Sample(NamedTuple):
    """A forecast, with the result of each of its fights."""

    forecast: Forecast
    won: Mask  # for each fight, to compare with a sample that had the same dice
    lost: Mask
    best_points: NDArray[np.uint8]  # as in `Outcomes`, up to MOST_POINTS


def results(lineup: AnyLineup, hits: Ints) -> tuple[Mask, Mask]:
    """Return whether each fight that ended with these hits was won, and whether it was lost."""
    ours, theirs = np.hsplit(hits <= 0, [len(lineup.party)])
    lost = np.asarray(ours.all(axis=1))
    return theirs.all(axis=1) & ~lost, lost  # the last two can bleed out together


def summed_up(lineup: AnyLineup, outcomes: Outcomes, unit: str) -> Sample:
    """Return the forecast that a lineup's simulated fights give."""
    (rounds, hits, best_points), party = outcomes, len(lineup.party)
    start = np.array([each.hits for each in (*lineup.party, *lineup.foes)])
    fell = (hits <= 0) & (start > 0)
    won, lost = results(lineup, hits)
    forecast = Forecast(
        fights=len(rounds),
        wins=int(won.sum()),
        losses=int(lost.sum()),
        lengths=np.bincount(rounds).tolist(),
        falls=fell.sum(axis=0).tolist(),
        unharmed=int((~fell[:, :party].any(axis=1)).sum()),
        hits_lost=mean_of((start[:party].clip(0) - hits[:, :party].clip(0)).sum(axis=1)),
        unit=unit,
    )
    return Sample(forecast, won, lost, best_points.clip(max=MOST_POINTS).astype(np.uint8))


def difference(first: Mask, second: Mask) -> tuple[float, float]:
    """Return the first chance less the second, and its margin, from fights won on the same dice.

    The margin is Bonett and Price's, which adds a fight each way so that it is never 0.
    """
    gained, lost = int((first & ~second).sum()), int((second & ~first).sum())
    fights = len(first)
    up, down = (gained + 1) / (fights + 2), (lost + 1) / (fights + 2)
    margin = Z_95 * sqrt((up + down - (up - down) ** 2) / (fights + 2))
    return (gained - lost) / fights, margin
