"""What-ifs in one line, such as "+5 vs 18" or "2d10! + 5 >= 18"."""

import re
from collections.abc import Mapping
from typing import Any

from novus_widgets import nord, novus
from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import BONUS, Whole
from novus_widgets.dice.grammar import (
    check_size,
    normalized,
    without_command,
    without_face_comparisons,
)
from novus_widgets.dice.notation import Formula, Goal
from novus_widgets.dice.reading import MOST_NUMBER, parse
from novus_widgets.dice.sources import Playable
from novus_widgets.dice.syntax_errors import notation_error
from novus_widgets.novus.ruleset.rules import BUILT_IN, Rules, default_rules

_GOALS: dict[str, Goal] = {
    **dict.fromkeys((">=", "=>", "≥", "vs", "vs.", "versus", "against", "contra"), "at least"),
    **dict.fromkeys(("<=", "=<", "≤"), "at most"),
    **dict.fromkeys(("=", "=="), "exactly"),
    ">": "more than",
    "<": "less than",
}
_COMPARISON = re.compile(
    r"[<>=]=|=[<>]|[<>=≥≤]|vs\.?|versus|against|contra", re.IGNORECASE | re.ASCII
)
_SAVE = re.compile(r"\s*save\s*", re.IGNORECASE | re.ASCII)
_TARGET = re.compile(r"\s*(tn|def|ac|ca|dc|cd)?\s*", re.IGNORECASE | re.ASCII)
_UNDER = re.compile(r"\bunder\s+([^\s\]]+)\s*$", re.IGNORECASE)


def read_line(
    line: str, rules: Rules | None = None, named: Mapping[str, Rules] | None = None
) -> Playable[Any]:
    """Parse a one-line what-if into a question.

    A line that ends in "under NAME" uses that built-in ruleset, or that one of `named`.
    """
    check_size(line)
    if not line.strip():
        raise InputError("Type a what-if, such as +5 vs 18, 2d10! + 5 >= 18 or 4d6kh3.")
    under = _UNDER.search(line)
    if under:
        rules = _ruleset(under, {**{name: name for name in BUILT_IN}, **(named or {})})
    question = _question(line, under.start() if under else len(line), rules or default_rules())
    if under and not question.kind.startswith("novus."):
        raise notation_error(
            line, *under.span(), "a ruleset changes only Novus rolls, such as +5 vs 18"
        )
    return question


def _ruleset(under: re.Match[str], known: Mapping[str, Rules]) -> Rules:
    name = under[1] if under[1] in known else under[1].lower()
    if name not in known:
        hint = did_you_mean(name, known).rstrip(".")
        raise notation_error(
            under.string, *under.span(1), f"there is no ruleset {quoted(name)}. {hint}"
        )
    return known[name]


def _question(line: str, end: int, rules: Rules) -> Playable[Any]:
    save = _SAVE.match(normalized(line))
    start = save.end() if save else 0
    signs = list(_COMPARISON.finditer(without_face_comparisons(line), start, end))
    if len(signs) > 1:
        raise notation_error(line, *signs[1].span(), "a line can hold one comparison")
    sign = signs[0] if signs else None
    split = sign.start() if sign else end
    left = parse(line, start, split)
    if left.pools and save:
        raise notation_error(line, start, split, "a Save takes a bonus alone, as in: save +5 vs 15")
    if left.pools:
        return _formula(line, sign, end) if sign else Formula(text=without_command(line[:end]))
    bonus = _number(line, start, split, BONUS)
    roll = novus.Save if save else novus.Check
    if not sign:
        if not (save or normalized(line).lstrip().startswith(("+", "-"))):
            raise notation_error(
                line, 0, end, "write a bonus with its sign, as in +5, or dice, as in d20"
            )
        return roll(bonus=bonus, rules=rules)
    if _GOALS[sign[0].lower()] != "at least":
        raise notation_error(
            line, *sign.span(), "a bonus is rolled against a number, as in +5 vs 18"
        )
    asked: Playable[Any] = _against(line, sign.end(), end, roll(bonus=bonus, rules=rules))
    return asked


def _target(line: str, start: int, end: int) -> tuple[str, int]:
    """Return the word before a target, such as "tn" or "", and the position of the target."""
    found = _TARGET.match(line, start, end)
    assert found
    word = (found[1] or "").lower()
    return {"ca": "ac", "cd": "dc"}.get(word, word), found.end()  # Nord's players write Spanish


def _against(line: str, start: int, end: int, roll: Any) -> Any:
    """Return the question for a bonus that is rolled against `line[start:end]`."""
    word, after = _target(line, start, end)
    number = _number(line, after, end, BONUS)
    if word == "dc" or (word == "ac" and isinstance(roll, novus.Save)):
        raise notation_error(line, start, after, "for a d20 check, write the die: d20 + 5 vs DC 15")
    if word == "ac":
        return nord.Attack(bonus=roll.bonus, ac=number)
    if not word and normalized(line[after:end]).lstrip().startswith(("+", "-")):
        return novus.Opposed(first=roll, second=novus.Check(bonus=number, rules=roll.rules))
    return roll.replace(tn=number)


def _formula(line: str, sign: re.Match[str], end: int) -> Formula:
    left, goal = without_command(line[: sign.start()]), _GOALS[sign[0].lower()]
    word, start = _target(line, sign.end(), end)
    if word == "ac":
        # Plain dice would get a natural 1 and a natural 20 wrong.
        raise notation_error(
            line, 0, sign.start(), "for a Nord attack, give the bonus alone: +7 vs AC 17"
        )
    if parse(line, start, end).pools:
        return Formula(text=f"{left} − ({line[start:end].strip()})", goal=goal, target=0)
    target = _number(line, start, end, Whole(-MOST_NUMBER, MOST_NUMBER))
    return Formula(text=left, goal=goal, target=target)


def _number(line: str, start: int, end: int, limit: Whole) -> int:
    found = parse(line, start, end)
    if found.pools:
        raise notation_error(
            line, start, end, "a bonus is rolled against a number, not against dice"
        )
    if not limit.low <= found.number <= limit.high:
        raise notation_error(line, start, end, f"this must be from {limit.low:,} to {limit.high:,}")
    return found.number
