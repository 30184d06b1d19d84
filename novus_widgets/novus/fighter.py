"""A fighter, as the totals on a character sheet."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Literal, Self, TypeAlias

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, field_validator

from novus_widgets.core.by_name import ByName, Found
from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Amount, Bonus, Flag, Labels, Loose, Name, Whole
from novus_widgets.core.value import Value
from novus_widgets.core.wording import counted

WeaponKind = Literal[
    "slashing", "piercing", "bashing", "unarmed", "natural", "natural-edged",
    "bow", "crossbow", "sling", "thrown",
]  # fmt: skip
Training = Literal["none", "combat-training-1", "combat-training-2", "unarmed"]
_KINDS = Labels(
    {
        None: "Not given",
        "slashing": "Melee: slashing",
        "piercing": "Melee: piercing",
        "bashing": "Melee: bashing",
        "unarmed": "Unarmed",
        "natural-edged": "Natural: claws or fangs",
        "natural": "Natural: blunt",
        "bow": "Bow",
        "crossbow": "Crossbow",
        "sling": "Sling",
        "thrown": "Thrown",
    }
)
_TRAININGS = Labels(
    {
        None: "Not given",
        "none": "Untrained",
        "combat-training-1": "Combat Training I",
        "combat-training-2": "Combat Training II",
        "unarmed": "An Unarmed skill",
    }
)


class Pairs(ByName[tuple[str, Found], Found]):
    """Pairs of a name and a value. `skills["Stealth"]` gives the value."""

    __slots__ = ()

    def _named(self) -> dict[str, Found]:
        return dict(self)


def _pairs(given: Any) -> Any:
    return tuple(given.items()) if isinstance(given, Mapping) else given


if TYPE_CHECKING:
    Skills: TypeAlias = Loose[Pairs[int]]
    Numbers: TypeAlias = Loose[Pairs[int]]
    Notes: TypeAlias = Loose[Pairs[str]]
else:
    _AS_PAIRS = (Field(max_length=100), BeforeValidator(_pairs), AfterValidator(Pairs))
    Skills = Annotated[tuple[tuple[Name, Bonus], ...], *_AS_PAIRS]
    Numbers = Annotated[tuple[tuple[Name, int], ...], *_AS_PAIRS]
    Notes = Annotated[tuple[tuple[Name, str], ...], *_AS_PAIRS]


class Fighter(Value):
    """A fighter's totals. A field left at None is unknown, and results say what they assumed.

    Args:
        name: What the fighter is called.
        hits: The damage that it takes to drop the fighter when unhurt.
        attack_bonus: AB, added to the attack roll.
        defense: DEF, the TN of attacks on the fighter.
        base_damage: The damage of a hit, before its margin and the foe's armor.
        armor: AR, taken off the damage of each hit.
        strength_bonus: The bonus from Strength, for boons and brawling.
        initiative: Added to the initiative roll.
        side: Who the fighter is with, such as "party".
        acrobatics: The skill's bonus, which can stand in for the Dex Save in a Dodge.
        weapon_kind: What the fighter attacks with, which decides the boons on offer.
        training: Combat training, which decides how much AB can move to DEF.
        dexterity_bonus: The bonus from Dexterity, for brawling.
        ambidextrous: Whether the off hand is as good as the other.
        listed_weapon: The weapon's id in the weapon table.
        skills: Bonuses by name, such as {"Stealth": 9}.
        notes: A roster's extra columns, by heading.
        hits_left: The hits that a wounded fighter has now, which may be 0 or less. None is unhurt.
        encounter: The name of the prepared encounter that a foe belongs to.
    """

    _stored_if_set: ClassVar[tuple[str, ...]] = ("hits_left", "encounter")

    name: Name = Field(default="Fighter", title="Name")
    hits: Annotated[int, Whole(1, 10_000)] = Field(default=40, title="Hits")
    attack_bonus: Bonus = Field(default=0, title="Attack Bonus (AB)")
    defense: Bonus = Field(default=15, title="Defense (DEF)")
    base_damage: Bonus = Field(default=0, title="Base Damage")
    armor: Amount = Field(default=0, title="Armor (AR)")
    strength_bonus: Bonus = Field(default=0, title="Strength bonus")
    ranks: Amount = Field(default=0, title="Weapon ranks")
    initiative: Bonus = Field(default=0, title="Initiative")

    side: Name = Field(default="", title="Side")
    strength_save: Bonus | None = Field(default=None, title="Str Save")
    dexterity_save: Bonus | None = Field(default=None, title="Dex Save")
    constitution_save: Bonus | None = Field(default=None, title="Con Save")
    constitution: Amount | None = Field(default=None, title="Con value")
    acrobatics: Bonus | None = Field(default=None, title="Acrobatics")
    weapon_kind: Annotated[WeaponKind | None, _KINDS] = Field(default=None, title="Weapon kind")
    training: Annotated[Training | None, _TRAININGS] = Field(default=None, title="Training")
    dexterity_bonus: Bonus | None = Field(default=None, title="Dexterity bonus")
    weapon_stat_bonus: Bonus | None = Field(default=None, title="Weapon's stat bonus")
    ambidextrous: Flag = Field(default=False, title="Ambidextrous")
    bracers: Flag = Field(default=False, title="Wears bracers or cesti")
    martial_training: Flag = Field(default=False, title="Advanced Martial Training")
    head_armor: Amount = Field(default=0, title="Head AR")
    arm_armor: Amount = Field(default=0, title="Arm AR")
    leg_armor: Amount = Field(default=0, title="Leg AR")
    listed_weapon: Name = Field(default="", title="Listed weapon")  # its id in the weapon table
    combo_style: Flag = Field(default=False, title="Style with its own extra attacks")
    skills: Skills = Pairs()
    notes: Notes = Pairs()  # a roster's extra columns, kept as they came
    hits_left: Annotated[int, Whole(-10_000, 10_000)] | None = Field(
        default=None, title="Hits left"
    )
    encounter: Name = Field(default="", title="Encounter")

    @field_validator("hits_left")
    @classmethod
    def _at_most_hits(cls, left: int | None, info: ValidationInfo) -> int | None:
        full = info.data.get("hits")
        if left is not None and full is not None and left > full:
            raise InputError(f"must be at most the full {counted(full, 'hit')}, not {left:,}.")
        return None if left == full else left

    def _rebuilt(self, fields: dict[str, Any]) -> Self:
        if "weapon" in fields or isinstance(fields["armor"], str):
            raise InputError(
                "a Fighter holds totals: `base_damage`, and `armor` as a whole number. For gear by "
                "name, use novus.FromStats(weapon='dagger', armor='chain') in its place.",
                field="weapon" if "weapon" in fields else "armor",
            )
        return super()._rebuilt(fields)

    @property
    def present_hits(self) -> int:
        """The hits that the fighter has now."""
        return self.hits if self.hits_left is None else self.hits_left

    @property
    def hits_to_drop(self) -> int:
        """The damage that leaves the fighter down: the present hits, but at least 1."""
        return max(self.present_hits, 1)
