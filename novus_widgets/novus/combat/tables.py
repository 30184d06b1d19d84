"""The rows of the tables of Skill Boons, Snags, weapons and armor."""

from typing import Annotated, Literal, Self

from pydantic import model_validator

from novus_widgets.core.fields import Amount, Flag, Name, Whole, Words
from novus_widgets.core.value import Value
from novus_widgets.novus.combat.effects import EFFECTS, SnagEffect
from novus_widgets.novus.fighter import WeaponKind

Use = Literal["skill", "spell", "combat"]


class Buyable(Value):
    """A Skill Boon or a Snag."""

    name: Name
    cost: Annotated[int, Whole(1, 100)]
    text: Annotated[str, Words(400)]
    most: Annotated[int, Whole(1, 100)] = 1  # how often one roll can buy it
    starred: Flag = False  # starred bonuses never apply together
    only: Use | Literal["any"] = "any"
    enabled: Flag = True

    @property
    def title(self) -> str:
        return self.name

    @property
    def repeatable(self) -> bool:
        return self.most > 1

    def describe(self, book: object = None) -> str:
        again = f" It can be bought up to {self.most} times." if self.repeatable else ""
        return self.text + again + (" ★" if self.starred else "")


class Snag(Buyable):
    """`effect` is what it does to an attacker. `amount` is a die's sides, a factor or rounds."""

    effect: SnagEffect = "note"
    amount: Annotated[int, Whole(0, 100)] = 1

    @model_validator(mode="after")
    def _suits_its_effect(self) -> Self:
        EFFECTS[self.effect].amounts.check(self.amount, "amount")
        return self


class Weapon(Value):
    name: Name
    rating: Amount
    weapon_kind: WeaponKind
    two_handed: Flag = False
    loading: Name = ""  # its action, where its kind has several


class Armor(Value):
    name: Name
    rating: Amount
    dexterity: Annotated[int, Whole(-100, 0)] = 0
