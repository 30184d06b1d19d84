"""Dodge and Block: the rolls that a defender can make."""

from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np
from pydantic import Field

from novus_widgets.core.aliases import Aliased
from novus_widgets.core.fields import Bonus, Loose
from novus_widgets.core.modifiers import Modifiers, Term, active, terms_that_apply
from novus_widgets.core.wording import signed
from novus_widgets.dice.distribution import Distribution
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.novus.check import AgainstTN, Tn
from novus_widgets.novus.combat.condition_table import CONDITIONS, Condition
from novus_widgets.novus.combat.condition_terms import action_terms
from novus_widgets.novus.combat.conditions import (
    ARM_IN_USE,
    LEGS,
    UNHINDERED,
    Conditions,
    WoundSpot,
)
from novus_widgets.novus.combat.keywords import BOOST, RUNNING, moved_to_defense, own_keywords
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.ruleset.rulebook import Rulebook


def dodge_gain(book: Rulebook, margin: Any) -> Any:
    """Return what a Dodge adds to DEF, for one margin or an array of them."""
    return np.where(margin < 0, 0, book.combat.dodge_defense + margin // book.combat.dodge_step)


class DefenseResult(RollResult):
    """A Dodge or a Block, rolled. Only a Dodge gives a `defense_bonus`."""

    defense_bonus: int = 0


class Defense(AgainstTN, Playable[DefenseResult], Aliased):
    """What Dodge and Block have in common: an action roll that earns no points.

    Args:
        conditions: The defender's conditions. Keywords such as `dazed` read and change them.
        modifiers: Named amounts on the roll, such as {"Darkness": -2}.
    """

    bonus: Bonus = 0
    modifiers: Modifiers = ()
    conditions: Loose[Conditions] = UNHINDERED

    _aliases: ClassVar = {**own_keywords("defender"), "running": RUNNING}
    action: ClassVar[str]  # its id in the table of actions
    _limbs: ClassVar[tuple[WoundSpot, ...]] = ()  # those whose wounds hinder the roll
    if TYPE_CHECKING:
        dazed: bool = False

    @property
    def terms(self) -> tuple[Term, ...]:
        hindrances = action_terms(self.book, self.conditions, self._limbs)
        return (Term("Bonus", self.bonus), *hindrances, *active(self.modifiers))

    @classmethod
    def rows_that_matter(cls) -> list[Condition]:
        """Return the conditions that modify this roll or forbid it."""
        rows = CONDITIONS.values()
        return [row for row in rows if "actions" in row.modifiers or row.forbids_action(cls.action)]

    @property
    def warnings(self) -> tuple[str, ...]:
        """A sentence if the defender's conditions forbid this roll."""
        state = self.conditions.state_forbidding(self.action)
        text = f"The defender is {state}, so the rules forbid this {type(self).__name__}."
        return (text,) if state else ()

    def play(self, dice: Dice, whose: str = "the") -> DefenseResult:
        return DefenseResult(**dict(self._rolled(dice, whose, type(self).__name__)))

    def describe(self) -> str:
        return f"{type(self).__name__} at {signed(self.total_bonus)} against TN {self.target}"

    def figures(self) -> dict[str, float]:
        return {"chance": self.chance}


class Dodge(Defense):
    """A Dex Save, or Acrobatics in its place, that raises DEF for the round."""

    kind: ClassVar[str] = "novus.dodge"
    action: ClassVar[str] = "dodge"

    bonus: Bonus = Field(default=0, title="Dex Save or Acrobatics")

    _limbs: ClassVar = LEGS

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
    """Return the result of a Dodge whose total its player rolled elsewhere."""
    rolled = DefenseResult.as_called(total, dodge.target, name="Dodge")
    return rolled.replace(defense_bonus=int(dodge_gain(dodge.book, rolled.margin)))


class Block(Defense):
    """The defender's AB, rolled against the foe's. Success stops one attack.

    Args:
        foe_conditions: The foe's conditions, of which only the points moved to DEF count.
    """

    kind: ClassVar[str] = "novus.block"
    action: ClassVar[str] = "block"

    bonus: Bonus = Field(default=0, title="Your Attack Bonus")
    foe_bonus: Tn = Field(default=0, title="Foe's Attack Bonus")
    foe_conditions: Loose[Conditions] = UNHINDERED

    _aliases: ClassVar = {
        **Defense._aliases,
        "boost": BOOST,
        "to_defense": moved_to_defense("conditions", "Points you moved to DEF"),
        "foe_to_defense": moved_to_defense("foe_conditions", "Points the foe moved to DEF"),
    }
    _limbs: ClassVar = ("weapon arm", ARM_IN_USE)
    if TYPE_CHECKING:
        to_defense: int = 0
        foe_to_defense: int = 0

    @property
    def terms(self) -> tuple[Term, ...]:
        boost, moved = self.conditions.boost("attack"), self.conditions.to_defense
        own = terms_that_apply((boost, "Attack Boost", boost), (moved, "Moved to DEF", -moved))
        return (*super().terms, *own)

    @property
    def target(self) -> int:
        return self.book.combat.block_tn + self.foe_bonus - self.foe_to_defense
