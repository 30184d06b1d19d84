"""All that shared code needs of one game's simulation."""

from collections.abc import Callable
from functools import cache, partial
from typing import Generic, TypeVar

from novus_widgets.core.work import Work, finish
from novus_widgets.dice.distribution import Ints
from novus_widgets.fight.forecast import batch
from novus_widgets.fight.forecast.estimates import Sample, summed_up
from novus_widgets.fight.forecast.lineup import AnyLineup, most_rounds
from novus_widgets.fight.forecast.trials import Trials
from novus_widgets.fight.forecast.workload import LEAST_FIGHTS, Workload

Lineup = TypeVar("Lineup", bound=AnyLineup)


class Simulator(Generic[Lineup]):
    """Simulates one game's lineups.

    Args:
        unit: The game's word for hits.
        batches: Returns what makes the batches of a lineup's fights.
        rounds_needed: Estimates the rounds that the party needs to drop its foes, and they to drop
            the party.
        pairings: Counts the pairs of unlike attackers and targets.
    """

    def __init__(
        self,
        unit: str,
        batches: Callable[[Lineup], batch.MakeBatch],
        rounds_needed: Callable[[Lineup], tuple[float, float]],
        pairings: Callable[[Lineup], int],
    ) -> None:
        self.unit, self._batches = unit, batches
        self.rounds_needed, self._pairings = rounds_needed, pairings

    def player(self, lineup: Lineup) -> batch.Play:
        """Return a function that plays any of a lineup's fights. Its calls share their tables."""
        set_up = cache(partial(self._batches, lineup))

        def play(numbers: Ints, party_hits: Ints | None = None) -> Work[batch.Outcomes]:
            return batch.fight(lineup, set_up(), batch.streams_of(lineup, numbers), party_hits)

        return play

    def trials(self, lineup: Lineup) -> Trials[Sample]:
        sum_up = partial(summed_up, lineup, unit=self.unit)
        return Trials(lineup, lineup.fights, lineup.size, self.player(lineup), sum_up)

    def sample(self, lineup: Lineup) -> Sample:
        """Simulate all of a lineup's fights, unless they are cached."""
        return finish(self.trials(lineup).all())

    def workload(self, lineup: Lineup) -> Workload:
        rounds = min(*self.rounds_needed(lineup), most_rounds(lineup.size)) + 1
        turns = round(max(lineup.fights, LEAST_FIGHTS) * lineup.size * rounds)
        return Workload(lineup.fights, turns, self._pairings(lineup))
