"""A kind of record, such as a roster: its name, its stored format and its limits."""

import time
from collections.abc import Callable, Mapping
from typing import Any, Generic

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.json_text import compact_json
from novus_widgets.core.value import spelled_out
from novus_widgets.storage.history import Held, History, HistoryStep

MOST_STORED = 500_000  # bytes of steps to undo and redo; a browser has room for ten times that


class Kind(Generic[Held]):
    """Describes a kind of record. By default each step holds the whole value, and old steps go."""

    name: str  # starts the id of each record
    noun: str
    format: str
    version = 1
    most_steps = 100
    most_bytes = 40_000_000
    if_unsaved = "Download it to be safe."
    is_personal = False  # a player has one, which every page and tab shares
    is_log = False  # every step counts, even one that changes nothing, and Undo stays within it
    most_in_a_browser: int | None = None  # only for settings, since the oldest are then deleted

    def title(self, value: Held) -> str:
        """Return the words that stand for a record in a list."""
        raise NotImplementedError

    def from_data(self, data: Any) -> Held:
        """Rebuild a value from the JSON data that `spelled_out` gave."""
        raise NotImplementedError

    def read_headerless(self, data: bytes) -> Held:
        """Read a value that the first release stored with no history."""
        raise InputError(f"This is not a saved {self.noun}.")

    def step_data(self, before: Held | None, after: Held) -> dict[str, Any]:
        """Return the JSON data that is stored for one step."""
        return {"value": spelled_out(after)}

    def step_reader(self, title: str) -> Callable[[Mapping[str, Any]], Held]:
        """Return a function that is given each step's data in turn, and returns its value."""
        return lambda step: self.from_data(step.get("value"))

    def step(self, before: Held | None, after: Held, is_swap: bool = False) -> HistoryStep[Held]:
        data = self.step_data(before, after) | ({"swap": True} if is_swap else {})
        if self.is_log and before is not None:  # a first step depends on its value alone
            data["time"] = round(time.time(), 3)
        return HistoryStep(after, compact_json(data), is_swap)

    def first(self, value: Held) -> History[Held]:
        """Return a history that holds only this value."""
        return History((self.step(None, value),))

    def extended(self, history: History[Held], value: Held) -> History[Held]:
        """Return the history with one more step, which leads to `value`."""
        return self.limited(history.then(self.step(history.present.value, value)))

    def limited(self, history: History[Held]) -> History[Held]:
        """Bring a history that has just grown within the limits, or raise an InputError."""
        if len(history.present.line) > self.most_bytes // 2 - MOST_STORED:
            raise InputError(f"This {self.noun} is too large to keep.")
        return history.shortened() if len(history.steps) > self.most_steps else history

    def stored_part(self, history: History[Held]) -> History[Held]:
        """Return the steps nearest to the present, as many as there is room for in a store."""
        while len(history.steps) > 2 and history.size > MOST_STORED:
            history = history.shortened()
        return history


def fields_in(data: Any) -> dict[str, Any]:
    """Return stored data, after checking that it can hold a value's fields."""
    if not isinstance(data, dict):
        raise InputError(f"cannot be {quoted(data)}.", field="value")
    return data
