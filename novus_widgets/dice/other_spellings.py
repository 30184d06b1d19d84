"""Recognizes how other dice rollers and stat blocks write a roll, and offers our spelling of it."""

import re
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple, TypeVar

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import capital
from novus_widgets.dice.grammar import normalized, unlabeled
from novus_widgets.dice.syntax_errors import NotationError

Read = TypeVar("Read")
Found = re.Match[str]

MOST_OFFERS = 8
MOST_REWRITES = 12  # of one spelling in one text
ITERATIVE_STEP = 5  # between the attacks of a Pathfinder full attack


class Spelling(NamedTuple):
    """A way to write a roll that we do not read.

    `pattern` finds it in normalized text. `ours` replaces it, and is a template or a function. A
    function returns one text for each roll that is meant, or none if the match is something else.
    `ours` is None if we have no such roll. `what` names the spelling, if the parser's error cannot.
    """

    pattern: str
    ours: str | Callable[[Found], Sequence[str]] | None
    what: str = ""

    def find(self, text: str) -> Iterator[tuple[Found, Sequence[str]]]:
        """Yield each place where the text has this spelling, with what would replace it."""
        outside = unlabeled(text)
        for found in re.finditer(self.pattern, normalized(text)):
            if not (found[0].startswith("[") or outside[found.start() : found.end()].strip()):
                continue  # it is part of a label
            if not callable(self.ours):
                yield found, [] if self.ours is None else [found.expand(self.ours)]
            elif replacements := self.ours(found):
                yield found, replacements


def _without_spaces(text: str) -> str:
    return "".join(text.split())


def _without_threat(found: Found) -> list[str]:
    """Drop a lone threat number, unless it follows no dice or dice with 100 sides or more."""
    before = unlabeled(found.string)[: found.start()]
    return [""] if re.search(r"d[0-9]{1,2}\s*(?:[+-]\s*[0-9]+\s*)*$", before) else []


def _each_attack(found: Found) -> list[str]:
    bonuses = [int(each) for each in _without_spaces(found[0]).split("/")]
    steps = {first - second for first, second in pairwise(bonuses)}
    before = found.string[: found.start()].strip()
    is_attack_roll = not before or before.endswith("d20")
    is_signed = re.search(r"/\s*[+-]", found[0])
    if is_signed or (is_attack_roll and found[0][0] == "+" and steps <= {0, ITERATIVE_STEP}):
        return [f"{'' if before else 'd20'}{bonus:+d}" for bonus in bonuses]
    return []


def _counted(found: Found) -> list[str]:
    faces = sorted({int(each) for each in re.findall(r"[0-9]+", found["faces"])})
    low, high, pool = faces[0], faces[-1], found["pool"]
    if low == high:
        return [f"{pool}cs={low}"]
    if ".." not in found["faces"] and high - low + 1 != len(faces):
        return []
    if high == int(pool.partition("d")[2]):
        return [f"{pool}cs>={low}"]
    return [f"{pool}cs<={high}"] if low == 1 else []


def _highest_positions(found: Found) -> list[str]:
    places = [int(each) for each in re.findall(r"[0-9]+", found[1])]
    is_run = ".." in found[1] or places == list(range(1, len(places) + 1))
    return [f"{found[2]}kh{places[-1]}"] if places[0] == 1 and is_run else []


def _rounded(found: Found) -> list[str]:
    divisor = int(found["divisor"])
    added = {"floor": 0, "ceil": divisor - 1, "round": divisor // 2}[found["how"]]
    inner = found["dividend"]
    if added:
        inner = f"({inner[1:-1] if inner.startswith('(') else inner}+{added})"
    is_factor = found.string[: found.start()].rstrip().endswith(("*", "x", "/", "-"))
    return [f"({inner}/{divisor})" if is_factor else f"{inner}/{divisor}"]


def _as_fraction(found: Found) -> list[str]:
    share = Fraction(_without_spaces(found["share"]))
    times = f"*{share.numerator}" * (share.numerator != 1)
    return [f"{found['dice']}{times}" + f"/{share.denominator}" * (share.denominator != 1)]


def _picked_in_words(found: Found) -> list[str]:
    end = "h" if found["end"].startswith(("h", "b")) else "l"
    return [f"{found['how'][0]}{end}{found['before'] or found['after'] or 1}"]


def _extreme(found: Found) -> list[str]:
    name = "min" if found["end"].startswith("l") else "max"
    return [f"{name}({found['first'].strip()}, {found['second'].strip()})"]


_POOL = r"[0-9]*d[0-9]+"
_ATOM = rf"(?:{_POOL}[a-z0-9!]*|\([^()/]*\))"
_SHARE = r"(?P<share>[0-9]{0,3}\.[0-9]{1,3}|[0-9]{1,3}\s*/\s*[1-9])(?![0-9])"
_MULTIPLIER = r"\s*[x*]\s*[0-9]"
_THEN_MULTIPLIER = rf"(?:\s*[/,]?{_MULTIPLIER}|\s*/\s*[2-4]\b)?"
_RANGE = r"1[0-9]\s*-\s*20(?![0-9d])"
_CRITICAL = (
    "this is a weapon's threat range or critical multiplier, not a division. "
    "You can type it in the damage box of a Nord attack, but plain dice have no criticals"
)
_ANYDICE = "this is AnyDice's way to"

FULL_ATTACK = Spelling(
    r"(?:[+-]\s*|(?<![0-9d]))[0-9]+(?:\s*/\s*(?:[+-]\s*)?[0-9]+(?![0-9d]))+",
    _each_attack,
    "this is a Pathfinder full attack, with one bonus for each attack",
)
# The grammar would read these as a division, so they are looked for before it runs.
NOT_DIVISIONS = (
    Spelling(rf"/\s*{_RANGE}{_THEN_MULTIPLIER}", "", _CRITICAL),
    Spelling(
        rf"/\s*(?:1[5-9]|20)(?![0-9d])(?:\+(?=\s*(?:/|$)))?{_THEN_MULTIPLIER}",
        _without_threat,
        "this looks like a weapon's threat range, which plain dice do not have. "
        "To divide by this number, put the dice in brackets, as in (10d6)/20",
    ),
    FULL_ATTACK,
)
SPELLINGS = (
    # Pathfinder
    Spelling(rf"\(\s*{_RANGE}{_THEN_MULTIPLIER}\s*\)", "", _CRITICAL),
    Spelling(rf"(?<=[0-9])[\s,]+{_RANGE}{_THEN_MULTIPLIER}", "", _CRITICAL),
    *NOT_DIVISIONS,
    Spelling(rf"/{_MULTIPLIER}|\(\s*[x*]\s*[0-9]\s*\)", "", _CRITICAL),
    Spelling(
        r"\b(?:dr|rd)\s*[0-9]+(?:\s*/\s*(?:-|[a-z]+))?"
        r"|(?<![0-9d])[0-9]+\s*/\s*(?:-\s*$|magic|silver|cold iron|adamantine|good|evil|epic"
        r"|lawful|chaotic|bludgeoning|piercing|slashing)",
        None,
        "this is damage reduction, not dice. A Nord attack has a box for the target's DR",
    ),
    Spelling(
        r"(?:/\s*|\bper\s+)(?:[0-9]+\s+|two\s+|caster\s+)*(?:levels?|lvl|cl|hd|nivel|round|day)\b",
        None,
        "this is an amount for each level, round or day, not a division. "
        "Write out the dice, as in 5d6 for 1d6/level at level 5",
    ),
    # AnyDice
    Spelling(rf"\[\s*(h|l)(?:igh|ow)est\s+([0-9]+)\s+of\s+({_POOL})\s*\]", r"\3k\1\2",
             f"{_ANYDICE} keep the highest or lowest dice"),
    Spelling(r"(?<![0-9])(1|\{[0-9][0-9,. ]*\})\s*@\s*" f"({_POOL})", _highest_positions,
             f"{_ANYDICE} keep the highest dice"),
    Spelling(r"d?\[\s*explode\s+1?(d[0-9]+)\s*\]", r"\1!",
             f"{_ANYDICE} explode a die. Ours explodes without limit"),
    Spelling(rf"\[\s*count\s+(?P<faces>\{{?[0-9][0-9,. ]*\}}?)\s+in\s+(?P<pool>{_POOL})\s*\]",
             _counted, f"{_ANYDICE} count successes"),
    Spelling(r"\[\s*(?P<end>high|low)est\s+of\s+(?P<first>[^\[\]]+)\sand\s(?P<second>[^\[\]]+)\]",
             _extreme, f"{_ANYDICE} take the higher or lower of two rolls"),
    Spelling(r"(?<=d)\{\s*-1\s*(?:,\s*0\s*,|\.\.)\s*1\s*\}", "F", f"{_ANYDICE} write a Fate die"),
    Spelling(r"\boutput\b|\bnamed\s*[\"“].*", "", f"{_ANYDICE} show a roll"),
    # Roll20, Foundry and Avrae
    Spelling(r"\[\[(.*)\]\]", r"\1"),
    Spelling(r"^\s*(?:/(?:[gbsp]m?r(?:oll)?|[a-z]+roll)|!r(?:oll)?)\b", ""),
    Spelling(r"#(?![a-z]).*", ""),
    Spelling(r"[{(](?P<first>[^{}()]+),(?P<second>[^{}()]+)[})]k(?P<end>[hl]?)1?(?![0-9])",
             _extreme, "grouped rolls are written with max or min"),
    Spelling(rf"(?P<how>floor|ceil|round)\(\s*(?P<dividend>{_ATOM})\s*/\s*(?P<divisor>[0-9]+)\s*\)",
             _rounded, "floor, ceil and round are not supported, but division always rounds down"),
    Spelling(r"//", "/", "division is written with one /, and always rounds down"),
    Spelling(r"(?<![0-9])1?d20(?![0-9])([^a-z]*?)\s*\badv(?:antage)?\b", r"2d20kh\1"),
    Spelling(r"(?<![0-9])1?d20(?![0-9])([^a-z]*?)\s*\bdis(?:adv(?:antage)?)?\b", r"2d20kl\1"),
    Spelling(r"(?<![0-9])1?(d[0-9]+)min?([0-9]+)", r"max(\1, \2)"),
    Spelling(r"(?<![0-9])1?(d[0-9]+)max?([0-9]+)", r"min(\1, \2)"),
    Spelling(r"(?<=[0-9])p([hl][0-9]+)", r"d\1", "this is Avrae's way to drop dice"),
    Spelling(r"(?<=[0-9])e([<>][0-9]+)", r"x\1", "this is Avrae's way to explode dice"),
    Spelling(r"(?<=[0-9])[e!]([0-9]+)", r"x=\1"),
    # Rulebooks and forums
    Spelling(r"(?<=[0-9])\s*-\s*([0-9]+)([lh])\b", r"d\2\1", "this drops several dice"),
    Spelling(r"(?<=[0-9])b([0-9]+)", r"kh\1", "this keeps the best dice"),
    Spelling(
        r"(?<=[0-9])[\s,]*(?P<how>drop|keep)\s*(?:the\s+)?(?P<before>[0-9]+)?\s*"
        r"(?P<end>high(?:est)?|low(?:est)?|best|worst)\b(?:\s*(?P<after>[0-9]+))?",
        _picked_in_words,
        "keeping and dropping are written with letters",
    ),
    Spelling(rf"(?P<dice>{_ATOM})\s*[*x]\s*(?P<open>\()?{_SHARE}(?(open)\))",
             _as_fraction),
    Spelling(rf"(?<![0-9d.])(?P<open>\()?{_SHARE}(?(open)\))\s*[*x]\s*(?P<dice>{_ATOM})",
             _as_fraction),
    Spelling(r"(?:(?<![0-9])1/2|½)\s*(d[0-9]+)", r"\1/2", "this is half a die"),
)  # fmt: skip
# Checked last, since the spellings above rewrite those functions that we have.
_OTHER_FUNCTION = Spelling(
    r"\[\s*(?:(?:highest|lowest|middle|maximum|count)\s.*\b(?:of|in)|explode|absolute|sort)\s",
    None,
    "this is an AnyDice function that cannot be written here",
)


def refuse_false_divisions(text: str, start: int, end: int) -> None:
    """Refuse a / in `text[start:end]` that means something other than a division."""
    if "/" in normalized(text)[start:end]:
        for spelling in NOT_DIVISIONS:
            for found, _ in spelling.find(" " * start + text[start:end]):
                raise NotationError(text, *found.span(), spelling.what)


def _rewritten(text: str, spelling: Spelling) -> list[str]:
    """Return the text with every use of a spelling replaced, once for each roll that it means."""
    for _ in range(MOST_REWRITES):
        found, replacements = next(spelling.find(text), (None, ()))
        if not (found and replacements):
            break
        texts = [text[: found.start()] + each + text[found.end() :] for each in replacements]
        if len(texts) > 1:
            return texts
        text = texts[0]
    return [text]


def read_or_offer(
    text: str,
    read: Callable[[str], Read],
    spellings: Sequence[Spelling] = SPELLINGS,
    advice: Callable[[list[Read]], str] = lambda _: "",
) -> Read:
    """Return `read(text)`. If that fails on a known spelling, name it and offer ours in the error.

    Only texts that `read` accepts are offered. `advice` gets what they mean, and may add to the
    message.
    """
    try:
        return read(text)
    except NotationError as error:
        refusal = error
    offers, named = [text], None
    for spelling in (*spellings, _OTHER_FUNCTION):
        if spelling.what and not named and next(spelling.find(offers[0]), None):
            typed = next((found.span() for found, _ in spelling.find(text)), refusal.span)
            named = NotationError(text, *typed, spelling.what)
        offers = [new for each in offers for new in _rewritten(each, spelling)][:MOST_OFFERS]
    offers = [" ".join(each.split()) for each in offers]
    try:
        meant = [read(each) for each in offers]
    except InputError as error:
        if named and offers != [" ".join(text.split())] and isinstance(error, NotationError):
            named = NotationError(text, *named.span, f"{named.what}. {capital(error.what)}")
        raise (named or refusal) from None
    refusal = named or refusal
    what = f"{refusal.what}. For this roll, write {', then '.join(offers)}{advice(meant)}"
    raise NotationError(text, *refusal.span, what, list(dict.fromkeys(offers)))
