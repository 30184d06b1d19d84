"""Finds one fighter of a duel or a battle. A place is a path, such as "first" or "foes.2"."""

from collections import Counter

from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.wording import listed
from novus_widgets.fight.names import stem_of
from novus_widgets.novus.forecast.battle import Battle
from novus_widgets.novus.forecast.duel import Duel


def names_by_place(fight: Duel | Battle) -> dict[str, str]:
    """Return every fighter's name, by their place."""
    if isinstance(fight, Duel):
        return {"first": fight.first.name, "second": fight.second.name}
    sides = {"party": fight.party, "foes": fight.foes}
    return {f"{side}.{n}": each.name for side in sides for n, each in enumerate(sides[side])}


def place_of(fight: Duel | Battle, given: str) -> str:
    """Return the place of the one fighter who has this name, in any letter case, or this place."""
    names, loose = names_by_place(fight), given.strip().casefold()
    if (path := given.replace("__", ".")) in names:
        return path
    found = [place for place, name in names.items() if name == given]
    found = found or [place for place, name in names.items() if name.casefold() == loose]
    if len(found) == 1:
        return found[0]
    if found:
        text = f"{len(found)} fighters are called {quoted(given)}. Give a place: {_either(found)}."
    elif group := [name for name in names.values() if stem_of(name).casefold() == loose]:
        text = f"{quoted(given)} is a group. Name one of its fighters: {_either(group)}."
    else:
        hint = did_you_mean(given, dict.fromkeys(names.values()))
        text = f"nobody in this fight is called {quoted(given)}. {hint}"
    raise InputError(text, field="fighter")


def handles(fight: Duel | Battle) -> dict[str, str]:
    """Return what `place_of` needs for each place: the name if it is unique, or else the place."""
    names = names_by_place(fight)
    counts = Counter(names.values())
    return {
        place: name if name and counts[name] == 1 and name not in names else place
        for place, name in names.items()
    }


def _either(options: list[str], most: int = 4) -> str:
    shown = [repr(each) for each in options[:most]]
    return listed([*shown, "another"] if len(options) > most else shown, "or")
