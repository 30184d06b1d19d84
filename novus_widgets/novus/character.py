"""A player's own character: the rolls that they make again and again."""

from pydantic import Field

from novus_widgets.core.fields import Bonus, Name
from novus_widgets.core.value import Value
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.rules import Rules


class NamedBonus(Value):
    name: Name = Field(default="", title="Name")
    bonus: Bonus = Field(default=0, title="Bonus")


class Character(Value):
    """Each attack is the character as a fighter with one weapon, named after that weapon."""

    name: Name = Field(default="", title="Character's name")
    skills: tuple[NamedBonus, ...] = Field(default=(), max_length=40)
    saves: tuple[NamedBonus, ...] = Field(default=(), max_length=12)
    attacks: tuple[Fighter, ...] = Field(default=(), max_length=12)
    rules: Rules = "standard"

    @property
    def can_roll(self) -> bool:
        return bool(self.skills or self.saves or self.attacks)
