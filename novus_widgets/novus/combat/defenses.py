"""Dodge and Block: the rolls that a defender can make."""

from typing import Any, ClassVar

import numpy as np
from pydantic import Field

from novus_widgets.core.fields import Amount, Bonus, Flag
from novus_widgets.core.modifiers import Modifiers, Term, active
from novus_widgets.core.wording import signed
from novus_widgets.dice.distribution import Distribution
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.novus.check import AgainstTN, Tn
from novus_widgets.novus.rolls.roll_result import NO_DICE, RollResult, called_out
from novus_widgets.novus.ruleset.rulebook import Rulebook


def dodge_gain(book: Rulebook, margin: Any) -> Any:
    """What a Dodge adds to DEF, for one margin or an array of them."""
    return np.where(margin < 0, 0, book.combat.dodge_defense + margin // book.combat.dodge_step)


class DefenseResult(RollResult):
    """A Dodge or a Block, rolled. Only a Dodge gives a `defense_bonus`."""

    defense_bonus: int = 0


class Defense(AgainstTN, Playable[DefenseResult]):
    """What Dodge and Block have in common: an action roll that earns no points.

    Args:
        dazed: Whether the defender is dazed.
        modifiers: Named amounts on the roll, such as {"Darkness": -2}.
    """

    bonus: Bonus = 0
    dazed: Flag = Field(default=False, title="Dazed")
    modifiers: Modifiers = ()

    @property
    def terms(self) -> tuple[Term, ...]:
        dazed = [Term("Dazed", self.book.combat.dazed)] if self.dazed else []
        return (Term("Bonus", self.bonus), *dazed, *active(self.modifiers))

    def play(self, dice: Dice, whose: str = "the") -> DefenseResult:
        return DefenseResult(**dict(self._rolled(dice, whose, type(self).__name__)))

    def describe(self) -> str:
        return f"{type(self).__name__} at {signed(self.total_bonus)} against TN {self.target}"

    def figures(self) -> dict[str, float]:
        return {"chance": self.chance}


class Dodge(Defense):
    """A Dex Save, or Acrobatics in its place, that raises DEF for the round."""

    kind: ClassVar[str] = "novus.dodge"

    bonus: Bonus = Field(default=0, title="Dex Save or Acrobatics")

    @property
    def target(self) -> int:
        return self.book.rolls.save_tn

    @property
    def defense_bonus(self) -> Distribution:
        margin = self.margin
        return margin.map(lambda m: dodge_gain(self.book, m), (False, margin.endless[1]))

    def play(self, dice: Dice, whose: str = "the") -> DefenseResult:
        result = super().play(dice, whose)
        return result.replace(defense_bonus=int(dodge_gain(self.book, result.margin)))

    def figures(self) -> dict[str, float]:
        return {"chance": self.chance, "mean_defense_bonus": self.defense_bonus.mean}


def called_dodge(dodge: Dodge, total: int) -> DefenseResult:
    """The result of a total that its player rolled elsewhere."""
    rolled = DefenseResult(name="Dodge", dice=NO_DICE, terms=(called_out(total),), tn=dodge.target)
    return rolled.replace(defense_bonus=int(dodge_gain(dodge.book, rolled.margin)))


class Block(Defense):
    """The defender's AB, rolled against the foe's. Success stops one attack."""

    kind: ClassVar[str] = "novus.block"

    bonus: Bonus = Field(default=0, title="Your Attack Bonus")
    foe_bonus: Tn = Field(default=0, title="Foe's Attack Bonus")
    to_defense: Amount = Field(default=0, title="Points you moved to DEF")
    foe_to_defense: Amount = Field(default=0, title="Points the foe moved to DEF")

    @property
    def terms(self) -> tuple[Term, ...]:
        moved = [Term("Moved to DEF", -self.to_defense)] if self.to_defense else []
        return (*super().terms, *moved)

    @property
    def target(self) -> int:
        return self.book.combat.block_tn + self.foe_bonus - self.foe_to_defense
