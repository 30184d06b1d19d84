"""A calculator's "Work backward" control, which solves for a field's value."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from novus_widgets.core.question import Question
from novus_widgets.views.blocks import Fold, Note, Row, Section
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import Button, Choice, LiveOnly, TextBox, setter

WANTED = "Wanted chance, %"


class WorkBackward:
    """Sets one of the calculator's `levers` to the value that gives a wanted chance."""

    def __init__(self, calculator: Any) -> None:
        self._calculator = calculator
        self._lever = ""
        self._wanted = "75"
        self._outcome: tuple[Question, Note] | None = None  # shown only for that question

    def fold(self, levers: Mapping[str, str]) -> Content:
        """Return the controls in a fold, or None if there is no field to solve for."""
        if not levers:
            return None
        lever = self._lever if self._lever in levers else next(iter(levers))
        controls = [
            TextBox(WANTED, self._wanted, setter(self, "_wanted"), "Such as 60%", pad="decimal"),
            Choice("By changing", levers, lever, setter(self, "_lever")),
            Button("Find it", partial(self._find, lever, levers[lever])),
        ]
        outcome = self._outcome and self._outcome[0] == self._calculator.value and self._outcome[1]
        return LiveOnly(Fold("Work backward", [Row(controls), Section("", outcome, key="Found")]))

    def _find(self, lever: str, title: str) -> None:
        # Most pages never use this, and so need not load the solver.
        from novus_widgets.whatif.solve import read_percent, solution

        calculator, self._outcome = self._calculator, None
        chance = read_percent(self._wanted, "Wanted chance")
        found = calculator.work.watch(partial(solution, calculator.value, lever, "chance", chance))
        if found.is_in_reach:
            calculator.ask(found.question)
            calculator.work.do(found.question)
            self._outcome = (calculator.value, Note(found.describe(title), "good"))
        else:
            self._outcome = (
                calculator.value,
                Note(f"{found.describe(title)} Nothing changed.", "warn"),
            )
