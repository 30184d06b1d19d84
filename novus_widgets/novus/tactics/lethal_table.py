"""Attacks whose Boon Points go to dropping the foe: on damage, or on a boon that kills."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from math import prod
from typing import NamedTuple

import numpy as np

from novus_widgets.core.cached import cached_property
from novus_widgets.dice.distribution import Distribution, Floats, Ints
from novus_widgets.novus.check import boon_points
from novus_widgets.novus.combat import wounds
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.buying import cost_of, find_boons, save_chance
from novus_widgets.novus.combat.damage import before_dice, best_by_margin, dice_sum, usable_boons
from novus_widgets.novus.combat.effects import EFFECTS
from novus_widgets.novus.combat.sets import BoonSet, tactical_sets
from novus_widgets.novus.tactics.attack_table import AttackTable


class Purchase(NamedTuple):
    """What is bought before the damage, and the sets of killing boons that can follow it."""

    damage: Sequence[BoonSet]  # alike in cost and dice, so the margin picks one
    cost: int
    kills: Sequence[BoonSet]


class Spending(NamedTuple):
    """The best purchase at each margin, and its outcomes that leave the foe standing."""

    drops: Floats  # by margin
    kills: Floats  # the part of that which damage alone would not bring
    rows: Ints  # for each outcome: which margin it belongs to
    dealt: Ints
    chances: Floats


class LethalTable(AttackTable):
    """An attack table whose Boon Points go to dropping the foe. A kill takes all of its hits.

    Each blow is spent as if it were the only one. Several may do better by the damage policy, so
    they get the higher of the two chances.
    """

    def __init__(self, attack: Attack, by_policy: AttackTable) -> None:
        super().__init__(attack, by_policy.low, by_policy.high, by_policy.cells, by_policy.bonus)
        self.attack, self.by_policy = attack, by_policy
        self._least = max(self.margin.low + self.low, 0)
        self._margins = np.arange(self._least, max(self.margin.high + self.high, 0) + 1)
        self._saved = cache(lambda id, earned: save_chance(attack, self.book.boons[id], earned))

    def damage(self, change: int) -> Distribution:
        return _damage(self, change)

    def _drop_chance(self, changes: Sequence[int]) -> float:
        if len(changes) == 1:
            return super()._drop_chance(changes)
        return max(super()._drop_chance(changes), self.by_policy.drop_chance(changes))

    def drop_scores(self, splits: Ints) -> Floats:
        scores = super().drop_scores(splits)
        if splits.shape[1] == 1:
            return scores
        return np.maximum(scores, self.by_policy.drop_scores(splits))

    def forget_transforms(self, over: int = 0) -> None:
        super().forget_transforms(over)
        self.by_policy.forget_transforms(over)

    def kill_chance(self, change: int) -> float:
        """Return the chance that one attack kills a foe whom its damage leaves standing."""
        return float(self._by_margin(change) @ self.spending.kills)

    def _by_margin(self, change: int) -> Floats:
        """Return the chance of each margin that hits."""
        margin, chances = self.margin + change, np.zeros(len(self._margins))
        hitting = margin.chances[max(-margin.low, 0) :]
        chances[max(margin.low, 0) - self._least :][: len(hitting)] = hitting
        return chances

    @cached_property
    def spending(self) -> Spending:
        margins, hits = self._margins, self.hits
        points = boon_points(self.book, margins)
        policy = best_by_margin(self.book, self.profile, self._least, int(margins[-1]))
        drops, kills = (policy.fixed >= hits).astype(float), np.zeros(len(margins))
        undecided, means = drops < 1, np.full(len(margins), -1.0)
        stands: dict[int, tuple[Ints, Floats]] = {}
        for purchase in self._purchases(policy.choices.sets):
            if not len(rows := np.flatnonzero(undecided & (points >= purchase.cost))):
                continue
            thrown = dice_sum(purchase.damage[0].gain.dice)
            fixed = [before_dice(self.profile, margins[rows], s.gain) for s in purchase.damage]
            dealt = np.max(fixed, axis=0)[:, None] + thrown.outcomes
            dealt = np.minimum(np.maximum(dealt, self.profile.least), hits)
            lives = self._survival(purchase, points[rows, None], dealt) * (dealt < hits)
            chance, mean = (1 - lives) @ thrown.chances, dealt @ thrown.chances
            gain = np.round(chance - drops[rows], 14)
            better = np.flatnonzero((gain > 0) | ((gain == 0) & (mean > means[rows])))
            drops[rows[better]], means[rows[better]] = chance[better], mean[better]
            kills[rows[better]] = ((dealt < hits) - lives)[better] @ thrown.chances
            outcomes = zip(dealt[better], lives[better] * thrown.chances, strict=True)
            stands.update(zip(rows[better].tolist(), outcomes, strict=True))
        rows = np.repeat(list(stands), [len(each) for each, _ in stands.values()]).astype(int)
        dealt = np.concatenate([rows[:0], *(each for each, _ in stands.values())])
        chances = np.concatenate([drops[:0], *(each for _, each in stands.values())])
        return Spending(drops, kills, rows, dealt, chances)

    def _purchases(self, damage_sets: Sequence[BoonSet]) -> Iterator[Purchase]:
        usable = usable_boons(self.book, self.profile.weapon)
        killers = [boon for boon in usable if EFFECTS[boon.effect].tactic == "kill"]
        at_head, kill_ids = self.attack.called_shot == "head", {boon.id for boon in killers}
        # A head shot can wait for its extra points to buy what clouds the mind.
        by_early_part = defaultdict(list)
        for each in tactical_sets(killers):
            boons = find_boons(self.book, each.ids)
            by_early_part[tuple(b for b in boons if not (at_head and b.mind))].append(each)
        alike = defaultdict(list)
        for each in damage_sets:
            alike[each.cost, each.gain.dice, each.barred & kill_ids].append(each)
        for (cost, _, barred), sets in alike.items():
            for early, kills in by_early_part.items():
                if legal := [each for each in kills if barred.isdisjoint(each.ids)]:
                    yield Purchase(sets, cost + cost_of(early), legal)

    def _survival(self, purchase: Purchase, points: Ints, dealt: Ints) -> Floats:
        """Return the chance that the foe makes every Save, if the points left are best used."""
        attack, lives = self.attack, np.ones(dealt.shape)
        earned = points + np.zeros_like(dealt)
        if attack.called_shot == "head":
            earned += wounds.head_points(self.book, attack.defender, attack.spot_damage, dealt)
        for kill in purchase.kills:
            affords = (earned >= purchase.damage[0].cost + kill.cost) & (dealt < self.hits)
            if kill.ids and affords.any():
                amounts, which = np.unique(earned[affords], return_inverse=True)
                saves = [prod(self._saved(id, n) for id in kill.ids) for n in amounts.tolist()]
                lives[affords] = np.minimum(lives[affords], np.take(saves, which))
        return lives


@lru_cache(maxsize=256)
def _damage(table: LethalTable, change: int) -> Distribution:
    spending, by_margin, margin = table.spending, table._by_margin(change), table.margin
    weights = spending.chances * by_margin[spending.rows]
    most = table.hits + table.cell
    chances = np.bincount(spending.dealt, weights, most + 1).astype(float)
    chances[0] += margin.at_most(-change - 1)
    chances[most] = by_margin @ spending.drops
    return Distribution(0, chances, (False, margin.endless[1]))
