"""A fighter's conditions: the one value that the odds, the roll, the planner and the tracker read.

These fields are part of saved fights and links, so they are never renamed. A new one needs a
default that leaves older fights as they were.
"""

from collections.abc import Collection
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import Field, create_model

from novus_widgets.core.fields import Amount, Flag, Name, Whole
from novus_widgets.core.value import Value
from novus_widgets.novus.combat.condition_table import CONDITIONS, Condition

MOST_TALLIED = 10**7
Tally = Annotated[int, Whole(0, MOST_TALLIED)]
Count = Annotated[int, Whole(-10_000, 10_000)]
Health = Literal["fighting", "helpless", "dead"]
Spot = Literal["weapon arm", "other arm", "left leg", "right leg", "head"]
# A question can have wounds on "the arm in use" without saying which arm that is.
WoundSpot = Spot | Literal["arm in use"]
Boosted = Literal["attack", "defense", "initiative"]

ARM_IN_USE: WoundSpot = "arm in use"
ARMS: tuple[Spot, ...] = ("weapon arm", "other arm")
LEGS: tuple[Spot, ...] = ("left leg", "right leg")
BOOSTED_NAMES: dict[Boosted, str] = {"attack": "AB", "defense": "DEF", "initiative": "initiative"}
NOW = 0  # outside a fight, rounds are counted from the present one


class Wound(Value):
    """What Called Shots have done to one spot."""

    spot: WoundSpot
    damage: Tally = Field(default=0, title="Total damage")
    blows: Amount = Field(default=0, title="Blows taken")
    useless: Flag = Field(default=False, title="Useless")


class Boost(Value):
    """A modifier that holds for one round."""

    name: Name
    on: Boosted
    amount: Count
    round: Tally


def _field_for(row: Condition) -> Any:
    annotation = Annotated[int, row.limits] if row.limits else Flag
    return annotation, Field(default=row.off, title=row.title)


if TYPE_CHECKING:

    class _FromTheTable(Value):
        """Type checkers cannot read the table, so this has the rows that some rule names."""

        bleeding: int = 0
        dazed: int = 0
        stunned: int = 0
        strain: int = 0
        surprised: bool = False
        prone: bool = False
        disarmed: bool = False
        unloaded: bool = False
        hasted: bool = False

else:
    _FromTheTable = create_model(
        "_FromTheTable", __base__=Value, **{id: _field_for(row) for id, row in CONDITIONS.items()}
    )


class Conditions(_FromTheTable):
    """A field for each row of the table of conditions, with wounds, boosts and the round so far."""

    health: Health = Field(default="fighting", title="Health")
    stable: Flag = Field(default=False, title="Stabilized")
    weapon_lost: Literal["dropped", "broken"] | None = None  # if it was a Snag that disarmed
    wounds: tuple[Wound, ...] = Field(default=(), max_length=6)
    boosts: tuple[Boost, ...] = Field(default=(), max_length=1000)
    owed: Amount = Field(default=0, title="AP owed to next round")

    actions: tuple[Name, ...] = Field(default=(), max_length=1000)  # this round's, by id
    cancel_at: Count | None = None  # the initiative count on which they canceled
    canceled_after: Amount = 0  # how many of `actions` came before that
    to_defense: Amount = Field(default=0, title="AB moved to DEF")
    dodge: Amount | None = Field(default=None, title="DEF from a Dodge")

    @property
    def fighting(self) -> bool:
        return self.health == "fighting"

    @property
    def can_act(self) -> bool:
        return self.fighting and self.disabled_by is None

    @property
    def active(self) -> list[Condition]:
        """The rows of the table for the conditions that the fighter has."""
        return [row for id, row in CONDITIONS.items() if getattr(self, id)]

    @property
    def disabled_by(self) -> Condition | None:
        """The condition that forbids every action, if the fighter has one."""
        return next((row for row in _DISABLING if getattr(self, row.id)), None)

    def forbidding(self, action_id: str) -> Condition | None:
        """Return a condition of the fighter's that forbids this action, if there is one."""
        return next((row for row in self.active if row.forbids_action(action_id)), None)

    def state_forbidding(self, action_id: str) -> str:
        """Return the word for what forbids this action, such as "helpless" or "stunned", or ""."""
        if not self.fighting:
            return self.health
        return row.adjective if (row := self.forbidding(action_id)) else ""

    def after_turn(self) -> Self:
        """Return the conditions with a turn taken off each that lasts a number of turns."""
        left = {row.id: getattr(self, row.id) - 1 for row in self.active if row.ends == "turns"}
        return self.replace(**left) if left else self

    def after_round(self) -> Self:
        """Return the conditions without the rows of the table that end with the round."""
        ended = [row for row in self.active if row.ends == "round"]
        return self.replace(**cleared(*ended)) if ended else self

    @property
    def is_hurried(self) -> bool:
        """Whether only the choices of a canceled action are left."""
        return self.surprised or self.cancel_at is not None

    @property
    def hurried_by(self) -> str:
        return "Surprised" if self.cancel_at is None else "Canceled action"

    def canceled(self, on_count: int = 0) -> Self:
        """Return the conditions after canceling. Actions stay, and AB moved to DEF goes back."""
        return self.replace(cancel_at=on_count, canceled_after=len(self.actions), to_defense=0)

    def wound(self, spot: WoundSpot) -> Wound:
        return next((each for each in self.wounds if each.spot == spot), None) or Wound(spot=spot)

    def with_wound(self, wound: Wound) -> Self:
        others = [old for old in self.wounds if old.spot != wound.spot]
        return self.replace(wounds=others if wound == Wound(spot=wound.spot) else [*others, wound])

    def useless(self, limbs: tuple[Spot, ...]) -> list[WoundSpot]:
        return [each.spot for each in self.wounds if each.useless and each.spot in limbs]

    def blows_on(self, limbs: Collection[WoundSpot]) -> int:
        """Return how many Called Shots have hit these limbs."""
        return sum(each.blows for each in self.wounds if each.spot in limbs)

    def boosts_on(self, on: Boosted, in_round: int = NOW) -> list[Boost]:
        return [each for each in self.boosts if (each.on, each.round) == (on, in_round)]

    def boost(self, on: Boosted, in_round: int = NOW) -> int:
        return sum(each.amount for each in self.boosts_on(on, in_round))


def cleared(*rows: Condition) -> dict[str, Any]:
    """Return the changes to a `Conditions` value that end these conditions."""
    names = [name for row in rows for name in (row.id, *row.details)]
    return {name: Conditions.model_fields[name].default for name in names}


_DISABLING = [row for row in CONDITIONS.values() if row.forbids == "everything"]
UNHINDERED = Conditions()
