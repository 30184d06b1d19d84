"""The combat rules as lookup tables for the simulation. Each entry comes from the rules' code."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from novus_widgets.core.modifiers import total
from novus_widgets.dice.distribution import Ints
from novus_widgets.fight.forecast.lookup import Lookup, Numbering, Steps
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.boon import Boon
from novus_widgets.novus.combat.buying import forced_save
from novus_widgets.novus.combat.conditions import NOW, Boost, Conditions
from novus_widgets.novus.combat.damage import DamageProfile
from novus_widgets.novus.combat.modifiers import CombatModifiers
from novus_widgets.novus.combat.play import second_attack
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.forecast import policy
from novus_widgets.novus.forecast.lineup import Lineup
from novus_widgets.novus.round.initiative import Actor
from novus_widgets.novus.round.plain_turn import plain_turn
from novus_widgets.novus.round.validator import ActionValidator
from novus_widgets.novus.ruleset.rules import Rules, rulebook

DUMMY = Fighter(armor=0)


class TurnNumbers(NamedTuple):
    """What the simulation needs to know of one fighter's plain turn."""

    after: Conditions  # once the turn is over
    attacks: bool = False
    bonus: int = 0  # before what the foe's conditions add
    second_bonus: int = 0  # of a second attack, before its boon's own modifier
    melee: bool = False
    profile: DamageProfile = DamageProfile(0, 0)  # against no armor


@lru_cache(maxsize=4096)
def turn_numbers(rules: Rules, fighter: Fighter, conditions: Conditions, boost: int) -> TurnNumbers:
    """Return the numbers of a plain turn with this Attack Boost.

    The AP that `conditions` owe come out of this round's, as far as those go.
    """
    boosts = [Boost(name="Attack Boost", on="attack", amount=boost, round=NOW)] if boost else []
    left = rulebook(rules).round.budget(conditions.hasted) - conditions.owed
    start = conditions.replace(boosts=boosts, owed=max(-left, 0))
    turn = plain_turn(ActionValidator(rules, start, max(left, 0), fighter))
    ready = turn.ready.conditions
    done = ready if turn.attack is None else turn.ready.after(turn.attack).conditions
    after = done.replace(boosts=(), actions=()).after_turn()
    if turn.attack is None:
        return TurnNumbers(after)
    attack = Attack(
        attacker=fighter, defender=DUMMY, conditions=ready, fast=turn.attack.fast, rules=rules
    )
    again = second_attack(attack, 0).total_bonus
    return TurnNumbers(after, True, attack.total_bonus, again, attack.melee, attack.profile)


@lru_cache(maxsize=4096)
def effective_defense(rules: Rules, fighter: Fighter, conditions: Conditions, melee: bool) -> int:
    """Return the fighter's DEF, less what their conditions add to an attack on them."""
    nobody = Fighter(attack_bonus=0, weapon_kind="slashing" if melee else "bow")
    attack = Attack(attacker=nobody, defender=fighter, foe_conditions=conditions, rules=rules)
    return attack.target - attack.total_bonus


@lru_cache(maxsize=4096)
def dice_needed_to_save(rules: Rules, fighter: Fighter, boon: Boon, earned: int) -> int:
    """Return what the dice must show for the Save against a boon that allows one."""
    save = forced_save(Attack(defender=fighter, rules=rules), boon, earned)
    assert save
    return save.target - save.total_bonus


@lru_cache(maxsize=4096)
def holds_weapon(rules: Rules, fighter: Fighter, conditions: Conditions) -> bool:
    return CombatModifiers(rules, fighter, conditions).handling.held


@lru_cache(maxsize=4096)
def nameless(fighter: Fighter) -> Fighter:
    """Return the fighter without name and hits, so that five goblins share their entries."""
    return fighter.replace(name="", hits=1, hits_left=None, encounter="")


class Tables:
    """The lookups of one lineup, and the numbers by which its arrays refer to values.

    A kind is a side and a nameless fighter. A state is a `Conditions` without bleeding and boosts,
    which add up and so have arrays of their own. A purchase is the listed boons that one hit
    bought.
    """

    def __init__(self, lineup: Lineup) -> None:
        self.rules, self.book, self.policies = lineup.rules, rulebook(lineup.rules), lineup.policies
        self.kinds: Numbering[tuple[int, Fighter]] = Numbering()
        self.states: Numbering[Conditions] = Numbering()
        self.profiles: Numbering[DamageProfile] = Numbering()
        self.purchases: Numbering[tuple[str, ...]] = Numbering(())
        self.dice: Numbering[tuple[int, ...]] = Numbering(())
        # Both sides' lists, each boon with its side and its place there.
        self.listed = [
            (side, place, self.book.boons[each])
            for side, chosen in enumerate(self.policies)
            for place, each in enumerate(policy.first_bought(chosen))
        ]
        self.initiative = Lookup(self._initiative, 2)
        self.turn = Lookup(self._turn, 6)
        self.defense = Lookup(self._defense, 1)
        self.purchase = Lookup(self._purchase, 1 + len(self.listed))
        # Damage has too many cases to ask for one by one, so it is stored in blocks of margins.
        self._block_offset = Lookup(self._add_block, 1)
        self._damages, self._filled = np.zeros((2, 16 * policy.BLOCK), dtype=np.int32), 0
        self.save = Lookup(self._save, 1)
        self.apply_boon = Lookup(self._apply_boon, 3)
        self.after_round = Lookup(self._after_round, 1)

    def kind(self, side: int, fighter: Fighter) -> int:
        return self.kinds.number((side, nameless(fighter)))

    def state(self, conditions: Conditions) -> int:
        if conditions.bleeding or conditions.boosts:
            conditions = conditions.replace(bleeding=0, boosts=())
        return self.states.number(conditions)

    def damage(self, profile: Ints, armor: Ints, purchase: Ints, margin: Ints) -> Steps[Ints]:
        """Return each hit's damage before dice, and the number of its dice in `dice`."""
        block = margin // policy.BLOCK
        offset = yield from self._block_offset(profile, armor, purchase, block)
        found: Ints = self._damages.take(offset[0] + margin, axis=1).astype(np.int64)
        return found

    def _initiative(self, kind: int, state: int) -> tuple[int, bool]:
        surprised = self.states[state].surprised
        actor = Actor(modifier=self.kinds[kind][1].initiative, surprised=surprised)
        return total(actor.terms(self.book)), surprised

    def _turn(self, kind: int, state: int, boost: int) -> tuple[int, ...]:
        side, fighter = self.kinds[kind]
        turn = turn_numbers(
            self.rules, fighter, self.states[state], min(max(boost, -10_000), 10_000)
        )
        profile = self.profiles.number(turn.profile._replace(spends=self.policies[side] != "none"))
        after = self.states.number(turn.after)
        return after, turn.attacks, turn.bonus, turn.second_bonus, turn.melee, profile

    def _defense(self, kind: int, state: int, melee: int) -> tuple[int]:
        return (
            effective_defense(self.rules, self.kinds[kind][1], self.states[state], bool(melee)),
        )

    def _purchase(
        self, profile: int, kind: int, state: int, points: int, has_ally: bool, is_second: bool
    ) -> tuple[int, ...]:
        """Return the purchase of a hit on this kind and state, then a flag for each of `listed`."""
        (their_side, foe), conditions = self.kinds[kind], self.states[state]
        armed = holds_weapon(self.rules, foe, conditions)
        aimed = self.profiles[profile]._replace(armor=foe.armor)
        ours = policy.first_bought(self.policies[1 - their_side])
        hit = policy.PurchaseCase(aimed, points, conditions, armed, has_ally, is_second)
        places = policy.bought_first(self.book, ours, hit)
        purchase = self.purchases.number(tuple(ours[place] for place in places))
        return purchase, *(side != their_side and place in places for side, place, _ in self.listed)

    def _add_block(self, profile: int, armor: int, purchase: int, block: int) -> tuple[int]:
        """Store the damage at each margin of a block. Return what to add to one for its index."""
        aimed = self.profiles[profile]._replace(armor=armor)
        best = policy.damage_of(self.book, aimed, self.purchases[purchase], block)
        dice = np.array([self.dice.number(each) for each in best.choices.dice])
        start, self._filled = self._filled, self._filled + policy.BLOCK
        if start == self._damages.shape[1]:
            self._damages = np.tile(self._damages, 2)
        self._damages[:, start : self._filled] = (
            best.fixed,
            dice[best.choices.dice_index[best.chosen]],
        )
        return (start - block * policy.BLOCK,)

    def _save(self, listed: int, kind: int, earned: int) -> tuple[int]:
        return (
            dice_needed_to_save(self.rules, self.kinds[kind][1], self.listed[listed][2], earned),
        )

    def _apply_boon(self, listed: int, state: int) -> tuple[int, int, bool]:
        after = policy.after_boon(self.listed[listed][2], self.states[state])
        return self.state(after), after.bleeding, after.fighting

    def _after_round(self, state: int) -> tuple[int]:
        return (self.states.number(self.states[state].after_round()),)
