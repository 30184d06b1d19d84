"""Weapon attacks: up to three in a turn, with stance, criticals and damage."""

from collections.abc import Iterable
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Bonus, Flag, Whole
from novus_widgets.core.modifiers import Modifiers, Term, active, total, with_modifiers
from novus_widgets.core.value import Value
from novus_widgets.core.wording import percent, signed
from novus_widgets.dice.distribution import Distribution
from novus_widgets.dice.pools import successes
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.nord import d20
from novus_widgets.nord.attack_line import PrintedAttack
from novus_widgets.nord.character import Character
from novus_widgets.nord.damage import LEAST_DAMAGE, DamageText, EffectsText, HitDamage
from novus_widgets.nord.damage_entry import AS_READ, WithDamageEntry
from novus_widgets.nord.dropping import Dropping
from novus_widgets.nord.fields import (
    Bab,
    GripId,
    MagicFumbles,
    Multiplier,
    NthAttack,
    SpellLevel,
    StanceId,
    Stances,
    StanceTiming,
    ThreatRange,
)
from novus_widgets.nord.for_character import ForCharacter
from novus_widgets.nord.mishap import Mishap
from novus_widgets.nord.protection import (
    PROTECTION_FIELDS,
    AgainstProtection,
    Dr,
    Immune,
    Overcomes,
    Resist,
    Vulnerable,
)
from novus_widgets.nord.stances import StanceEffect, stance_effect
from novus_widgets.nord.strike import PERCENT, Strike, StrikeRoll, Volley
from novus_widgets.nord.tables import GRIPS


class AttackResult(Value):
    strikes: tuple[StrikeRoll, ...]

    @property
    def hits(self) -> int:
        return sum(strike.hit for strike in self.strikes)

    @property
    def damage(self) -> int:
        return sum(strike.damage.total for strike in self.strikes if strike.damage)


class Attack(WithDamageEntry, AgainstProtection, ForCharacter, Playable[AttackResult]):
    """Attack actions against one AC. `bonus` and `damage_dice` do not include the stance.

    Args:
        attacks: How many Attack actions are taken.
        stance: The stance for the turn.
        grip: How the weapon is held, which decides the stance's damage.
        modifiers: Named amounts on every attack roll, such as {"Flanking": 2}.
        stance_timing: Which attack roll of the turn a stance may come before.
        damage_dice: Dice, or a stat block's entry such as "1d8+3/19-20 plus 1d6 fire", which
            also fills in `threat`, `multiplier`, `extra_dice` and `effects`.
        spell_level: For a spell that rolls against AC, and so can fumble.
        dr: The target's damage reduction: 10, "10/magic", "5/cold iron or good", or a list.
        resist: The target's energy resistance, such as {"fire": 10}.
        immune: The energies that do nothing to the target, such as ["fire"].
        vulnerable: The energies that do more to the target.
        overcomes: What the weapon is, for damage reduction, such as ["magic", "silver"].
        hit_points: The target's hit points, to learn how many turns it takes to drop it.
        stances: Whether this optional rule is on. If not, `stance` does nothing.
        magic_fumbles: Whether this optional rule is on. If not, a spell causes no mishap.
    """

    kind: ClassVar[str] = "nord.attack"
    _stored_if_set: ClassVar[tuple[str, ...]] = (
        "miss_chance",
        *PROTECTION_FIELDS,
        "overcomes",
        "hit_points",
        "stances",
        "magic_fumbles",
    )

    bonus: Bonus = Field(default=0, title="Attack bonus")
    ac: Bonus = Field(default=15, title="Target's AC · CA")
    attacks: NthAttack = Field(default=1, title="Attacks")
    damage_dice: Annotated[DamageText, AS_READ] = Field(
        default="", title="Damage, such as 1d8+3/19-20"
    )
    threat: ThreatRange = 20
    multiplier: Multiplier = 2
    extra_dice: DamageText = Field(default="", title="Extra dice, never multiplied")
    stance: StanceId = "balanced"
    stance_from: NthAttack = Field(default=1, title="Stance taken before attack number")
    bab: Bab = 1
    grip: GripId = "one-handed"
    touch: Flag = Field(default=False, title="Touch attack: no damage from the stance")
    modifiers: Modifiers = ()
    stance_timing: StanceTiming = "any"
    effects: EffectsText = ""
    opportunity: Flag = Field(default=False, title="Attack of opportunity")
    spell_level: SpellLevel | None = Field(default=None, title="Level, if it is a spell")
    miss_chance: Annotated[int, Whole(0, PERCENT)] = Field(
        default=0, title="Miss chance in percent"
    )
    dr: Dr = ""
    resist: Resist = ""
    immune: Immune = ""
    vulnerable: Vulnerable = ""
    overcomes: Overcomes = ""
    hit_points: Annotated[int, Whole(1, 10_000)] | None = Field(
        default=None, title="Target's hit points"
    )
    stances: Stances = True
    magic_fumbles: MagicFumbles = True

    @model_validator(mode="after")
    def _an_opportunity_is_one_melee_attack(self) -> Self:
        if self.opportunity and (self.attacks > 1 or GRIPS[self.grip].ranged):
            why = "an attack of opportunity is one melee attack."
            raise InputError(why, field="opportunity", rule="pf1.aoo")
        return self

    @model_validator(mode="after")
    def _stance_precedes_an_attack(self) -> Self:
        if self.stance == "balanced" or self.stance_from == 1:
            return self
        if self.stance_timing == "first":
            why = "under your table's options, a stance must come before the turn's first attack."
        elif self.stance_from > self.attacks:
            why = (
                f"this turn has no {d20.ordinal(self.stance_from)} attack. Add attacks, or take "
                "the stance earlier."
            )
        else:
            return self
        raise InputError(why, field="stance_from", rule="nord.stance")

    @classmethod
    def _from_attack(cls, attack: PrintedAttack) -> dict[str, Any]:
        return {"bonus": attack.bonuses[0], "touch": attack.is_touch}

    def _character_fields(self, character: Character) -> dict[str, Any]:
        own = {"bab": character.bab, "miss_chance": character.miss_chance}
        if self.spell_level is not None:
            return {"bonus": total(character.plain_attack()), **own}
        weapon = character.weapon
        return {
            "bonus": total(character.attack()),
            **own,
            "damage_dice": weapon.dice_with(character.damage_bonus),
            **{name: getattr(weapon, name) for name in ("grip", "threat", "multiplier")},
            "extra_dice": weapon.extra_dice,
            "effects": weapon.effects,
            "overcomes": weapon.overcomes,
            # On a sheet with no touch attack, the question keeps what its user ticked.
            **({"touch": weapon.touch} if any(each.touch for each in character.weapons) else {}),
        }

    @property
    def stance_taken(self) -> str:
        return self.stance if self.stances else "balanced"

    @property
    def effect(self) -> StanceEffect:
        return stance_effect(self.stance_taken, self.bab, self.grip)

    @property
    def deals_damage(self) -> bool:
        return bool(self.damage_dice or self.extra_dice)

    def strike(self, terms: Iterable[Term], effect: StanceEffect) -> Strike:
        """Return one attack roll with this weapon, with these modifiers and this stance."""
        level = self.spell_level
        mishaps = Mishap(spell_level=level) if level is not None and self.magic_fumbles else None
        bonus = Term(effect.name, 0 if self.touch or level is not None else effect.damage)
        blow = None
        if self.deals_damage:
            blow = HitDamage(
                self.damage_dice,
                bonus,
                self.extra_dice,
                overcomes=self.overcomes,
                is_spell=level is not None,
                protection=self.protection,
            )
        every = (*terms, *active(self.modifiers), *d20.nonzero(effect.to_hit))
        return Strike(every, self.ac, self.threat, self.multiplier, blow, mishaps, self.miss_chance)

    @property
    def volley(self) -> Volley:
        return Volley(
            tuple(
                self.strike(
                    (Term("Attack bonus", self.bonus), *d20.nonzero(d20.attack_step(nth))),
                    self.effect if nth >= self.stance_from else StanceEffect(""),
                )
                for nth in range(1, self.attacks + 1)
            )
        )

    @property
    def chances(self) -> tuple[float, ...]:
        """Each attack's chance to hit."""
        return tuple(strike.chance for strike in self.volley.strikes)

    @property
    def chance(self) -> float:
        """The chance of at least one hit."""
        return self.chances[0] if self.attacks == 1 else self.hits.at_least(1)

    @property
    def hits(self) -> Distribution:
        return self.volley.hits

    @property
    def damage(self) -> Distribution:
        """The damage of the whole turn, with misses as 0."""
        return self.volley.damage

    def dropping(self, volley: Volley | None = None) -> Dropping:
        """Return how fast the target drops if these attacks, or `volley`, come every turn."""
        if self.hit_points is None:
            raise InputError("is needed to tell when the target drops.", field="hit_points")
        return Dropping((volley or self.volley).damage, self.hit_points)

    @property
    def counts_turns(self) -> bool:
        return self.deals_damage and self.hit_points is not None

    @property
    def mean_turns(self) -> float:
        """How many turns like this one it takes, on average, to bring the target to 0."""
        return self.dropping().mean_turns

    def drop_chance_within(self, turns: int) -> float:
        """Return the chance that so many turns like this one bring the target to 0."""
        return self.dropping().chances(turns)[-1]

    @property
    def drop_chance(self) -> float:
        """The chance that this one turn brings the target to 0."""
        return self.drop_chance_within(1)

    @property
    def mishap_chance(self) -> float:
        """The chance that a spell's rolls cause at least one mishap."""
        return successes(each.mishap_chance for each in self.volley.strikes).at_least(1)

    @property
    def nonlethal_chance(self) -> float:
        """The chance that an ordinary hit by the first attack deals just 1 nonlethal point."""
        blow = self.volley.strikes[0].blow
        return blow.adjusted.at_most(LEAST_DAMAGE - 1) if blow and blow.least else 0.0

    def play(self, dice: Dice) -> AttackResult:
        return AttackResult(
            strikes=tuple(
                strike.play(dice, f"the {d20.ordinal(nth)} attack")
                for nth, strike in enumerate(self.volley.strikes, 1)
            )
        )

    @property
    def warnings(self) -> tuple[str, ...]:
        chance = self.nonlethal_chance
        return (
            (
                f"Of the attacks that land without a critical, {percent(chance)} deal only 1 "
                "point of nonlethal damage.",
            )
            if chance
            else ()
        )

    def describe(self) -> str:
        bonuses = "/".join(signed(strike.bonus) for strike in self.volley.strikes)
        stance = "" if self.stance_taken == "balanced" else f", {self.effect.name}"
        what = "Attack of opportunity: " if self.opportunity else ""
        what += "" if self.spell_level is None else f"Level {self.spell_level} spell: "
        return f"{what}{bonuses} against AC {self.ac}{stance}"

    def _as_described(self, path: str) -> tuple[int, str] | None:
        return with_modifiers(self.bonus, self.volley.strikes[0].bonus) if path == "bonus" else None

    def figures(self) -> dict[str, float]:
        damage = {"mean_damage": self.volley.mean_damage} if self.deals_damage else {}
        if self.counts_turns:
            damage |= {"mean_turns": self.mean_turns, "drop_chance": self.drop_chance}
        mishap = {} if self.spell_level is None else {"mishap_chance": self.mishap_chance}
        return {"chance": self.chance, "mean_hits": self.hits.mean} | damage | mishap
