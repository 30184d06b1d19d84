"""Reads the printed numbers out of a stat block's entries."""

import re
from collections.abc import Iterator
from typing import Any

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.wording import listed
from novus_widgets.nord.stat_block.entries import ABILITY_NAMES, Entries
from novus_widgets.nord.stat_block.text import folded, items
from novus_widgets.nord.stat_block.words import kinds_in
from novus_widgets.nord.tables import CLASSES

# A number that runs on into a decimal, dice or another digit is not the figure.
_BONUS = r"([+-]? ?\d{1,3})(?!\d|\.\d|d\d)"
_NUMBER = r"(\d{1,3})(?!\d|\.\d|d\d)"
_ASIDE = r"(?: ?\([^()]*\))?"
_NEXT = rf"{_ASIDE}[ ,;]*"
_SCORE = r"[.:]? ?(\d{1,3}(?!\d|\.\d)|-+|n/a)"
_FORMS = {
    "Init": (_BONUS, "Init +2"),
    "AC": (
        rf"{_NUMBER}{_ASIDE}[ ,;(]*(?:touch|(?:de )?toque|contacto)(?: ac)?:? ?{_BONUS}{_NEXT}"
        rf"(?:flat[ -]*footed|ff|desprevenid[oa]|sorprendid[oa])(?: ac)?:? ?{_BONUS}",
        "AC 16, touch 8, flat-footed 16",
    ),
    "hp": (r"(\d{1,2}[,.]\d{3}|\d{1,4})(?!\d|[,.]\d|d\d)", "hp 42 (5d10+15)"),
    "Fort": (
        rf"{_BONUS}{_NEXT}ref[a-z]*[.:]? ?{_BONUS}{_NEXT}(?:will|vol[a-z]*)[.:]? ?{_BONUS}",
        "Fort +4, Ref +3, Will +4",
    ),
    "Str": (
        _SCORE + "".join(f"{_NEXT}(?:{name}){_SCORE}" for name in ABILITY_NAMES[1:]),
        "Str 20, Dex 9, Con 16, Int 5, Wis 10, Cha 6",
    ),
    "Base Atk": (_BONUS, "Base Atk +5"),
    "CMB": (rf"(?:{_BONUS}|-+(?! ?\d)|n/a)", "CMB +11"),
    "CMD": (rf"(?:{_BONUS}|-+(?! ?\d)|n/a)", "CMD 20"),
}
_OTHER_GAMES = {
    "D&D 3.5": r"base at\w+/grapple|\bgrp:? [+-]|\bgrapple:? [+-]\d|full attack:|ataque base/presa",
    "D&D 5th edition": r"armor class \d+(?!.*\btouch \d)|challenge \d|proficiency bonus|to hit,",
    "Pathfinder 2nd edition": r"\bcreature -?\d|\bstr [+-]\d+, dex [+-]\d",
    "Starfinder": r"\beac \d+.{1,3}kac \d",
}
FEET_IN_A_METER = 10 / 3  # 5 feet count as 1.5 meters


def check_complete(entries: Entries, has_size: bool, text: str) -> None:
    """Refuse a block that lacks a line which the conversion needs."""
    missing = {} if has_size else {"size": "CE Large giant"}
    missing |= {key: example for key, (_, example) in _FORMS.items() if not entries.every(key)}
    if not missing:
        return
    plain = folded(" ".join(text.split()))
    game = next((name for name, sign in _OTHER_GAMES.items() if re.search(sign, plain)), "")
    names = {"Fort": "saves (Fort, Ref, Will)", "Str": "ability scores (Str to Cha)"}
    lines = listed([names.get(key, key) for key in missing], "or")
    example = next(iter(missing.values()))
    advice = (
        f"It looks like {game}, and only Pathfinder 1st edition can be read."
        if game
        else f'Copy the whole block, from its name to its skills. It needs a line like "{example}".'
    )
    raise InputError(f"The stat block has no line for {lines}. {advice}")


def _number(text: str | None) -> int | None:
    return int(re.sub(r"[ ,.]", "", text)) if text and text[-1].isdigit() else None


def numbers(entries: Entries, key: str) -> tuple[list[Any], str]:
    """Return the numbers that an entry starts with, and the rest of it. A dash gives None."""
    pattern, example = _FORMS[key]
    entry = entries.every(key)[0]
    if not (found := re.match(pattern, folded(entry.text))):
        raise InputError(
            f'The line {quoted(str(entry), 80)} cannot be read. It should look like "{example}".'
        )
    return [*map(_number, found.groups())], entry.text[found.end() :].strip(" ,;.")


def hit_dice(text: str) -> int | None:
    """Return the Hit Dice from what follows the hit points, such as "(3 HD; 2d8+1d10+3)"."""
    inside = re.search(r"\(([^()]*)\)", folded(text))
    if stated := re.search(r"(\d{1,3}) ?(?:hd|dg)\b", inside[1] if inside else ""):
        return int(stated[1]) or None
    return sum(map(int, re.findall(r"(\d{1,3})d\d", inside[1] if inside else ""))) or None


def number_after(words: str, text: str) -> int | None:
    """Return the number that follows some words, as in "fast healing 5"."""
    found = re.search(rf"\b(?:{words}):? ?{_BONUS}", folded(text))
    return _number(found[1]) if found else None


def feet(text: str) -> int | None:
    """Return the first length of an entry in feet. A creature that only flies has its fly speed."""
    lengths = (
        float(number.replace(",", ".")) * (FEET_IN_A_METER if unit else 1)
        for number, unit in re.findall(r"(\d{1,4}(?:[.,]\d)?) ?(m\b|met)?", folded(text))
    )
    first = next(lengths, None)
    return None if first is None else round(first or next(lengths, 0) * ("," in text))


def by_maneuver(text: str) -> Iterator[tuple[list[str], int | None, str]]:
    """Yield the maneuvers, total and text of each part of "(+15 grapple, +13 trip or drag)"."""
    for part in items(re.sub(r",(?! ?(?:[+-]?\d|can|no ))", " ", re.sub("[()]", ";", text))):
        found = re.match(rf"{_BONUS} ", part)
        is_conditional = re.search(r"\b(when|while|with|if|cuando|con|si)\b", folded(part))
        named = kinds_in(part, "maneuvers", "") if found and not is_conditional else []
        yield named, _number(found[1]) if found else None, part


def casting(entries: Entries) -> dict[str, Any]:
    """Return the caster's class and level. Spell-like abilities go by Charisma."""
    found: dict[str, Any] = {}
    for entry in entries.every("Spells"):
        start = folded(f"{entry.heading} {entry.text[:40]}")
        level = number_after("cl|nl|caster level", start)
        names = {
            key: rf"\b({row.name}|{folded(row.spanish)})\b".lower() for key, row in CLASSES.items()
        }
        own = next(
            (key for key, name in names.items() if re.search(name, start.partition("(")[0])), ""
        )
        if level and (own or found.get("caster_class", "other-charisma") == "other-charisma"):
            found = {"caster_level": level, "caster_class": own or "other-charisma"}
    return found
