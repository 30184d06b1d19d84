"""Every legal way to spend one round on one foe, and who gets to strike first in it."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

from novus_widgets.core.fields import BONUS
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.conditions import UNHINDERED
from novus_widgets.novus.combat.setup import CalledShot
from novus_widgets.novus.round.initiative import Actor, first_chances, lead_chance
from novus_widgets.novus.tactics.killing import Killing
from novus_widgets.novus.tactics.moves import GUARDS, Move, Opening, openings
from novus_widgets.novus.tactics.replies import Replies, Reply
from novus_widgets.novus.tactics.search import CELLS
from novus_widgets.novus.tactics.strikes import Strikes


class Way(NamedTuple):
    """An option before its pool is split."""

    move: Move
    ap: int
    moved: int  # to DEF
    pool: int = 0
    splits: bool = False  # otherwise each attack gets the whole pool
    killing: Killing | None = None  # its attacks, when all that counts is to drop the foe

    @property
    def strikes(self) -> Strikes | None:
        """Its attacks under the damage policy."""
        return self.killing.by_policy if self.killing else None


class Timing(NamedTuple):
    lead: float  # the chance to strike first, when both get to act
    acts: float = 1.0  # the chance not to lose the round to surprise
    foe_acts: float = 1.0


class Round:
    """The round of `attack`'s attacker. The other arguments are as `Tactics` has them."""

    def __init__(
        self,
        attack: Attack,
        ap: int | None = None,
        leads: bool | None = None,
        foe_ap: int | None = None,
    ) -> None:
        self.attack, self.leads = attack, leads
        self._has_begun = (ap, leads, foe_ap) != (None, None, None)
        self.openings = {each.first: each for each in openings(attack, ap)}
        self.is_small = all(each.is_small for each in self.openings.values())
        self.idle = Way(Move(0), 0, self.openings[()].moved)
        self.replies = cache(lambda first, plain: Replies(self.openings[first], plain, foe_ap))
        self._table = cache(self._strikes)
        self._tables: dict[object, Killing] = {}

    @cached_property
    def ways(self) -> list[Way]:
        return [way for each in self.openings.values() for way in self._ways(each)] or [self.idle]

    @cached_property
    def later(self) -> "Round":
        """A round with all its AP, in which nobody has a condition."""
        attack = self.attack.replace(conditions=UNHINDERED, foe_conditions=UNHINDERED)
        return self if attack == self.attack and not self._has_begun else Round(attack)

    def reply(self, way: Way, plain: bool) -> Reply:
        return self.replies(way.move.first, plain).to(way.move.guards, way.moved)

    @cached_property
    def timing(self) -> Timing:
        if self.leads is not None:
            return Timing(float(self.leads))
        book, actors = self.attack.book, []
        for side in (self.attack.own, self.attack.foe):
            modifier = side.fighter.initiative + side.conditions.boost("initiative")
            modifier = min(max(modifier, BONUS.low), BONUS.high)
            actors.append(Actor(modifier=modifier, surprised=side.conditions.surprised))
        if not any(each.surprised for each in actors):
            return Timing(lead_chance(book, actors[0].modifier - actors[1].modifier))
        acts, foe_acts = (1 - each.loss_chance(book) for each in actors)
        both, unopposed = acts * foe_acts, acts * (1 - foe_acts)
        lead = (first_chances(book, actors)[0] - unopposed) / both if both else 0.0
        return Timing(min(max(lead, 0.0), 1.0), acts, foe_acts)

    def _ways(self, opening: Opening) -> Iterator[Way]:
        can_block = not opening.turned.why_no_block
        amounts = [opening.amounts(several) for several in (False, True)]
        for move, ap in opening.moves([g for g in GUARDS if can_block or "block" not in g]):
            whole, splits = opening.pool(move), opening.splits(move)
            strikes = self._table(opening.first, move.called_shot) if move.attacks else None
            for moved in amounts[move.attacks > 1]:
                if moved <= whole or not move.shares_a_pool:
                    yield Way(move, ap, moved, whole - moved, splits, strikes)

    def _strikes(self, first: tuple[str, ...], spot: CalledShot | None) -> Killing:
        """The odds by bonus. Limbs with the same armor share theirs."""
        opening = self.openings[first]
        aimed = opening.aimed(spot)
        if (key := (first, aimed.total_bonus, aimed.armor, spot == "head")) not in self._tables:
            bonus, fast = aimed.own.at_hand, aimed.book.combat.fast_attack
            low = min(bonus - aimed.most_to_defense + min(fast, 0), 0)
            high = max(bonus + max(fast, 0), 0)
            by_policy = Strikes(aimed, low, high, None if opening.is_small else CELLS, bonus)
            self._tables[key] = Killing(aimed, by_policy)
        return self._tables[key]
