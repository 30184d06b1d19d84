"""What-ifs in one line, such as "+5 vs 18" or "2d10! + 5 >= 18"."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

from novus_widgets import nord, novus
from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import BONUS, Whole
from novus_widgets.core.modifiers import total
from novus_widgets.core.wording import plain, signed
from novus_widgets.dice.grammar import (
    check_size,
    normalized,
    unlabeled,
    without_command,
    without_face_comparisons,
)
from novus_widgets.dice.notation import Formula, Goal
from novus_widgets.dice.other_spellings import SPELLINGS, Spelling, read_or_offer
from novus_widgets.dice.reading import MOST_NUMBER, parse_part
from novus_widgets.dice.sources import Playable
from novus_widgets.dice.syntax_errors import NotationError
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
_VS = r"\s*(?:vs\.?|versus|against|contra|>=|≥)\s*"
_BONUS = r"(?:[+-]\s*[0-9]+\s*)"
_NEEDS_A_D20 = "a check against a DC needs its d20"
_NAME = r"^(?!\s*save)(?:[a-z\s]*\+[0-9])?\s*[a-z][a-z\s]+"  # such as "Melee +1 longsword"
_DAMAGE = r"\([0-9]+d[^()]*\)"
_SPELLINGS = (
    Spelling(rf"{_NAME}({_BONUS}){_DAMAGE}", r"d20\1 ", "this is an attack from a stat block"),
    Spelling(rf"{_NAME}(?={_BONUS}/\s*{_BONUS})", ""),
    Spelling(rf"(/\s*{_BONUS}){_DAMAGE}", r"\1"),
    Spelling(rf"(/\s*{_BONUS}){_VS}(?=[0-9])", r"\1 vs AC "),
    *SPELLINGS,
    Spelling(rf"^\s*({_BONUS})to hit\b", r"d20\1", "this is an attack's bonus"),
    Spelling(r"\b(?:touch|flat[- ]?footed)\s+(?:ac\b)?", "AC ", "every kind of AC is written AC"),
    Spelling(r"\b(?:cmd|dmc)\b", None, "this is a combat maneuver, which has its own calculator"),
    Spelling(rf"(?<![0-9])1?d20\s*(?={_BONUS}+{_VS}(?:ac|ca))", ""),
    Spelling(rf"^\s*1?d20(?={_VS}(?:ac|ca))", "+0"),
    Spelling(rf"^[a-z\s]*({_BONUS}+)(?={_VS}(?:dc|cd))", r"d20\1", _NEEDS_A_D20),
)


def read_line(
    line: str, rules: Rules | None = None, named: Mapping[str, Rules] | None = None
) -> Playable[Any]:
    """Parse a one-line what-if into a question.

    A line that ends in "under NAME" uses that built-in ruleset, or that one of `named`.
    """
    read = partial(_read, rules=rules, named=named)
    return read_or_offer(check_size(line), read, _SPELLINGS, _as_one_turn)


def corrected_line(line: str, question: Playable[Any], rules: Rules | None = None) -> str:
    """Return a line that asks `question` and keeps as much of `line` as it can, or else ""."""
    under = _UNDER.search(line)
    end = under.start() if under else len(line)
    sign = _COMPARISON.search(without_face_comparisons(line), 0, end)
    left, right = line[: sign.start() if sign else end], line[sign.end() : end] if sign else ""
    match question:
        case Formula(target=int(target)):
            new_left, number = question.text, plain(target)
        case novus.Opposed():
            new_left, number = signed(question.first.bonus), signed(question.second.bonus)
        case nord.Attack():
            new_left, number = signed(question.bonus), plain(question.ac)
        case novus.Check() | novus.Save():
            new_left, number = signed(question.bonus), plain(question.tn)
        case _:
            return ""
    save = _SAVE.match(left)
    word = right[: _target(right, 0, len(right))[1]].strip()
    # Without "TN", a negative number would be read as an opponent's bonus.
    rights = [right, f"{word} {number}", f"TN {number}"]
    lefts = [left, f"{save[0] if save else ''}{new_left}"]
    for ending, first, second in product([line[end:], ""], lefts, rights):
        comparison = second and f"{sign[0] if sign else 'vs'} {second}"
        candidate = " ".join(f"{first} {comparison} {ending}".split())
        with suppress(InputError):
            if _read(candidate, rules, None) == question:
                return candidate
    return ""


def _as_one_turn(offered: list[Playable[Any]]) -> str:
    """Return how to ask for the offered attacks at once, if they are those of a Nord turn."""
    first, *later = offered
    if later and isinstance(first, nord.Attack):
        with suppress(InputError):
            turn = first.replace(attacks=len(offered))
            bonuses = [total(strike.terms) for strike in turn.volley.strikes]
            if [first.replace(bonus=each) for each in bonuses] == offered:
                fields = f"bonus={turn.bonus}, ac={turn.ac}, attacks={turn.attacks}"
                return f". In Python, the whole turn is nord.Attack({fields})"
    return ""


def _read(line: str, rules: Rules | None, named: Mapping[str, Rules] | None) -> Playable[Any]:
    if not line.strip():
        raise InputError("Type a what-if, such as +5 vs 18, 2d10! + 5 >= 18 or 4d6kh3.")
    under = _UNDER.search(line)
    if under:
        rules = _ruleset(under, {**{name: name for name in BUILT_IN}, **(named or {})})
    question = _question(line, under.start() if under else len(line), rules or default_rules())
    if under and not question.kind.startswith("novus."):
        raise NotationError(
            line, *under.span(), "a ruleset changes only Novus rolls, such as +5 vs 18"
        )
    return question


def _ruleset(under: re.Match[str], known: Mapping[str, Rules]) -> Rules:
    name = under[1] if under[1] in known else under[1].lower()
    if name not in known:
        hint = did_you_mean(name, known).rstrip(".")
        raise NotationError(
            under.string, *under.span(1), f"there is no ruleset {quoted(name)}. {hint}"
        )
    return known[name]


def _question(line: str, end: int, rules: Rules) -> Playable[Any]:
    save = _SAVE.match(normalized(line))
    start = save.end() if save else 0
    signs = list(_COMPARISON.finditer(without_face_comparisons(line), start, end))
    if len(signs) > 1:
        raise NotationError(line, *signs[1].span(), "a line can hold only one comparison")
    sign = signs[0] if signs else None
    split = sign.start() if sign else end
    left = parse_part(line, start, split)
    if left.pools and save:
        raise NotationError(line, start, split, "a Save takes only a bonus, as in: save +5 vs 15")
    if left.pools:
        return _formula(line, sign, end) if sign else Formula(text=without_command(line[:end]))
    bonus = _number(line, start, split, BONUS)
    roll = novus.Save if save else novus.Check
    if not sign:
        if not (save or normalized(line).lstrip().startswith(("+", "-"))):
            raise NotationError(
                line, 0, end, "write a bonus with its sign, as in +5, or dice, as in d20"
            )
        return roll(bonus=bonus, rules=rules)
    if _GOALS[sign[0].lower()] != "at least":
        raise NotationError(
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
        raise NotationError(line, start, after, f"{_NEEDS_A_D20}, as in d20 + 5 vs DC 15")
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
        raise NotationError(
            line, 0, sign.start(), "a Nord attack throws its own d20, so give only the bonus"
        )
    if parse_part(line, start, end).pools:
        return Formula(text=f"{left} − ({line[start:end].strip()})", goal=goal, target=0)
    target = _number(line, start, end, Whole(-MOST_NUMBER, MOST_NUMBER))
    return Formula(text=left, goal=goal, target=target)


def _number(line: str, start: int, end: int, limit: Whole) -> int:
    found = parse_part(line, start, end)
    if found.pools:
        raise NotationError(
            line, start, end, "a bonus is rolled against a number, not against dice"
        )
    if (slash := unlabeled(line).find("/", start, end)) >= 0:
        # A stat block's "AC 20/15" or "+9/9" lists several numbers.
        what = "one number goes here. If the / separates several, give one at a time"
        raise NotationError(line, slash, slash + 1, what)
    if not limit.low <= found.number <= limit.high:
        raise NotationError(line, start, end, f"this must be from {limit.low:,} to {limit.high:,}")
    return found.number
