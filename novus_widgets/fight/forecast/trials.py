"""Samples that grow in stages, and the rule by which a page stops one early."""

from collections.abc import Callable, Hashable, Sequence
from math import sqrt
from typing import Any, Generic, TypeVar

import numpy as np

from novus_widgets.core.result_cache import ResultCache
from novus_widgets.core.work import Progress, Work, part
from novus_widgets.dice.distribution import Ints
from novus_widgets.dice.estimates import Share

Summary = TypeVar("Summary")
Rows = TypeVar("Rows", bound=tuple[Ints, ...])  # a named tuple of arrays, with a row a trial

FIRST = 250  # trials, for the first figures that a page shows
LARGE = 200_000  # trials times fighters, above which a page shows figures more often
# Stopping early takes this many standard errors and not a margin's 1.96, since every further look
# at a growing sample is another chance to be misled.
SURE = 3.0


def joined(parts: Sequence[Rows]) -> Rows:
    """Return the rows of several parts, one after the other."""
    kind: Any = type(parts[0])
    whole: Rows = kind(*map(np.concatenate, zip(*parts, strict=True)))
    return whole


_summaries = ResultCache[dict[int, Any]](256)  # of each simulation, by the number of trials


class Trials(Generic[Summary]):
    """The fights or days of one simulation, which are played only as far as they are asked for.

    A trial's dice depend on its number alone, so stages give the same figures as one whole run.

    Args:
        key: What is simulated. The summary of each stage is cached under it.
        most: How many trials there are.
        fighters: How many take part in a trial.
        play: Plays the trials with these numbers.
        sum_up: Returns the summary of some trials.
    """

    def __init__(
        self,
        key: Hashable,
        most: int,
        fighters: int,
        play: Callable[[Ints], Work[Rows]],
        sum_up: Callable[[Rows], Summary],
    ) -> None:
        self.most = most
        self._known = (_summaries.find(key) or _summaries.add(key, {})).result
        self._play: Callable[[Ints], Work[Any]] = play
        self._sum_up: Callable[[Any], Summary] = sum_up
        self._played: list[Any] = []
        self._count = 0
        twentieths = (1, 5, 10, 15) if most * fighters > LARGE else (5,)
        later = [count for n in twentieths if (count := most * n // 20) >= 4 * FIRST]
        self.stages = [FIRST] * (most >= 4 * FIRST) + [*later, most]

    def first(self, count: int) -> Work[Summary]:
        """Return the summary of the first trials. `count` is one of `stages`."""
        if count not in self._known:
            start = self._count
            self._played.append((yield from self._play(np.arange(start, count, dtype=np.int64))))
            self._count, rows = count, joined(self._played)
            for stage in (each for each in self.stages if start < each <= count):
                self._known[stage] = self._sum_up(type(rows)(*(each[:stage] for each in rows)))
        summary: Summary = self._known[count]
        return summary

    def all(self) -> Work[Summary]:
        return self.first(self.most)


def firm_up(
    together: Sequence[Trials[Summary]],
    is_settled: Callable[[Summary], bool],
    show: Callable[[Summary], object],
) -> Work[list[Summary]]:
    """Play simulations of one size stage by stage, until all are settled or played in full.

    After each stage, `show` makes a rough result of the first one's summary.
    """
    most, done = together[0].most * len(together), 0
    for count in together[0].stages:
        found: list[Summary] = []
        for each in together:
            start = done * len(together) + (count - done) * len(found)
            stop = start + count - done
            found.append((yield from part(each.first(count), start / most, stop / most)))
            if len(found) == 1:
                yield Progress(stop / most, show(found[0]))
        if all(map(is_settled, found)):
            break
        done = count
    return found


def is_sure(chance: Share, most: int) -> bool:
    """Return whether a chance is already as precise as `most` trials would make a 50% chance.

    For 10,000 trials that is ± 1 point. Only a chance near 0% or 100% gets there early.
    """
    low, high = chance.interval_at(SURE)
    return max(high - chance.value, chance.value - low) <= 1 / sqrt(most)
