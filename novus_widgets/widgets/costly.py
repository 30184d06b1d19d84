"""Runs a slow calculation only when the user presses a button, and shows a progress bar."""

from collections import deque
from collections.abc import Callable
from functools import partial
from time import monotonic

from novus_widgets.core.progress import Progress, Result
from novus_widgets.core.question import Question
from novus_widgets.views.blocks import Answer, Bar, Row
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import Button
from novus_widgets.widgets.panel import Panel

REDRAW_SECONDS = 0.2
REMEMBERED = 2  # fewer than any engine caches, so each of these is still quick to show


class CostlyWork:
    """Tracks a panel's slow calculations. `verb` labels the button, and `doing` the bar."""

    def __init__(self, panel: Panel, verb: str, doing: str) -> None:
        self._panel, self._verb, self._doing = panel, verb, doing
        self._done: deque[Question] = deque(maxlen=REMEMBERED)
        self._share: float | None = None
        self._drawn_at = 0.0

    def do(self, question: Question) -> None:
        """Work out a question, and remember that its answer is ready."""
        self.watch(question.work_out)
        self._done.append(question)

    def watch(self, work: Callable[[Progress], Result]) -> Result:
        """Run `work` and return its result, redrawing the progress bar while it runs."""
        self._drawn_at = monotonic()
        try:
            with self._panel.context.table_unlocked():
                return work(self._advance)
        finally:
            self._share = None

    def _advance(self, share: float) -> None:
        if monotonic() - self._drawn_at > REDRAW_SECONDS:
            self._share, self._drawn_at = share, monotonic()
            self._panel.show_progress()

    def bar(self) -> Content:
        """Return the progress bar while work is running, and otherwise None."""
        if self._share is None:
            return None
        return Bar([("", self._share)], 1, f"{self._doing}: {self._share:.0%} done")

    def waiting(self, question: Question, what: str = "this answer takes") -> Content:
        """Return the button or progress bar to show in place of a costly answer.

        Return None if the answer is ready or quick to calculate.
        """
        if (bar := self.bar()) or question in self._done or not question.is_costly:
            return bar
        button = Button(self._verb, partial(self.do, question), primary=True)
        return [Answer("Ready", f"{what} some seconds"), Row(button)]

    def on_request(self, question: Question) -> Content:
        """Like `waiting`, but return the button even if the answer is quick to calculate."""
        if (bar := self.bar()) or question in self._done:
            return bar
        return Row(Button(self._verb, partial(self.do, question)))
