"""What a fighter's conditions and weapon do to each roll, and to DEF."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from novus_widgets.core.modifiers import Modifiers, Term, as_modifiers, terms_that_apply, total
from novus_widgets.core.wording import counted, signed
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.condition_terms import action_terms, condition_terms
from novus_widgets.novus.combat.conditions import (
    ARM_IN_USE,
    ARMS,
    UNHINDERED,
    Conditions,
    Spot,
    Wound,
)
from novus_widgets.novus.combat.defenses import Block, Dodge
from novus_widgets.novus.combat.limits import defense_gain, defense_limit, most_attacks
from novus_widgets.novus.combat.weapons import HANDLING, Handling
from novus_widgets.novus.fighter import Fighter, WeaponKind
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.novus.ruleset.rules import Rules, rulebook

Style = Literal["weapon", "brawling", "improvised"]
Grip = Literal["usual", "off-hand", "two-hands"]


@dataclass(frozen=True)
class CombatModifiers:
    """One fighter's bonuses and modifiers, given their conditions and how they hold the weapon.

    `style` and `grip` are what was asked for. Conditions override them: a disarmed fighter brawls,
    and a useless arm holds nothing.
    """

    rules: Rules
    fighter: Fighter
    conditions: Conditions = UNHINDERED
    style: Style = "weapon"
    grip: Grip = "usual"

    @cached_property
    def book(self) -> Rulebook:
        return rulebook(self.rules)

    # The weapon

    @property
    def is_brawling(self) -> bool:
        return self.style == "brawling" or (self.style == "weapon" and self.conditions.disarmed)

    @cached_property
    def weapon(self) -> WeaponKind:
        return "unarmed" if self.is_brawling else stats.weapon_kind(self.fighter).value

    @property
    def handling(self) -> Handling:
        return HANDLING[self.weapon]

    @property
    def is_two_handed(self) -> bool:
        """Whether it is a melee weapon that is never held in one hand."""
        listed = self.style == "weapon" and stats.listed_weapon(self.book, self.fighter)
        return bool(listed and listed.two_handed and not self.is_brawling)

    @cached_property
    def arms(self) -> tuple[Spot, ...]:
        """The arms that an attack or a Block uses."""
        if self.grip == "two-hands" or self.handling.both_arms or self.is_two_handed:
            return ARMS
        is_swapped = self.grip == "off-hand" or self.conditions.useless(("weapon arm",))
        return ("other arm",) if is_swapped else ("weapon arm",)

    # The Attack Bonus

    @cached_property
    def _brawling_bonus(self) -> int:
        return self.fighter.strength_bonus + stats.dexterity_bonus(self.fighter).value

    @property
    def uses_brawling(self) -> bool:
        if self.style == "improvised":
            return self._brawling_bonus > self.fighter.attack_bonus
        return self.is_brawling

    @property
    def skill(self) -> int:
        return self._brawling_bonus if self.uses_brawling else self.fighter.attack_bonus

    @property
    def boost(self) -> int:
        """What Attack Boost adds to AB. It is no skill, so it allows no extra attack."""
        return self.conditions.boost("attack")

    @property
    def available_bonus(self) -> int:
        """The AB of an attack, before anything is moved to DEF."""
        whole, numbers = self.skill + self.boost, self.book.round
        is_halved = self.conditions.is_hurried and self.handling.melee
        return whole // numbers.cancel_divisor if is_halved else whole

    @property
    def most_attacks(self) -> int:
        if self.fighter.combo_style or not self.handling.melee:
            return 1
        return most_attacks(self.book, self.skill)

    def why_not_attacks(self, attacks: int) -> str:
        if attacks <= self.most_attacks:
            return ""
        if not self.handling.melee:
            return "multiple attacks must be melee attacks."
        if self.fighter.combo_style:
            return (
                "a fighter whose style grants its own extra attacks gets no more for a high skill."
            )
        allowed = counted(self.most_attacks, "attack")
        return f"a skill of {signed(self.skill)} allows {allowed}, not {attacks}."

    def pool_terms(self, attacks: int, foes: int = 1, fast: bool = False) -> tuple[Term, ...]:
        """Return the terms of the pool of AB that these attacks share."""
        numbers = self.book.combat
        changes = (
            Term("Extra attacks", (attacks - 1) * numbers.extra_attack),
            Term("Extra foes", (foes - 1) * numbers.extra_foe),
            Term("Moved to DEF", -self.to_defense),
            Term("Fast Attack", fast * numbers.fast_attack),
            Term("Attack Boost", self.boost),
        )
        return (Term("Attack Bonus", self.skill), *(term for term in changes if term.value))

    def pool(self, attacks: int, foes: int = 1, fast: bool = False) -> int:
        return total(self.pool_terms(attacks, foes, fast))

    @property
    def _defense_limit(self) -> int:
        return 0 if self.uses_brawling else defense_limit(self.book, self.fighter).value

    @property
    def most_to_defense(self) -> int:
        return min(self._defense_limit, max(self.available_bonus, 0))

    @property
    def to_defense(self) -> int:
        """The AB moved to DEF, up to what the weapon in hand allows."""
        moved = self.conditions.to_defense
        return moved and min(moved, self._defense_limit)

    # Modifiers

    def hindrances(self, limbs: Collection[Spot] = (), of: Collection[str] = ()) -> list[Term]:
        """Return the modifiers on an action that uses these limbs. `of` has the action's ids."""
        return action_terms(self.book, self.conditions, limbs, of)

    @property
    def _off_hand_terms(self) -> list[Term]:
        is_off = self.arms == ("other arm",) or (self.grip == "off-hand" and not self.is_two_handed)
        suffers = is_off and self.handling.held and not self.fighter.ambidextrous
        return list(terms_that_apply((suffers, "Off hand", self.book.combat.off_hand)))

    @property
    def hand_terms(self) -> list[Term]:
        """The modifiers that an attack and a Block have in common."""
        hindrances = action_terms(self.book, self.conditions, (*self.arms, ARM_IN_USE))
        return [*self._off_hand_terms, *hindrances]

    @property
    def attack_terms(self) -> list[Term]:
        """The modifiers on an attack that come from the fighter's own conditions and grip."""
        return [*self.hand_terms, *condition_terms(self.book, self.conditions, "attacks")]

    # Defenses

    def defense_terms(self, foe_armed: bool) -> list[Term]:
        """Return the terms of the fighter's DEF against an armed or an unarmed foe."""
        moved, dodge = self.to_defense, self.conditions.dodge
        boosts: Counter[str] = Counter()
        for boost in self.conditions.boosts_on("defense"):
            boosts[boost.name] += boost.amount
        gain = moved and defense_gain(self.book, self.fighter, moved, foe_armed)
        terms = terms_that_apply(
            (True, "DEF", self.fighter.defense),
            (moved, "Fighting defensively", gain),
            *((True, name, amount) for name, amount in boosts.items()),
            (dodge, "Dodge", dodge or 0),
        )
        return [*terms, *condition_terms(self.book, self.conditions, "defense")]

    def dodge(self, modifiers: Modifiers = ()) -> Dodge:
        """Return the fighter's Dodge."""
        bonus = stats.dodge_bonus(self.book, self.fighter).value
        return Dodge(bonus=bonus, conditions=self.conditions, modifiers=modifiers, rules=self.rules)

    def block(self, foe_bonus: int, foe_to_defense: int, modifiers: Modifiers = ()) -> Block:
        """Return the fighter's Block against an attack with this AB."""
        conditions = self.conditions
        if conditions.wounds or conditions.to_defense:
            # A Block knows nothing of the weapon, which decides the arms and what stays in DEF.
            blows = min(conditions.blows_on((*self.arms, ARM_IN_USE)), 1000)
            wounds = [Wound(spot=ARM_IN_USE, blows=blows)] if blows else []
            conditions = conditions.replace(wounds=wounds, to_defense=self.to_defense)
        return Block(
            bonus=self.skill,
            conditions=conditions,
            foe_bonus=foe_bonus,
            foe_to_defense=foe_to_defense,
            modifiers=(*modifiers, *as_modifiers(self._off_hand_terms)),
            rules=self.rules,
        )

    @property
    def why_no_block(self) -> str:
        return (
            "" if self.handling.melee else f"{self.fighter.name} cannot Block with a ranged weapon."
        )
