"""An attack before the dice: who tries what on whom, and all that bears on the roll."""

from functools import lru_cache
from typing import Any, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Bonus, Flag
from novus_widgets.core.modifiers import Modifiers, Term, active, terms_that_apply, total
from novus_widgets.core.wording import signed
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.check import AgainstTN
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.conditions import NOW, UNHINDERED, Boost, Conditions, Tally
from novus_widgets.novus.combat.damage import Profile
from novus_widgets.novus.combat.defenses import Block, Dodge
from novus_widgets.novus.combat.limits import defense_limit
from novus_widgets.novus.combat.modifiers import CombatModifiers, Grip, Style
from novus_widgets.novus.fighter import Fighter, WeaponKind
from novus_widgets.novus.rolls.roll_result import NO_DICE, RollResult, called_out
from novus_widgets.novus.ruleset.rules import Rules

CalledShot = Literal["arm", "leg", "head"]

# Keywords that add to `conditions` and `foe_conditions`. No rule reads them.
OWN_KEYWORDS = ("to_defense", "dazed", "canceled", "running", "boost", "limb_wounds")
FOE_KEYWORDS = ("foe_to_defense", "foe_dazed", "foe_surprised", "foe_prone")
# The fields that describe the foe, and so do not carry over to another one.
ABOUT_THE_FOE = (
    *FOE_KEYWORDS, "foe_conditions", "foe_dodges", "foe_blocks", "defense_modifiers",
    "foe_roll_modifiers", "spot_damage", "foe_hits_unknown",
)  # fmt: skip


@lru_cache(maxsize=512)
def _combat_modifiers(
    rules: Rules, fighter: Fighter, given: Conditions, style: Style, grip: Grip, **keywords: Any
) -> CombatModifiers:
    for name, value in keywords.items():
        if value and name == "canceled":
            given = given.replace(cancel_at=0)
        elif value and name == "running":
            given = given.replace(actions=(*given.actions, "run"))
        elif value and name == "boost":
            boost = Boost(name="Attack Boost", on="attack", amount=value, round=NOW)
            given = given.replace(boosts=(*given.boosts, boost))
        elif value and name == "limb_wounds":
            arm = CombatModifiers(rules, fighter, given, style, grip).arms[0]
            given = given.with_wound(given.wound(arm).replace(blows=value))
        elif value:
            field = name.removeprefix("foe_")
            given = given.replace(**{field: type(getattr(given, field))(value)})
    return CombatModifiers(rules, fighter, given, style, grip)


class AttackSetup(AgainstTN):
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
        boost: What an Attack Boost adds to this roll.
        conditions: How the attacker stands. Keywords such as `dazed` add to it.
        foe_conditions: How the defender stands. Keywords such as `foe_prone` add to it.
        foe_hits_unknown: Whether to keep quiet on what a blow leaves of the foe's hits.
    """

    attacker: Fighter = Fighter(name="Hero", attack_bonus=10, base_damage=8)
    defender: Fighter = Fighter(name="Raider", defense=18, armor=4)
    boons: Literal["damage", "none"] = Field(default="damage", title="Boons in the odds")
    called_shot: CalledShot | None = Field(default=None, title="Called Shot")
    spot_damage: Tally = Field(default=0, title="Damage already on that spot")
    modifiers: Modifiers = ()

    style: Style = Field(default="weapon", title="Attack with")
    grip: Grip = Field(default="usual", title="Grip")
    fast: Flag = Field(default=False, title="Fast Attack")
    to_defense: Amount = Field(default=0, title="AB moved to DEF")
    canceled: Flag = Field(default=False, title="In place of a canceled action")
    running: Flag = Field(default=False, title="Ran this round")
    dazed: Flag = Field(default=False, title="Attacker is dazed")
    limb_wounds: Amount = Field(default=0, title="Called Shots taken on the limb in use")
    loaded: Flag = Field(default=False, title="A second shot is loaded")
    extra_damage: Bonus = Field(default=0, title="GM's change to Base Damage")

    foe_surprised: Flag = Field(default=False, title="Foe is surprised")
    foe_prone: Flag = Field(default=False, title="Foe is prone")
    foe_dazed: Flag = Field(default=False, title="Foe is dazed")
    foe_dodges: Flag = Field(default=False, title="Foe dodges")
    foe_blocks: Flag = Field(default=False, title="Foe blocks")
    foe_to_defense: Amount = Field(default=0, title="Foe's AB moved to DEF")
    defense_modifiers: Modifiers = ()  # on the foe's DEF
    foe_roll_modifiers: Modifiers = ()  # on the foe's Dodge and Block
    foe_hits_unknown: Flag = False

    boost: Bonus = Field(default=0, title="Attack Boost")
    # One of multiple attacks: its share stands for AB, Fast Attack and what was moved to DEF.
    share: Amount | None = Field(default=None, title="Share of multiple attacks")
    # An attack that Lightning Attack bought: the modifier that it takes.
    follow_up: Bonus | None = Field(default=None, title="Lightning Attack's modifier")

    conditions: Conditions = UNHINDERED
    foe_conditions: Conditions = UNHINDERED

    @model_validator(mode="after")
    def _allowed(self) -> Self:
        if self.fast and not self.melee:
            raise InputError("a ranged attack cannot be fast.", field="fast", rule="fast-attack")
        if self.grip == "off-hand" and not self.own.handling.held:
            raise InputError("the off hand needs a weapon in it.", field="grip", rule="off-hand")
        if self.grip == "two-hands" and not (self.melee and self.own.handling.held):
            text = "only a one-handed melee weapon gains from two hands."
            raise InputError(text, field="grip", rule="two-hands")
        if self.share is not None and not self.melee:
            text = "only melee attacks can be multiple."
            raise InputError(text, field="share", rule="multiple-attacks")
        if self.to_defense:
            self._within("to_defense", self.own)
        if self.foe_to_defense:
            self._within("foe_to_defense", CombatModifiers(self.rules, self.defender))
        return self

    def _within(self, field: str, combat_modifiers: CombatModifiers) -> None:
        if (moved := getattr(self, field)) > (most := combat_modifiers.most_to_defense):
            name = combat_modifiers.fighter.name
            text = f"{name} can move at most {most} to DEF, not {moved}: that takes "
            text += "more training or AB." if most else "AB in a melee weapon or an Unarmed skill."
            raise InputError(text, field=field, rule="fight-defensively")

    # The two fighters

    @property
    def own(self) -> CombatModifiers:
        used = {name: getattr(self, name) for name in OWN_KEYWORDS if getattr(self, name)}
        return _combat_modifiers(
            self.rules, self.attacker, self.conditions, self.style, self.grip, **used
        )

    @property
    def foe(self) -> CombatModifiers:
        used = {name: getattr(self, name) for name in FOE_KEYWORDS if getattr(self, name)}
        return _combat_modifiers(
            self.rules, self.defender, self.foe_conditions, "weapon", "usual", **used
        )

    def against(self, foe: Fighter, conditions: Conditions = UNHINDERED) -> Self:
        """The same attack on another foe, of whom nothing more is known than `conditions`."""
        return self.replace(defender=foe, **_plain(ABOUT_THE_FOE) | {"foe_conditions": conditions})

    def with_foe_in(self, conditions: Conditions) -> Self:
        """With all of the foe's conditions replaced. One Dodge serves the whole round."""
        dodges = self.foe_dodges and conditions.dodge is None
        return self.replace(**_plain(FOE_KEYWORDS), foe_conditions=conditions, foe_dodges=dodges)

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
        numbers, own, whole = self.book.combat, self.own, self.share is None
        melee = own.handling.melee
        aimed = numbers.called_head if self.called_shot == "head" else numbers.called_limb
        hurried = own.at_hand - own.skill - own.boost if melee else self.book.round.cancel_penalty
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
        return (*chosen, *own.hand_terms, *self._gms_terms)

    @property
    def _gms_terms(self) -> tuple[Term, ...]:
        """Those that a player who calls out a total cannot be expected to know."""
        numbers, foe = self.book.combat, self.foe.conditions
        openings = terms_that_apply(
            (foe.surprised, "Surprised foe", numbers.surprised_foe),
            (foe.prone and self.melee, "Prone foe", numbers.prone_foe),
        )
        return (*openings, *active(self.modifiers))

    @property
    def defense_terms(self) -> tuple[Term, ...]:
        """The foe's DEF, itemized, before any Dodge that is still to be rolled."""
        return (*self.foe.defense_terms(self.armed), *active(self.defense_modifiers))

    @property
    def target(self) -> int:
        return total(self.defense_terms)

    def thrown(self, dice: Dice, dodged: int, called: int | None = None) -> RollResult:
        """The attack roll alone, against a DEF that a Dodge has raised by `dodged`."""
        if called is None:
            return self._rolled(dice, "the attack's", "Attack", dodged)
        terms = (called_out(called), *self._gms_terms)
        return RollResult(name="Attack", dice=NO_DICE, terms=terms, tn=self.target + dodged)

    @property
    def dodge(self) -> Dodge | None:
        return (
            self.foe.dodge(self.foe_roll_modifiers)
            if self.foe_dodges and self.foe.conditions.can_act
            else None
        )

    @property
    def why_no_block(self) -> str:
        if not self.foe.conditions.can_act:
            return f"{self.defender.name} cannot act."
        return self.foe.why_no_block if self.melee else "Only a melee attack can be blocked."

    @property
    def block(self) -> Block | None:
        if not self.foe_blocks or self.why_no_block:
            return None
        own = self.own
        bonus, moved = (own.at_hand, own.to_defense) if self.share is None else (self.share, 0)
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
            return self.defender.armor
        worn: int = getattr(self.defender, f"{self.called_shot}_armor")
        return self.book.combat.called_armor_factor * worn

    @property
    def profile(self) -> Profile:
        ranks = 0 if self.own.uses_brawling else self.attacker.ranks
        strength, spends = self.attacker.strength_bonus, self.boons == "damage"
        return Profile(self.base_damage, self.armor, strength, ranks, self.weapon, spends)

    # What the reader should know

    @property
    def why_no_grip(self) -> str:
        if self.own.is_two_handed:
            return "This weapon always takes both hands, so the grip changes nothing."
        return ""

    @property
    def assumptions(self) -> tuple[str, ...]:
        """What these odds take for granted because a fighter's sheet does not say."""
        book, attacker, defender, own, foe = (
            self.book,
            self.attacker,
            self.defender,
            self.own,
            self.foe,
        )
        by_reach = own.conditions.is_hurried or foe.conditions.prone or self.foe_blocks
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
            f"{name} ({signed(value)}) is past {most}, which is beyond normal ability. "
            "It needs a very good reason."
            for name, value in active(self.modifiers + self.defense_modifiers)
            if abs(value) > most
        )
        # These two are left out and not refused, so that links which ask for them still open.
        no_block = self.foe_blocks and self.why_no_block
        no_grip = self.grip != "usual" and self.why_no_grip
        left_out = (no_block and f"{no_block} The Block is left out.", no_grip)
        return (*(text for text in left_out if text), *great)

    def describe(self) -> str:
        spot = f"'s {self.called_shot}" if self.called_shot else ""
        roll = f"{signed(self.total_bonus)} against DEF {self.target}"
        return f"{self.attacker.name} attacks {self.defender.name}{spot}: {roll}"


def _plain(names: tuple[str, ...]) -> dict[str, Any]:
    return {name: AttackSetup.model_fields[name].default for name in names}
