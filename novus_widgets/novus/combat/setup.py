"""An attack before the dice: its fields, and the modifiers and DEF that follow from them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.aliases import Aliased
from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Bonus, Flag, Loose
from novus_widgets.core.modifiers import (
    Modifiers,
    Term,
    active,
    terms_that_apply,
    total,
    with_modifiers,
)
from novus_widgets.core.wording import signed
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.check import AgainstTN
from novus_widgets.novus.combat import keywords, stats
from novus_widgets.novus.combat.any_fighter import AnyFighter, as_fighter
from novus_widgets.novus.combat.condition_terms import condition_terms
from novus_widgets.novus.combat.conditions import UNHINDERED, Conditions, Tally
from novus_widgets.novus.combat.damage import DamageProfile
from novus_widgets.novus.combat.defenses import Block, Dodge
from novus_widgets.novus.combat.limits import defense_limit
from novus_widgets.novus.combat.modifiers import CombatModifiers, Grip, Style
from novus_widgets.novus.fighter import Fighter, WeaponKind
from novus_widgets.novus.rolls.roll_result import NO_DICE, RollResult, called_out

CalledShot = Literal["arm", "leg", "head"]

# The fields that describe the foe, and so do not carry over to another one.
ABOUT_THE_FOE = (
    "foe_conditions", "foe_dodges", "foe_blocks", "defense_modifiers", "foe_roll_modifiers",
    "spot_damage", "foe_hits_unknown",
)  # fmt: skip

_combat_modifiers = lru_cache(maxsize=512)(CombatModifiers)


def _check_moved(field: str, moved: int, side: CombatModifiers) -> None:
    """Refuse more points moved to DEF than the fighter can move.

    Only the keywords are checked. Conditions from a fight may hold more, since points stay moved
    when the fighter is disarmed afterward.
    """
    if moved > (most := side.most_to_defense):
        text = f"{side.fighter.name} can move at most {most} AB to DEF, not {moved}. That takes "
        text += "more training or AB." if most else "AB in a melee weapon or an Unarmed skill."
        raise InputError(text, field=field, rule="fight-defensively")


def _check_own_moved(attack: "AttackSetup") -> None:
    _check_moved("to_defense", attack.to_defense, attack.own)


def _check_foe_moved(attack: "AttackSetup") -> None:
    unhindered = CombatModifiers(attack.rules, attack.defender)
    _check_moved("foe_to_defense", attack.foe_to_defense, unhindered)


class AttackSetup(AgainstTN, Aliased):
    """The fields of an `Attack`, and what follows from them without any dice.

    Args:
        attacker: Who attacks.
        defender: Who is attacked.
        boons: Whether the odds spend Boon Points on damage.
        called_shot: The spot that is aimed at.
        modifiers: Named amounts on the attack roll, such as {"Darkness": -2}.
        style: What the attack is made with.
        grip: How the weapon is held.
        fast: Whether it is a Fast Attack.
        foe_dodges: Whether the foe rolls a Dodge, which raises its DEF.
        foe_blocks: Whether the foe tries to Block this attack.
        defense_modifiers: Named amounts on the foe's DEF, such as {"Cover": 2}.
        foe_roll_modifiers: Named amounts on the foe's Dodge and Block.
        conditions: The attacker's conditions. Keywords such as `dazed` read and change them.
        foe_conditions: The defender's conditions. Keywords such as `foe_prone` read and change
            them.
        foe_hits_unknown: Whether to leave out how many hits the foe has after a blow.
    """

    attacker: AnyFighter = Fighter(name="Hero", attack_bonus=10, base_damage=8)
    defender: AnyFighter = Fighter(name="Raider", defense=18, armor=4)
    boons: Literal["damage", "none"] = Field(default="damage", title="Boons in the odds")
    called_shot: CalledShot | None = Field(default=None, title="Called Shot")
    spot_damage: Tally = Field(default=0, title="Damage already on that spot")
    modifiers: Modifiers = ()

    style: Style = Field(default="weapon", title="Attack with")
    grip: Grip = Field(default="usual", title="Grip")
    fast: Flag = Field(default=False, title="Fast Attack")
    loaded: Flag = Field(default=False, title="A second shot is loaded")
    extra_damage: Bonus = Field(default=0, title="GM's change to Base Damage")

    foe_dodges: Flag = Field(default=False, title="Foe dodges")
    foe_blocks: Flag = Field(default=False, title="Foe blocks")
    defense_modifiers: Modifiers = ()  # on the foe's DEF
    foe_roll_modifiers: Modifiers = ()  # on the foe's Dodge and Block
    foe_hits_unknown: Flag = False

    # One of multiple attacks: its share stands for AB, Fast Attack and what was moved to DEF.
    share: Amount | None = Field(default=None, title="Share of multiple attacks")
    # An attack that Lightning Attack bought: the modifier that it takes.
    follow_up: Bonus | None = Field(default=None, title="Lightning Attack's modifier")

    conditions: Loose[Conditions] = UNHINDERED
    foe_conditions: Loose[Conditions] = UNHINDERED

    _aliases: ClassVar = {
        **keywords.both_sides_keywords(),
        "canceled": keywords.CANCELED,
        "running": keywords.RUNNING,
        "boost": keywords.BOOST,
        "limb_wounds": keywords.LIMB_WOUNDS,
        "to_defense": keywords.moved_to_defense("conditions", "AB moved to DEF", _check_own_moved),
        "foe_to_defense": keywords.moved_to_defense(
            "foe_conditions", "Foe's AB moved to DEF", _check_foe_moved
        ),
    }
    if TYPE_CHECKING:  # type checkers cannot read `_aliases`, so these are the usual ones
        dazed: bool = False
        canceled: bool = False
        running: bool = False
        boost: int = 0
        limb_wounds: int = 0
        to_defense: int = 0
        foe_dazed: bool = False
        foe_prone: bool = False
        foe_surprised: bool = False
        foe_to_defense: int = 0

    @model_validator(mode="after")
    def _allowed(self) -> Self:
        if self.fast and not self.melee:
            raise InputError(
                "a ranged attack cannot be a Fast Attack.", field="fast", rule="fast-attack"
            )
        if self.grip == "off-hand" and not self.own.handling.held:
            raise InputError("the off hand needs a weapon in it.", field="grip", rule="off-hand")
        if self.grip == "two-hands" and not (self.melee and self.own.handling.held):
            text = "only a one-handed melee weapon gains from two hands."
            raise InputError(text, field="grip", rule="two-hands")
        if self.share is not None and not self.melee:
            text = "multiple attacks must be melee attacks."
            raise InputError(text, field="share", rule="multiple-attacks")
        return self

    # The two fighters

    @property
    def own(self) -> CombatModifiers:
        return _combat_modifiers(self.rules, self.attacker, self.conditions, self.style, self.grip)

    @property
    def foe(self) -> CombatModifiers:
        return _combat_modifiers(self.rules, self.defender, self.foe_conditions)

    def against(self, foe: Fighter, conditions: Conditions = UNHINDERED) -> Self:
        """Return the same attack on another foe, of whom only `conditions` is known."""
        unknown = {name: AttackSetup.model_fields[name].default for name in ABOUT_THE_FOE}
        return self.replace(defender=foe, **unknown | {"foe_conditions": conditions})

    def with_foe_in(self, conditions: Conditions) -> Self:
        """Return the attack with the foe's conditions replaced. A foe dodges only once a round."""
        dodges = self.foe_dodges and conditions.dodge is None
        return self.replace(foe_conditions=conditions, foe_dodges=dodges)

    @property
    def weapon(self) -> WeaponKind:
        return self.own.weapon

    @property
    def melee(self) -> bool:
        return self.own.handling.melee

    @property
    def armed(self) -> bool:
        return self.weapon != "unarmed"

    @property
    def skill(self) -> int:
        """The AB that this attack starts from."""
        return self.own.skill

    @property
    def most_to_defense(self) -> int:
        return self.own.most_to_defense

    # The roll

    @property
    def terms(self) -> tuple[Term, ...]:
        return (*self.own_terms, *self.gms_terms)

    @property
    def own_terms(self) -> tuple[Term, ...]:
        """The modifiers that a total includes when a player calls it out."""
        numbers, own, whole = self.book.combat, self.own, self.share is None
        melee = own.handling.melee
        aimed = numbers.called_head if self.called_shot == "head" else numbers.called_limb
        hurried = (
            own.available_bonus - own.skill - own.boost if melee else self.book.round.cancel_penalty
        )
        chosen = terms_that_apply(
            (whole, "Brawling AB" if own.uses_brawling else "Attack Bonus", own.skill),
            (not whole, "Share of the pool", self.share or 0),
            (whole and own.boost, "Attack Boost", own.boost),
            (whole and own.conditions.is_hurried, own.conditions.hurried_by, hurried),
            (whole and own.to_defense, "Moved to DEF", -own.to_defense),
            (whole and self.fast, "Fast Attack", numbers.fast_attack),
            (self.style == "improvised", "Improvised weapon", numbers.improvised),
            (self.called_shot, f"Called Shot ({self.called_shot})", aimed),
            (self.follow_up, "Second attack", self.follow_up or 0),
        )
        return (*chosen, *own.attack_terms)

    @property
    def gms_terms(self) -> tuple[Term, ...]:
        """The modifiers that a player who calls out a total cannot be expected to know."""
        book, foe = self.book, self.foe_conditions
        in_melee = condition_terms(book, foe, "melee_attacks_on") if self.melee else []
        return (*condition_terms(book, foe, "attacks_on"), *in_melee, *active(self.modifiers))

    @property
    def defense_terms(self) -> tuple[Term, ...]:
        """The terms of the foe's DEF, before any Dodge that is still to be rolled."""
        return (*self.foe.defense_terms(self.armed), *active(self.defense_modifiers))

    @property
    def target(self) -> int:
        return total(self.defense_terms)

    def thrown(self, dice: Dice, dodged: int, called: int | None = None) -> RollResult:
        """Roll the attack alone, against a DEF that a Dodge has raised by `dodged`."""
        if called is None:
            return self._rolled(dice, "the attack's", "Attack", dodged)
        terms = (called_out(called), *self.gms_terms)
        return RollResult(name="Attack", dice=NO_DICE, terms=terms, tn=self.target + dodged)

    @property
    def dodge(self) -> Dodge | None:
        dodges = self.foe_dodges and not self.why_no_dodge
        return self.foe.dodge(self.foe_roll_modifiers) if dodges else None

    @property
    def why_no_dodge(self) -> str:
        if self.foe_conditions.dodge is not None:
            return f"{self.defender.name} has dodged, and one Dodge lasts the whole round."
        return self._why_foe_cannot("dodge")

    def _why_foe_cannot(self, action_id: str) -> str:
        if not self.foe_conditions.can_act:
            return f"{self.defender.name} cannot act."
        if row := self.foe_conditions.forbidding(action_id):
            return f"{self.defender.name} is {row.adjective}, and cannot {action_id.title()}."
        return ""

    @property
    def why_no_block(self) -> str:
        if why := self._why_foe_cannot("block"):
            return why
        return self.foe.why_no_block if self.melee else "Only a melee attack can be blocked."

    @property
    def block(self) -> Block | None:
        if not self.foe_blocks or self.why_no_block:
            return None
        own = self.own
        bonus, moved = (
            (own.available_bonus, own.to_defense) if self.share is None else (self.share, 0)
        )
        return self.foe.block(bonus, moved, self.foe_roll_modifiers)

    # The damage

    @property
    def base_damage(self) -> int:
        numbers, fighter, own = self.book.combat, self.attacker, self.own
        base = fighter.strength_bonus if own.is_brawling else fighter.base_damage
        if self.style == "improvised":  # only the weapon's rating shrinks, and not below 0
            rating = max(base - stats.weapon_stat_bonus(fighter).value, 0)
            base += max(numbers.improvised_damage, -rating)
        if self.grip == "two-hands" and not own.is_two_handed:
            base += numbers.two_hands_damage
        return base + self.extra_damage

    @property
    def armor(self) -> int:
        if self.called_shot is None:
            return as_fighter(self.defender).armor
        worn: int = getattr(self.defender, f"{self.called_shot}_armor")
        return self.book.combat.called_armor_factor * worn

    @property
    def profile(self) -> DamageProfile:
        ranks = 0 if self.own.uses_brawling else self.attacker.ranks
        strength, spends = self.attacker.strength_bonus, self.boons == "damage"
        least = self.book.combat.least_damage
        return DamageProfile(
            self.base_damage, self.armor, strength, ranks, self.weapon, spends, least
        )

    # What the reader should know

    @property
    def why_no_grip(self) -> str:
        if self.own.is_two_handed:
            return "This weapon always takes both hands, so the grip changes nothing."
        return ""

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What these odds assume because a fighter's sheet does not say."""
        book, attacker, defender = self.book, self.attacker, self.defender
        own, foe = self.own, self.foe
        exposed = condition_terms(book, foe.conditions, "melee_attacks_on")
        by_reach = own.conditions.is_hurried or exposed or self.foe_blocks
        facts = (
            (own.is_brawling or self.style == "improvised", stats.dexterity_bonus(attacker)),
            (self.style == "improvised", stats.weapon_stat_bonus(attacker)),
            (by_reach and not own.is_brawling, stats.weapon_kind(attacker)),
            (own.to_defense, defense_limit(book, attacker)),
            (foe.to_defense, defense_limit(book, defender)),
            (self.foe_dodges, stats.dodge_bonus(book, defender)),
            (self.called_shot, stats.constitution(book, defender)),
        )
        return stats.assumptions(*(fact for matters, fact in facts if matters))

    @property
    def warnings(self) -> tuple[str, ...]:
        most = self.book.combat.great_modifier
        great = (
            f"{name} ({signed(value)}) is larger than {most}, which is beyond normal ability. The "
            "GM should have a very good reason for it."
            for name, value in active(self.modifiers + self.defense_modifiers)
            if abs(value) > most
        )
        # These are left out and not refused, so that links which ask for them still open.
        no_dodge = self.foe_dodges and self.why_no_dodge
        no_block = self.foe_blocks and self.why_no_block
        left_out = (
            no_dodge and f"{no_dodge} The Dodge is left out.",
            no_block and f"{no_block} The Block is left out.",
            self.grip != "usual" and self.why_no_grip,
        )
        return (*(text for text in left_out if text), *self._condition_warnings(), *great)

    def _condition_warnings(self) -> Iterator[str]:
        """Yield a warning if a condition forbids the attack, or if too much is moved to DEF."""
        own, name = self.own, self.attacker.name
        if state := self.conditions.state_forbidding(own.handling.action):
            yield f"{name} is {state}, so the rules forbid this attack."
        if self.conditions.unloaded and own.handling.loading and self.follow_up is None:
            yield f"{name} must reload before this attack."
        if own.to_defense > own.most_to_defense:
            yield f"{name} can move at most {own.most_to_defense} AB to DEF, not {own.to_defense}."
        for side in (self.own, self.foe):
            if (moved := side.conditions.to_defense) > side.to_defense:
                counts = f"{side.to_defense} of the {moved} AB moved to DEF"
                yield f"With this weapon and training, {side.fighter.name} can use only {counts}."

    def describe(self) -> str:
        spot = f"'s {self.called_shot}" if self.called_shot else ""
        roll = f"{signed(self.total_bonus)} against DEF {self.target}"
        return f"{self.attacker.name} attacks {self.defender.name}{spot}: {roll}"

    def _as_described(self, path: str) -> tuple[int, str] | None:
        totals = {"attacker.attack_bonus": self.total_bonus, "defender.defense": self.target}
        in_all = totals.get(path.replace("__", "."))
        return None if in_all is None else with_modifiers(self.at(path), in_all)
