"""The foe's best attacks against each choice of Dodge, Block and AB moved to DEF."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from novus_widgets.core.cached import cached_property
from novus_widgets.core.work import Work
from novus_widgets.dice.distribution import Distribution, Floats, Ints, uncertain
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.limits import defense_gain
from novus_widgets.novus.combat.multiple import blows_landed, total_damage
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.tactics.attack_table import AttackTable
from novus_widgets.novus.tactics.moves import Move, Preparation, preparations
from novus_widgets.novus.tactics.search import Shares, splits_to_try


class FoeMove(NamedTuple):
    """One of the foe's moves. `attack` includes the Dodge, but no Block or AB moved to DEF."""

    preparation: Preparation
    move: Move
    attack: Attack
    table: AttackTable


@dataclass(frozen=True, eq=False)
class Reply:
    """The foe's attacks in their order, under the damage policy. A Block meets the first."""

    aimed: FoeMove | None = None  # None if the foe cannot attack
    bonuses: Shares = ()
    mean: float = 0.0
    moved: int = 0  # to DEF, by the one who guards
    gain: int = 0  # the DEF that this gives
    blocks: bool = False
    unblocked: float = 1.0

    @property
    def move(self) -> Move:
        return self.aimed.move if self.aimed else Move(0)

    @property
    def name(self) -> str:
        return self.move.in_full(self.bonuses)

    @property
    def advice(self) -> str:
        return self.move.advice(self.bonuses)

    @property
    def attacks(self) -> list[Attack]:
        if not self.aimed:
            return []
        preparation, move, attack, _ = self.aimed
        attack = attack.replace(
            fast=move.fast,
            conditions__to_defense=preparation.moved,
            foe_conditions__to_defense=self.moved,
        )
        shares = self.bonuses if move.shares_a_pool else [None] * move.attacks
        return [
            attack.replace(share=share, foe_blocks=self.blocks and not place)
            for place, share in enumerate(shares)
        ]

    @cached_property
    def chance(self) -> float:
        """The chance that any of the attacks hits."""
        attacks = self.attacks
        if len(attacks) < 2:
            return sum(each.chance for each in attacks) + 0.0
        chance = blows_landed(attacks).at_least(1)
        return uncertain(chance) if chance and all(each.chance < 1 for each in attacks) else chance

    def first_damage(self, most: int) -> Distribution:
        if not self.aimed:
            return Distribution.constant(0)
        return self.aimed.table.damage_up_to(self.bonuses[0] - self.gain, most, self.unblocked)

    def damage(self, most: int) -> Work[Distribution]:
        if len(self.bonuses) < 2:
            return self.first_damage(most)
        return (yield from total_damage.work((tuple(self.attacks), most)))


class Replies:
    """Finds the foe's most damaging reply to a prepared fighter, or its plain attack."""

    def __init__(self, mine: Preparation, plain: bool, foe_ap: int | None = None) -> None:
        self.amounts = sorted({*mine.amounts(), *mine.amounts(several=True)})
        self.moves = [
            (preparation, move)
            for preparation in preparations(mine.foe_attack, foe_ap)
            for move, _ in preparation.moves([()])
            if move.attacks and not (plain and (move.attacks > 1 or move.called_shot))
            if not _is_pointless(move, mine.attack.attacker)
        ]
        self.exact = True  # until there are too many splits to try
        self._found: dict[tuple[str, ...], dict[int, Reply]] = {}
        self._aimed: dict[bool, list[FoeMove]] = {}

    def to(self, guards: tuple[str, ...], moved: int) -> Reply:
        if guards not in self._found:
            self._found[guards] = dict(zip(self.amounts, self._best(guards), strict=True))
        return self._found[guards][moved]

    def _best(self, guards: tuple[str, ...]) -> list[Reply]:
        """Return the best reply for each amount moved to DEF. Ties go to the simplest."""
        dodges, blocks = "dodge" in guards, "block" in guards
        if dodges not in self._aimed:
            self._aimed[dodges] = list(self._aim(dodges))
        best, means = [Reply()] * len(self.amounts), np.full(len(self.amounts), -1.0)
        for aimed in self._aimed[dodges]:
            attack, table, splits = aimed.attack, aimed.table, self._splits(aimed)
            armed = attack.armed
            gains = [defense_gain(attack.book, attack.defender, n, armed) for n in self.amounts]
            # Each of these has an axis for the amount, the split and the attack that comes first.
            each = table.means[splits - np.array(gains)[:, None, None] - table.low]
            unblocked = self._unblocked(aimed, splits) if blocks else np.ones(each.shape)
            others = each @ (1 - np.eye(splits.shape[1]))
            totals = (each * unblocked + others)[:, :, : None if blocks else 1]
            for row in np.flatnonzero(totals.max(axis=(1, 2)) > means * (1 + 1e-9)).tolist():
                split, first = divmod(int(totals[row].argmax()), totals.shape[2])
                shares = splits[split].tolist()
                bonuses = (shares.pop(first), *shares)
                means[row], through = totals[row, split, first], unblocked[row, split, first]
                guard = (self.amounts[row], gains[row], blocks, float(through))
                best[row] = Reply(aimed, bonuses, float(means[row]), *guard)
        return best

    def _aim(self, dodges: bool) -> Iterator[FoeMove]:
        tables: dict[object, tuple[Attack, AttackTable]] = {}
        pools = [
            0,
            *(preparation.pool(move) - preparation.moved for preparation, move in self.moves),
        ]
        low, high = min(pools) - self.amounts[-1], max(pools)
        for preparation, move in self.moves:
            if (key := (preparation.first, move.called_shot)) not in tables:
                attack = preparation.aimed(move.called_shot).replace(foe_dodges=dodges)
                tables[key] = (
                    attack,
                    AttackTable(attack, low, high, bonus=attack.own.available_bonus),
                )
            yield FoeMove(preparation, move, *tables[key])

    def _splits(self, aimed: FoeMove) -> Ints:
        preparation, move = aimed.preparation, aimed.move
        pool = preparation.pool(move) - preparation.moved
        if not preparation.splits(move):
            return np.full((1, move.attacks), pool)
        splits, is_all = splits_to_try(pool, move.attacks)
        self.exact &= is_all
        return splits

    def _unblocked(self, aimed: FoeMove, splits: Ints) -> Floats:
        """Return the chance that the Block fails, by amount moved to DEF, split and attack.

        A point more for the attack, or a point moved to DEF, is a point off the Block.
        """
        preparation, move, attack, _ = aimed
        if (block := attack.replace(foe_blocks=True).block) is None:
            return np.ones((len(self.amounts), *splits.shape))
        against = splits if move.shares_a_pool else 0 * splits + block.foe_bonus - preparation.moved
        losses = against - block.foe_bonus + np.array(self.amounts)[:, None, None]
        return _at_most(block.margin, losses - 1)


def _is_pointless(move: Move, target: Fighter) -> bool:
    """Return whether a move aims at the better armored limb, which is no easier to hit."""
    return move.called_shot == ("leg" if target.arm_armor <= target.leg_armor else "arm")


def _at_most(odds: Distribution, limits: Ints) -> Floats:
    """Return `odds.at_most` of each limit."""
    below = np.minimum(np.cumsum(odds.chances), 1)
    below[-1] = 1
    chances = np.append(odds.at_most(odds.low - 1), below)
    return chances.take(limits - odds.low + 1, mode="clip")
