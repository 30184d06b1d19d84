"""Damage as stat blocks write it, such as "1d8+3/19–20/×3 plus 1d6 fire and grab"."""

import re
from typing import Any, NamedTuple

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import MINUS_SIGNS, ReadBack

MOST_CHARACTERS = 200
# Dice of any other kind, such as "1d4 Con" or "1d6 bleed", do not come off hit points at the hit.
_KINDS = (
    "acid|cold|electricity|electrical|fire|force|sonic|holy|unholy|precision|sneak attack"
    "|(?:negative |positive )?energy|bludgeoning|piercing|slashing"
    "|[aá]cido|fr[ií]o|electricidad|fuego|fuerza|s[oó]nico|ataque furtivo"
)
_DICE = r"\d*d\d+(?:\s*[+-]\s*\d+)?|\d+"
_HIT_POINTS = re.compile(rf"({_DICE})(?:\s*(?:de\s+)?({_KINDS}))?(?:\s+damage)?", re.IGNORECASE)
_AND = re.compile(r"\s*(?:,\s*)?\b(?:plus|and|m[aá]s|y)\b\s*(?![^\[]*\])", re.IGNORECASE)
_TIMES = r"[x×*]\s*(?P<times>\d+)"
_THREAT = r"(?P<threat>\d\d?)\s*-\s*20"
_CRITICALS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\s*[/,]\s*{_TIMES}\s*[/,]\s*{_THREAT}$",
        rf"(?:\s*[/,]\s*|(?<=\w)\s+){_THREAT}(?:\s*[/,]?\s*{_TIMES})?$",
        rf"\s*[/,]\s*(?:(?P<threat>20)\s*/\s*)?{_TIMES}$",
        r"\s*/\s*(?P<threat>20)$",
        rf"(?<=[+-])\s*(?P<flat>\d+)\s*{_TIMES}$",  # but "d6x3" stays a product
    )
]


class DamageEntry(NamedTuple):
    """`effects` is what comes with a hit and is no damage to hit points."""

    dice: str
    threat: int | None = None
    multiplier: int | None = None
    extra_dice: str = ""
    effects: str = ""


def read_entry(text: str) -> DamageEntry:
    """Text that is not written like a stat block comes back whole, as `dice`."""
    plain = text.translate(MINUS_SIGNS).strip()
    if re.fullmatch(r"\([^()]*\)", plain):
        plain = plain[1:-1].strip()
    first, *parts = _AND.split(plain)
    first, critical = _without_critical(first)
    if parts and not critical:  # some write it last
        parts[-1], critical = _without_critical(parts[-1])
    parts = [each.strip() for part in parts for each in part.split(",") if each.strip()]
    kinded = _HIT_POINTS.fullmatch(first)
    if not (parts or critical or (kinded and kinded[0] != kinded[1])):
        return DamageEntry(text)
    found = [(part, _HIT_POINTS.fullmatch(part)) for part in parts]
    return DamageEntry(
        _labelled(kinded) if kinded else first,
        extra_dice=" + ".join(_labelled(match) for _, match in found if match),
        effects=", ".join(part for part, match in found if not match),
        **critical,
    )


def _labelled(match: re.Match[str]) -> str:
    return f"{match[1]}[{match[2]}]" if match[2] else match[1]


def _without_critical(text: str) -> tuple[str, dict[str, Any]]:
    for pattern in _CRITICALS:
        if match := pattern.search(text):
            parts = match.groupdict()
            rest = text[: match.start()] + (parts.get("flat") or "")
            if rest and rest[-1] not in "+-":
                # As in a stat block, what is left unsaid is the usual: a 20, and ×2.
                threat, times = int(parts.get("threat") or 20), int(parts.get("times") or 2)
                return rest, {"threat": threat, "multiplier": times}
    return text, {}


def _entry_in(given: Any, field: str) -> DamageEntry | None:
    text = given.get(field) if isinstance(given, dict) else None
    is_text = isinstance(text, str) and len(text) <= MOST_CHARACTERS
    return entry if is_text and (entry := read_entry(str(text))) != DamageEntry(str(text)) else None


def spread_entry(given: Any, field: str) -> Any:
    """A value's fields, with an entry in `field` shared out to the fields that it speaks of."""
    if (entry := _entry_in(given, field)) is None:
        return given
    said = {name: part for name, part in entry._asdict().items() if part and name != "dice"}
    return given | said | {field: entry.dice}


def summed_entry(given: Any, field: str) -> Any:
    """The same for a spell, whose damage is all of one kind as far as the rules care."""
    if (entry := _entry_in(given, field)) is None:
        return given
    if entry.multiplier:
        why = "a magic attack has no threat range or multiplier. For a product, write (1d6+1) × 3."
        raise InputError(why, field=field, rule="nord.magic-critical")
    if entry.effects:
        why = f"{quoted(entry.effects)} is not damage to hit points. Leave it out."
        raise InputError(why, field=field)
    return given | {field: " + ".join(filter(None, (entry.dice, entry.extra_dice)))}


def _read_back(dice: str, rest: Any) -> str:
    """How a damage entry was understood. `rest` has the fields that such an entry fills in."""
    threat = "20" if rest.threat == 20 else f"{rest.threat}–20"
    parts = [
        f"{dice}, critical {threat}/×{rest.multiplier}",
        rest.extra_dice and f"plus {rest.extra_dice}",
        rest.effects and f"and {rest.effects}, which the figures leave out",
    ]
    return f"Read as {', '.join(filter(None, parts))}." if dice else ""


AS_READ = ReadBack(_read_back)
