"""The odds look-up. Every answer is computed here, and the page only selects one."""

from typing import Any

from novus_widgets.core.wording import signed
from novus_widgets.novus.check import Check
from novus_widgets.novus.ruleset.rules import BUILT_IN, Rules, rulebook
from novus_widgets.views.page import Page
from novus_widgets.views.registry import report

BONUSES = range(-10, 41)
TNS = range(1, 61)


def look_up(rules: Rules) -> dict[str, Any]:
    """Return the page's data: its choices, and each ruleset's answers with a grid of indexes."""
    rulesets = list(dict.fromkeys([rules, *BUILT_IN]))
    return {
        "bonuses": [signed(bonus) for bonus in BONUSES],
        "tns": [str(tn) for tn in TNS],
        "titles": [rulebook(each).title for each in rulesets],
        "first_bonus": "+5",
        "first_tn": str(rulebook(rules).rolls.base_tn),
        "tables": [_table(each) for each in rulesets],
    }


def _table(rules: Rules) -> dict[str, Any]:
    needs = range(TNS[0] - BONUSES[-1], TNS[-1] - BONUSES[0] + 1)  # what the dice must come to
    return {
        "answers": [Page().render(report(Check(tn=need, rules=rules)).answer) for need in needs],
        "grid": [[needs.index(tn - bonus) for tn in TNS] for bonus in BONUSES],
    }
