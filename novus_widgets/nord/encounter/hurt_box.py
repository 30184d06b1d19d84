"""What the GM types in a fighter's row: `7` hurts, `+5` heals, and `shaken 2` lasts two rounds.

Text that sounds as if it changed the fight either does so or is refused. Only other words become
a condition of the GM's own, which no rule reads.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache
from typing import cast, get_args

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import MINUS_SIGNS, Whole
from novus_widgets.core.loading import read_data
from novus_widgets.core.modifiers import Term
from novus_widgets.core.tables import heading_key
from novus_widgets.fight.hurt_box import ROUNDS, checked_entry
from novus_widgets.fight.scene import Visibility
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.damage_types import ENERGIES, UNTYPED, in_english
from novus_widgets.nord.encounter import events, harm, rulings
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.tables import GAME

HELP = (
    "Under Hurt, type “7”, “7 fire” or “7 nonlethal” for damage, and “+5” to heal. “shaken 2” "
    "sets a condition for two rounds, and “shaken 0” ends it. You can also type “temp 5”, “bleed "
    "2”, “stable” or “regen 0”."
)
AMOUNT = Whole(1, 100_000)

_ENTRY = re.compile(
    r"(?P<before>[^\W\d_][^\d+]*?)??[\s,:]*(?:for\s+)?(?P<sign>[+-])?\s*(?P<number>\d+)\s*"
    r"(?:(?P<rounds>rounds?|turns?|asaltos?)|(?P<after>[^\W\d_][^\d]*))?",
    re.I,
)
_AMOUNTS = ("damage", "heal", "nonlethal", "temporary", "weapon", *ENERGIES)


@cache
def _meanings() -> dict[str, str]:
    """Return what each known word means: the id of a condition, or a key of hurt-words.toml."""
    rows = {key: [row.name, row.spanish] for key, row in CONDITIONS.items()}
    tables = (rows, read_data(GAME, "hurt-words.toml"))
    return {heading_key(w): key for table in tables for key, words in table.items() for w in words}


def _meaning(word: str) -> str:
    energy = in_english(word)
    return energy if energy in ENERGIES else _meanings().get(heading_key(word), "")


def run(draft: Draft, fighters: Sequence[int], text: str) -> None:
    """Do what the text says to each of these fighters, or raise an InputError."""
    text = checked_entry(text).translate(MINUS_SIGNS)
    word, number, sign, is_length = text, None, "", False
    if typed := _ENTRY.fullmatch(text):
        words = f"{typed['before'] or ''} {typed['after'] or ''}".split()
        if _meaning(kind := " ".join(w for w in words if _meaning(w) != "damage")) in _AMOUNTS:
            words = [kind]  # as in "7 fire damage"
        number, sign, is_length = int(typed["number"]), typed["sign"] or "", bool(typed["rounds"])
        word = " ".join(words) or ("heal" if sign == "+" else "damage")
    meaning = _meaning(word)
    is_signed_well = sign in ("", "+" if meaning in ("heal", "temporary") else "-")
    is_odd = typed and meaning not in _AMOUNTS and (sign or (typed["after"] and not meaning))
    if is_odd or not is_signed_well or not re.fullmatch(r"[^\W\d_][^\d]+", word):
        raise InputError(f"{quoted(text)} is not understood. {HELP}")
    if meaning in (*_AMOUNTS, "bleed") and (number is None or is_length):
        raise InputError(f"Say how many hit points, as in “{word} 5”.")
    if meaning == "heal":  # among several, the unhurt and the dead are passed over
        fighters = [who for who in fighters if _can_be_healed(draft, who)] or fighters
    for who in fighters:
        if meaning in _AMOUNTS:
            change_hit_points(draft, who, meaning, AMOUNT.check(number, "hit points"))
        else:
            _set_state(draft, who, word, meaning, number)


def _can_be_healed(draft: Draft, who: int) -> bool:
    each = draft[who]
    return each.health != "dead" and each.vitals.healed(1, magical=True) != each.vitals


def change_hit_points(draft: Draft, who: int, kind: str, amount: int) -> None:
    """Heal or hurt a fighter. Its protection counts against "weapon" damage and energies."""
    each = draft[who]
    if kind == "heal":
        harm.heal(draft, who, amount)
    elif kind == "temporary":
        now = each.vitals.with_temporary(amount)
        draft.emit(events.TemporaryGained(who=who, amount=now.wounds.temporary))
        harm.set_health(draft, who, now)
    elif kind in ("damage", "nonlethal"):
        harm.hurt(draft, who, amount, nonlethal=amount * (kind == "nonlethal"))
    else:
        change = each.sheet.protection.adjustment(
            UNTYPED if kind == "weapon" else kind, frozenset()
        )
        taken = int(change.taken(amount))
        stopped = (Term(change.name, taken - amount),) if taken != amount else ()
        harm.hurt(draft, who, taken, stopped=stopped)


def _set_state(draft: Draft, who: int, word: str, meaning: str, number: int | None) -> None:
    each, is_on = draft[who], number != 0
    if meaning == "bleed":
        _set_bleeding(draft, who, ROUNDS.check(number, "hit points"))
    elif not meaning or meaning in CONDITIONS:
        set_condition(draft, who, meaning or word, number and ROUNDS.check(number, "rounds"))
    elif number:
        raise InputError(f"That takes no number. Type “{word}”, or “{word} 0” to end it.")
    elif meaning in get_args(Visibility):
        if each.side == "party":
            raise InputError(f"{each.name} is in the party. Only foes can be hidden or revealed.")
        rulings.set_visibility(draft, who, cast(Visibility, meaning) if is_on else "seen")
    elif meaning == "regeneration":
        if not each.sheet.regeneration:
            raise InputError(f"{each.name} has no regeneration.")
        draft.emit(events.RegenerationStopped(who=who, is_off=not is_on))
        harm.set_health(draft, who, each.replace(wounds__regeneration_off=not is_on).vitals)
    elif meaning == "stable" and is_on:
        if each.health != "dying":
            raise InputError(f"{each.name} is not dying, so there is nothing to stabilize.")
        if each.wounds.bleed:
            draft.emit(events.BleedingSet(who=who, is_bleeding=False))
        harm.set_health(draft, who, each.vitals.tended())
    elif meaning == "dead" and not is_on and each.health == "dead":
        harm.set_health(draft, who, each.vitals.brought_back())
    else:
        path = {"dead": "wounds.killed", "stable": "wounds.stable"}.get(meaning, meaning)
        rulings.overrule(draft, who, {path: is_on})


def _set_bleeding(draft: Draft, who: int, amount: int) -> None:
    each = draft[who]
    if not (amount or each.wounds.bleed):
        raise InputError(f"{each.name} is not bleeding.")
    now = each.vitals.bleeding(amount) if amount else each.replace(wounds__bleed=0).vitals
    draft.emit(events.BleedingSet(who=who, is_bleeding=bool(amount), amount=now.wounds.bleed))
    harm.set_health(draft, who, now)


def set_condition(draft: Draft, who: int, name: str, rounds: int | None) -> None:
    """Set a condition or a word of the GM's own, or with 0 `rounds` end it."""
    each = draft[who]
    if rounds != 0:
        if name not in CONDITIONS:
            _check_own_word(name)
        harm.set_condition(draft, who, name, rounds)
        return
    told = len(draft.events)
    harm.end_condition(draft, who, name)
    if name == "grappled":
        harm.end_grapples(draft, who)
    if name == "flat-footed" and each.flat_footed:
        draft.change(who, flat_footed=False)
        draft.emit(events.ConditionEnded(who=who, condition=name))
    if len(draft.events) == told:
        why = "The fighter's hit points cause it." if name in each.conditions else "It was not set."
        raise InputError(f"{quoted(name)} cannot be ended for {each.name}. {why}")


def _check_own_word(name: str) -> None:
    """Refuse a name that would look as if it had changed the fight."""
    known = _meanings()
    close = get_close_matches(heading_key(name), [w for w in known if len(w) > 4], 1, 0.85)
    if word := next(iter([*filter(_meaning, name.split()), *close]), ""):
        raise InputError(
            f"{quoted(name)} would change nothing. Did you mean {word}? Type it alone or with a "
            "number."
        )
