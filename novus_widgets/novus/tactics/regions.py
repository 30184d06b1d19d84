"""Best play as a person can hold it: a few regions of the map, and where to switch."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

import numpy as np

from novus_widgets.dice.distribution import Ints
from novus_widgets.novus.tactics.best_play import BestPlay, Plan
from novus_widgets.novus.tactics.options import Way

MOST_REGIONS = 6
WORTH_A_SWITCH = 0.005  # of the chance to win, in a single round


class Switch(NamedTuple):
    hits: int  # at this many, of the fighter whose hits fall
    way: Way


def region_of(way: Way) -> str:
    """Its name, without the shares and without how much goes to DEF."""
    return way.move.name + (", AB to DEF" if way.moved else "")


def regions(play: BestPlay) -> tuple[list[str], Ints]:
    """Their names, and which one each pair of hits lies in. The smallest are taken together."""
    names = [region_of(plan.way) for plan in play.plans]
    areas: Counter[str] = Counter()
    for plan, area in zip(*np.unique(play.policy, return_counts=True), strict=True):
        areas[names[plan]] += area
    here = region_of(play.plan_at(play.hits, play.foe_hits).way)
    shown = sorted(areas, key=lambda name: (name != here, -areas[name]))
    if len(shown) > MOST_REGIONS:
        shown[MOST_REGIONS - 1 :] = ["Something else"]
    places = [shown.index(name) if name in shown else len(shown) - 1 for name in names]
    return shown, np.take(places, play.policy)


def switches(play: BestPlay, plan: Plan) -> tuple[Switch | None, Switch | None]:
    """The first change worth making as your hits fall, and as the foe's do. Or else any."""
    regrets, kept = play.regrets(plan), region_of(plan.way)
    lines = (
        [(hits, play.foe_hits) for hits in range(play.hits - 1, 0, -1)],
        [(play.hits, hits) for hits in range(play.foe_hits - 1, 0, -1)],
    )

    def first(side: int, worth: float) -> Switch | None:
        for region, run in groupby(lines[side], lambda at: region_of(play.plan_at(*at).way)):
            cells = list(run)
            if region != kept and max(regrets[m - 1, f - 1] for m, f in cells) >= worth:
                return Switch(cells[0][side], play.plan_at(*cells[0]).way)
        return None

    found = first(0, WORTH_A_SWITCH), first(1, WORTH_A_SWITCH)
    return found if any(found) else (first(0, 1e-6), first(1, 1e-6))
