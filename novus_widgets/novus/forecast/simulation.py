"""Simulates many fights at once. Arrays have a row for each fight and a column for each fighter."""

from functools import lru_cache, partial
from itertools import count
from typing import NamedTuple, get_args

import numpy as np

from novus_widgets.dice.distribution import Ints
from novus_widgets.fight.forecast import batch, random_streams
from novus_widgets.fight.forecast.batch import MakeBatch, Mask
from novus_widgets.fight.forecast.lineup import PARTY
from novus_widgets.fight.forecast.lookup import Steps
from novus_widgets.fight.ties import UNTIED, in_order
from novus_widgets.novus.check import boon_points
from novus_widgets.novus.combat.conditions import NOW, Boosted
from novus_widgets.novus.combat.damage import dice_sum
from novus_widgets.novus.combat.effects import EFFECTS
from novus_widgets.novus.forecast.lineup import Lineup
from novus_widgets.novus.forecast.tables import Tables
from novus_widgets.novus.rolls.throw import dice_odds
from novus_widgets.novus.round.initiative import LOSES_AT
from novus_widgets.novus.ruleset.rulebook import Rulebook

NO_TURN = -(10**7)  # below any initiative count
BOOSTED: tuple[Boosted, ...] = get_args(Boosted)


class Attacks(NamedTuple):
    """Attacks that are made at the same time, at most one in each fight."""

    fight: Ints
    who: Ints
    foe: Ints
    bonus: Ints
    second_bonus: Ints
    melee: Ints
    profile: Ints

    def only(self, these: Ints) -> "Attacks":
        """Return those at these indexes, which are in rising order."""
        return self if len(these) == len(self.fight) else Attacks(*[each[these] for each in self])


def batches(lineup: Lineup) -> MakeBatch:
    """Return what makes the batches of a lineup's fights, which share its tables."""
    return partial(Batch, lineup, Tables(lineup))


@lru_cache(maxsize=64)
def _throw(book: Rulebook) -> random_streams.Roller:
    return random_streams.Roller(dice_odds(book))


@lru_cache(maxsize=64)
def _damage_dice(dice: tuple[int, ...]) -> random_streams.Roller:
    return random_streams.Roller(dice_sum(dice))


class Batch(batch.Batch):
    """Novus's rounds, in many fights at once."""

    lineup: Lineup

    def __init__(
        self, lineup: Lineup, tables: Tables, streams: random_streams.Streams, hits: Ints
    ) -> None:
        super().__init__(lineup, streams, hits)
        self.tables, self.roll = tables, _throw(tables.book)
        everyone, sides = lineup.party + lineup.foes, self.side.tolist()
        self.kind = np.array(list(map(tables.kind, sides, (each.sheet for each in everyone))))
        self.armor = np.array([each.sheet.armor for each in everyone])

        def in_each_fight(numbers: list[int]) -> Ints:
            return np.array([numbers], dtype=np.int64).repeat(len(streams), axis=0)

        def boosts(round: int) -> dict[Boosted, Ints]:
            return {
                on: in_each_fight([each.conditions.boost(on, round) for each in everyone])
                for on in BOOSTED
            }

        self.state = in_each_fight([tables.state(each.conditions) for each in everyone])
        self.bleeding = in_each_fight([each.conditions.bleeding for each in everyone])
        self.boosts, self.next_boosts = boosts(NOW), boosts(NOW + 1)

    def _play_round(self) -> Steps[None]:
        if self.round > 1:
            yield from self._begin_later_round()
        order, acts = yield from self._initiative()
        cells = self._cells(np.arange(len(self.hits)), order)
        for whose, at, may in zip(order, cells, acts, strict=True):
            yield
            (fights,) = (may & self.is_on & (self.hits.take(at) > 0)).nonzero()
            if len(fights):
                yield from self._turn(fights, whose[fights])
        self._bleed()

    # The round

    def _initiative(self) -> Steps[tuple[Ints, Mask]]:
        """Return who has each turn of the round in each fight, and whether anyone has it."""
        if self.round == 1 and self.lineup.to_come is not None:
            order = np.tile(np.array(self.lineup.to_come, dtype=np.int64), (len(self.hits), 1)).T
            return order, np.ones_like(order, dtype=bool)
        # Only surprise bears on initiative, and that is alike in every fight.
        modifier, surprised = yield from self.tables.initiative(self.kind, self.state[0])
        bonus = modifier + self.boosts["initiative"]
        counts = bonus + self.roll(self.streams, f"{self.round} initiative")
        acts = (self.hits > 0) & ((counts > LOSES_AT) | (surprised == 0))
        tie_breaks = count(1)

        def again(ranks: Ints, fights: Ints) -> Ints:
            (tied,) = (ranks != UNTIED).ravel().nonzero()
            purpose = f"{self.round} tie-break {next(tie_breaks)}"
            totals: Ints = bonus.take(fights, axis=0)
            rolled = self.roll(self.streams.take(fights, axis=0).take(tied), purpose)
            totals.put(tied, totals.take(tied) + rolled)
            return totals

        turns = acts.sum(axis=1)
        most = turns.max()
        order = in_order(np.where(acts, counts, NO_TURN), acts, again)[:, :most]
        return order.T.copy(), np.arange(most)[:, None] < turns

    def _bleed(self) -> None:
        if self.bleeding.any():
            fights = np.flatnonzero(self.is_on & self.bleeding.any(axis=1))
            self.hits[fights] -= self.bleeding[fights]
            self._count_standing(fights)

    def _keep(self, going: Ints) -> None:
        super()._keep(going)
        self.state = self.state.take(going, axis=0)
        self.bleeding = self.bleeding.take(going, axis=0)
        for boosts in (self.boosts, self.next_boosts):
            boosts |= {on: each.take(going, axis=0) for on, each in boosts.items()}

    def _begin_later_round(self) -> Steps[None]:
        self.boosts = self.next_boosts
        self.next_boosts = {on: np.zeros(self.hits.shape, np.int64) for on in BOOSTED}
        if self.round == 2:
            after = yield from self.tables.after_round(self.state.ravel())
            self.state = after.reshape(self.state.shape)

    # A turn

    def _turn(self, fights: Ints, who: Ints) -> Steps[None]:
        at = self._cells(fights, who)
        after, can_attack, *attack = yield from self.tables.turn(
            self.kind[who], self.state.take(at), self.boosts["attack"].take(at)
        )
        self.state.put(at, after)
        attacks = Attacks(fights, who, self._target(fights, who, "target"), *attack)
        for again in (yield from self._attack(attacks.only(*can_attack.nonzero()))):
            again = again.only(np.flatnonzero(self.is_on[again.fight]))
            other = self._target(again.fight, again.who, "second target")
            foe = np.where(self.hits[again.fight, again.foe] > 0, again.foe, other)
            yield from self._attack(again._replace(foe=foe), is_second=True)

    def _attack(self, attacks: Attacks, is_second: bool = False) -> Steps[list[Attacks]]:
        """Roll attacks and apply those that hit. Return the second attacks that they bought."""
        purpose = f"{self.round} {'second ' if is_second else ''}attack"
        at = self._cells(attacks.fight, attacks.foe)
        defense = yield from self.tables.defense(
            self.kind[attacks.foe], self.state.take(at), attacks.melee
        )
        streams = self.streams.take(self._cells(attacks.fight, attacks.who))
        total = self.roll(streams, purpose) + attacks.bonus
        margin = total - defense[0] - self.boosts["defense"].take(at)
        (landed,) = (margin >= 0).nonzero()
        if not len(landed):
            return []
        hits, margin, at = attacks.only(landed), margin[landed], at[landed]

        points = boon_points(self.tables.book, margin)
        ours = points * (self.side[hits.who] == PARTY)
        self.best_points[hits.fight] = np.maximum(self.best_points[hits.fight], ours)
        purchase, *bought = yield from self._buy(hits, points, is_second)
        damage = yield from self._damage(hits, purchase, margin, purpose)
        self.hits.put(at, self.hits.take(at) - damage)
        seconds = []
        for listed, these in enumerate(map(np.flatnonzero, bought)):
            if len(these):
                seconds += yield from self._use(listed, hits.only(these), points[these], purpose)
        if len(fell := hits.fight[self.hits.take(at) <= 0]):
            self._count_standing(fell)
        return seconds

    def _buy(self, hits: Attacks, points: Ints, is_second: bool) -> Steps[Ints]:
        bought = np.zeros((1 + len(self.tables.listed), len(points)), dtype=np.int64)
        if self.tables.listed and len(these := np.flatnonzero(points)):
            fight, who, foe, *_, profile = hits.only(these)
            has_ally = self.standing[fight, self.side[who]] > 1
            bought[:, these] = yield from self.tables.purchase(
                profile,
                self.kind[foe],
                self.state[fight, foe],
                points[these],
                has_ally,
                np.full(len(these), is_second),
            )
        return bought

    def _damage(self, hits: Attacks, purchase: Ints, margin: Ints, purpose: str) -> Steps[Ints]:
        damage, dice = yield from self.tables.damage(
            hits.profile, self.armor[hits.foe], purchase, margin
        )
        for number in set(dice[dice > 0].tolist()):
            (these,) = (dice == number).nonzero()
            streams = self.streams.take(self._cells(hits.fight[these], hits.who[these]))
            damage[these] += _damage_dice(self.tables.dice[number])(streams, f"{purpose} damage")
        dealt: Ints = np.maximum(damage, self.tables.book.combat.least_damage)
        return dealt

    def _use(self, listed: int, hits: Attacks, earned: Ints, purpose: str) -> Steps[list[Attacks]]:
        """Apply what one listed boon does besides damage, for the hits that bought it."""
        _, place, boon = self.tables.listed[listed]
        kind = EFFECTS[boon.effect]
        if boon.effect == "second-attack":
            return [hits._replace(bonus=hits.second_bonus + boon.amount)]
        if kind.boosts:
            is_self = np.arange(len(self.side)) == hits.who[:, None]
            is_ally = (self.side == self.side[hits.who, None]) & ~is_self
            reached = is_ally if kind.on == "allies" else is_self
            self.next_boosts[kind.boosts][hits.fight] += reached * boon.amount
        elif kind.on == "foe":
            if boon.save != "none":
                (needed,) = yield from self.tables.save(
                    np.full_like(earned, listed), self.kind[hits.foe], earned
                )
                rolled = self.roll(self.streams[hits.fight, hits.who], f"{purpose} save {place}")
                hits = hits.only(np.flatnonzero(rolled < needed))
            at = hits.fight, hits.foe
            state, bleeding, lives = yield from self.tables.apply_boon(
                np.full_like(at[0], listed), self.state[at]
            )
            self.state[at] = state
            self.bleeding[at] += bleeding
            self.hits[at] *= lives
        return []
