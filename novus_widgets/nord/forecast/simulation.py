"""Plays Nord's rounds. Arrays have a row for each fight and a column for each creature."""

from functools import partial

import numpy as np

from novus_widgets.core.modifiers import total
from novus_widgets.dice.distribution import Ints
from novus_widgets.fight.forecast import batch
from novus_widgets.fight.forecast.lookup import Steps
from novus_widgets.fight.forecast.random_streams import Streams, uniform
from novus_widgets.nord import d20
from novus_widgets.nord.forecast.lineup import Lineup
from novus_widgets.nord.forecast.tables import CERTAIN, Tables


def batches(lineup: Lineup) -> batch.MakeBatch:
    """Return what makes the batches of a lineup's fights, which share its tables."""
    return partial(Batch, lineup, Tables(lineup.standard))


class Batch(batch.Batch):
    lineup: Lineup

    def __init__(self, lineup: Lineup, tables: Tables, streams: Streams, hits: Ints) -> None:
        super().__init__(lineup, streams, hits)
        everyone, each_fight = lineup.party + lineup.foes, (len(streams), 1)
        self.tables = tables
        self.state = np.tile([tables.state(each.turns) for each in everyone], each_fight)
        self.as_target = np.tile([tables.targets.number(e.target) for e in everyone], each_fight)
        self.sits_out = np.array([each.sits_out for each in everyone])
        self.has_begun = np.array([each.has_begun for each in everyone])
        self.healing = np.array([each.healing for each in everyone])
        self.bleed = np.array([each.bleed for each in everyone])
        self.full = np.array([each.sheet.hit_points or 0 for each in everyone])
        self.order = np.tile(lineup.order, each_fight) if lineup.order else self._initiative()

    def _initiative(self) -> Ints:
        """Return each fight's creatures from first to last.

        A tie goes to the higher modifier. The new rolls that settle the rest give each order the
        same chance, and so does one more random number.
        """
        everyone = self.lineup.party + self.lineup.foes
        modifiers = np.tile([total(e.sheet.initiative) for e in everyone], (len(self.hits), 1))
        counts = modifiers + (uniform(self.streams, "initiative") * d20.SIDES).astype(np.int64)
        return np.lexsort((uniform(self.streams, "tie-break"), -modifiers, -counts), axis=1)

    def _keep(self, going: Ints) -> None:
        super()._keep(going)
        for name in ("state", "as_target", "order"):
            setattr(self, name, getattr(self, name).take(going, axis=0))

    def _play_round(self) -> Steps[None]:
        rows = np.arange(len(self.hits))
        for whose in self.order.T.copy():
            acts = self.is_on & (self.hits.take(self._cells(rows, whose)) > 0)
            if self.round == 1:
                acts &= ~self.sits_out[whose]
            fights = np.flatnonzero(acts)
            if self.healing.any() or self.bleed.any():
                fights = self._heal_and_bleed(fights, whose[fights])
            if len(fights):
                yield from self._turn(fights, whose[fights])

    def _heal_and_bleed(self, fights: Ints, who: Ints) -> Ints:
        """Begin a turn in each of these fights, and return those where its taker stands."""
        hits = self.hits[fights, who]
        change = (self.full[who] - hits).clip(0, self.healing[who]) - self.bleed[who]
        hits += change * ~(self.has_begun[who] & (self.round == 1))
        self.hits[fights, who] = hits
        self._count_standing(fights[hits <= 0])
        standing: Ints = fights[hits > 0]
        return standing

    def _turn(self, fights: Ints, who: Ints) -> Steps[None]:
        foe = self._target(fights, who, "target")
        own = self._cells(fights, who)
        target, streams = self.as_target.take(self._cells(fights, foe)), self.streams.take(own)
        attacks, count, state, as_target = yield from self.tables.turn(self.state.take(own), target)
        self.state.put(own, state)
        self.as_target.put(own, as_target)
        for nth in range(count.max()):
            yield
            these = np.flatnonzero((count > nth) & self.is_on[fights])
            hit, damage = yield from self._roll(streams[these], attacks[these], nth, target[these])
            these = these[hit]
            at = self._cells(fights[these], foe[these])
            self.hits.put(at, left := self.hits.take(at) - damage)
            if len(fell := these[left <= 0]):
                self._count_standing(fights[fell])
                foe[fell] = self._target(fights[fell], who[fell], f"target after {nth}")
                target[fell] = self.as_target[fights[fell], foe[fell]]

    def _roll(
        self, streams: Streams, attacks: Ints, nth: int, target: Ints
    ) -> Steps[tuple[Ints, Ints]]:
        """Roll the nth of each list of attacks. Return the hits' indexes and their damage."""
        purpose = f"{self.round} attack {nth}"
        odds = yield from self.tables.attack(attacks, np.full_like(attacks, nth), target)
        rolled = uniform(streams, purpose) * CERTAIN
        hit = np.flatnonzero(rolled < odds[0])
        _, critical_chance, ordinary, critical = odds[:, hit]
        blows = np.where(rolled[hit] < critical_chance, critical, ordinary)
        return hit, self.tables.damage.draw(blows, uniform(streams[hit], f"{purpose} damage"))
