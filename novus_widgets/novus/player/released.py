"""Converts what earlier releases stored about a character to today's JSON data."""

from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.storage.envelope import list_of
from novus_widgets.storage.kinds import fields_in

MOST_HITS = 10_000
SPOTS = {"arm": "weapon arm", "leg": "left leg", "head": "head"}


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
    """Return one character's `PlayState` from version 1, which kept everyone's wounds by name."""
    try:
        return _play_of(dict(fields_in(situation)), name)
    except (AttributeError, KeyError, TypeError):
        raise InputError("The saved data of this fight is damaged.") from None


def _play_of(play: dict[str, Any], name: str) -> dict[str, Any]:
    """What is left of `play` are the TNs and the modifiers, whose fields have not changed."""
    foe, swing = play.pop("foe", None), play.pop("swing", None)
    standings = play.pop("standings", [])
    own: dict[str, Any] = next((each for each in standings if each["name"] == name), {})
    if swing and swing["by"] == name:
        play["last_attack"] = _last_attack(swing, swing["unaffected"] or own)
        foe = foe or swing["foe"]
    if own or foe:
        me = _me({}, own.get("damage", 0), own.get("conditions", {}))
        play["scene"] = {"round": 0, "fighters": [me, _foe(foe)] if foe else [me]}
        play["unknown"] = _unknown(foe) if foe else []
    return play | {key: own[key] for key in ("initiative_dice", "dodged") if key in own}


def _me(sheet: dict[str, Any], damage: int, conditions: dict[str, Any]) -> dict[str, Any]:
    full = sheet.get("hits", MOST_HITS)
    return conditions | {"id": 1, "sheet": sheet | {"hits": full}, "hits": full - damage}


def _foe(foe: dict[str, Any]) -> dict[str, Any]:
    worn = ("defense", "armor", "arm_armor", "leg_armor", "head_armor")
    hits = foe["hits"] or MOST_HITS
    sheet = {
        "name": "the foe",
        "hits": foe["full_hits"] or hits,
        "constitution": foe["constitution"],
    }
    damage = {spot: foe[f"{part}_damage"] for part, spot in SPOTS.items()}
    return {
        "id": 2,
        "sheet": sheet | {key: foe[key] or 0 for key in worn},
        "hits": hits,
        "wounds": [{"spot": spot, "damage": total} for spot, total in damage.items() if total],
    } | {key: foe[key] for key in ("prone", "surprised")}


def _unknown(foe: dict[str, Any]) -> list[str]:
    return [key for key in ("defense", "armor", "hits") if foe[key] is None]


def _last_attack(swing: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    aim = {key: swing[key] for key in ("modifiers", "defense_modifiers")}
    aim["spot"] = SPOTS.get(swing["spot"])
    me = _me(swing["attacker"], own.get("damage", 0), swing["conditions"])
    before = {
        "rules": swing["rules"],
        "round": 0,
        "fighters": [me, _foe(swing["foe"])],
        "attack": {"who": 1, "foe": 2, "aim": aim, "free": True, "played": swing["played"]},
    }
    return {
        "weapon": {"name": swing["weapon"]},
        "before": before,
        "unknown": _unknown(swing["foe"]),
    }
