"""A side of a battle as groups: Orc, Orc 2 and Orc 3 are "Orc × 3"."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import Any, NamedTuple

from novus_widgets.core.documented import all_fields
from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import Whole
from novus_widgets.fight.names import numbered, stem_of
from novus_widgets.fight.party import AnySheet, Sheet

MOST_A_SIDE = 50
SIDE = Whole(1, MOST_A_SIDE)


def groups(side: Sequence[Sheet]) -> dict[str, list[int]]:
    """Return the indexes of each group's members, by the group's name."""
    found: dict[str, list[int]] = {}
    for place, fighter in enumerate(side):
        found.setdefault(stem_of(fighter.name), []).append(place)
    return found


def in_groups(side: Sequence[Sheet]) -> dict[str, str]:
    """Return a label such as "Orc × 5" for each group, by the group's name."""
    return {
        name: f"{name} × {len(places)}" if len(places) > 1 else side[places[0]].name
        for name, places in groups(side).items()
    }


def repeated(fighters: Sequence[AnySheet], count: int) -> tuple[AnySheet, ...]:
    """Return the first `count` fighters. If there are too few, numbered copies follow."""
    copies = list(
        islice(cycle(fighters), len(fighters), max(SIDE.check(count, "count"), len(fighters)))
    )
    names = numbered((each.name for each in copies), (each.name for each in fighters))
    renamed = (each.replace(name=name) for each, name in zip(copies, names, strict=True))
    return (*fighters[:count], *renamed)


def room_for(side: Sequence[Sheet], places: Sequence[int]) -> Whole:
    """Return how many fighters a side can have in place of those at `places`."""
    return Whole(1, MOST_A_SIDE - len(side) + len(places))


def with_count(
    side: Sequence[AnySheet], places: Sequence[int], count: object
) -> tuple[AnySheet, ...]:
    """Return the side with `count` fighters in the group at `places`. It changes at its end."""
    wanted = room_for(side, places).check(count)
    newcomers = repeated([side[place] for place in places], wanted)[len(places) :]
    staying = [each for place, each in enumerate(side) if place not in places[wanted:]]
    return (*staying[: places[-1] + 1], *newcomers, *staying[places[-1] + 1 :])


def with_changes(
    side: Sequence[AnySheet], places: Sequence[int], changes: Mapping[str, Any]
) -> tuple[AnySheet, ...]:
    """Return the side with the same changes to each at `places`. A new name is numbered."""
    changed = {place: side[place].replace(**changes) for place in places}
    if "name" in changes:
        names = numbered(each.name for each in changed.values())
        changed = {p: changed[p].replace(name=name) for p, name in zip(places, names, strict=True)}
    return tuple(changed.get(place, each) for place, each in enumerate(side))


class Chosen(NamedTuple):
    places: list[int]
    rest: str  # of the path


def _loosely(name: str) -> str:
    """Normalize a name for comparison with a keyword, which has "_" for a space."""
    return name.replace("__", ".").replace("_", " ").lower()


def chosen(side: Sequence[Sheet], path: str) -> Chosen:
    """Return the fighters that a path such as "hits", "Orc.hits" or "Orc 2.hits" refers to."""
    named = {each.name: [place] for place, each in enumerate(side)} | groups(side)
    steps = path.split(".")
    fields = dict.fromkeys(name for each in side for name in all_fields(type(each)))
    for spelled in (str, _loosely):
        for length in range(len(steps), 0, -1):  # a name may hold a period
            start, rest = ".".join(steps[:length]), ".".join(steps[length:])
            if not rest and start in ("count", *fields):
                return Chosen(list(range(len(side))), path)
            for name, places in named.items():
                if spelled(name) == spelled(start):
                    return Chosen(places, rest)
    if steps[0] in fields:  # as in "weapon.dice"
        return Chosen(list(range(len(side))), path)
    hint = did_you_mean(steps[0], [*groups(side), "count", *fields])
    raise InputError(f"there is no group or field {quoted(steps[0])}. {hint}")


def found_at(side: Sequence[Sheet], path: str) -> Any:
    """Return the value at a path, or a tuple of each fighter's if they differ."""
    places, rest = chosen(side, path)
    if not rest:
        return tuple(side[place] for place in places)
    if rest == "count":
        return len(places)
    found = tuple(side[place].at(rest) for place in places)
    return found[0] if len(set(found)) == 1 else found


def replaced_at(side: Sequence[AnySheet], path: str, new: Any) -> tuple[AnySheet, ...]:
    """Return the side with a new value at a path."""
    places, rest = chosen(side, path)
    if not rest:
        raise InputError("add one of the fighters' fields to the path, such as count or hits.")
    if rest == "count":
        return with_count(side, places, new)
    return with_changes(side, places, {rest: new})
