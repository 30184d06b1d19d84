"""The parts of a turn: a planned action, and the result of applying the rules to it."""

from collections.abc import Set
from typing import Annotated, Any, ClassVar, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from novus_widgets.core.errors import InputError, Remark, did_you_mean, quoted
from novus_widgets.core.fields import Loose, Name, Whole
from novus_widgets.core.value import Value
from novus_widgets.dice.sources import Dice
from novus_widgets.nord.strike import Strike, StrikeRoll
from novus_widgets.nord.tables import ACTIONS, TURN, Action, RowOf, Variant

COST = Whole(1, 100)
Cost = Annotated[int, COST]
MOST_STEPS = 20


class Step(Value):
    """One action of a plan. `way` picks one of its variants; `cost` is for those that vary.

    `weapon` is an index into the character's `weapons`. Without it, the one in hand is used.
    """

    _stored_if_set: ClassVar[tuple[str, ...]] = ("weapon",)

    action: Annotated[str, RowOf(ACTIONS, "action")]
    way: Name = ""
    cost: Cost | None = None
    weapon: Annotated[int, Whole(0, 100)] | None = None

    @model_validator(mode="after")
    def _suits_the_action(self) -> Self:
        row, card = self.row, f"nord.{self.action}"
        if self.way not in row.ways and (self.way or row.needs_way):
            hint = did_you_mean(self.way, row.ways) if row.ways else "Leave it out."
            why = (
                f"has no way called {quoted(self.way)}."
                if self.way
                else "needs a way to be chosen."
            )
            raise InputError(f"{row.name} {why} {hint}", field="way", rule=card)
        if self.cost not in (None, row.cost) and not (row.or_more and self.price > row.cost):
            raise InputError(f"{row.name} costs {row.price}.", field="cost", rule=card)
        return self

    @property
    def row(self) -> Action:
        return ACTIONS[self.action]

    @property
    def variant(self) -> Variant:
        return self.row.ways.get(self.way) or Variant(name="")

    @property
    def price(self) -> int:
        return self.variant.ends_it_for or self.cost or self.row.cost

    @property
    def name(self) -> str:
        return f"{self.row.name}, {self.variant.name}" if self.way else self.row.name

    @property
    def label(self) -> str:
        return f"{self.name} · {self.row.spanish}"


def _expand_shorthand(given: Any) -> Any:
    """Accept "walk" and "attack:ranged" as shorthand for steps."""
    if not isinstance(given, str):
        return given
    action, _, way = given.partition(":")
    return {"action": action, "way": way}


def _refuse_sets(given: Any) -> Any:
    if isinstance(given, Set):
        raise InputError("must be a list, since the order matters, and not a set.")
    return given


OneStep = Annotated[Loose[Step], BeforeValidator(_expand_shorthand)]
Steps = Annotated[
    Loose[tuple[Annotated[Step, BeforeValidator(_expand_shorthand)], ...]],
    Field(max_length=MOST_STEPS),
    BeforeValidator(_refuse_sets),
]


class Unfinished(Value):
    """A long action whose cost was partly paid on earlier turns."""

    step: Step
    paid: Cost

    @model_validator(mode="after")
    def _is_long_and_open(self) -> Self:
        rule, most = "nord.advanced-action", TURN["actions"]
        if self.step.price <= most:
            why = f"only an action that costs more than {most} is paid over several turns."
            raise InputError(why, field="step", rule=rule)
        if self.paid >= self.step.price:
            why = f"must be less than the action's cost of {self.step.price}."
            raise InputError(why, field="paid", rule=rule)
        return self


class Line(NamedTuple):
    """One step with the rules applied. `refusals` are the reasons why it is illegal."""

    step: Step
    cost: int
    subtypes: tuple[str, ...]
    penalty: int | None  # the multiple attack penalty, for an action with an attack roll
    strike: Strike | None
    provokes: tuple[Remark, ...]
    notes: tuple[Remark, ...]
    refusals: tuple[Remark, ...]
    readied: bool = False
    further: tuple[Strike, ...] = ()  # the rolls after `strike`, with several natural weapons

    @property
    def strikes(self) -> tuple[Strike, ...]:
        return (self.strike, *self.further) if self.strike else ()

    def play(self, dice: Dice, name: str) -> list[StrikeRoll]:
        return [
            strike.play(dice, f"{name}, weapon {number}" if self.further else name)
            for number, strike in enumerate(self.strikes, 1)
        ]
