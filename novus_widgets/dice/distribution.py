"""Exact distributions over whole numbers."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import FrozenInstanceError
from math import ceil, floor, nextafter, prod
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from novus_widgets.core.display import Shown
from novus_widgets.core.errors import InputError, quoted, without_types

if TYPE_CHECKING:
    import pandas as pd

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

# Chains stop once this little is left, so even a one-in-a-trillion tail keeps every digit.
NEGLIGIBLE = 1e-30
ALMOST_NEVER = 1e-300
ALMOST_ALWAYS = nextafter(1.0, 0.0)
_SCALE = 2.0**500  # a power of two, so that scaling by it rounds nothing


def uncertain(chance: float) -> float:
    """Clamp a chance that is known to be neither 0 nor 1, so that it cannot round to either."""
    return min(max(float(chance), ALMOST_NEVER), ALMOST_ALWAYS)


def all_of(chances: Sequence[float]) -> float:
    """Return the chance that independent events all happen."""
    return min(chances) if min(chances) in (0, 1) else uncertain(prod(chances))


def without_negligible_tail(chances: Floats, threshold: float = NEGLIGIBLE) -> Floats:
    """Drop the trailing chances that are at most `threshold`, keeping at least one entry.

    Such a tail changes no figure, and would only slow the sums.
    """
    if chances[-1] > threshold:
        return chances
    seen = np.flatnonzero(chances > threshold)
    return chances[: seen[-1] + 1 if len(seen) else 1]


def brief(number: float) -> str:
    """Format a figure for a repr, to four decimals.

    Notebooks save reprs, and a float's last digits differ between processors.
    """
    return f"{round(number, 9) + 0.0:.4f}"  # rounded twice, so that noise cannot tip a half


class Distribution(Shown):
    """The chance of each whole number from `low` up. Immutable.

    `endless` says whether outcomes go on below and above the stored ones, as an exploding die's
    do. It keeps what is merely very unlikely from being called impossible.
    """

    __slots__ = ("chances", "endless", "low")

    low: int
    chances: Floats
    endless: tuple[bool, bool]

    @without_types
    def __init__(
        self, low: int, chances: ArrayLike, endless: tuple[bool, bool] = (False, False)
    ) -> None:
        stored = np.array(chances, dtype=np.float64)
        if not (stored[0] and stored[-1]):
            possible = stored.nonzero()[0]
            low, stored = low + possible[0], stored[possible[0] : possible[-1] + 1]
        stored.flags.writeable = False
        object.__setattr__(self, "low", int(low))
        object.__setattr__(self, "chances", stored)
        object.__setattr__(self, "endless", tuple(endless))

    def __setattr__(self, name: str, value: object) -> None:
        self.__delattr__(name)

    def __delattr__(self, name: str) -> None:
        raise FrozenInstanceError(f"A Distribution is frozen, so its {name} cannot be changed.")

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.low, self.chances, self.endless)

    @classmethod
    def constant(cls, outcome: int) -> "Distribution":
        return cls(outcome, [1.0])

    @classmethod
    def die(cls, sides: int) -> "Distribution":
        return cls(1, np.full(sides, 1 / sides))

    @classmethod
    def tally(
        cls, outcomes: ArrayLike, chances: ArrayLike, endless: tuple[bool, bool] = (False, False)
    ) -> "Distribution":
        """Build a distribution from outcomes and their chances, in any order and with repeats."""
        values = np.asarray(outcomes, dtype=np.int64).ravel()
        low = int(values.min())
        return cls(low, np.bincount(values - low, weights=np.ravel(chances)), endless)

    @classmethod
    def mix(cls, cases: Iterable[tuple[float, "Distribution"]]) -> "Distribution":
        """Return the mixture of several distributions, given as (chance, distribution) pairs."""
        parts = ((weight, part) for weight, part in cases if weight > 0)
        weight, part = next(parts)
        low, chances, (below, above) = part.low, weight * part.chances, part.endless
        # one at a time, since hundreds of wide ones would fill the memory
        for weight, part in parts:
            start, stop = min(low, part.low), max(low + len(chances), part.high + 1)
            if stop - start > len(chances):
                wider = np.zeros(stop - start)
                wider[low - start :][: len(chances)] = chances
                low, chances = start, wider
            chances[part.low - low : part.high - low + 1] += weight * part.chances
            below, above = below or part.endless[0], above or part.endless[1]
        return cls(low, chances, (below, above))

    @property
    def high(self) -> int:
        return self.low + len(self.chances) - 1

    @property
    def outcomes(self) -> Ints:
        return np.arange(self.low, self.high + 1, dtype=np.int64)

    @property
    def mean(self) -> float:
        return float(self.outcomes @ self.chances)

    def at_least(self, n: float) -> float:
        return self.between(_number(n), np.inf)

    def at_most(self, n: float) -> float:
        return self.between(-np.inf, _number(n))

    def chance_of(self, n: float) -> float:
        return self.between(_number(n), n)

    def between(self, least: float, most: float) -> float:
        """Return the chance of an outcome from `least` to `most`, both included."""
        start = ceil(min(max(least, self.low), self.high + 1)) - self.low
        stop = floor(max(min(most, self.high), self.low - 1)) - self.low + 1
        below, above = self.endless
        if start == 0 and stop == len(self.chances):
            leaves_a_tail = (below and least > -np.inf) or (above and most < np.inf)
            return ALMOST_ALWAYS if leaves_a_tail else 1.0
        chance = float(self.chances[start:stop].sum())
        takes_a_tail = (below and least < self.low) or (above and most > self.high)
        return uncertain(chance) if chance or (takes_a_tail and least <= most) else 0.0

    def quantile(self, share: float) -> int:
        """Return the lowest outcome with at least this share of the chance at or below it."""
        index = int(np.searchsorted(np.cumsum(self.chances), share - 1e-12))
        return min(self.low + index, self.high)

    def map(
        self, rule: Callable[[Ints], ArrayLike], endless: tuple[bool, bool] = (False, False)
    ) -> "Distribution":
        """Return the distribution of `rule(outcome)`. The rule gets all outcomes as one array."""
        return self.tally(rule(self.outcomes), self.chances, endless)

    def repeat(self, times: int) -> "Distribution":
        """Return the distribution of the sum of this many independent results."""
        if times <= 1:
            return self if times else self.constant(0)
        half = self.repeat(times // 2)
        return half + half + self if times % 2 else half + half

    def __add__(self, other: "Distribution | int") -> "Distribution":
        if not isinstance(other, Distribution):
            return Distribution(self.low + other, self.chances, self.endless)
        # Scaled up, so that the rarest totals of hundreds of dice do not underflow to "impossible".
        scaled = np.convolve(self.chances * _SCALE, other.chances * _SCALE)
        chances = np.where(scaled > 0, np.maximum(scaled / _SCALE**2, ALMOST_NEVER), 0.0)
        endless = (self.endless[0] or other.endless[0], self.endless[1] or other.endless[1])
        return trimmed(Distribution(self.low + other.low, chances, endless))

    __radd__ = __add__

    def __neg__(self) -> "Distribution":
        return Distribution(-self.high, self.chances[::-1], (self.endless[1], self.endless[0]))

    def __sub__(self, other: "Distribution | int") -> "Distribution":
        return self + -other

    def __rsub__(self, other: int) -> "Distribution":
        return -self + other

    def __mul__(self, factor: int) -> "Distribution":
        if factor < 0:
            return -(self * -factor)
        return self.map(
            lambda outcomes: outcomes * factor, self.endless if factor else (False,) * 2
        )

    __rmul__ = __mul__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Distribution):
            return NotImplemented
        return self.low == other.low and np.array_equal(self.chances, other.chances)

    def __hash__(self) -> int:
        return hash((self.low, self.chances.tobytes()))

    def __repr__(self) -> str:
        return f"Distribution(mean={brief(self.mean)})"

    def to_frame(self) -> "pd.DataFrame":
        """Return a DataFrame with a row for each outcome: `chance`, `at_least` and `at_most`."""
        import pandas as pd

        columns = {
            "chance": self.chances,
            "at_least": np.minimum(np.cumsum(self.chances[::-1])[::-1], 1),
            "at_most": np.minimum(np.cumsum(self.chances), 1),
        }
        return pd.DataFrame(columns, index=pd.Index(self.outcomes, name="outcome"))


def trimmed(odds: Distribution, threshold: float = NEGLIGIBLE) -> Distribution:
    """Return the distribution with the negligible part of each endless tail cut off."""
    below, above = odds.endless
    kept = without_negligible_tail(odds.chances, threshold) if above else odds.chances
    high = odds.low + len(kept) - 1
    kept = without_negligible_tail(kept[::-1], threshold)[::-1] if below else kept
    is_whole = len(kept) == len(odds.chances)
    return odds if is_whole else Distribution(high - len(kept) + 1, kept, odds.endless)


def _number(n: Any) -> float:
    if isinstance(n, int | float | np.number) and not isinstance(n, bool) and n == n:
        return n  # type: ignore[return-value]
    raise InputError(f"must be a number, not {quoted(n)}.", field="n")
