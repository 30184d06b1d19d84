"""The odds look-up. Every answer is computed here, and the page only selects one."""

from collections.abc import Callable
from functools import partial
from typing import Any

from novus_widgets.core.question import Question
from novus_widgets.core.wording import signed
from novus_widgets.nord.attack import Attack
from novus_widgets.nord.tables import TURN
from novus_widgets.novus.check import Check
from novus_widgets.novus.ruleset.rules import BUILT_IN, Rules, rulebook
from novus_widgets.views.page import Page
from novus_widgets.views.registry import report

BONUSES = range(-10, 41)
TNS = range(1, 61)
_MENUS = {"bonuses": list(map(signed, BONUSES)), "tns": list(map(str, TNS)), "first_bonus": "+5"}


def look_up(rules: Rules) -> dict[str, Any]:
    """Return the page's data: its choices, and each ruleset's answers with a grid of indexes."""
    rulesets = list(dict.fromkeys([rules, *BUILT_IN]))
    return {
        **_MENUS,
        "how": "Choose a bonus and a Target Number. For an attack's chance to hit, use the foe's "
        "DEF as the TN.",
        "target": "Target Number (TN)",
        "choice": "Rules",
        "titles": [rulebook(each).title for each in rulesets],
        "first_tn": str(rulebook(rules).rolls.base_tn),
        "tables": [_table(partial(_check, each)) for each in rulesets],
    }


def nord_look_up() -> dict[str, Any]:
    """Return the same for Nord, with a choice of how many attacks are made."""
    counts = range(1, TURN["actions"] + 1)
    return {
        **_MENUS,
        "how": "Choose your attack bonus and the target's AC. For a maneuver, choose one attack, "
        "and use your CMB as the bonus and the target's CMD as the AC.",
        "target": "Target's AC",
        "choice": "Attacks this turn",
        "titles": list(map(str, counts)),
        "first_tn": str(Attack().ac),
        "tables": [_table(partial(_attack, each)) for each in counts],
    }


def _check(rules: Rules, need: int) -> Question:
    return Check(tn=need, rules=rules)


def _attack(attacks: int, need: int) -> Question:
    return Attack(ac=need, attacks=attacks)


def _table(question: Callable[[int], Question]) -> dict[str, Any]:
    needs = range(TNS[0] - BONUSES[-1], TNS[-1] - BONUSES[0] + 1)  # what the dice must come to
    return {
        "answers": [Page().render(report(question(need)).answer) for need in needs],
        "grid": [[needs.index(tn - bonus) for tn in TNS] for bonus in BONUSES],
    }
