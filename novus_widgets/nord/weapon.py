"""A weapon on a character's sheet, and which of several weapons are used together."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from novus_widgets.core.fields import Flag, Loose, Name, Whole
from novus_widgets.nord.attack_line import PrintedAttack
from novus_widgets.nord.damage import DamageText, EffectsText, WeaponDice
from novus_widgets.nord.damage_entry import AS_READ, WithDamageEntry
from novus_widgets.nord.fields import Extra, GripId, Multiplier, ThreatRange
from novus_widgets.nord.protection import Overcomes
from novus_widgets.nord.tables import GRIPS

MOST_OF_A_KIND = 30


class Weapon(WithDamageEntry):
    """What a character has in hand. Strength is added to `dice` by the rules.

    Args:
        count: How many the creature has, as in "2 claws". With 0 it has no such attack.
        finesse: Whether standard Pathfinder too adds Dexterity to its melee attacks.
        full_attack: Weapons with the same number are used together, as a stat block groups them
            between one "or" and the next. 0 is for a weapon that no stat block gave.
        iteratives: What each later attack of a printed full attack adds to the first one's bonus.
            It is (-5,) for "+11/+6".
    """

    entry_field: ClassVar[str] = "dice"
    _stored_if_set: ClassVar[tuple[str, ...]] = (
        "count",
        "touch",
        "finesse",
        "adds_strength",
        "full_attack",
        "iteratives",
        "overcomes",
    )

    name: Name = Field(default="", title="Weapon's name")
    dice: Annotated[WeaponDice, AS_READ] = Field(
        default="1d8", title="Damage dice, without Strength"
    )
    grip: GripId = "one-handed"
    threat: ThreatRange = 20
    multiplier: Multiplier = 2
    extra_dice: DamageText = Field(default="", title="Extra dice, never multiplied")
    bonus: Extra = Field(default=0, title="Weapon's bonus to attack")
    in_group: Flag = Field(default=True, title="It is in the weapon group of my feats")
    parry_trait: Flag = Field(default=False, title="It has the parry trait · rasgo parada")
    effects: EffectsText = ""
    count: Annotated[int, Whole(0, MOST_OF_A_KIND)] = Field(default=1, title="How many")
    touch: Flag = Field(default=False, title="Touch attack")
    finesse: Flag = Field(default=False, title="Uses Dex in standard Pathfinder too")
    adds_strength: Flag = Field(default=True, title="Strength adds to its damage")
    full_attack: Annotated[int, Whole(0, 100)] = Field(default=0, title="Part of full attack")
    iteratives: Loose[tuple[Extra, ...]] = Field(default=(), max_length=MOST_OF_A_KIND)
    overcomes: Overcomes = ""

    @classmethod
    def _from_attack(cls, attack: PrintedAttack) -> dict[str, Any]:
        named = {"name": attack.name[:80]} if attack.name else {}
        return {**named, "count": attack.number, "touch": attack.is_touch}

    @property
    def title(self) -> str:
        return self.name or GRIPS[self.grip].name

    def dice_with(self, bonus: int) -> str:
        """Return the dice with a bonus added. A stat block's weapon gets one sum, as printed."""
        dice = self.dice
        if self.full_attack and (found := re.fullmatch(r"(\w+(?:\[.*\])?)([+-]\d+)", dice)):
            dice, bonus = found[1], bonus + int(found[2])
        return f"{dice}{bonus:+d}" if dice and bonus else dice


def used_together(weapons: Sequence[Weapon]) -> tuple[tuple[int, ...], ...]:
    """Return the weapons of each full attack, as indexes into `weapons`.

    A weapon is in its group as many times as the creature has it.
    """
    groups: dict[int, list[int]] = {}
    for index, weapon in enumerate(weapons):
        groups.setdefault(weapon.full_attack, []).extend([index] * weapon.count)
    return tuple(tuple(group) for group in groups.values() if group)


def best_natural_group(weapons: Sequence[Weapon]) -> tuple[int, ...]:
    """Return the natural weapons of the full attack that has most. Higher bonuses break a tie."""
    grips = [GRIPS[each.grip] for each in weapons]
    groups = (tuple(n for n in group if grips[n].natural) for group in used_together(weapons))

    def rank(group: tuple[int, ...]) -> tuple[int, int]:
        return len(group), sum(weapons[n].bonus + grips[n].to_hit for n in group)

    return max(groups, key=rank, default=())
