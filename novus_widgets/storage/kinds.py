"""What sets one lasting thing apart from another: its name, its format and its limits."""

from collections.abc import Callable, Mapping
from typing import Any, Generic

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.json_text import compact_json
from novus_widgets.core.value import spelled_out
from novus_widgets.storage.history import Held, History, HistoryStep

MOST_STORED = 500_000  # bytes of steps to undo and redo; a browser has room for ten times that


class Kind(Generic[Held]):
    """By default each step holds the whole value, and the oldest steps are let go."""

    name: str  # starts the name of each stored one
    noun: str
    format: str
    version = 1
    most_steps = 100
    most_bytes = 40_000_000
    if_unsaved = "Download it to be safe."
    is_personal = False  # a player has one, which every page and tab shares
    is_log = False  # its steps are a record: each counts, and an earlier one opens with its own

    def title(self, value: Held) -> str:
        """What tells one from another in a list."""
        raise NotImplementedError

    def from_data(self, data: Any) -> Held:
        """The value that `spelled_out` gave this data for."""
        raise NotImplementedError

    def read_released(self, data: bytes) -> Held:
        """The value in what the first release stored, where that had no history."""
        raise InputError(f"This is not a saved {self.noun}.")

    def step_data(self, before: Held | None, after: Held) -> dict[str, Any]:
        return {"value": spelled_out(after)}

    def step_reader(self, title: str) -> Callable[[Mapping[str, Any]], Held]:
        """A function that is given each step's data in turn."""
        return lambda step: self.from_data(step.get("value"))

    def step(self, before: Held | None, after: Held, is_swap: bool = False) -> HistoryStep[Held]:
        data = self.step_data(before, after) | ({"swap": True} if is_swap else {})
        return HistoryStep(after, compact_json(data), is_swap)

    def first(self, value: Held) -> History[Held]:
        return History((self.step(None, value),))

    def limited(self, history: History[Held]) -> History[Held]:
        """A history that has just grown, brought within the limits."""
        if len(history.present.line) > self.most_bytes // 2 - MOST_STORED:
            raise InputError(f"This {self.noun} is too large to keep.")
        return history.shortened() if len(history.steps) > self.most_steps else history

    def stored_part(self, history: History[Held]) -> History[Held]:
        while len(history.steps) > 2 and history.size > MOST_STORED:
            history = history.shortened()
        return history


def fields_in(data: Any) -> dict[str, Any]:
    """Stored data that should hold a value's fields."""
    if not isinstance(data, dict):
        raise InputError(f"cannot be {quoted(data)}.", field="value")
    return data
