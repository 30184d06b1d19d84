"""The widget that answers a question typed as one line, for people who write no code."""

from contextlib import suppress
from functools import partial
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.rules_inside import rules_inside, rules_of
from novus_widgets.dice.notation import Formula
from novus_widgets.dice.sources import Playable
from novus_widgets.dice.syntax_errors import NotationError
from novus_widgets.novus.ruleset.rules import Rules, rules_or_default
from novus_widgets.views.blocks import Fold, Row, Table
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import Report
from novus_widgets.whatif.one_line import corrected_line, read_line
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.controls import Button, LiveOnly, TextBox
from novus_widgets.widgets.notation import report_with_other_readings

EXAMPLES = {
    "+5 vs 18": "A Novus roll against TN 18",
    "save +3 vs 15": "A Novus Save",
    "+5 vs +7": "A Novus contest of two bonuses",
    "+7 vs AC 17": "A Nord attack",
    "2d6 + 3 >= 10": "Any dice against a number",
    "4d6kh3": "Four dice, keeping the highest three",
    "4d6-L": "The same roll, written as dropping the lowest",
    "(1d8 + 3) / 2": "Half of a roll, rounded down",
    "4dF + 2 >= 3": "Fate dice",
    "3d6!": "Dice that explode on their top face",
    "d20 > 3d6": "Dice against dice",
    "2d6ro1": "Rerolling each 1 once",
    "5d6cs>=5": "How many dice show 5 or more",
    "max(d6, d8)": "The higher of two rolls",
    "/r 1d8[fire] + 2": "A roll pasted from Roll20 or Foundry",
}
# The numbers that a line can hold, by the kind of question that it asks.
LEVERS = {
    "novus.check": {"tn": "TN", "bonus": "Bonus"},
    "novus.save": {"tn": "TN", "bonus": "Bonus"},
    "novus.opposed": {"first.bonus": "First side's bonus", "second.bonus": "Second side's bonus"},
    "nord.attack": {"ac": "Target's AC", "bonus": "Attack bonus"},
}


class WhatIf(Calculator[Playable[Any]]):
    """Shows the odds of a typed line such as "+5 vs 18". `value` is the line's question."""

    asks = (Playable,)
    explored = False

    def __init__(
        self, value: Playable[Any] | str = "+5 vs 18", rules: Rules | None = None, **options: Any
    ) -> None:
        self._rules = rules_or_default(rules)
        self._line = value if isinstance(value, str) else ""
        self._asked = ""  # the line that `value` came from; the box may hold a refused one
        self._offers: tuple[str, ...] = ()  # our spellings of a refused line
        super().__init__(self._read() if isinstance(value, str) else value, **options)
        self.changed()

    def _read(self) -> Playable[Any]:
        return read_line(self._line, self._rules)

    def _type(self, line: str) -> None:
        self._line = line  # kept even if it is refused, so that it can be corrected
        self._offers = ()
        try:
            self.value = self._read()
        except NotationError as error:
            self._offers = error.offers
            raise
        self._asked = line

    def changed(self) -> None:
        """Keep the line true to `value`: rewrite it after a correction, and otherwise clear it."""
        super().changed()
        with suppress(InputError):
            if self._read() == self.value:
                self._asked = self._line
                return  # so that "under …" in a line does not change the default rules
        line = self._asked if self.is_correcting else ""
        corrected = line and corrected_line(line, self.value, self._rules)
        if not corrected:
            self._rules = rules_of(self.value) or self._rules
            corrected = line and corrected_line(line, self.value, self._rules)
        self._line = self._asked = corrected
        self._offers = ()

    def ask(self, question: Playable[Any]) -> None:
        """Correct the question. If its rules change, parse the line again for the new base TN."""
        line, rules_were = self._line, rules_of(self.value)
        super().ask(question)
        if rules_of(question) == rules_were:
            return
        with suppress(InputError):
            again = read_line(line, self._rules)
            if all(rules == self._rules for _, rules in rules_inside(again)):
                self._type(line)

    def levers(self) -> dict[str, str]:
        if isinstance(self.value, Formula) and self.value.target is not None:
            return {"target": "Target"} if self.value.goal != "exactly" else {}
        return LEVERS.get(self.value.kind, {})

    def report(self) -> Report:
        if isinstance(self.value, Formula):
            return report_with_other_readings(self.value, self._asked, self._type)
        return super().report()

    def form(self) -> Blocks:
        yield Row(
            [
                TextBox("What if", self._line, self._type, "Such as +5 vs 18"),
                Button("Show the odds", lambda: self._type(self._line)),
            ]
        )
        yield bool(self._offers) and Row(
            [Button(f"Use {x}", partial(self._type, x), despite_errors=True) for x in self._offers]
        )
        rows: list[list[Content]] = [
            [Button(line, partial(self._type, line), despite_errors=True), it]
            for line, it in EXAMPLES.items()
        ]
        yield LiveOnly(Fold("What can I type?", Table([], rows)))
