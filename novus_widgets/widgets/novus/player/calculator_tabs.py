"""The play page's calculators, which are built when first opened and follow the saved settings."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.core.question import Question, to_data
from novus_widgets.core.rules_inside import rules_inside, with_rules
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.whatif.links import question_in
from novus_widgets.widgets.calculator import Calculator, explore
from novus_widgets.widgets.novus.calculators.roll_builder import RollBuilder

# By name, since a tab's code is loaded only when it is first opened.
CALCULATORS = {
    "dice": ("roll_builder", "RollBuilder"),
    "tn": ("tn_calculator", "TNCalculator"),
    "attack": ("attack", "AttackBuilder"),
    "boons": ("boon_picker", "BoonPicker"),
}


class CalculatorTabs:
    """Holds each tab's calculator. `on_change` gets the tab and the question that a user asks."""

    def __init__(self, on_change: Callable[[str, Question], object]) -> None:
        self.built: dict[str, Calculator[Any]] = {}
        self._on_change = on_change
        self._shown: dict[str, Any] = {}  # the saved question that each one shows, as JSON data
        self._is_showing = False

    def add(self, question: Question) -> str:
        """Build the calculator for a link's question, and return the tab that it belongs in."""
        calculator = explore(question)
        tabs = {name: tab for tab, (_, name) in CALCULATORS.items()}
        tab = tabs.get(type(calculator).__name__, "shared")
        self._watch(tab, calculator)
        self._shown[tab] = to_data(question)
        return tab

    def show(self, tab: str, saved: Any, rules: Rules) -> None:
        """Have a tab show a saved question, or its example if that is None, under these rules."""
        was_showing, self._is_showing = self._is_showing, True
        try:
            if tab not in self.built or saved != self._shown.get(tab):
                self._ask(tab, None if saved is None else question_in(saved))
                self._shown[tab] = saved
            if tab in CALCULATORS:
                _put_under(self.built[tab], rules)
        finally:
            self._is_showing = was_showing

    def in_full(self, tab: str) -> Calculator[Any]:
        """Return a tab's calculator, to be shown on that tab."""
        if isinstance(calculator := self.built[tab], RollBuilder):
            calculator.is_plain = False
        return calculator

    def plain_roll(self) -> Calculator[Any]:
        """Return the calculator of Dice, to be shown as a bonus, a TN and a Roll button."""
        if isinstance(calculator := self.built["dice"], RollBuilder):
            calculator.is_plain = True
        return calculator

    def _ask(self, tab: str, question: Any) -> None:
        if tab not in CALCULATORS:
            self._watch(tab, explore(question))
        elif calculator := self.built.get(tab):
            calculator.ask(question or calculator.example())
        else:
            module, name = CALCULATORS[tab]
            found = import_module(f"novus_widgets.widgets.novus.calculators.{module}")
            self._watch(tab, getattr(found, name)(question))

    def _watch(self, tab: str, calculator: Calculator[Any]) -> None:
        def changed(change: Any) -> None:
            if not self._is_showing:
                self._shown[tab] = to_data(change["new"])
                self._on_change(tab, change["new"])

        self.built[tab], calculator.is_in_play = calculator, True
        calculator.observe(changed, "value")


def _put_under(calculator: Calculator[Any], rules: Rules) -> None:
    if all(found == rules for _, found in rules_inside(calculator.value)):
        return
    try:
        calculator.ask(with_rules(calculator.value, rules))
    except InputError:  # it uses something that these rules lack, such as a house boon
        calculator.value = with_rules(calculator.example(), rules)
