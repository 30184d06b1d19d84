"""Every legal use of one round against one foe, and who strikes first in it."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from novus_widgets.core.cached import cached_property
from novus_widgets.core.fields import BONUS
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.conditions import UNHINDERED
from novus_widgets.novus.combat.setup import CalledShot
from novus_widgets.novus.round.initiative import Actor, first_chances, lead_chance
from novus_widgets.novus.tactics.attack_table import AttackTable
from novus_widgets.novus.tactics.lethal_table import LethalTable
from novus_widgets.novus.tactics.moves import GUARDS, Move, Preparation, preparations
from novus_widgets.novus.tactics.replies import Replies, Reply
from novus_widgets.novus.tactics.search import CELLS


class Candidate(NamedTuple):
    """An option before its pool is split."""

    move: Move
    ap: int
    moved: int  # to DEF
    pool: int = 0
    splits: bool = False  # otherwise each attack gets the whole pool
    lethal: LethalTable | None = None  # its attacks, when all that counts is to drop the foe

    @property
    def table(self) -> AttackTable | None:
        """The odds of its attacks under the damage policy."""
        return self.lethal.by_policy if self.lethal else None


class Timing(NamedTuple):
    """The chances of who acts in a round, and in which order."""

    lead: float  # the chance to strike first, when both get to act
    acts: float = 1.0  # the chance not to lose the round to surprise
    foe_acts: float = 1.0


class Round:
    """The round of `attack`'s attacker. The other arguments are those of `Tactics`."""

    def __init__(
        self,
        attack: Attack,
        ap: int | None = None,
        leads: bool | None = None,
        foe_ap: int | None = None,
    ) -> None:
        self.attack, self.leads = attack, leads
        self._has_begun = (ap, leads, foe_ap) != (None, None, None)
        self.preparations = {each.first: each for each in preparations(attack, ap)}
        self.is_small = all(each.is_small for each in self.preparations.values())
        self.idle = Candidate(Move(0), 0, self.preparations[()].moved)
        self.replies = cache(lambda first, plain: Replies(self.preparations[first], plain, foe_ap))
        self._table = cache(self._make_table)
        self._tables: dict[object, LethalTable] = {}

    @cached_property
    def candidates(self) -> list[Candidate]:
        return [
            candidate for each in self.preparations.values() for candidate in self._candidates(each)
        ] or [self.idle]

    @cached_property
    def later(self) -> "Round":
        """A round with all its AP, in which nobody has a condition."""
        attack = self.attack.replace(conditions=UNHINDERED, foe_conditions=UNHINDERED)
        return self if attack == self.attack and not self._has_begun else Round(attack)

    def reply(self, candidate: Candidate, plain: bool) -> Reply:
        return self.replies(candidate.move.first, plain).to(candidate.move.guards, candidate.moved)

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

    def _candidates(self, preparation: Preparation) -> Iterator[Candidate]:
        can_block = not preparation.foe_attack.why_no_block
        amounts = [preparation.amounts(several) for several in (False, True)]
        for move, ap in preparation.moves([g for g in GUARDS if can_block or "block" not in g]):
            whole, splits = preparation.pool(move), preparation.splits(move)
            lethal = self._table(preparation.first, move.called_shot) if move.attacks else None
            for moved in amounts[move.attacks > 1]:
                if moved <= whole or not move.shares_a_pool:
                    yield Candidate(move, ap, moved, whole - moved, splits, lethal)

    def _make_table(self, first: tuple[str, ...], spot: CalledShot | None) -> LethalTable:
        """Return the odds of an attack by its bonus. Limbs with the same armor share one table."""
        preparation = self.preparations[first]
        aimed = preparation.aimed(spot)
        if (key := (first, aimed.total_bonus, aimed.armor, spot == "head")) not in self._tables:
            bonus, fast = aimed.own.available_bonus, aimed.book.combat.fast_attack
            low = min(bonus - aimed.most_to_defense + min(fast, 0), 0)
            high = max(bonus + max(fast, 0), 0)
            by_policy = AttackTable(
                aimed, low, high, None if preparation.is_small else CELLS, bonus
            )
            self._tables[key] = LethalTable(aimed, by_policy)
        return self._tables[key]
