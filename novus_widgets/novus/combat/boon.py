"""One Combat Boon, as the table gives it."""

from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.card import Card
from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Flag, Name, Whole, Words
from novus_widgets.core.value import Value
from novus_widgets.core.wording import label, listed

if TYPE_CHECKING:
    from novus_widgets.novus.rules import Rulebook

EffectName = Literal[
    "add", "multiply", "die", "pierce",
    "bleed", "daze", "stun", "prone", "disarm", "death", "shuffle",
    "attack-boost", "defense-boost", "initiative-boost", "inspire", "reload",
    "second-attack", "second-foe", "note",
]  # fmt: skip
Stat = Literal["strength", "dexterity", "constitution"]

ON_DAMAGE = ("add", "multiply", "die", "pierce")
ON_FOE = ("bleed", "daze", "stun", "prone", "disarm", "death", "shuffle", "note")
BOOSTS = ("attack-boost", "defense-boost", "initiative-boost", "inspire")

# What `amount` may be, where not 0 to 100.
AMOUNTS = {
    "multiply": Whole(1, 10),
    "die": Whole(2, 100),  # its sides
    "disarm": Whole(2, 100),  # the sides of the die for the distance
    "daze": Whole(1, 100),  # rounds
    "stun": Whole(1, 100),  # rounds
    "second-attack": Whole(-100, 100),  # its modifier
}
# The only effects that each of these settings makes sense for.
ONLY_FOR = {
    "of": ("add",),
    "save": ON_FOE,
    "mind": ("daze", "stun", "death", "note"),
    "repeatable": ("bleed", "shuffle", "note", *BOOSTS),
}


class Boon(Value):
    id: Name
    name: Name = ""
    cost: Annotated[int, Whole(1, 100)]
    effect: EffectName
    amount: Annotated[int, Whole(-100, 100)] = 1  # "pierce" divides AR by it; 0 leaves none
    of: Literal["flat", "strength", "ranks", "base-damage"] = "flat"  # "add" is amount times this
    save: Stat | Literal["none"] = "none"
    save_step: Annotated[int, Whole(0, 100)] = 1  # the Save's TN rises by this a point earned
    group: Name = ""  # an attack buys at most one boon of a group
    excludes: tuple[Name, ...] = Field(default=(), max_length=100)
    needs: Literal["nothing", "edge", "bow", "melee", "ranged"] = "nothing"
    mind: Flag = False  # a head shot's extra points can buy it
    repeatable: Flag = False
    enabled: Flag = True
    text: Annotated[str, Words(400)] = ""  # what a "note" does

    @model_validator(mode="after")
    def _suits_its_effect(self) -> Self:
        AMOUNTS.get(self.effect, Whole(0, 100)).check(self.amount, "amount")
        for name, effects in ONLY_FOR.items():
            if (
                getattr(self, name) != Boon.model_fields[name].default
                and self.effect not in effects
            ):
                raise InputError(
                    f"is only for boons whose effect is {listed(effects, 'or')}.", field=name
                )
        return self

    @property
    def title(self) -> str:
        return self.name or label(self.id)

    def clashes_with(self, other: "Boon") -> bool:
        """Whether one attack may not buy both. It makes one second attack and strikes one more."""
        return self.id != other.id and (
            (self.group != "" and self.group == other.group)
            or (self.effect == other.effect and self.effect in ("second-attack", "second-foe"))
            or other.id in self.excludes
            or self.id in other.excludes
        )

    def cards(self, book: "Rulebook") -> list[Card]:
        return []
