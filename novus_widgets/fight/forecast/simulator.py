"""All that shared code needs of one game's simulation."""

from collections.abc import Callable
from typing import Generic, TypeVar

from novus_widgets.core.progress import CachedWork, Progress
from novus_widgets.dice.distribution import Ints
from novus_widgets.fight.forecast import batch
from novus_widgets.fight.forecast.estimates import Sample, summed_up
from novus_widgets.fight.forecast.lineup import AnyLineup

Lineup = TypeVar("Lineup", bound=AnyLineup)


class Simulator(Generic[Lineup]):
    """Simulates one game's lineups. `sample(lineup, progress)` caches the results.

    `unit` is the game's word for hits. `seconds` estimates how long a lineup takes, and
    `rounds_needed` the rounds that the party needs to drop its foes, and they to drop the party.
    """

    def __init__(
        self,
        unit: str,
        batches: Callable[[Lineup], batch.MakeBatch],
        seconds: Callable[[Lineup], float],
        rounds_needed: Callable[[Lineup], tuple[float, float]],
    ) -> None:
        self.unit, self._batches = unit, batches
        self.seconds, self.rounds_needed = seconds, rounds_needed
        self.sample = CachedWork(self._sample, 256)

    def fight(
        self,
        lineup: Lineup,
        progress: Progress,
        only: Ints | None = None,
        party_hits: Ints | None = None,
    ) -> batch.Outcomes:
        """Return how each fight ends. The arguments are those of `batch.fight`."""
        return batch.fight(lineup, self._batches(lineup), progress, only, party_hits)

    def _sample(self, lineup: Lineup, progress: Progress) -> Sample:
        return summed_up(lineup, self.fight(lineup, progress), self.unit)
