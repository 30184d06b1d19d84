"""One Combat Boon, as the table gives it."""

from functools import cache
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.card import Card
from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Flag, Name, Whole, Words
from novus_widgets.core.loading import read_data
from novus_widgets.core.value import Value
from novus_widgets.core.wording import counted, label, listed, signed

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

    @property
    def purpose(self) -> str:
        if self.effect in (*ON_DAMAGE, "second-attack", "second-foe"):
            return PURPOSES[0]
        return PURPOSES[1 if self.effect in ON_FOE else 2]

    def clashes_with(self, other: "Boon") -> bool:
        """Whether one attack may not buy both. It makes one second attack and strikes one more."""
        return self.id != other.id and (
            (self.group != "" and self.group == other.group)
            or (self.effect == other.effect and self.effect in ("second-attack", "second-foe"))
            or other.id in self.excludes
            or self.id in other.excludes
        )

    def describe(self, book: "Rulebook") -> str:
        """What the boon does, in a sentence or two."""
        does = _does(self, book)
        if self.save != "none":
            rise = "" if self.save_step == 1 else f"{self.save_step} × "
            tn = f"TN {book.rolls.save_tn} + {rise}the Boon Points earned"
            does += f" A {SAVE_NAMES[self.save]} at {tn} prevents it."
        return does + (" It can be bought again and again." if self.repeatable else "")

    def cards(self, book: "Rulebook") -> list[Card]:
        rivals = [each for each in book.boons.values() if each.enabled and self.clashes_with(each)]
        sentences = (
            (not self.enabled, "These rules do not use this boon."),
            (True, f"A Combat Boon for {counted(self.cost, 'Boon Point')}. {self.describe(book)}"),
            (self.needs in NEEDS, f"It needs {NEEDS.get(self.needs)}."),
            (rivals, f"It cannot be combined with {listed([r.title for r in rivals], 'or')}."),
            (self.mind, "A head shot's extra points can buy it."),
        )
        card = Card(
            id=self.id,
            title=self.title,
            text=" ".join(sentence for applies, sentence in sentences if applies),
            origin="combat",
            reading=_readings().get(self.id, ""),
            related=("combat-boons", *(rival.id for rival in rivals)),
            chapter="04-attacks-and-boons",
        )
        return [card]


@cache
def _readings() -> dict[str, str]:
    written = read_data("novus_widgets.novus", "boon_readings.toml")
    return {name: " ".join(text.split()) for name, text in written.items()}


def _does(boon: Boon, book: "Rulebook") -> str:
    amount, rounds, boost = boon.amount, counted(boon.amount, "round"), signed(boon.amount)
    added = str(amount) if boon.of == "flat" else f"{amount} × " * (amount != 1) + ADDED[boon.of]
    pierced = f"The foe's AR is divided by {amount}, rounding down."
    sentences: dict[EffectName, str] = {
        "add": f"Add {added} to the damage.",
        "multiply": f"Base Damage and margin together count {amount} times.",
        "die": f"Add 1d{amount} to the damage.",
        "pierce": pierced if amount else "The foe's AR does not count.",
        "bleed": f"The foe bleeds for {counted(amount, 'hit')} a round.",
        "daze": f"The foe acts at {signed(book.combat.dazed)} for {rounds}.",
        "stun": f"The foe cannot act for {rounds}.",
        "prone": f"The foe falls prone: {signed(book.combat.prone_foe)} to melee attacks on it.",
        "disarm": f"The foe's weapon flies 1 to {amount} ft in a random direction.",
        "death": "The foe dies.",
        "shuffle": f"You and the foe both shift {amount} ft.",
        "attack-boost": f"{boost} to your AB next round.",
        "defense-boost": f"{boost} to your DEF next round.",
        "initiative-boost": f"{boost} to your initiative next round.",
        "inspire": f"{boost} to each ally's initiative next round.",
        "reload": "Reload now, for no AP.",
        "second-attack": f"Attack again at {boost}: this foe, or another that you can see and "
        "reach (in melee, one next to you). A ranged weapon must be loaded.",
        "second-foe": "Your total also strikes at a second foe, for plain damage and no points: "
        f"one next to you in melee, or within {amount} ft of the first at range.",
        "note": boon.text or "The GM says what it does.",
    }
    return sentences[boon.effect]
