"""A foe, as far as a player knows it."""

from typing import Annotated, Self

from pydantic import Field

from novus_widgets.core.fields import Amount, Bonus, Flag, Whole
from novus_widgets.core.value import Value
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.conditions import Conditions, Tally
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.combat.setup import CalledShot
from novus_widgets.novus.fighter import Fighter

MOST_HITS = 10_000
Hits = Annotated[int, Whole(1, MOST_HITS)]
# What changes in the course of a fight. The other fields can only be learned.
PASSING = ("hits", "full_hits", "arm_damage", "leg_damage", "head_damage", "prone", "surprised")


class Foe(Value):
    """None is not known."""

    defense: Bonus | None = Field(default=None, title="Foe's DEF")
    armor: Amount | None = Field(default=None, title="Foe's AR")
    hits: Hits | None = Field(default=None, title="Foe's hits")
    full_hits: Hits | None = None
    constitution: Amount | None = Field(default=None, title="Foe's Con value")
    arm_armor: Amount = Field(default=0, title="AR worn on the arm")
    leg_armor: Amount = Field(default=0, title="AR worn on the leg")
    head_armor: Amount = Field(default=0, title="AR worn on the head")
    arm_damage: Tally = Field(default=0, title="Damage to the arm")
    leg_damage: Tally = Field(default=0, title="Damage to the leg")
    head_damage: Tally = Field(default=0, title="Damage to the head")
    prone: Flag = Field(default=False, title="Foe is prone")
    surprised: Flag = Field(default=False, title="Foe is surprised")

    def as_target(self, spot: CalledShot | None) -> dict[str, object]:
        """The fields of an `Attack` on it."""
        worn = {name: self.at(name) for name in ("arm_armor", "leg_armor", "head_armor")}
        defender = Fighter(
            name="the foe",
            defense=self.defense or 0,
            armor=self.armor or 0,
            hits=self.hits or MOST_HITS,
            constitution=self.constitution,
            **worn,
        )
        return {
            "defender": defender,
            "foe_conditions": Conditions(prone=self.prone, surprised=self.surprised),
            "foe_hits_unknown": self.hits is None,
            "called_shot": spot,
            "spot_damage": self.at(f"{spot}_damage") if spot else 0,
        }

    def standing_as(self, other: "Foe") -> Self:
        return self.replace(**{name: other.at(name) for name in PASSING})

    def after(self, result: AttackResult) -> Self:
        """As a blow left it. For one that fell, a fresh one of its kind."""
        if result.health != "fighting":
            return self.standing_as(Foe(hits=self.full_hits, full_hits=self.full_hits))
        spot = result.attack.called_shot
        wound = {f"{spot}_damage": result.spot_damage} if spot else {}
        hits = self.hits and result.hits_left
        return self.replace(hits=hits, prone=result.foe_after.prone, **wound)


_RAIDER: Fighter = Attack.model_fields["defender"].default
EXAMPLE = Foe(
    defense=_RAIDER.defense, armor=_RAIDER.armor, hits=_RAIDER.hits, full_hits=_RAIDER.hits
)
