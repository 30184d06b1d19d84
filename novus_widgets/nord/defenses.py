"""What a dodge and a parry each do to an attack."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Bonus, Flag, Labels, Whole
from novus_widgets.core.modifiers import Term, total
from novus_widgets.nord import d20
from novus_widgets.nord.character import Character
from novus_widgets.nord.fields import (
    DodgePenaltyWhen,
)
from novus_widgets.nord.incoming_attacks import Defense, Outcome
from novus_widgets.nord.tables import DODGE, FEATS, PARRY

SizeGap = Annotated[int, Whole(-8, 8), Field(title="Sizes by which the attacker is larger")]
Missile = Annotated[
    Literal["ordinary", "very-large", "touch-spell"],
    Labels(
        {
            "ordinary": "An arrow, or the like",
            "very-large": "A very large missile",
            "touch-spell": "A ranged touch spell",
        }
    ),
    Field(title="What is shot at you"),
]


class Dodge(Defense):
    """An Acrobatics check that raises AC against one attack, and may lower it against the rest.

    Args:
        improved: Whether you have Improved Dodge.
        dodge_penalty_when: When a dodge lowers your AC against later attacks.
    """

    kind: ClassVar[str] = "nord.dodge"
    noun: ClassVar[str] = "dodge"
    test: ClassVar[d20.Test] = d20.passes

    acrobatics: Bonus = Field(default=0, title="Your Acrobatics · Acrobacias")
    improved: Flag = Field(default=False, title=FEATS["improved-dodge"].label)
    dodge_penalty_when: DodgePenaltyWhen = "success"

    def _character_fields(self, character: Character) -> dict[str, Any]:
        own = {
            "acrobatics": character.skill("acrobatics"),
            "improved": character.has("improved-dodge"),
        }
        return super()._character_fields(character) | own

    @property
    def terms(self) -> tuple[Term, ...]:
        return (Term("Acrobatics", self.acrobatics),)

    def _total_needed(self, attack_total: int) -> int:
        return attack_total + DODGE["improved_dc" if self.improved else "dc"]

    def ac_after(self, worked: bool) -> int:
        return self.unopposed_ac + (
            DODGE["improved_bonus" if self.improved else "bonus"] if worked else 0
        )

    def lowers_later_ac(self, worked: bool) -> bool:
        """Whether the dodge lowers your AC against later attacks."""
        return self.dodge_penalty_when in ("always", "success" if worked else "failure")

    def _outcome(self, face: int, bonus: int, worked: bool, later: int = 0) -> Outcome:
        ac = self.ac_after(worked) + later
        penalty = DODGE["later_penalty"] if self.lowers_later_ac(worked) else 0
        return Outcome(d20.hits(face, bonus, ac), ac, worked, -penalty)


class Parry(Defense):
    """An attack roll against an attack. `parry_bonus` is the attack bonus, before any penalty.

    Args:
        improved: Whether you have Improved Parry.
        deflect_arrows: Whether you have Deflect Arrows.
    """

    kind: ClassVar[str] = "nord.parry"
    noun: ClassVar[str] = "parry"
    test: ClassVar[d20.Test] = d20.hits

    parry_bonus: Bonus = Field(default=0, title="Your attack bonus")
    size_gap: SizeGap = 0
    improved: Flag = Field(default=False, title=FEATS["improved-parry"].label)
    for_ally: Flag = Field(default=False, title="For an ally within your reach")
    parry_trait: Flag = Field(default=True, title="Your weapon or shield has the parry trait")
    ranged: Flag = Field(default=False, title="The attack is ranged")
    deflect_arrows: Flag = Field(default=False, title=FEATS["deflect-arrows"].label)
    missile: Missile = "ordinary"

    @model_validator(mode="after")
    def _can_parry(self) -> Self:
        if not (self.parry_trait or self.improved):
            why = "a parry needs a weapon or shield with the parry trait, or Improved Parry."
            raise InputError(why, field="parry_trait", rule="nord.parry")
        if self.ranged and not self.deflect_arrows:
            why = f"parrying a ranged attack needs {FEATS['deflect-arrows'].label}."
            raise InputError(why, field="ranged", rule="nord.deflect-arrows")
        if self.ranged and self.missile != "ordinary":
            why = "not even Deflect Arrows stops a very large missile or a ranged touch spell."
            raise InputError(why, field="missile", rule="nord.deflect-arrows")
        if self.ranged and self.for_ally:
            why = "a ranged attack can be parried only if it is aimed at you."
            raise InputError(why, field="for_ally", rule="nord.deflect-arrows")
        return self

    def _character_fields(self, character: Character) -> dict[str, Any]:
        own = super()._character_fields(character) | parry_fields(character)
        if self.for_ally:
            del own["ac"]
        return own | {"improved": character.improved_parry}

    @property
    def unopposed_ac(self) -> int:
        return self.ac if self.for_ally else super().unopposed_ac

    @property
    def penalties(self) -> tuple[Term, ...]:
        base = PARRY["ally_penalty" if self.for_ally else "penalty"]
        size = PARRY["per_size"] * self.size_gap
        if self.improved:
            base -= PARRY["relief"]
            size -= PARRY["relief"] * (self.bab // PARRY["bab_per_relief"])
        name = "Parrying for an ally" if self.for_ally else "Parrying"
        return d20.nonzero(Term(name, -max(0, base)), Term("Larger attacker", -max(0, size)))

    @property
    def terms(self) -> tuple[Term, ...]:
        bonus = Term("Attack bonus", self.parry_bonus)
        return (bonus, *self.penalties, *d20.nonzero(self.effect.to_hit))

    def _total_needed(self, attack_total: int) -> int:
        return attack_total

    def ac_after(self, worked: bool) -> int:
        return self.unopposed_ac - (0 if worked or self.for_ally else PARRY["failure_penalty"])

    def _outcome(self, face: int, bonus: int, worked: bool, later: int = 0) -> Outcome:
        ac = self.ac_after(worked) + later
        return Outcome(not worked and d20.hits(face, bonus, ac), ac, worked)


def parry_fields(character: Character) -> dict[str, Any]:
    """Return the values that a character gives to the fields of a parry."""
    terms = character.parry_attack
    return {
        "parry_bonus": total(terms or character.attack()),
        "parry_trait": terms is not None,
        "deflect_arrows": character.has("deflect-arrows"),
    }
