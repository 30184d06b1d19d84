"""Simulates battles in a row, with the party's hits carried from each to the next."""

from collections.abc import Callable, Sequence
from math import nan, prod
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from novus_widgets.core.progress import Progress, progress_part
from novus_widgets.dice.distribution import Ints
from novus_widgets.dice.estimates import Estimate, Share, mean_of

if TYPE_CHECKING:
    import pandas as pd

# Fights one battle on the days with these numbers, from a row of the party's hits for each.
# It returns whether each was won, and the party's hits afterward.
FightBattle = Callable[[Ints, Ints, Progress], tuple[NDArray[np.bool_], Ints]]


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


def fight_day(
    battles: Sequence[FightBattle],
    days: int,
    present: Sequence[int],
    full: Sequence[int],
    healing: Sequence[int],
    progress: Progress,
) -> tuple[Stage, ...]:
    """Simulate days for a party with these `present` and `full` hits. A day ends unless it wins."""
    going = np.arange(days, dtype=np.int64)
    hits = np.tile(np.array(present, dtype=np.int64).clip(0), (days, 1))
    stages = []
    for number, fight in enumerate(battles):
        if not (arrivals := len(going)):
            stages.append(Stage(days, 0, 0))
            continue
        part = progress_part(progress, number / len(battles), (number + 1) / len(battles))
        at_start = mean_of(hits.sum(axis=1))
        won, hits = fight(going, hits, part)
        going, hits = going[won], hits[won].clip(0)
        left = mean_of(hits.sum(axis=1)) if len(going) else None
        stages.append(Stage(days, arrivals, len(going), at_start, left))
        hits = np.where(hits > 0, np.minimum(hits + np.array(healing), full), 0)
    return tuple(stages)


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
