"""Converts what earlier releases stored about a character to today's JSON data."""

from typing import Any

from novus_widgets.storage.envelope import list_of
from novus_widgets.storage.kinds import fields_in


def sheet_of(released: Any) -> dict[str, Any]:
    """Return a sheet from version 1, where names decided which Save and skill a Dodge used."""
    sheet = dict(fields_in(released))
    for field, start in (("saves", "dex"), ("skills", "acrobatics")):
        entries = sheet[field] = [*list_of(dict, sheet.get(field, []), field)]
        for at, entry in enumerate(entries):
            if str(entry.get("name")).strip().casefold().startswith(start):
                entries[at] = entry | {"dodges": True}
                break
    return sheet


def play_of(situation: Any, name: str) -> dict[str, Any]:
    """Return one character's state of play from version 1, which kept everyone's by name."""
    play = dict(fields_in(situation))
    for standing in list_of(dict, play.pop("standings", []), "standings"):
        if standing.get("name", "") == name:
            play.setdefault("standing", _without(standing, "name"))
    if (swing := play.pop("swing", None)) and fields_in(swing).get("by") == name:
        before = swing.get("unaffected")
        play["swing"] = _without(swing, "by") | {"unaffected": before and _without(before, "name")}
    return play


def _without(data: Any, key: str) -> dict[str, Any]:
    return {name: part for name, part in fields_in(data).items() if name != key}
