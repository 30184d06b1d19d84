"""A value with its past and its undone future."""

from dataclasses import dataclass, replace
from typing import Generic, Self, TypeVar

from novus_widgets.core.errors import InputError

Held = TypeVar("Held")


@dataclass(frozen=True)
class HistoryStep(Generic[Held]):
    value: Held
    line: bytes  # its stored form, made once
    is_swap: bool = False  # release 2 stored a switch to another record as a step like this


@dataclass(frozen=True)
class History(Generic[Held]):
    """The first step cannot be undone. `undone` counts the last ones, which can be redone."""

    steps: tuple[HistoryStep[Held], ...]
    undone: int = 0

    @property
    def done(self) -> tuple[HistoryStep[Held], ...]:
        return self.steps[: len(self.steps) - self.undone]

    @property
    def present(self) -> HistoryStep[Held]:
        return self.steps[-1 - self.undone]

    @property
    def can_undo(self) -> bool:
        return self.undone < len(self.steps) - 1

    @property
    def can_redo(self) -> bool:
        return self.undone > 0

    @property
    def size(self) -> int:
        return sum(len(step.line) + 2 for step in self.steps)

    def then(self, step: HistoryStep[Held]) -> Self:
        """Return the history with this step as its present one. Undone steps are dropped."""
        return replace(self, steps=(*self.done, step), undone=0)

    def with_present(self, step: HistoryStep[Held]) -> Self:
        """Return the history with this step in place of its present one."""
        *before, _ = self.done
        return replace(self, steps=(*before, step, *self.steps[len(self.done) :]))

    def undo(self) -> Self:
        if not self.can_undo:
            raise InputError("There is nothing to undo.")
        return replace(self, undone=self.undone + 1)

    def redo(self) -> Self:
        if not self.can_redo:
            raise InputError("There is nothing to redo.")
        return replace(self, undone=self.undone - 1)

    def shortened(self) -> Self:
        """Return the history without the step that is farthest from the present."""
        if self.undone > len(self.steps) - 1 - self.undone:
            return replace(self, steps=self.steps[:-1], undone=self.undone - 1)
        return replace(self, steps=self.steps[1:])
