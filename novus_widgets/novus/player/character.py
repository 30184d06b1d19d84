"""A player's own character: their totals, and the rolls that they make again and again."""

from typing import Annotated

from pydantic import Field

from novus_widgets.core.fields import Amount, Bonus, Name, Whole
from novus_widgets.core.value import Value
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.ruleset.rules import Rules

TOTALS = ("hits", "defense", "armor", "initiative")


class NamedBonus(Value):
    name: Name = Field(default="", title="Name")
    bonus: Bonus = Field(default=0, title="Bonus")


class Character(Value):
    """Each attack is the character as a fighter with one weapon, named after that weapon.

    A total left at None is not known, as in the first release's characters.
    """

    name: Name = Field(default="", title="Character's name")
    skills: tuple[NamedBonus, ...] = Field(default=(), max_length=201)  # all that a roster can give
    saves: tuple[NamedBonus, ...] = Field(default=(), max_length=12)
    attacks: tuple[Fighter, ...] = Field(default=(), max_length=12)
    rules: Rules = "standard"
    hits: Annotated[int, Whole(1, 10_000)] | None = Field(default=None, title="Full hits")
    defense: Bonus | None = Field(default=None, title="Defense (DEF)")
    armor: Amount | None = Field(default=None, title="Armor (AR)")
    initiative: Bonus | None = Field(default=None, title="Initiative")

    @property
    def totals(self) -> dict[str, int]:
        """Those that are known."""
        return {name: total for name in TOTALS if (total := getattr(self, name)) is not None}

    @property
    def can_roll(self) -> bool:
        return bool(self.skills or self.saves or self.attacks or self.totals)

    def fighter(self, armed: Fighter | None = None) -> Fighter:
        """The character as the rules of combat take them, with one of their `attacks` in hand."""
        return (armed or Fighter()).replace(
            name=self.name or "Your character",
            dexterity_save=_bonus_named(self.saves, "dex"),
            acrobatics=_bonus_named(self.skills, "acrobatics"),
            **self.totals,
        )


def _bonus_named(entries: tuple[NamedBonus, ...], start: str) -> int | None:
    named = (each.bonus for each in entries if each.name.strip().casefold().startswith(start))
    return next(named, None)


def weapon_name(armed: Fighter) -> str:
    return armed.name or "Weapon"
