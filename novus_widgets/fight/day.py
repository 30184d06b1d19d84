"""Simulates battles in a row, with the party's hits carried from each to the next."""

from collections.abc import Callable, Sequence
from math import nan, prod
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from novus_widgets.core.work import Work, part
from novus_widgets.dice.distribution import Ints
from novus_widgets.dice.estimates import Estimate, Share, mean_of

if TYPE_CHECKING:
    import pandas as pd

# Fights one battle on the days with these numbers, from a row of the party's hits for each.
# It returns whether each was won, and the party's hits afterward.
FightBattle = Callable[[Ints, Ints], Work[tuple[NDArray[np.bool_], Ints]]]
NEVER = -1


class Stage(NamedTuple):
    """What became of the simulated days at one battle.

    Hits are the whole party's, with the fallen at 0. They are None if no day came so far.
    """

    days: int
    arrivals: int
    wins: int
    hits_at_start: Estimate | None = None
    hits_left: Estimate | None = None  # after a win, and before any healing

    @property
    def reached(self) -> Share:
        return Share(self.arrivals, self.days)

    @property
    def won_if_reached(self) -> Share | None:
        return Share(self.wins, self.arrivals) if self.arrivals else None

    @property
    def won_so_far(self) -> Share:
        return Share(self.wins, self.days)


class Days(NamedTuple):
    """The whole party's hits, with a row for each day and a column for each battle."""

    at_start: Ints  # NEVER if the day ended sooner
    left: Ints  # NEVER unless the battle was won


def fight_days(
    battles: Sequence[FightBattle],
    present: Sequence[int],
    full: Sequence[int],
    healing: int,
    numbers: Ints,
) -> Work[Days]:
    """Simulate the days with these numbers, for a party with these `present` and `full` hits.

    A day ends at the first battle that the party does not win.
    """
    going = np.arange(len(numbers))
    hits = np.tile(np.array(present, dtype=np.int64).clip(0), (len(numbers), 1))
    days = Days(*np.full((2, len(numbers), len(battles)), NEVER, dtype=np.int64))
    for place, fight in enumerate(battles):
        if not len(going):
            break
        days.at_start[going, place] = hits.sum(axis=1)
        start, stop = place / len(battles), (place + 1) / len(battles)
        won, hits = yield from part(fight(numbers[going], hits), start, stop)
        going, hits = going[won], hits[won].clip(0)
        days.left[going, place] = hits.sum(axis=1)
        hits = np.where(hits > 0, np.minimum(hits + healing, full), 0)
    return days


def stages_of(days: Days) -> tuple[Stage, ...]:
    """Return what became of simulated days at each battle."""

    def stage(at_start: Ints, left: Ints) -> Stage:
        arrived, won = at_start[at_start != NEVER], left[left != NEVER]
        means = (mean_of(each) if len(each) else None for each in (arrived, won))
        return Stage(len(at_start), len(arrived), len(won), *means)

    return tuple(map(stage, days.at_start.T, days.left.T))


def all_won(separate: Sequence[Share]) -> Estimate:
    """Return the product of battles' separate chances.

    Its margin allows for all of them erring the same way, since they may have had the same dice.
    """
    chance = prod(each.value for each in separate)
    highest = prod(each.interval[1] for each in separate)
    lowest = prod(each.interval[0] for each in separate)
    return Estimate(chance, max(highest - chance, chance - lowest))


def turning_point(stages: Sequence[Stage]) -> int | None:
    """Return the index of the battle at which the most days end, or None if all were won."""
    ended = [each.arrivals - each.wins for each in stages]
    return ended.index(max(ended)) if any(ended) else None


def stages_frame(names: Sequence[str], stages: Sequence[Stage], unit: str) -> "pd.DataFrame":
    """Return a row for each battle, with a column for each figure and then for each margin.

    `unit` is the game's word for hits.
    """
    import pandas as pd

    hits = unit.replace(" ", "_")

    def row(stage: Stage) -> dict[str, float]:
        found: dict[str, Share | Estimate | None] = {
            "reach_chance": stage.reached,
            "win_chance": stage.won_if_reached,
            "chance": stage.won_so_far,
            f"{hits}_at_start": stage.hits_at_start,
            f"{hits}_left": stage.hits_left,
        }
        figures = {name: each.value if each else nan for name, each in found.items()}
        return figures | {
            f"{name}_error_margin".removeprefix("chance_"): each.error_margin if each else nan
            for name, each in found.items()
        }

    return pd.DataFrame([row(each) for each in stages], pd.Index(names, name="battle"))
