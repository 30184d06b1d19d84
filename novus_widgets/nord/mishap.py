"""The table of magic mishaps."""

from typing import ClassVar

from pydantic import Field

from novus_widgets.core.fields import Flag
from novus_widgets.core.value import Value
from novus_widgets.dice.distribution import Distribution
from novus_widgets.dice.notation import FormulaRoll, odds
from novus_widgets.dice.sources import Dice, Playable
from novus_widgets.nord import d20
from novus_widgets.nord.damage import roll_formula
from novus_widgets.nord.fields import SpellLevel
from novus_widgets.nord.tables import MISHAPS, MishapRow, check_choice


def row_for(face: int) -> MishapRow:
    return next(row for row in MISHAPS.values() if face <= row.up_to)


def faces_of(mishap: str) -> list[int]:
    return [face for face in d20.FACES if row_for(face).id == mishap]


class MishapResult(Value):
    """The face thrown on the table, and the mishap's own dice if it has any."""

    face: int
    amount: FormulaRoll | None = None

    @property
    def row(self) -> MishapRow:
        return row_for(self.face)


class Mishap(Playable[MishapResult]):
    """A roll on the mishap table, after a confirmed fumble.

    Args:
        spell_level: The level of the spell that was fumbled.
    """

    kind: ClassVar[str] = "nord.mishap"

    spell_level: SpellLevel = Field(default=1, title="Spell level")
    instantaneous: Flag = Field(default=True, title="The spell is instantaneous")

    @property
    def chances(self) -> dict[str, float]:
        return {mishap: len(faces_of(mishap)) / d20.SIDES for mishap in MISHAPS}

    def dice_of(self, mishap: str) -> str:
        """Return the notation of the dice that a mishap rolls for this spell, or "" if none."""
        check_choice(mishap, MISHAPS, "mishap")
        own = MISHAPS[mishap].dice
        if own is None or (own.instantaneous_only and not self.instantaneous):
            return ""
        count = own.count * (self.spell_level if own.per_level else 1)
        return f"{count}d{own.sides}" if count else "0"

    @property
    def overload(self) -> Distribution:
        """The damage that an overload deals to the caster."""
        return odds(self.dice_of("overload"))

    def play(self, dice: Dice) -> MishapResult:
        face = dice.throw(d20.SIDES, "the mishap table")
        row = row_for(face)
        text = self.dice_of(row.id)
        amount = roll_formula(text, dice, f"the mishap, {row.name}") if text else None
        return MishapResult(face=face, amount=amount)

    def describe(self) -> str:
        return f"Mishap · Percance: a level {self.spell_level} spell"

    def figures(self) -> dict[str, float]:
        astray = sum(row_for(face).replaces for face in d20.FACES) / d20.SIDES
        return {"spell_astray_chance": astray, "mean_overload_damage": self.overload.mean}
