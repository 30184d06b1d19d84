"""The counterspell reaction."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Bonus, Flag, Labels
from novus_widgets.core.modifiers import Term, total
from novus_widgets.core.value import Value
from novus_widgets.core.wording import percent
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.nord import d20
from novus_widgets.nord.character import SAVES, Character
from novus_widgets.nord.fields import (
    CasterLevel,
    CounterspellTie,
    DeniedDex,
    MagicTie,
    SpellLevel,
)
from novus_widgets.nord.for_character import ForCharacter
from novus_widgets.nord.incoming_attacks import check_able_to_react
from novus_widgets.nord.magic import MagicAttack
from novus_widgets.nord.tables import ACTIONS, COUNTERSPELL, FEATS, PF1

_MATCHES = Labels(
    {
        "same-school": "Of the same school",
        "other-school": "Of another school",
        "identical": "The same spell",
        "dispel-magic": "Dispel magic · Disipar magia",
    }
)
Match = Annotated[Literal["same-school", "other-school", "identical", "dispel-magic"], _MATCHES]
ENEMY_CHECK = "the enemy's caster level check"  # what that die is thrown for
_AIMS = Labels(
    {
        "others": "Someone else",
        "fortitude": "Your Fortitude · Fortaleza",
        "reflex": "Your Reflex · Reflejos",
        "will": "Your Will · Voluntad",
    }
)


class CounterspellResult(Value):
    """The rolls that were made. `save_penalty` comes off your saves against the spell."""

    identification: d20.D20
    check: d20.D20 | None = None
    enemy_face: int | None = None
    enemy_total: int | None = None
    save_penalty: int = 0

    @property
    def slot_spent(self) -> bool:
        return self.check is not None

    @property
    def countered(self) -> bool:
        return self.check is not None and self.check.success


class Counterspell(ForCharacter, Playable[CounterspellResult]):
    """Identify a spell, spend one of your own, and win an opposed caster level check.

    Args:
        slot_level: The level of the spell that you spend. By default, `spell_level`.
        match: How the spell that you spend relates to the enemy's.
        improved: Whether you have Improved Counterspell.
        aimed_at: Which of your saves the enemy's spell attacks, if it is aimed at you.
        counterspell_tie: Who wins a tied caster level check.
        magic_tie: Whether a magic attack has to beat the save, or only meet it.
    """

    kind: ClassVar[str] = "nord.counterspell"

    spell_level: SpellLevel = Field(default=1, title="Level of the enemy's spell")
    slot_level: SpellLevel = Field(
        default_factory=lambda given: given.get("spell_level", 1),
        title="Level of the one you spend",
    )
    match: Match = Field(default="same-school", title="The spell you spend is")
    spellcraft: Bonus = Field(default=0, title="Your Spellcraft")
    caster_level: CasterLevel = Field(default=1, title="Your caster level")
    enemy_caster_level: CasterLevel = Field(default=1, title="Enemy's caster level")
    improved: Flag = Field(default=False, title=FEATS["improved-counterspell"].label)
    aimed_at: Annotated[Literal["others", "fortitude", "reflex", "will"], _AIMS] = Field(
        default="others", title="The enemy's spell is aimed at"
    )
    enemy_modifier: Bonus = Field(default=0, title="Enemy's casting modifier")
    fortitude: Bonus = Field(default=10, title="Your Fortitude")
    reflex: Bonus = Field(default=10, title="Your Reflex")
    will: Bonus = Field(default=10, title="Your Will")
    aware: Flag = Field(default=True, title="You see the spell being cast")
    denied_dex: DeniedDex = False
    counterspell_tie: CounterspellTie = "caster"
    magic_tie: MagicTie = "beat"

    @model_validator(mode="after")
    def _can_counter(self) -> Self:
        check_able_to_react(self.aware, self.denied_dex)
        if self.slot_level < self.spell_level:
            raise InputError(
                f"countering a level {self.spell_level} spell takes a spell or slot of level "
                f"{self.spell_level} or higher, not {self.slot_level}.",
                field="slot_level",
                rule="nord.counterspell",
            )
        return self

    def _character_fields(self, character: Character) -> dict[str, Any]:
        return {
            "spellcraft": character.skill("spellcraft"),
            "caster_level": character.caster_level,
            "improved": character.has("improved-counterspell"),
            **{name: total(character.save(name)) for name in SAVES},
        }

    @property
    def identify_dc(self) -> int:
        return COUNTERSPELL["identify_dc"] + self.spell_level

    @property
    def terms(self) -> tuple[Term, ...]:
        """The modifiers to your die in the opposed check."""
        higher = COUNTERSPELL["per_level"] * (self.slot_level - self.spell_level)
        identical = self.match in ("identical", "dispel-magic")
        foreign = self.match == "other-school" and not self.improved
        return (
            Term("Caster level", self.caster_level),
            *d20.nonzero(
                Term("Higher level", higher),
                Term("Same spell, or dispel magic", COUNTERSPELL["identical"] * identical),
                Term("Another school", -COUNTERSPELL["other_school"] * foreign),
            ),
        )

    def _total_needed(self, enemy_face: int) -> int:
        """Return the least total that wins the opposed check against this roll of the enemy."""
        return enemy_face + self.enemy_caster_level + (self.counterspell_tie == "caster")

    @property
    def save_penalty(self) -> int:
        return 0 if self.improved else COUNTERSPELL["save_penalty"]

    @property
    def identify_chance(self) -> float:
        return d20.chance(self.spellcraft, self.identify_dc, d20.passes)

    @property
    def win_chance(self) -> float:
        """The chance that you win the opposed check, once you have identified the spell."""
        bonus, faces = total(self.terms), d20.FACES
        wins = sum(
            d20.passes(own, bonus, self._total_needed(other)) for own in faces for other in faces
        )
        return wins / d20.SIDES**2

    @property
    def chance(self) -> float:
        return self.identify_chance * self.win_chance

    @property
    def wasted_chance(self) -> float:
        """The chance that your spell is spent and the enemy's goes off anyway."""
        return self.identify_chance * (1 - self.win_chance)

    @property
    def standard_chance(self) -> float:
        """The chance with a readied action in standard Pathfinder, where few spells can counter."""
        if self.match == "dispel-magic":
            needs = PF1["dispel_dc"] + self.enemy_caster_level
            return d20.chance(self.caster_level, needs, d20.passes)
        higher_of_school = self.match == "same-school" and self.slot_level > self.spell_level
        if self.match == "identical" or (self.improved and higher_of_school):
            return d20.chance(self.spellcraft, PF1["identify_dc"] + self.spell_level, d20.passes)
        return 0.0

    @property
    def spell(self) -> MagicAttack | None:
        """The enemy's spell if you do not react, or None if it is aimed at someone else."""
        if self.aimed_at == "others":
            return None
        return MagicAttack(
            spell_level=self.spell_level,
            casting_modifier=self.enemy_modifier,
            save=getattr(self, self.aimed_at),
            magic_tie=self.magic_tie,
        )

    @property
    def effect_chance(self) -> float | None:
        """The chance that the spell has its full effect on you although you try to counter it."""
        if (spell := self.spell) is None:
            return None
        weakened = spell.chance_against(spell.save - self.save_penalty)
        return (1 - self.identify_chance) * spell.chance + self.wasted_chance * weakened

    def play(self, dice: Dice) -> CounterspellResult:
        skill = (Term("Spellcraft", self.spellcraft),)
        identified = d20.throw(dice, "identifying the spell", skill, self.identify_dc, d20.passes)
        if not identified.success:
            return CounterspellResult(identification=identified)
        name = "your caster level check"
        own, other = (dice.throw(d20.SIDES, w) for w in (name, ENEMY_CHECK))
        check = d20.D20.of(name, own, self.terms, self._total_needed(other), d20.passes)
        return CounterspellResult(
            identification=identified,
            check=check,
            enemy_face=other,
            enemy_total=other + self.enemy_caster_level,
            save_penalty=0 if check.success else self.save_penalty,
        )

    @property
    def effect_compared(self) -> str:
        """What trying does to the spell's chance on you, or "" if it is not aimed at you."""
        if not self.spell or self.effect_chance is None:
            return ""
        return (
            f"The spell has its full effect on you {percent(self.effect_chance)} of the time if "
            f"you try to counter it, and {percent(self.spell.chance)} if you do not."
        )

    @property
    def warnings(self) -> tuple[str, ...]:
        spell, chance = self.spell, self.effect_chance
        is_no_help = spell and chance is not None and chance >= spell.chance - 1e-12
        return (self.effect_compared,) if is_no_help else ()

    def describe(self) -> str:
        spells = f"your level {self.slot_level} spell against one of level {self.spell_level}"
        return f"{ACTIONS['counterspell'].label}: {spells}"

    def figures(self) -> dict[str, float]:
        names = ("chance", "identify_chance", "wasted_chance", "standard_chance", "effect_chance")
        return {name: found for name in names if (found := getattr(self, name)) is not None}
