"""Searches for the whole number at which a function comes nearest to zero."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from math import ceil

DIGITS = 10  # misses that agree to this many decimals are a tie


class Search:
    """Steps outward from `start` in growing steps, then bisects the gaps that may hold the best.

    A strategy yields the numbers to try, and its caller must `record` each before it asks for the
    next. Of numbers that tie, the best is the one nearest to `start`.
    """

    def __init__(self, start: int, low: int, high: int):
        self._start, self._low, self._high = start, low, high
        self._tried: set[int] = set()
        self.misses: dict[int, float] = {}

    @property
    def best(self) -> int:
        return min(self.misses, key=lambda n: (abs(self.misses[n]), abs(n - self._start), n))

    @property
    def has_crossed(self) -> bool:
        """Whether the target is met, or has been seen from both sides."""
        return min(self.misses.values()) <= 0 <= max(self.misses.values())

    def everywhere(self) -> Iterator[int]:
        """Search the whole range in short steps, then refine every local minimum.

        This suits a figure that is quick to compute.
        """
        while outward := self._outward(1.25):
            yield outward[0]
        while inward := self._crossings() or self._around_minima(self.misses):
            yield inward[0]

    def to_first_crossing(self, growth: float, most_tries: int, up: bool = True) -> Iterator[int]:
        """Search only until the target is crossed, trying the more promising side first.

        This suits a figure that is slow to compute.
        """
        while len(self._tried) < most_tries:
            if not self.has_crossed:
                wanted = self._outward(growth, up) or self._around_minima([self.best])
            else:
                wanted = self._crossings() or ([] if self.misses[self.best] else self._inward())
            if not wanted:
                return
            yield wanted[0]

    def record(self, number: int, miss: float | None) -> None:
        """Note how far a number's figure lies above the target. It is None if it is not allowed."""
        self._tried.add(number)
        if miss is not None:
            self.misses[number] = round(miss, DIGITS)

    def _outward(self, growth: float, up: bool = True) -> list[int]:
        """Return the next number on each side that has room, the more promising first."""
        found = []
        for direction, outermost, limit in ((1, max, self._high), (-1, min, self._low)):
            if (end := outermost(self._tried)) != limit:
                distance = abs(end - self._start)
                stride = min(max(ceil(distance * (growth - 1)), 1), abs(limit - end))
                promise = (
                    abs(self.misses[outermost(self.misses)]),
                    distance,
                    (direction > 0) != up,
                )
                found.append((promise, end + direction * stride))
        return [number for _, number in sorted(found)]

    def _midpoints(self, is_wanted: Callable[[int, int], bool]) -> list[int]:
        """Return the untried midpoints of the wanted gaps between numbers that have a figure."""
        middles = ((a + b) // 2 for a, b in pairwise(sorted(self.misses)) if is_wanted(a, b))
        return [number for number in middles if number not in self._tried]

    def _crossings(self) -> list[int]:
        return self._midpoints(lambda a, b: self.misses[a] * self.misses[b] < 0)

    def _inward(self) -> list[int]:
        """Return the midpoint between the best number and its neighbor on the side of `start`.

        A number there may tie with the best, and would then win.
        """
        best = self.best
        return self._midpoints(lambda a, b: a < best == b > self._start or self._start > a == best)

    def _around_minima(self, among: "list[int] | dict[int, float]") -> list[int]:
        """Return the midpoints beside each number that misses by less than its neighbors do."""
        order = sorted(self.misses)
        sizes = [abs(self.misses[number]) for number in order]
        minima = {
            number
            for at, number in enumerate(order)
            if number in among
            and min(around := sizes[max(at - 1, 0) : at + 2]) == sizes[at] < max(around)
        }
        return self._midpoints(
            lambda a, b: bool({a, b} & minima) and self.misses[a] != self.misses[b]
        )
