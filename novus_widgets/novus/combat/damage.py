"""Damage: its formula, and the boons that make the most of each margin."""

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


class Profile(NamedTuple):
    """All that an attack's damage depends on, but for its margin."""

    base_damage: int
    armor: int
    strength_bonus: int = 0
    ranks: int = 0
    weapon: WeaponKind = "slashing"
    spends: bool = True  # False under the policy "none"


def addition(profile: Profile, gain: Gain) -> int:
    return (
        gain.flat
        + gain.strength * max(profile.strength_bonus, 0)
        + gain.ranks * profile.ranks
        + gain.base_damage * profile.base_damage
    )


def armor_left(profile: Profile, gain: Gain) -> int:
    return profile.armor // gain.divisor


def before_dice(profile: Profile, margin: Any, gain: Gain) -> Any:
    """Damage before its dice are added and it is held to 0. It works on arrays too."""
    rest = addition(profile, gain) - armor_left(profile, gain)
    return (profile.base_damage + margin) * gain.multiplier + rest


@lru_cache(maxsize=256)
def dice_sum(dice: tuple[int, ...]) -> Distribution:
    return sum(map(Distribution.die, dice), Distribution.constant(0))


def hit_odds(fixed: int, dice: tuple[int, ...]) -> Distribution:
    """The damage of one hit, from its damage before dice."""
    return dice_sum(dice).map(lambda thrown: np.maximum(fixed + thrown, 0))


def suits(boon: Boon, weapon: WeaponKind) -> bool:
    return {
        "nothing": True,
        "edge": HANDLING[weapon].edged,
        "bow": weapon == "bow",
        "melee": HANDLING[weapon].melee,
        "ranged": not HANDLING[weapon].melee,
    }[boon.needs]


def usable_boons(book: Rulebook, weapon: WeaponKind) -> list[Boon]:
    return [boon for boon in book.boons.values() if boon.enabled and suits(boon, weapon)]


class Menu:
    """The damage sets open to one kind of weapon, laid out as columns.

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
        # What each set's dice add on average to damage that falls short of 0 by 0, 1, 2, …
        self.reach = max(map(sum, self.dice))
        shortfalls = range(self.reach + 1)
        means = [[hit_odds(-short, dice).mean for short in shortfalls] for dice in self.dice]
        self._dice_means = np.round(means, 9).ravel()  # rounded, so that equal means tie
        self._row_starts = self.dice_index * (self.reach + 1)

    def contenders(self, at_margin_zero: Ints) -> Ints:
        """The best set of each family (rows) within each of `costs` (columns), or else set 0."""
        count = len(self.sets)
        # One number orders sets by damage and then by place, and its remainder gives the place.
        scores = (at_margin_zero - at_margin_zero.min() + 1) * count - np.arange(count)
        grid = np.zeros(self._grid, dtype=np.int64)
        np.maximum.at(grid, (self._family, self._level), scores)
        return -np.maximum.accumulate(grid, axis=1) % count

    def means(self, sets: Ints, fixed: Ints) -> Floats:
        """The mean damage of sets, from their damage before dice."""
        dealt = np.maximum(fixed, 0)
        shortfall = np.minimum(dealt - fixed, self.reach)
        means: Floats = dealt + self._dice_means.take(self._row_starts.take(sets) + shortfall)
        return means


@lru_cache(maxsize=128)
def menu(book: Rulebook, weapon: WeaponKind, spends: bool = True) -> Menu:
    return _menu_of(tuple(usable_boons(book, weapon)) if spends else ())


@lru_cache(maxsize=32)
def _menu_of(table: tuple[Boon, ...]) -> Menu:
    """Rulesets with the same boons share one."""
    return Menu(damage_sets(table))


class Best(NamedTuple):
    """What the policy buys at each of a run of margins."""

    menu: Menu
    chosen: Ints  # an index into menu.sets
    fixed: Ints  # the damage before dice
    mean: Floats


@lru_cache(maxsize=256)
def best_by_margin(book: Rulebook, profile: Profile, low: int, high: int) -> Best:
    """The policy's choice for each margin from `low` (at least 0) to `high`."""
    margins = np.arange(low, high + 1)
    options = menu(book, profile.weapon, profile.spends)
    return best_of(options, profile, margins, boon_points(book, margins))


def best_of(options: Menu, profile: Profile, margins: Ints, points: Ints) -> Best:
    """The choice from a menu for each margin, with so many points to spend."""
    start, slope = before_dice(profile, 0, options.gains), options.gains.multiplier
    levels = np.searchsorted(options.costs, points, side="right") - 1
    sets = options.contenders(start).take(levels, axis=1)
    means = options.means(sets, start.take(sets) + np.take(slope, sets) * margins)
    best = means.max(axis=0)
    # The sets are in tie-break order, and where nothing gets through nothing is bought.
    chosen = np.where(means == best, sets, len(options.sets)).min(axis=0) * (best > 0)
    return Best(options, chosen, start.take(chosen) + np.take(slope, chosen) * margins, best)


def best_set(book: Rulebook, profile: Profile, margin: int) -> tuple[str, ...]:
    """The boons that the policy buys for one hit."""
    best = best_by_margin(book, profile, margin, margin)
    return best.menu.sets[int(best.chosen[0])].ids


def _hits(
    book: Rulebook, profile: Profile, margin: Distribution
) -> tuple[Menu, Ints, Ints, Floats]:
    """For each margin that hits: the damage before dice, which dice it adds, and its chance."""
    low = max(margin.low, 0)
    # In round blocks, so that attacks that differ only in their bonus share one table.
    start = low - low % 64
    best = best_by_margin(book, profile, start, max(margin.high, 0) | 63)
    span = slice(low - start, max(margin.high - start + 1, 0))
    dice_index = best.menu.dice_index[best.chosen[span]]
    return best.menu, best.fixed[span], dice_index, margin.chances[low - margin.low :]


def most_damage(book: Rulebook, profile: Profile, margin: Distribution) -> int:
    """How far `damage_odds` would have to count."""
    options, fixed, _, _ = _hits(book, profile, margin)
    return int(fixed.max(initial=0)) + options.reach


def mean_of_hits(
    book: Rulebook,
    profile: Profile,
    margin: Distribution,
    rule: Callable[[Ints], Ints] = lambda dealt: dealt,
) -> float:
    """The mean of `rule(damage)`, where a miss counts as 0. Vast damage costs it no more."""
    options, fixed, dice_index, chances = _hits(book, profile, margin)
    mean = 0.0
    for index in set(dice_index.tolist()):
        thrown, own = dice_sum(options.dice[index]), dice_index == index
        dealt = np.maximum(fixed[own, None] + thrown.outcomes, 0)
        mean += float(chances[own] @ rule(dealt) @ thrown.chances)
    return mean


def capped(damage: Distribution, most: int | None) -> Distribution:
    """With all that is over `most` counted as `most`. Figures up to there stay as they were."""
    if most is None or damage.high <= most:
        return damage
    below = max(most - damage.low, 0)
    chances = np.append(damage.chances[:below], damage.chances[below:].sum())
    return Distribution(most - below, chances, damage.endless)


def drop_chance(blows: Iterable[Distribution], hits: int) -> float:
    """The chance that independent blows together take this many hits."""
    first, *others = (capped(each, max(hits, 1)) for each in blows)
    for each in others:
        first = capped(first + each, hits)
    return first.at_least(hits)


def damage_odds(
    book: Rulebook,
    profile: Profile,
    margin: Distribution,
    unblocked: float = 1.0,
    most: int | None = None,
) -> Distribution:
    """The damage of an attack whose margin has these odds, capped at `most`. A miss counts as 0."""
    if margin.high < 0 or not unblocked:
        return Distribution(0, [1.0], (False, margin.endless[1] and unblocked > 0))
    options, fixed, dice_index, hits = _hits(book, profile, margin)
    if most is not None:
        fixed = np.minimum(fixed, most)

    least = min(int(fixed.min()), 0)
    size = max(int(fixed.max()), 0) - least + options.reach + 1
    chances = np.zeros(size)
    for index in sorted(set(dice_index.tolist())):
        thrown, own = dice_sum(options.dice[index]), dice_index == index
        before = fixed[own]
        start = int(before.min())
        spread: Any = np.bincount(before - start, hits[own])
        if options.dice[index]:
            spread = np.convolve(spread, thrown.chances)
        chances[start - least + thrown.low :][: len(spread)] += spread
    stopped = chances[:-least].sum() if least else 0.0  # by armor
    chances = chances[-least:] * unblocked
    chances[0] += (stopped + margin.chances[: -len(hits)].sum()) * unblocked + (1 - unblocked)
    unseen_miss = margin.endless[0] and not chances[0]
    if most is not None and len(chances) > most + 1:
        chances[most] = chances[most:].sum()
        chances = chances[: most + 1]
    return Distribution(0, chances, (unseen_miss, margin.endless[1]))
