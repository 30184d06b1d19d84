"""The core roll: dice plus a bonus against a Target Number."""

from typing import Annotated, Any, ClassVar, Literal

import numpy as np
from pydantic import Field

from novus_widgets.core.fields import Bonus, Flag, Name, Whole
from novus_widgets.core.modifiers import Modifiers, Term, active, total, with_modifiers
from novus_widgets.core.question import one_of
from novus_widgets.core.wording import signed
from novus_widgets.dice.distribution import Distribution
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.rolls.throw import dice_odds, throw
from novus_widgets.novus.ruleset.rulebook import Rulebook
from novus_widgets.novus.ruleset.rules import Ruled, rulebook

# Wider than a bonus, since a TN is often a bonus with more added.
TN = Whole(-10_000, 10_000)
Tn = Annotated[int, TN]


# These three functions take one margin or an array of them, so that odds and rolls can share them.
def boon_points(book: Rulebook, margin: Any) -> Any:
    return np.maximum(margin, 0) // book.rolls.boon_step


def snag_points(book: Rulebook, margin: Any) -> Any:
    return np.maximum(-margin, 0) // book.rolls.snag_step


def percentage(book: Rulebook, margin: Any) -> Any:
    done = book.rolls.percentage_base + book.rolls.percentage_step * margin
    return np.where(margin < 0, 0, np.minimum(done, 100))


class AgainstTN(Ruled):
    """Dice and `terms` against `target`: a skill roll, a Save, a Dodge, a Block or an attack."""

    @property
    def terms(self) -> tuple[Term, ...]:
        """The bonuses and modifiers that are added to the dice."""
        raise NotImplementedError

    @property
    def target(self) -> int:
        """The TN that the total must reach."""
        raise NotImplementedError

    @property
    def total_bonus(self) -> int:
        return total(self.terms)

    @property
    def margin(self) -> Distribution:
        return dice_odds(self.book) + (self.total_bonus - self.target)

    @property
    def chance(self) -> float:
        return dice_odds(self.book).at_least(self.target - self.total_bonus)

    def _as_described(self, path: str) -> tuple[int, str] | None:
        return with_modifiers(self.at(path), self.total_bonus) if path == "bonus" else None

    def _rolled(self, dice: Dice, whose: str, name: str, shift: int = 0) -> RollResult:
        thrown = throw(self.book, dice, whose)
        return RollResult(name=name, dice=thrown, terms=self.terms, tn=self.target + shift)


class Roll(AgainstTN, Playable[RollResult]):
    """What a Check and a Save have in common.

    Args:
        bonus: The skill or Save bonus that is added to the dice.
        modifiers: Named amounts on top of the bonus, such as {"Rope": 2, "Rain": -1}.
        name: What the roll is for, such as "Climb".
    """

    bonus: Bonus = Field(default=0, title="Bonus")
    tn: Tn
    modifiers: Modifiers = ()
    name: Name = Field(default="", title="Name")

    @property
    def terms(self) -> tuple[Term, ...]:
        return (Term("Bonus", self.bonus), *active(self.modifiers))

    @property
    def target(self) -> int:
        return self.tn

    @property
    def total(self) -> Distribution:
        return dice_odds(self.book) + self.total_bonus

    @property
    def boon_points(self) -> Distribution:
        return Distribution.constant(0)

    @property
    def snag_points(self) -> Distribution:
        return Distribution.constant(0)

    def play(self, dice: Dice, whose: str = "the", shift: int = 0) -> RollResult:
        """Roll it, with `shift` added to the TN."""
        rolled = self._rolled(dice, whose, self.name, shift)
        return rolled.replace(**self._earned(rolled.margin))

    def _earned(self, margin: int) -> dict[str, int]:
        """Return the points and the percentage that this margin earns, as fields of the result."""
        return {}

    def describe(self) -> str:
        roll = f"{signed(self.total_bonus)} against TN {self.target}"
        return f"{self.name}: {roll}" if self.name else roll

    def figures(self) -> dict[str, float]:
        return {
            "chance": self.chance,
            "boon_chance": self.boon_points.at_least(1),
            "snag_chance": self.snag_points.at_least(1),
        }


def _default_tn(name: str) -> Any:
    def from_rules(given: dict[str, Any]) -> int:
        return int(getattr(rulebook(given.get("rules", "standard")).rolls, name))

    return Field(default_factory=from_rules, title="Target Number (TN)")


class Check(Roll):
    """A skill roll, or a spell against its Casting TN. `unskilled` raises the TN it is given.

    Args:
        tn: The Target Number that the total must reach. By default, the ruleset's base TN.
        use: Whether it is a skill roll or a spell.
    """

    kind: ClassVar[str] = "novus.check"

    tn: Tn = _default_tn("base_tn")
    use: Literal["skill", "spell"] = "skill"
    unskilled: Flag = Field(default=False, title="No ranks in the skill")

    @property
    def target(self) -> int:
        return self.tn + self.unskilled * self.book.rolls.major_complication

    def _as_described(self, path: str) -> tuple[int, str] | None:
        if path == "tn":
            return with_modifiers(self.tn, self.target, "no ranks")
        return super()._as_described(path)

    @property
    def boon_points(self) -> Distribution:
        margin = self.margin
        return margin.map(lambda m: boon_points(self.book, m), (False, margin.endless[1]))

    @property
    def snag_points(self) -> Distribution:
        margin = self.margin
        return margin.map(lambda m: snag_points(self.book, m), (False, margin.endless[0]))

    @property
    def percentage(self) -> Distribution:
        """How much of the task gets done, from 0 to 100."""
        return self.margin.map(lambda m: percentage(self.book, m))

    def _earned(self, margin: int) -> dict[str, int]:
        rules = (boon_points, snag_points, percentage)
        return {rule.__name__: int(rule(self.book, margin)) for rule in rules}


class Save(Roll):
    """A roll to resist something. It earns no Boon or Snag Points, and is never unskilled.

    Args:
        tn: The Target Number that the total must reach. By default, the ruleset's Save TN.
    """

    kind: ClassVar[str] = "novus.save"

    tn: Tn = _default_tn("save_tn")

    def describe(self) -> str:
        return super().describe() if self.name else f"Save: {super().describe()}"


CheckOrSave = Annotated[Check | Save, one_of(Check, Save)]
