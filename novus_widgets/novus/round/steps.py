"""One thing done in a round: an action from the table, or one of the GM's own."""

from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Flag, Loose, Name
from novus_widgets.core.value import Value
from novus_widgets.novus.round.numbers import Action, Ap, CancelChoice, RoundNumbers

OWN_KINDS = {
    "simple": "Simple action",
    "complex": "Complex action",
    "simultaneous": "Simultaneous actions",
}
MOST_STEPS = 30


class Step(Value):
    """`action` is an id in the table, or "simple", "complex" or "simultaneous" with its `ap`."""

    action: Name
    name: Name = Field(default="", title="What you do")
    ap: Ap | None = Field(default=None, title="AP")
    roll: Name = Field(default="", title="Roll it calls for")
    parts: tuple[Name, ...] = Field(default=(), max_length=5)  # table actions done together
    fast: Flag = Field(default=False, title="Fast Attack")
    defensive: Flag = Field(default=False, title="Defensive spell")

    @model_validator(mode="after")
    def _priced_once(self) -> Self:
        if self.own and self.ap is None:
            raise InputError(
                f"is needed, since the GM sets the AP of a {self.action} action.", field="ap"
            )
        if not self.own and self.ap is not None:
            raise InputError("comes from the table for this action, so leave it out.", field="ap")
        if self.parts and self.action != "simultaneous":
            raise InputError("are only for a simultaneous action.", field="parts")
        return self

    @property
    def own(self) -> bool:
        return self.action in OWN_KINDS

    @property
    def ids(self) -> tuple[str, ...]:
        """The table's actions that it is made of."""
        return self.parts if self.own else (self.action,)

    def actions(self, numbers: RoundNumbers) -> list[Action]:
        return [numbers.action(action_id) for action_id in self.ids]

    def cost(self, numbers: RoundNumbers) -> int:
        return numbers.cost(self.action, self.fast) if self.ap is None else self.ap

    def can_be_fast(self, numbers: RoundNumbers) -> bool:
        return not self.own and numbers.action(self.action).fast

    def title(self, numbers: RoundNumbers) -> str:
        listed = " + ".join(action.name for action in self.actions(numbers))
        name = self.name or listed or OWN_KINDS[self.action]
        return f"{name} (Fast Attack)" if self.fast else name

    def label(self, numbers: RoundNumbers) -> str:
        """Return the title with the cost, such as "Stand up (2 AP)"."""
        defensive = ", defensive" if self.defensive else ""
        return f"{self.title(numbers)}{defensive} ({self.cost(numbers)} AP)"

    def can_be_defensive(self, numbers: RoundNumbers) -> bool:
        return not self.own and numbers.action(self.action).on_cancel == "defensive-spell"

    def cancel_choice(self, numbers: RoundNumbers) -> CancelChoice:
        """Which of the six choices it is, when it replaces a canceled action."""
        choice = "other" if self.own else numbers.action(self.action).on_cancel
        return "other" if choice == "defensive-spell" and not self.defensive else choice


def _spelled_out(given: Any) -> Any:
    """Let "dodge" stand for Step(action="dodge")."""
    if not isinstance(given, list | tuple):
        return given
    return [{"action": item} if isinstance(item, str) else item for item in given]


Steps = Annotated[
    Loose[tuple[Step, ...]], Field(max_length=MOST_STEPS), BeforeValidator(_spelled_out)
]
