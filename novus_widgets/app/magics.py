"""The `%odds` and `%roll` magics."""

from typing import Any

from IPython.core.error import UsageError
from IPython.core.magic import Magics, line_magic, magics_class, no_var_expand

from novus_widgets.core.errors import InputError
from novus_widgets.dice.notation import Formula
from novus_widgets.dice.sources import Playable
from novus_widgets.novus.ruleset.rules import HouseRules
from novus_widgets.whatif.one_line import read_line
from novus_widgets.whatif.other_readings import line_of, other_readings


def _warn_of_other_readings(line: str, but: list[str]) -> None:
    """Print how other dice rollers read the line, except `but`, which the answer itself shows."""
    for each in other_readings(line):
        if each.words not in but:
            print(each)


@magics_class
class WhatIfMagics(Magics):
    # Without `no_var_expand`, IPython would run whatever stands in braces as Python.
    @no_var_expand
    @line_magic
    def odds(self, line: str) -> Playable[Any]:
        """The odds of a line: `%odds +5 vs 18`, `%odds 2d10! + 5 >= 18`, `%odds 4d6kh3`."""
        question = self._question(line)
        shown = other_readings(line_of(question)) if isinstance(question, Formula) else []
        _warn_of_other_readings(line, but=[each.words for each in shown])
        return question

    @no_var_expand
    @line_magic
    def roll(self, line: str) -> Any:
        """Roll a line: `%roll 4d6kh3`, `%roll +5 vs 18`."""
        question = self._question(line)
        _warn_of_other_readings(line, but=[])
        return question.roll()

    def _question(self, line: str) -> Playable[Any]:
        variables = self.shell.user_ns if self.shell else {}
        named = {
            name: rules
            for name, rules in variables.items()
            if isinstance(rules, HouseRules) and not name.startswith("_")
        }
        try:
            return read_line(line, named=named)
        except InputError as error:
            raise UsageError(str(error)) from None  # shown as one line, with no traceback


def register(shell: Any) -> None:
    shell.register_magics(WhatIfMagics)
