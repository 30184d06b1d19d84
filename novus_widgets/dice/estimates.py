"""Figures from a sample, with their 95% margins of error."""

from math import inf, sqrt
from typing import NamedTuple

from novus_widgets.dice.distribution import Ints, uncertain

Z_95 = 1.959964


class Estimate(NamedTuple):
    """A simulated figure with its 95% margin of error."""

    value: float
    error_margin: float


class Share(NamedTuple):
    """How many of some trials had a result."""

    found: int
    trials: int

    @property
    def value(self) -> float:
        """The share as a chance. A sample proves nothing certain, so it is never 0 or 1."""
        return uncertain(self.found / self.trials)

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which holds near 0 and 1 too."""
        return self.interval_at(Z_95)

    def interval_at(self, errors: float) -> tuple[float, float]:
        """Return Wilson's interval for so many standard errors."""
        share, spread = self.found / self.trials, errors**2 / self.trials
        half = sqrt(spread * share * (1 - share) + spread**2 / 4)
        low, high = ((share + spread / 2 + side * half) / (1 + spread) for side in (-1, 1))
        return uncertain(low), uncertain(high)

    @property
    def error_margin(self) -> float:
        return max(abs(end - self.value) for end in self.interval)


def mean_of(numbers: Ints) -> Estimate:
    """Return the mean of a number from each trial. One trial alone has no finite margin."""
    spread = float(numbers.std()) / sqrt(len(numbers) - 1) if len(numbers) > 1 else inf
    return Estimate(float(numbers.mean()), Z_95 * spread)
