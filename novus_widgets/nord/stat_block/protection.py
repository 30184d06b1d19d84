"""Reads a stat block's DR, resistances, immunities and vulnerabilities."""

import re

from novus_widgets.core.errors import InputError
from novus_widgets.nord.damage_types import ENERGIES, in_english
from novus_widgets.nord.protection import Protection
from novus_widgets.nord.stat_block.entries import Entries
from novus_widgets.nord.stat_block.notes import Notes
from novus_widgets.nord.stat_block.text import folded, items

_FIELDS = {"DR": "dr", "Resist": "resist", "Immune": "immune", "Weaknesses": "vulnerable"}
# These change what plain attacks deal, so a forecast must name them among what it leaves out.
_WEAPONS = re.compile(r"weapon|swarm|bludg|pierc|slash|\barmas?\b|plaga|critic")
_VULNERABLE = r"vulnerab[a-z]+:? "


def read_protection(entries: Entries, notes: Notes) -> Protection:
    """Return what lessens or raises damage. The rest, such as immunity to sleep, stays text."""
    found: dict[str, list[str]] = {}
    for key, field in _FIELDS.items():
        for entry in entries.every(key)[:1]:
            read, rest = found.setdefault(field, []), []
            for part in _parts(key, str(entry) if key == "Weaknesses" else entry.text):
                if _is_valid(field, usable := _usable(key, part)):
                    read.append(usable)
                    if "(" in part:
                        notes.keep(f"{key} {part}")
                        notes.doubt(f"{key} {part} is counted as if it always applied.")
                elif key in ("DR", "Resist") or re.search(r"\d", part):
                    notes.left_out(
                        f"{key} {part}", 'it is not written like "DR 5/magic" or "Resist fire 10".'
                    )
                else:
                    rest.append(part)
            if rest:
                lessening = (f"{key.lower()}: {x}" for x in rest if _WEAPONS.search(folded(x)))
                notes.keep(f"{key} {', '.join(rest)}", *lessening)
    return Protection(**found)


def _parts(key: str, text: str) -> list[str]:
    if key == "DR":
        return [part for each in items(text, ";") for part in re.split(r", (?=\d)", each)]
    text = re.sub(r"(?i)^(weakness(es)?|debilidad(es)?):? ", "", text)
    parts = [part for each in items(text) for part in re.split(r"(?:^| )(?:and|y|e) ", each)]
    return list(filter(None, parts))


def _usable(key: str, part: str) -> str:
    """Return a part of a list as `Protection` takes it, or "" if it does not concern damage."""
    if key in ("DR", "Resist"):
        return re.sub(r"^(?:al?|to) | ?\(.*\)", "", part)
    part = re.sub(r" ?\(\D*\)", "", part)  # a number there, as in "(84 points)", is a limit
    word = re.sub(
        rf"^(?:{_VULNERABLE})?(?:(?:to|al?|la) )*| (?:damage|vulnerability)$", "", folded(part)
    )
    return word if in_english(word) in ENERGIES else ""


def _is_valid(field: str, text: str) -> bool:
    try:
        return bool(Protection(**{field: text}))
    except InputError:
        return False
