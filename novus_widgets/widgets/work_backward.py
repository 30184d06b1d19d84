"""The "Work backward" control, which solves for a field's value."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING

from novus_widgets.core.question import Question
from novus_widgets.views.blocks import Fold, Note, Row, Section
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import Button, Choice, LiveOnly, TextBox, setter
from novus_widgets.widgets.costly import CostlyWork

if TYPE_CHECKING:
    from novus_widgets.whatif.solve import Solution

# It puts a solution to use, and returns the question that the page then has.
Use = Callable[["Solution"], Question]


class WorkBackward:
    """Finds the value of one of a question's `levers` that gives a wanted chance."""

    def __init__(self) -> None:
        self._work = CostlyWork("Find it", "Searching")
        self._lever = ""
        self._wanted = "75"
        self._outcome: tuple[Question, Content] | None = None  # shown only for that question

    def fold(self, question: Question, levers: Mapping[str, str], use: Use) -> Content:
        """Return the controls in a fold, or None if there is no field to solve for."""
        if not levers:
            return None
        lever = self._lever if self._lever in levers else next(iter(levers))
        then = partial(self._report, question, levers[lever], use)
        wanted = setter(self, "_wanted")
        controls = [
            TextBox("Wanted chance, %", self._wanted, wanted, "Such as 60%", pad="decimal"),
            Choice("By changing", levers, lever, setter(self, "_lever")),
            Button("Find it", partial(self._find, question, lever, then)),
        ]
        outcome = self._outcome and self._outcome[0] == question and self._outcome[1]
        found = self._work.progress((question, lever, self._wanted)) or outcome
        return LiveOnly(Fold("Work backward", [Row(controls), Section("", found, key="Found")]))

    def _find(self, question: Question, lever: str, then: Callable[["Solution"], None]) -> None:
        # Most pages never use this, and so need not load the solver.
        from novus_widgets.whatif.solve import read_percent, solution

        self._outcome = None
        search = solution(question, lever, "chance", read_percent(self._wanted, "Wanted chance"))
        self._work.start((question, lever, self._wanted), search, then)

    def _report(self, asked: Question, title: str, use: Use, found: "Solution") -> None:
        if found.is_in_reach:
            self._outcome = use(found), Note(found.describe(title), "good")
        else:
            self._outcome = asked, Note(f"{found.describe(title)} Nothing changed.", "warn")
