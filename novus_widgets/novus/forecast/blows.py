"""How often an attack deals damage, and how many such blows it takes to drop the foe."""

from math import exp, inf, isqrt, log, prod
from typing import NamedTuple

import numpy as np

from novus_widgets.dice.distribution import (
    NEGLIGIBLE,
    Distribution,
    Floats,
    without_negligible_tail,
)
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.damage import best_by_margin, damage_odds
from novus_widgets.novus.rolls.throw import dice_odds
from novus_widgets.novus.ruleset.rulebook import Rulebook

# Below this, too little of the stored dice is left to say what a hurting blow deals.
RARE = 1e-12
# A margin that beats the thickest armor with the weakest weapon.
SURE_TO_HURT = 2047


class DuelSide(NamedTuple):
    """One side of a duel. The chance to hurt is a logarithm, since it can be below any float."""

    log_chance: float
    needed: Floats  # the chance that the foe drops on the 1st, 2nd, … blow that hurts
    fewest: float  # rounds, at the very best
    most: float  # and at the very worst

    @property
    def chance(self) -> float:
        return exp(self.log_chance)

    @property
    def standing(self) -> Floats:
        """The chance that the foe still stands after 0, 1, … blows that hurt."""
        return np.cumsum(self.needed[::-1])[::-1]


def blows(attack: Attack) -> DuelSide:
    """Return the side of a duel that makes this attack every round."""
    hits, log_share = attack.defender.hits_to_drop, 0.0
    damage = attack.damage_up_to(hits)
    endless = damage.endless[1]
    if endless and damage.at_least(1) < RARE:
        log_share, damage = _rare_damage(attack)
    if damage.high < 1:
        return DuelSide(-inf, np.ones(1), inf, inf)
    hurting = np.concatenate([np.zeros(damage.low), damage.chances])
    hurting[0] = 0
    chance = hurting.sum()
    always = damage.low > 0 and attack.chance == 1
    return DuelSide(
        log_share + (0 if always else min(log(chance), 0)),
        _needed(hurting / chance, hits),
        fewest=1 if endless else -(-hits // damage.high),
        most=-(-hits // damage.low) if always else inf,
    )


def usual_blows(attack: Attack) -> float:
    """Estimate how many damaging blows it takes to drop the foe."""
    damage = attack.damage_up_to(attack.defender.hits_to_drop)
    if damage.endless[1] and damage.at_least(1) < RARE:
        damage = _rare_damage(attack)[1]
    return attack.defender.hits_to_drop * damage.at_least(1) / damage.mean if damage.high else 0.0


def _needed(blow: Floats, hits: int) -> Floats:
    """Return the odds of the number of blows that add up to `hits`.

    It follows the damage so far in strides of several blows, and has a table for the blows within a
    stride, so n blows take about the square root of n convolutions.
    """
    stride = isqrt(int(hits / (blow @ np.arange(len(blow))))) + 3
    # within[b][r]: that a foe with r + 1 hits left drops on blow b + 1 exactly
    within = np.zeros((stride, hits))
    drops = np.cumsum(blow[:0:-1])[::-1][:hits]
    blow, leap = blow[:hits], np.ones(1)
    for row in within:
        row[: len(drops)] = drops
        drops = without_negligible_tail(np.convolve(drops, blow)[:hits])
        leap = without_negligible_tail(np.convolve(leap, blow)[:hits])

    found = []
    low, taken = 0, np.ones(1)  # the odds of the damage so far, from `low` up
    while len(kept := np.flatnonzero(taken > NEGLIGIBLE)):
        low, taken = low + kept[0], taken[kept[0] : kept[-1] + 1]
        found.append(within[:, hits - low - len(taken) : hits - low] @ taken[::-1].copy())
        taken = np.convolve(taken, leap)[: hits - low]
    return without_negligible_tail(np.concatenate(found))


def _rare_damage(attack: Attack) -> tuple[float, Distribution]:
    """Return the log of the chance that the dice are high enough to hurt, and the damage then."""
    book, edge = attack.book, attack.total_bonus - attack.target
    means = best_by_margin(book, attack.profile, 0, SURE_TO_HURT).mean
    log_chance, totals = far_tail(book, int(np.argmax(means > 0)) - edge)
    return log_chance, damage_odds(
        book, attack.profile, totals + edge, most=attack.defender.hits_to_drop
    )


def far_tail(book: Rulebook, least: int) -> tuple[float, Distribution]:
    """Return the log of the chance that exploding dice reach `least`, and their odds if they do.

    Above the highest plain throw, each further `sides` points divide a total's chance by `sides`
    and multiply it by a polynomial of one degree less than the number of dice. So a few stored
    chances give all the others, however far out.
    """
    sides, count, stored = book.dice.sides, book.dice.count, dice_odds(book)
    start = sides * count + 1
    if least < start:
        return 0.0, stored
    laps, face = np.divmod(np.arange(len(stored.chances)) + least - start, sides)
    known = stored.chances[start - stored.low :]
    scaled = sum(
        known[lap * sides + face]
        * sides**lap
        * prod((laps - other) / (lap - other) for other in range(count) if other != lap)
        for lap in range(count)
    )
    chances = np.maximum(scaled, 0) * float(sides) ** (laps[0] - laps)
    log_chance = log(chances.sum()) - int(laps[0]) * log(sides)
    return log_chance, Distribution(least, chances / chances.sum(), (False, True))
