"""A summary of best play: regions of hits with the same move, and when to switch moves."""

from collections import Counter
from itertools import groupby
from typing import NamedTuple

import numpy as np

from novus_widgets.dice.distribution import Ints
from novus_widgets.novus.tactics.best_play import BestPlay, Plan
from novus_widgets.novus.tactics.candidates import Candidate
from novus_widgets.novus.tactics.moves import Move

MOST_REGIONS = 6
WORTH_A_SWITCH = 0.005  # of the chance to win, in a single round


class Switch(NamedTuple):
    """The plan to change to, once one of the two fighters is down to `hits`."""

    hits: int
    plan: Plan


class Tactic(NamedTuple):
    """What a region's plans have in common. Their splits and amounts moved to DEF may differ."""

    move: Move
    moves_to_defense: bool

    @property
    def name(self) -> str:
        return self.move.name + (", with AB moved to DEF" if self.moves_to_defense else "")


def region_of(candidate: Candidate) -> Tactic:
    return Tactic(candidate.move, candidate.moved > 0)


def regions(play: BestPlay) -> tuple[list[Tactic | None], Ints]:
    """Return the regions' tactics, and an index into them for each pair of hits.

    The region of the present hits comes first. If there are too many, None stands for the smallest.
    """
    tactics = [region_of(plan.candidate) for plan in play.plans]
    areas: Counter[Tactic] = Counter()
    for plan, area in zip(*np.unique(play.policy, return_counts=True), strict=True):
        areas[tactics[plan]] += area
    here = region_of(play.plan_at(play.hits, play.foe_hits).candidate)
    shown: list[Tactic | None] = [*sorted(areas, key=lambda each: (each != here, -areas[each]))]
    if len(shown) > MOST_REGIONS:
        shown[MOST_REGIONS - 1 :] = [None]
    places = [shown.index(each) if each in shown else len(shown) - 1 for each in tactics]
    return shown, np.take(places, play.policy)


def switches(play: BestPlay, plan: Plan) -> tuple[Switch | None, Switch | None]:
    """Return the first switch worth making as your hits fall, and as the foe's do.

    If neither has one, any switch that gains at all counts.
    """
    regrets, kept = play.regrets(plan), region_of(plan.candidate)
    lines = (
        [(hits, play.foe_hits) for hits in range(play.hits - 1, 0, -1)],
        [(play.hits, hits) for hits in range(play.foe_hits - 1, 0, -1)],
    )

    def first(side: int, worth: float) -> Switch | None:
        for region, run in groupby(lines[side], lambda at: region_of(play.plan_at(*at).candidate)):
            cells = list(run)
            if region != kept and max(regrets[m - 1, f - 1] for m, f in cells) >= worth:
                return Switch(cells[0][side], play.plan_at(*cells[0]))
        return None

    found = first(0, WORTH_A_SWITCH), first(1, WORTH_A_SWITCH)
    return found if any(found) else (first(0, 1e-6), first(1, 1e-6))
