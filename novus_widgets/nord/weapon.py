"""A weapon on a character's sheet."""

from typing import Annotated, ClassVar

from pydantic import Field

from novus_widgets.core.fields import Flag, Name
from novus_widgets.nord.damage import DamageText, EffectsText, WeaponDice
from novus_widgets.nord.damage_entry import AS_READ, WithDamageEntry
from novus_widgets.nord.fields import Extra, GripId, Multiplier, ThreatRange
from novus_widgets.nord.tables import GRIPS


class Weapon(WithDamageEntry):
    """What a character has in hand. Strength is added to `dice` by the rules."""

    entry_field: ClassVar[str] = "dice"

    name: Name = Field(default="", title="Weapon's name")
    dice: Annotated[WeaponDice, AS_READ] = Field(
        default="1d8", title="Damage dice, without Strength"
    )
    grip: GripId = "one-handed"
    threat: ThreatRange = 20
    multiplier: Multiplier = 2
    extra_dice: DamageText = Field(default="", title="Extra dice, never multiplied")
    bonus: Extra = Field(default=0, title="Weapon's bonus to attack")
    in_group: Flag = Field(default=True, title="It is of my feats' weapon group")
    parry_trait: Flag = Field(default=False, title="It has the parry trait · rasgo parada")
    effects: EffectsText = ""

    @property
    def title(self) -> str:
        return self.name or GRIPS[self.grip].name
