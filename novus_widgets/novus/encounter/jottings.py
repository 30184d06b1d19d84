"""What the GM types in a fighter's row: `7` hurts, `+5` heals, and `webbed 2` lasts two rounds."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import MINUS_SIGNS, Whole, Words
from novus_widgets.core.wording import counted
from novus_widgets.novus.encounter import rulings
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Mark

HELP = (
    "Under Hurt, type 7 for damage, +5 to heal, webbed 2 for two rounds of a condition, or "
    "webbed 0 to end it."
)
LONGEST = Words(80)
ROUNDS = Whole(0, 1000)
# These are the rules' own, so they take effect.
COUNTED = ("dazed", "stunned", "bleeding")
SWITCHED = ("prone", "disarmed", "hasted", "surprised")
SHORT_FOR = {
    "daze": "dazed", "stun": "stunned", "bleed": "bleeding", "bleeds": "bleeding",
    "disarm": "disarmed", "haste": "hasted", "surprise": "surprised",
}  # fmt: skip

_HITS = re.compile(r"([+-]?)\s*(\d+)")
_CONDITION = re.compile(
    r"([^\W\d_][^\d]*?)[\s,:]*(?:(?:for\s+)?(\d+)\s*(?:rounds?|turns?)?)?", re.I
)


def jot(draft: Draft, fighters: Sequence[int], text: str) -> None:
    text = LONGEST.check(text).strip()
    if hits := _HITS.fullmatch(text.translate(MINUS_SIGNS)):
        _change_hits(draft, fighters, int(hits[2]), is_healing=hits[1] == "+")
    elif (condition := _CONDITION.fullmatch(text)) and not condition[1].endswith(("-", "+", ".")):
        rounds = None if condition[2] is None else ROUNDS.check(int(condition[2]), "rounds")
        for who in fighters:
            _mark(draft, who, condition[1], rounds)
    else:
        raise InputError(f"{quoted(text)} is not understood. {HELP}")


def _change_hits(draft: Draft, fighters: Sequence[int], amount: int, is_healing: bool) -> None:
    if is_healing:  # among several, the unhurt and the dead are passed over
        hurt = [
            w for w in fighters if draft[w].hits < draft[w].sheet.hits and draft[w].health != "dead"
        ]
        fighters = hurt or fighters
    for who in fighters:
        (rulings.heal if is_healing else rulings.hurt)(draft, who, amount)


def _mark(draft: Draft, who: int, name: str, rounds: int | None) -> None:
    each, key = draft[who], name.casefold()
    if not any(mark.name.casefold() == key for mark in each.marks):  # a saved fight may have one
        key = SHORT_FOR.get(key, key)
    if key in SWITCHED and rounds:
        raise InputError(f"The rules say when that ends. Type {key}, and {key} 0 to end it sooner.")
    if key in (*COUNTED, *SWITCHED):
        value = rounds != 0 if key in SWITCHED else 1 if rounds is None else rounds
        if getattr(each, key) == value:
            draft.say(f"That changes nothing for {each.name}.")
        else:
            rulings.overrule(draft, each.replace(**{key: value}))
        return
    marks = [mark for mark in each.marks if mark.name.casefold() != key]
    if rounds == 0:
        was = "is no longer" if len(marks) < len(each.marks) else "was not"
        draft.say(f"{each.name} {was} {name}.")
    else:
        marks.append(Mark(name=name, turns=rounds and rounds + draft.has_begun_turn(who)))
        how_long = f" for {counted(rounds, 'round')}" if rounds else ""
        draft.say(f"{each.name} is {name}{how_long}.")
        for meant in get_close_matches(key, (*COUNTED, *SWITCHED), n=1, cutoff=0.8):
            draft.say(f"That changes no roll. For the rules' own condition, type {meant}.")
    draft.change(who, marks=marks)
