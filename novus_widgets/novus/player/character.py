"""The sheet of a player's own character: totals, skills, Saves and weapons."""

from typing import Annotated

from pydantic import Field

from novus_widgets.core.fields import Amount, Bonus, Flag, Name, Whole
from novus_widgets.core.value import Value
from novus_widgets.novus.combat import linked_fields, stats
from novus_widgets.novus.combat.weapons import HANDLING
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.ruleset.rules import Rules, rulebook

TOTALS = ("hits", "defense", "armor", "initiative")
ON_A_WEAPON = ("attack_bonus", "base_damage")


class NamedBonus(Value):
    """A skill or a Save. `dodges` marks the Dex Save and Acrobatics, whatever they are called."""

    name: Name = Field(default="", title="Name")
    bonus: Bonus = Field(default=0, title="Bonus")
    dodges: Flag = Field(default=False, title="Used for a Dodge")


class Character(Value):
    """A character's sheet. Each of `attacks` has one weapon's numbers, under the weapon's name.

    A total that the player has not entered is None.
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
        """The totals that the player has entered, by field name."""
        return {name: total for name in TOTALS if (total := getattr(self, name)) is not None}

    @property
    def can_roll(self) -> bool:
        return bool(self.skills or self.saves or self.attacks or self.totals)

    def fighter(self, armed: Fighter | None = None) -> Fighter:
        """Return the character as a `Fighter`, with one of their `attacks` in hand."""
        return (armed or Fighter()).replace(
            name=self.name or "Your character",
            dexterity_save=_dodge_bonus(self.saves),
            acrobatics=_dodge_bonus(self.skills),
            **self.totals,
        )


def _dodge_bonus(entries: tuple[NamedBonus, ...]) -> int | None:
    return next((each.bonus for each in entries if each.dodges), None)


def brought_along(before: Character, after: Character) -> dict[str, int]:
    """Return how much each total would change by, by path, after an edit of the weapons.

    DEF goes by the best ranks with any melee weapon.
    """
    book = rulebook(after.rules)
    gains: dict[str, int] = {}
    for place, pair in enumerate(zip(before.attacks, after.attacks, strict=True)):
        own = linked_fields.brought_along(book, *pair)
        gains |= {f"attacks.{place}.{name}": own[name] for name in ON_A_WEAPON if name in own}

    def from_ranks(character: Character) -> int:
        melee = (f.ranks for f in character.attacks if HANDLING[stats.weapon_kind(f).value].melee)
        return stats.defense_from_ranks(book, max(melee, default=0))

    if after.defense is not None and (gain := from_ranks(after) - from_ranks(before)):
        gains["defense"] = gain
    return gains


def weapon_name(armed: Fighter) -> str:
    return armed.name or "Weapon"
