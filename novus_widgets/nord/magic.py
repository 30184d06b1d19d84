"""The magic attack, which replaces the saving throw."""

from collections.abc import Sequence
from math import prod
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, model_validator

from novus_widgets.core.fields import Bonus, Flag, Loose, Whole
from novus_widgets.core.modifiers import Modifiers, Term, active, total
from novus_widgets.core.value import Value
from novus_widgets.core.wording import signed
from novus_widgets.dice.distribution import Distribution, uncertain
from novus_widgets.dice.notation import FormulaRoll
from novus_widgets.dice.pools import successes
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.nord import d20
from novus_widgets.nord.character import Character
from novus_widgets.nord.damage import DamageText, SpellDamage, roll_formula
from novus_widgets.nord.damage_entry import summed_entry
from novus_widgets.nord.fields import MagicCriticals, MagicFumbles, MagicTie, SpellLevel
from novus_widgets.nord.for_character import ForCharacter
from novus_widgets.nord.mishap import Mishap, MishapResult
from novus_widgets.nord.protection import AgainstProtection, Immune, Protection, Resist, Vulnerable
from novus_widgets.nord.tables import PF1

MOST_TARGETS = 20
# Wider than the field, since charts and penalties ask about scores on either side of it.
SCORE = Whole(-10_000, 10_000)


class TargetRoll(Value):
    """The magic attack on one target. `damage` is None if there is none to work out."""

    save: int
    attack: d20.D20
    confirmation: d20.D20 | None = None
    mishap: MishapResult | None = None
    doubling: FormulaRoll | None = None
    damage: int | None = None
    adjustments: tuple[Term, ...] = ()  # by the target's protection, and already in `damage`

    @property
    def success(self) -> bool:
        return self.attack.success

    @property
    def critical(self) -> bool:
        return self.success and self.confirmation is not None and self.confirmation.success

    @property
    def replaced(self) -> bool:
        """Whether a mishap takes the place of what the spell does to this target."""
        return self.mishap is not None and self.mishap.row.replaces


class MagicResult(Value):
    targets: tuple[TargetRoll, ...]
    damage: FormulaRoll | None = None

    @property
    def affected(self) -> int:
        return sum(target.success for target in self.targets)


class MagicAttack(AgainstProtection, ForCharacter, Playable[MagicResult]):
    """A spell against static saves. Chances are for one target whose score is `save`.

    Args:
        spell_level: The spell's level, which is added to the roll.
        modifiers: Named amounts on the roll, such as {"Spell Focus": 1}.
        magic_tie: Whether the roll has to beat the save, or only meet it.
        resist: Every target's energy resistance, such as {"fire": 10} against "5d6 fire".
        immune: The energies that do nothing to the targets, such as ["fire"].
        vulnerable: The energies that do more to the targets.
        magic_criticals: Whether this optional rule is on. If not, a 20 is only a success.
        magic_fumbles: Whether this optional rule is on. If not, there are no mishaps.
    """

    kind: ClassVar[str] = "nord.magic-attack"
    _stored_if_set: ClassVar[tuple[str, ...]] = (
        "resist",
        "immune",
        "vulnerable",
        "magic_criticals",
        "magic_fumbles",
    )

    spell_level: SpellLevel = Field(default=1, title="Spell level")
    casting_modifier: Bonus = Field(default=0, title="Casting ability modifier")
    save: Bonus = Field(default=15, title="Target's save score")
    targets: Annotated[int, Whole(1, MOST_TARGETS)] = Field(
        default=1, title="Targets with that score"
    )
    other_saves: Loose[tuple[Bonus, ...]] = Field(
        default=(), max_length=MOST_TARGETS, title="Scores of further targets"
    )
    damage_dice: DamageText = Field(default="", title="Damage, such as 5d6")
    on_save: Literal["half", "none"] = Field(default="half", title="Damage if the attack fails")
    instantaneous: Flag = Field(default=True, title="The spell is instantaneous")
    standard_modifier: Bonus | None = Field(
        default=None, title="Casting modifier in standard Pathfinder, if it differs"
    )
    modifiers: Modifiers = ()
    magic_tie: MagicTie = "beat"
    resist: Resist = ""
    immune: Immune = ""
    vulnerable: Vulnerable = ""
    magic_criticals: MagicCriticals = True
    magic_fumbles: MagicFumbles = True

    @model_validator(mode="before")
    @classmethod
    def _from_a_stat_block(cls, given: Any) -> Any:
        return summed_entry(given, "damage_dice")

    def _character_fields(self, character: Character) -> dict[str, Any]:
        own, standard = (character.casting_modifier(rules).value for rules in (False, True))
        return {"casting_modifier": own, "standard_modifier": None if own == standard else standard}

    @property
    def terms(self) -> tuple[Term, ...]:
        own = Term("Spell level", self.spell_level), Term("Casting ability", self.casting_modifier)
        return own + active(self.modifiers)

    @property
    def saves(self) -> tuple[int, ...]:
        """Every target's score."""
        return (self.save,) * self.targets + self.other_saves

    def needs(self, save: int) -> int:
        """Return the least total that succeeds against a save score."""
        return SCORE.check(save, "save") + (self.magic_tie == "beat")

    def chance_against(self, save: int) -> float:
        return d20.chance(total(self.terms), self.needs(save))

    def critical_chance_against(self, save: int) -> float:
        return self.chance_against(save) / d20.SIDES * self.magic_criticals

    def mishap_chance_against(self, save: int) -> float:
        return (1 - self.chance_against(save)) / d20.SIDES * self.magic_fumbles

    @property
    def standard_dc(self) -> int:
        standard = (
            self.casting_modifier if self.standard_modifier is None else self.standard_modifier
        )
        return PF1["defense_base"] + total(self.terms) - self.casting_modifier + standard

    def standard_chance_against(self, save: int) -> float:
        """Return the chance that the same target fails a standard Pathfinder saving throw."""
        return 1 - d20.chance(SCORE.check(save, "save") - PF1["defense_base"], self.standard_dc)

    @property
    def chance(self) -> float:
        """The chance that the spell has its full effect, criticals included."""
        return self.chance_against(self.save)

    @property
    def critical_chance(self) -> float:
        return self.critical_chance_against(self.save)

    @property
    def mishap_chance(self) -> float:
        return self.mishap_chance_against(self.save)

    @property
    def standard_chance(self) -> float:
        return self.standard_chance_against(self.save)

    @property
    def affected(self) -> Distribution:
        """How many targets take the full effect."""
        return successes(map(self.chance_against, self.saves))

    @property
    def mishaps(self) -> Distribution:
        return successes(map(self.mishap_chance_against, self.saves))

    @property
    def any_mishap_chance(self) -> float:
        if not self.magic_fumbles:
            return 0.0
        return uncertain(1 - prod(1 - self.mishap_chance_against(save) for save in self.saves))

    def _damage(self, full: float, critical: float) -> Distribution:
        spell = SpellDamage(self.damage_dice, self.protection)
        reduced = spell.dealt(divisor=2) if self.on_save == "half" else Distribution.constant(0)
        cases = [(critical, spell.dealt(2)), (full - critical, spell.dealt()), (1 - full, reduced)]
        return Distribution.mix(cases)

    def damage_against(self, save: int) -> Distribution:
        """Return the damage to one target.

        A fumble counts as a passed save, whatever its mishap.
        """
        return self._damage(self.chance_against(save), self.critical_chance_against(save))

    @property
    def damage(self) -> Distribution:
        return self.damage_against(self.save)

    @property
    def standard_damage(self) -> Distribution:
        return self._damage(self.standard_chance, 0)

    def _attack(self, dice: Dice, save: int, name: str) -> TargetRoll:
        attack = d20.throw(dice, name, self.terms, self.needs(save))
        if not {1: self.magic_fumbles, d20.SIDES: self.magic_criticals}.get(attack.face):
            return TargetRoll(save=save, attack=attack)
        why = f"confirming the {'critical' if attack.success else 'fumble'}"
        again = d20.throw(dice, why, self.terms, attack.target)
        table = Mishap(spell_level=self.spell_level, instantaneous=self.instantaneous)
        mishap = None if attack.success or again.success else table.play(dice)
        return TargetRoll(save=save, attack=attack, confirmation=again, mishap=mishap)

    def _with_damage(
        self, dice: Dice, target: TargetRoll, rolled: FormulaRoll, protection: Protection
    ) -> TargetRoll:
        if target.replaced:
            return target
        rolls, doubling = [rolled] if target.success or self.on_save == "half" else [], None
        if target.critical:
            doubling = roll_formula(self.damage_dice, dice, "the critical's second damage roll")
            rolls.append(doubling)
        spell = SpellDamage(self.damage_dice, protection)
        damage, adjustments = spell.taken(rolls, divisor=1 if target.success else 2)
        return target.replace(doubling=doubling, damage=damage, adjustments=adjustments)

    def play(self, dice: Dice) -> MagicResult:
        return self.play_on(dice, [self.protection] * len(self.saves))

    def play_on(self, dice: Dice, protections: Sequence[Protection]) -> MagicResult:
        """Roll each target's attack, then the damage once, then each critical's extra damage.

        `protections` has one for each of `saves`.
        """
        # The first roll has the same name for any number of targets, so that its die is kept when a
        # target is added.
        targets = tuple(
            self._attack(dice, save, "the magic attack" + (f" on target {nth}" if nth > 1 else ""))
            for nth, save in enumerate(self.saves, 1)
        )
        halved = self.on_save == "half"
        if not (
            self.damage_dice and any(t.success or (halved and not t.replaced) for t in targets)
        ):
            return MagicResult(targets=targets)
        damage = roll_formula(self.damage_dice, dice, "the spell's damage")
        hurt = tuple(
            self._with_damage(dice, target, damage, protection)
            for target, protection in zip(targets, protections, strict=True)
        )
        return MagicResult(targets=hurt, damage=damage)

    def describe(self) -> str:
        others = f", {len(self.saves)} targets" if len(self.saves) > 1 else ""
        return (
            f"Magic attack · Ataque mágico: {signed(total(self.terms))} against {self.save}{others}"
        )

    def _as_described(self, path: str) -> tuple[int, str] | None:
        own, in_all = self.casting_modifier, total(self.terms)
        is_changed = path == "casting_modifier" and own != in_all
        return (own, f"That makes a magic attack of {signed(in_all)}.") if is_changed else None

    def figures(self) -> dict[str, float]:
        names = ("chance", "critical_chance", "mishap_chance", "standard_chance")
        found: dict[str, float] = {name: getattr(self, name) for name in names}
        if self.damage_dice:
            found["mean_damage"] = self.damage.mean
        if len(self.saves) > 1:
            found["mean_affected"] = self.affected.mean
            found["any_mishap_chance"] = self.any_mishap_chance
        return found
