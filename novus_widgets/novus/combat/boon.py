"""One Combat Boon: a row of data/boons.toml, with its description and its card."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Literal, Protocol, Self

from pydantic import Field, model_validator

from novus_widgets.core.card import Card
from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Flag, Name, Whole, Words
from novus_widgets.core.loading import read_data
from novus_widgets.core.value import Value
from novus_widgets.core.wording import counted, label, listed, signed
from novus_widgets.novus.combat.effects import EFFECTS, BoonEffect, effects_on, worded
from novus_widgets.novus.combat.numbers import CombatNumbers
from novus_widgets.novus.ruleset.numbers import RollNumbers

Stat = Literal["strength", "dexterity", "constitution"]

ON_DAMAGE, ON_FOE = effects_on("damage"), effects_on("foe")
BOOSTS = tuple(name for name, kind in EFFECTS.items() if kind.boosts)

PURPOSES = ("More damage", "Hinder the foe", "Help your side")
SAVE_NAMES = {"strength": "Str Save", "dexterity": "Dex Save", "constitution": "Con Save"}
ADDED = {
    "strength": "your Strength bonus",
    "ranks": "your ranks with the weapon",
    "base-damage": "your Base Damage once more",
}
NEEDS = {
    "edge": "a slashing or piercing weapon",
    "bow": "a bow",
    "melee": "a melee attack",
    "ranged": "a ranged attack",
}

# The only effects that each of these settings makes sense for.
ONLY_FOR = {
    "of": ("add",),
    "save": ON_FOE,
    "mind": ("daze", "stun", "death", "note"),
    "repeatable": ("bleed", "shuffle", "note", *BOOSTS),
}


class Numbers(Protocol):
    """The parts of a rulebook that a boon's description quotes."""

    @property
    def combat(self) -> CombatNumbers: ...
    @property
    def rolls(self) -> RollNumbers: ...


class Boon(Value):
    """One Combat Boon. docs/house-rules.md explains each field."""

    id: Name
    name: Name = ""
    cost: Annotated[int, Whole(1, 100)]
    effect: BoonEffect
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
        EFFECTS[self.effect].amounts.check(self.amount, "amount")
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

    @property
    def purpose(self) -> str:
        return PURPOSES[{"damage": 0, "blow": 0, "foe": 1}.get(EFFECTS[self.effect].on, 2)]

    def clashes_with(self, other: "Boon") -> bool:
        """Return whether one attack may not buy both boons.

        An attack buys at most one second attack and one second foe.
        """
        return self.id != other.id and (
            (self.group != "" and self.group == other.group)
            or (self.effect == other.effect and EFFECTS[self.effect].on == "blow")
            or other.id in self.excludes
            or self.id in other.excludes
        )

    def describe(self, book: Numbers) -> str:
        """Return what the boon does, in a sentence or two."""
        does = _does(self, book)
        if self.save != "none":
            rise = "" if self.save_step == 1 else f"{self.save_step} × "
            tn = f"TN {book.rolls.save_tn} + {rise}the Boon Points earned"
            does += f" A {SAVE_NAMES[self.save]} at {tn} prevents it."
        return does + (" You can buy it more than once." if self.repeatable else "")

    def card(self, book: Numbers, table: Iterable["Boon"]) -> Card:
        """Return the boon's rule card.

        `table` has all boons, to name those that it clashes with.
        """
        rivals = [each for each in table if each.enabled and self.clashes_with(each)]
        sentences = (
            (not self.enabled, "These rules do not use this boon."),
            (True, f"You can buy this Combat Boon for {counted(self.cost, 'Boon Point')}."),
            (True, self.describe(book)),
            (self.needs in NEEDS, f"It needs {NEEDS.get(self.needs)}."),
            (rivals, f"It cannot be combined with {listed([r.title for r in rivals], 'or')}."),
            (self.mind, "The extra Boon Points from a Called Shot to the head can buy it."),
        )
        return Card(
            id=self.id,
            title=self.title,
            text=" ".join(sentence for applies, sentence in sentences if applies),
            origin="combat",
            reading=_readings().get(self.id, ""),
            related=("combat-boons", *(rival.id for rival in rivals)),
            chapter="04-attacks-and-boons",
        )


@cache
def _readings() -> dict[str, str]:
    written = read_data("novus_widgets.novus", "boon_readings.toml")
    return {name: " ".join(text.split()) for name, text in written.items()}


def _does(boon: Boon, book: Numbers) -> str:
    amount = boon.amount
    times = "" if amount == 1 else f"{amount} × "
    return worded(
        EFFECTS[boon.effect].rule,
        amount,
        added=str(amount) if boon.of == "flat" else times + ADDED[boon.of],
        pierced=f"is divided by {amount}, rounding down" if amount else "does not count",
        dazed=signed(book.combat.dazed),
        prone=signed(book.combat.prone_foe),
        text=boon.text or "The GM says what it does.",
    )
