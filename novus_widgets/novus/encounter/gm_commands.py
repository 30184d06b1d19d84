"""What the GM types in a fighter's row: `7` hurts, `+5` heals, and `webbed 2` lasts two rounds.

Text that sounds as if it changed the fight either does so or is refused. Only other words become
a condition of the GM's own, which no rule reads.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from typing import Any, cast, get_args

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import MINUS_SIGNS
from novus_widgets.core.loading import read_data
from novus_widgets.core.tables import heading_key
from novus_widgets.fight.hurt_box import LONGEST, ROUNDS, checked_entry
from novus_widgets.fight.scene import Visibility
from novus_widgets.novus.combat.condition_table import CONDITIONS, Condition
from novus_widgets.novus.combat.wounds import health
from novus_widgets.novus.encounter import events, overruling, rulings
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Mark
from novus_widgets.novus.ruleset.rulebook import GAME

HELP = (
    "Under Hurt, type 7 to deal damage or +5 to heal. Type webbed 2 to set a condition for two "
    "rounds, and webbed 0 to end it."
)

_HITS = re.compile(r"([+-]?)\s*(\d+)")
_WORD_AND_NUMBER = re.compile(
    r"(?P<word>[^\W\d_][^\d]*?)(?<![-+.])[\s,:]*"
    r"(?:(?:for\s+)?(?P<number>\d+)\s*(?P<rounds>rounds?|turns?)?)?",
    re.I,
)
_WORD_AND_SIGNED_NUMBER = re.compile(r"(\w+)\s*([+-])\s*(\d+)")
_NUMBER_AND_WORD = re.compile(r"(\d+)\s*([^\W\d_]+)")


def run_gm_command(draft: Draft, fighters: Sequence[int], text: str) -> None:
    """Do what the text says to each of these fighters, or raise an InputError."""
    text = checked_entry(text)
    if hits := _HITS.fullmatch(text.translate(MINUS_SIGNS)):
        _change_hits(draft, fighters, int(hits[2]), is_healing=hits[1] == "+")
        return
    if (turned := _NUMBER_AND_WORD.fullmatch(text)) and _meaning(turned[2]) in ("damage", "heal"):
        text = f"{turned[2]} {turned[1]}"
    if signed := _WORD_AND_SIGNED_NUMBER.fullmatch(text.translate(MINUS_SIGNS)):
        is_agreed = _meaning(signed[1]) == ("heal" if signed[2] == "+" else "damage")
        text = f"{signed[1]} {signed[3]}" if is_agreed else text
    if not (typed := _WORD_AND_NUMBER.fullmatch(text)):
        raise InputError(f"{quoted(text)} is not understood. {HELP}")
    word, meaning = typed["word"], _meaning(typed["word"])
    number = None if typed["number"] is None else int(typed["number"])
    if meaning in ("damage", "heal") and number != 0:
        if number is None or typed["rounds"]:
            raise InputError(f"Say how many hits, as in {word} 5.")
        _change_hits(draft, fighters, number, is_healing=meaning == "heal")
        return
    if (row := CONDITIONS.get(meaning)) and row.most and typed["rounds"]:
        raise InputError(
            f"{row.name} lasts until it is stopped. Type {row.words[0]} 2 to set {row.title} to 2."
        )
    for who in fighters:
        _set_condition(draft, who, word, number and ROUNDS.check(number, "rounds"))


def hurt_those_who_failed(draft: Draft, number: int, text: str) -> None:
    """Run the text for those who failed a request's roll and have had nothing for it yet.

    If there are none, it is for all who failed and have not had this same text. So when a late
    answer comes in, typing the trap's damage again hurts only the latecomer.
    """
    if (request := draft.requests.get(number)) is None:
        raise InputError("That request is closed already.")
    if not request.failed:
        raise InputError("Nobody has failed this roll.")
    entry = " ".join(LONGEST.check(text).lower().split())
    due = request.untouched or [w for w in request.failed if (w, entry) not in request.applied]
    if not due:
        raise InputError(
            f"All who failed have had {quoted(entry)}. To repeat it, use their Hurt boxes."
        )
    run_gm_command(draft, due, text)
    applied = (*request.applied, *((who, entry) for who in due))
    draft.requests[number] = request.replace(applied=applied)


@cache
def _words() -> dict[str, Any]:
    return read_data(GAME, "hurt-words.toml")


@cache
def _meanings() -> dict[str, str]:
    """Return what each known word means: the id of a condition, or a key of [meanings]."""
    table = _words()["meanings"] | {id: row.words for id, row in CONDITIONS.items()}
    return {heading_key(word): meaning for meaning, words in table.items() for word in words}


@cache
def _advice() -> dict[str, str]:
    rows = _words()["refused"]
    return {heading_key(word): row["advice"] for row in rows for word in row["words"]}


def _meaning(word: str) -> str:
    return _meanings().get(heading_key(word), "")


def _change_hits(draft: Draft, fighters: Sequence[int], amount: int, is_healing: bool) -> None:
    if is_healing:  # among several, the unhurt and the dead are passed over
        hurt = [
            w for w in fighters if draft[w].hits < draft[w].sheet.hits and draft[w].health != "dead"
        ]
        fighters = hurt or fighters
    for who in fighters:
        (rulings.heal if is_healing else rulings.hurt)(draft, who, amount)


def _set_condition(draft: Draft, who: int, word: str, number: int | None) -> None:
    meaning = _meaning(word)
    # A saved fight may hold any word as the GM's own condition, and it must be possible to end it.
    if number == 0 and any(mark.name.casefold() == word.casefold() for mark in draft[who].marks):
        _mark(draft, who, word, 0)
    elif meaning in ("", "damage", "heal"):
        _check_own_condition(word)
        _mark(draft, who, word, number)
    elif (row := CONDITIONS.get(meaning)) and row.limits:
        _set_number(draft, who, row, 1 if number is None else number)
    elif number:
        raise InputError(
            f"That condition has no number of rounds. Type {word}, and later {word} 0 to end it."
        )
    elif meaning in ("dead", "helpless"):
        _set_health(draft, who, meaning, is_on=number is None)
    elif meaning in get_args(Visibility):
        _set_visibility(draft, who, cast(Visibility, meaning), is_on=number is None)
    elif meaning == "stable" and draft[who].health != "helpless":
        raise InputError(f"{draft[who].name} is not helpless, so there is nothing to stabilize.")
    else:
        _overrule(draft, who, **{meaning: number is None})


def _overrule(draft: Draft, who: int, **changes: object) -> None:
    if (wanted := draft[who].replace(**changes)) == draft[who]:
        draft.emit(events.NothingChanged(who=who))
    else:
        overruling.overrule(draft, wanted)


def _set_number(draft: Draft, who: int, row: Condition, number: int) -> None:
    """Set a condition that is an amount or a number of turns."""
    if number and row.ends == "turns":
        draft.change(who, **{row.id: number + draft[who].has_begun_turn})
        draft.emit(events.ConditionSet(who=who, condition=row.id, turns=number))
    else:
        _overrule(draft, who, **{row.id: number})


def _set_health(draft: Draft, who: int, state: str, is_on: bool) -> None:
    each = draft[who]
    by_hits = health(draft.book, each.hits)
    if is_on and each.health == "dead" and state == "helpless":
        raise InputError(f"{each.name} is dead. To rule otherwise, type dead 0.")
    if not is_on and each.health == state == by_hits:
        raise InputError(
            f"With so few hits, {each.name} stays {state}. Raise Hits left on the Overrule tab."
        )
    ended = by_hits if each.health == state else each.health
    _overrule(draft, who, health=state if is_on else ended)


def _set_visibility(draft: Draft, who: int, state: Visibility, is_on: bool) -> None:
    each = draft[who]
    if state == "seen" and not is_on:
        state, is_on = "hidden", True
    if state == "hidden" and is_on and each in draft.scene.party:
        raise InputError(
            f"{each.name} is in the party, and only foes can be hidden from the players' screens. "
            "For a character who is hiding, type a word of your own, such as sneaking."
        )
    ended = "seen" if each.visibility == state else each.visibility
    if (wanted := state if is_on else ended) == each.visibility:
        draft.emit(events.NothingChanged(who=who))
    else:
        rulings.set_visibility(draft, who, wanted)


def _check_own_condition(name: str) -> None:
    """Refuse a name that would look as if it had changed the fight."""
    key = heading_key(name)
    if len(key) < 2 and name.isascii():
        raise InputError(f"{quoted(name)} is not understood. {HELP}")
    usual_words = [heading_key(row.words[0]) for row in CONDITIONS.values() if row.words]
    never = {*_words()["never_in_a_name"], *usual_words}
    checked = [*_words()["spell_checked"], *(word for word in usual_words if len(word) > 4)]
    suspects = [
        *([key] if key in _advice() or key in _meanings() else []),
        *(word for word in map(heading_key, name.split()) if word in never),
        *get_close_matches(key, checked, n=1, cutoff=0.85),
    ]
    if word := next(iter(suspects), ""):
        hint = _advice().get(word) or f"Did you mean {word}? Type it alone or with a number."
        raise InputError(f"{quoted(name)} would change nothing. {hint}")


def _mark(draft: Draft, who: int, name: str, rounds: int | None) -> None:
    each = draft[who]
    marks = [mark for mark in each.marks if mark.name.casefold() != name.casefold()]
    if rounds == 0:
        draft.emit(events.MarkEnded(who=who, name=name, was_set=len(marks) < len(each.marks)))
    else:
        marks.append(Mark(name=name, turns=rounds and rounds + each.has_begun_turn))
        draft.emit(events.MarkSet(who=who, name=name, rounds=rounds))
    draft.change(who, marks=marks)
