"""Ignores taps that were made on an outdated page, or right after an entry was refused."""

from typing import NamedTuple

from novus_widgets.widgets.controls import Button, Number, TextBox
from novus_widgets.widgets.live_page import LivePage

NOTHING_DONE = "Your tap did nothing because of this. Correct the entry, then tap again."


class Tap(NamedTuple):
    """A message from a control. `seen` is the serial number of the page that the user saw."""

    id: str
    seen: int
    is_double: bool = False  # it is the second tap of a double tap


class _Answer(NamedTuple):
    serial: int  # of the page that was drawn after a button's last tap
    may_repeat: bool


class TapFilter:
    """Records the taps that a panel has handled, to decide whether a new one counts."""

    def __init__(self) -> None:
        self.caught_up = 0  # the serial of the first page with another browser tab's changes
        self._answers: dict[str, _Answer] = {}
        self._has_held_back = False

    def is_stale(self, tap: Tap, page: LivePage) -> bool:
        """Return whether the control is gone or disabled, or a button's tap is outdated."""
        control = page.controls.get(tap.id)
        if control is None or control.disabled:
            return True
        if not isinstance(control, Button):
            return False
        last = self._answers.get(tap.id)
        is_second = last is not None and (tap.is_double or tap.seen < last.serial)
        may_repeat = control.repeats and last is not None and last.may_repeat
        return tap.seen < self.caught_up or (is_second and not may_repeat)

    def admit(self, tap: Tap, page: LivePage) -> str:
        """Record a tap that is not stale. Return an error to show instead, or "" if it counts.

        After a refused entry, a button would act on the last valid value, which the user did not
        intend. So the first tap is blocked, and only a second one acts on that value.
        """
        control, had_held_back = page.controls[tap.id], self._has_held_back
        self._has_held_back = False
        if not isinstance(control, Button):
            return ""
        is_refused = isinstance(page.controls.get(page.error_id), Number | TextBox)
        self._has_held_back = is_refused and not (had_held_back or control.despite_errors)
        self._answers = {id: each for id, each in self._answers.items() if id in page.controls}
        self._answers[tap.id] = _Answer(page.serial + 1, control.repeats and not is_refused)
        return f"{page.error}\n{NOTHING_DONE}" if self._has_held_back else ""
