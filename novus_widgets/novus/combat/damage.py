"""The damage formula, and the choice of boons that deals the most at each margin."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from novus_widgets.dice.distribution import Distribution, Floats, Ints
from novus_widgets.novus.check import boon_points
from novus_widgets.novus.combat.boon import Boon
from novus_widgets.novus.combat.sets import BoonSet, Gain, damage_sets
from novus_widgets.novus.combat.weapons import HANDLING
from novus_widgets.novus.fighter import WeaponKind
from novus_widgets.novus.ruleset.rulebook import Rulebook

# Odds that reach past this much damage take megabytes, so reports stop at the foe's hits.
VAST = 300_000


class DamageProfile(NamedTuple):
    """Everything that an attack's damage depends on, except its margin."""

    base_damage: int
    armor: int
    strength_bonus: int = 0
    ranks: int = 0
    weapon: WeaponKind = "slashing"
    spends: bool = True  # False under the policy "none"
    least: int = 0  # what a hit deals, however thick the armor


def addition(profile: DamageProfile, gain: Gain) -> int:
    """Return the damage that the boons of `gain` add."""
    return (
        gain.flat
        + gain.strength * max(profile.strength_bonus, 0)
        + gain.ranks * profile.ranks
        + gain.base_damage * profile.base_damage
    )


def armor_left(profile: DamageProfile, gain: Gain) -> int:
    return profile.armor // gain.divisor


def before_dice(profile: DamageProfile, margin: Any, gain: Gain) -> Any:
    """Return the damage before dice are added, however low it is. `margin` may be an array."""
    rest = addition(profile, gain) - armor_left(profile, gain)
    return (profile.base_damage + margin) * gain.multiplier + rest


@lru_cache(maxsize=256)
def dice_sum(dice: tuple[int, ...]) -> Distribution:
    return sum(map(Distribution.die, dice), Distribution.constant(0))


def hit_odds(fixed: int, dice: tuple[int, ...], least: int) -> Distribution:
    """Return the odds of one hit's damage, given its damage before dice and its dice."""
    return dice_sum(dice).map(lambda thrown: np.maximum(fixed + thrown, least))


def suits(boon: Boon, weapon: WeaponKind) -> bool:
    """Return whether a boon can be bought with this kind of weapon."""
    return {
        "nothing": True,
        "edge": HANDLING[weapon].edged,
        "bow": weapon == "bow",
        "melee": HANDLING[weapon].melee,
        "ranged": not HANDLING[weapon].melee,
    }[boon.needs]


def usable_boons(book: Rulebook, weapon: WeaponKind) -> list[Boon]:
    return [boon for boon in book.boons.values() if boon.enabled and suits(boon, weapon)]


class DamageSets:
    """The sets of damage boons that one kind of weapon can buy, stored as arrays.

    Sets with the same multiplier and dice are a family. Within one, the margin does not affect
    which is best, so each margin needs to compare only the best of each family.
    """

    def __init__(self, sets: list[BoonSet]) -> None:
        self.sets = sets
        columns: Any = np.array([each.gain[:-1] for each in sets]).T
        self.gains = Gain(*columns)
        self.dice = sorted({each.gain.dice for each in sets})
        self.dice_index = np.array([self.dice.index(each.gain.dice) for each in sets])
        self.costs, self._level = np.unique([each.cost for each in sets], return_inverse=True)
        families, self._family = np.unique(
            self.gains.multiplier * len(self.dice) + self.dice_index, return_inverse=True
        )
        self._grid = (len(families), len(self.costs))
        # What each set's dice add on average to damage that falls short of the least by 0, 1, 2, …
        self.reach = max(map(sum, self.dice))
        shortfalls = np.arange(self.reach + 1)[:, None]
        means = [
            np.maximum(thrown.outcomes - shortfalls, 0) @ thrown.chances
            for thrown in map(dice_sum, self.dice)
        ]
        self._dice_means = np.round(means, 9).ravel()  # rounded, so that equal means tie
        self._row_starts = self.dice_index * (self.reach + 1)

    def contenders(self, at_margin_zero: Ints) -> Ints:
        """Return the best set of each family (rows) at each of `costs` (columns), or else set 0."""
        count = len(self.sets)
        # One number orders sets by damage and then by place, and its remainder gives the place.
        scores = (at_margin_zero - at_margin_zero.min() + 1) * count - np.arange(count)
        grid = np.zeros(self._grid, dtype=np.int64)
        np.maximum.at(grid, (self._family, self._level), scores)
        return -np.maximum.accumulate(grid, axis=1) % count

    def means(self, sets: Ints, fixed: Ints, least: int) -> Floats:
        """Return the mean damage of these sets, given their damage before dice."""
        dealt = np.maximum(fixed, least)
        shortfall = np.minimum(dealt - fixed, self.reach)
        means: Floats = dealt + self._dice_means.take(self._row_starts.take(sets) + shortfall)
        return means


@lru_cache(maxsize=128)
def damage_sets_for(book: Rulebook, weapon: WeaponKind, spends: bool = True) -> DamageSets:
    return _damage_sets_of(tuple(usable_boons(book, weapon)) if spends else ())


@lru_cache(maxsize=32)
def _damage_sets_of(table: tuple[Boon, ...]) -> DamageSets:
    """Cache by the boons, so that rulesets with the same boons share one result."""
    return DamageSets(damage_sets(table))


class PolicyChoices(NamedTuple):
    """What the damage policy buys at each margin of a range."""

    choices: DamageSets
    chosen: Ints  # an index into choices.sets
    fixed: Ints  # the damage before dice
    mean: Floats


@lru_cache(maxsize=256)
def best_by_margin(book: Rulebook, profile: DamageProfile, low: int, high: int) -> PolicyChoices:
    """Return the policy's choice for each margin from `low` (at least 0) to `high`."""
    margins = np.arange(low, high + 1)
    options = damage_sets_for(book, profile.weapon, profile.spends)
    return best_of(options, profile, margins, boon_points(book, margins))


def best_of(
    options: DamageSets, profile: DamageProfile, margins: Ints, points: Ints
) -> PolicyChoices:
    """Return the best of `options` for each margin, given the points that each has to spend."""
    start, slope = before_dice(profile, 0, options.gains), options.gains.multiplier
    levels = np.searchsorted(options.costs, points, side="right") - 1
    sets = options.contenders(start).take(levels, axis=1)
    means = options.means(sets, start.take(sets) + np.take(slope, sets) * margins, profile.least)
    best = means.max(axis=0)
    # The sets are in tie-break order, and where no boon adds damage nothing is bought.
    chosen = np.where(means == best, sets, len(options.sets)).min(axis=0) * (best > profile.least)
    return PolicyChoices(
        options, chosen, start.take(chosen) + np.take(slope, chosen) * margins, best
    )


def best_set(book: Rulebook, profile: DamageProfile, margin: int) -> tuple[str, ...]:
    """Return the ids of the boons that the policy buys for one hit."""
    best = best_by_margin(book, profile, margin, margin)
    return best.choices.sets[int(best.chosen[0])].ids


def _hits(
    book: Rulebook, profile: DamageProfile, margin: Distribution
) -> tuple[DamageSets, Ints, Ints, Floats]:
    """Return the sets, and for each margin that hits its damage before dice, dice and chance."""
    low = max(margin.low, 0)
    # In round blocks, so that attacks that differ only in their bonus share one table.
    start = low - low % 64
    best = best_by_margin(book, profile, start, max(margin.high, 0) | 63)
    span = slice(low - start, max(margin.high - start + 1, 0))
    dice_index = best.choices.dice_index[best.chosen[span]]
    return best.choices, best.fixed[span], dice_index, margin.chances[low - margin.low :]


def most_damage(book: Rulebook, profile: DamageProfile, margin: Distribution) -> int:
    """Return the highest damage that `damage_odds` would have to count up to."""
    options, fixed, _, _ = _hits(book, profile, margin)
    return max(int(fixed.max(initial=0)) + options.reach, profile.least)


def mean_of_hits(
    book: Rulebook,
    profile: DamageProfile,
    margin: Distribution,
    rule: Callable[[Ints], Ints] = lambda dealt: dealt,
) -> float:
    """Return the mean of `rule(damage)`, with a miss as 0. High damage takes no longer."""
    options, fixed, dice_index, chances = _hits(book, profile, margin)
    mean = 0.0
    for index in set(dice_index.tolist()):
        thrown, own = dice_sum(options.dice[index]), dice_index == index
        dealt = np.maximum(fixed[own, None] + thrown.outcomes, profile.least)
        mean += float(chances[own] @ rule(dealt) @ thrown.chances)
    return mean


def capped(damage: Distribution, most: int | None) -> Distribution:
    """Return the odds with all damage over `most` counted as `most`."""
    if most is None or damage.high <= most:
        return damage
    below = max(most - damage.low, 0)
    chances = np.append(damage.chances[:below], damage.chances[below:].sum())
    return Distribution(most - below, chances, damage.endless)


def drop_chance(blows: Iterable[Distribution], hits: int) -> float:
    """Return the chance that independent blows together take this many hits."""
    first, *others = (capped(each, max(hits, 1)) for each in blows)
    for each in others:
        first = capped(first + each, hits)
    return first.at_least(hits)


def damage_odds(
    book: Rulebook,
    profile: DamageProfile,
    margin: Distribution,
    unblocked: float = 1.0,
    most: int | None = None,
) -> Distribution:
    """Return the odds of an attack's damage, capped at `most`. A miss counts as 0."""
    if margin.high < 0 or not unblocked:
        return Distribution(0, [1.0], (False, margin.endless[1] and unblocked > 0))
    options, fixed, dice_index, hits = _hits(book, profile, margin)
    if most is not None:
        fixed = np.minimum(fixed, most)

    lowest, least = min(int(fixed.min()), 0), profile.least
    size = max(int(fixed.max()), least) - lowest + options.reach + 1
    chances = np.zeros(size)
    for index in sorted(set(dice_index.tolist())):
        thrown, own = dice_sum(options.dice[index]), dice_index == index
        before = fixed[own]
        start = int(before.min())
        spread: Any = np.bincount(before - start, hits[own])
        if options.dice[index]:
            spread = np.convolve(spread, thrown.chances)
        chances[start - lowest + thrown.low :][: len(spread)] += spread
    stopped = chances[: least - lowest].sum()  # by armor
    chances = chances[-lowest:] * unblocked
    chances[:least] = 0
    chances[least] += stopped * unblocked
    chances[0] += margin.chances[: -len(hits)].sum() * unblocked + (1 - unblocked)
    unseen_miss = margin.endless[0] and not chances[0]
    if most is not None and len(chances) > most + 1:
        chances[most] = chances[most:].sum()
        chances = chances[: most + 1]
    return Distribution(0, chances, (unseen_miss, margin.endless[1]))
