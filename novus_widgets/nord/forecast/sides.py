"""The fields that say who fights in a battle, and the sides of the sample battle."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Loose, Name, Whole
from novus_widgets.core.wording import listed
from novus_widgets.fight.groups import MOST_A_SIDE
from novus_widgets.fight.names import numbered
from novus_widgets.nord.character import Character
from novus_widgets.nord.hit_points import MOST_POINTS, Health
from novus_widgets.nord.stat_block.reading import read_stat_block

Creatures = tuple[Character, ...]
POINTS_LEFT = Whole(-MOST_POINTS, MOST_POINTS)


def _as_list(given: Any) -> Any:
    return [given] if isinstance(given, Character | str) else given


def _read(given: Any) -> Any:
    return read_stat_block(given) if isinstance(given, str) else given


def with_own_names(
    creatures: Iterable[Character], unnamed: str, beside: Creatures = ()
) -> Creatures:
    """Return the creatures, numbered so that no name is shared among them or with `beside`."""
    creatures = list(creatures)
    names = numbered((f.name.strip() or unnamed for f in creatures), (f.name for f in beside))
    pairs = zip(creatures, names, strict=True)
    return tuple(each if each.name == name else each.replace(name=name) for each, name in pairs)


def _ready(side: Creatures, unnamed: str) -> Creatures:
    """Return a side in which each creature has a name of its own. Each must have hit points."""
    side = with_own_names(side, unnamed)
    if lacking := [each.name for each in side if each.hit_points is None]:
        raise InputError(f"a battle needs the hit points of {listed(lacking)}.")
    return side


_Side = Annotated[
    Loose[tuple[Annotated[Character, BeforeValidator(_read)], ...]],
    Field(min_length=1, max_length=MOST_A_SIDE),
    BeforeValidator(_as_list),
]
Party = Annotated[_Side, AfterValidator(lambda side: _ready(side, "Ally"))]
Foes = Annotated[_Side, AfterValidator(lambda side: _ready(side, "Foe"))]
PointsLeft = Annotated[
    Loose[tuple[tuple[Name, Annotated[int, POINTS_LEFT]], ...]],
    Field(max_length=MOST_A_SIDE),
    BeforeValidator(lambda given: list(given.items()) if isinstance(given, Mapping) else given),
    AfterValidator(lambda pairs: tuple(sorted(dict(pairs).items()))),
]


def points_left(health: Health) -> int:
    """Return the damage that puts a creature out of a simulated fight, or 0 if it is out.

    Temporary hit points add to it, and nonlethal damage takes from it.
    """
    left, wounds = health.hit_points or 0, health.wounds
    is_up = health.is_conscious and left > 0
    return max(left + wounds.temporary - wounds.nonlethal, 1) if is_up else 0


SAMPLE_PARTY = (
    Character(
        name="Sunna",
        bab=4,
        strength=18,
        dexterity=12,
        armor=7,
        hit_points=38,
        weapon={"name": "Greataxe", "dice": "1d12", "grip": "two-handed", "multiplier": 3},
    ),
    Character(
        name="Teo",
        bab=3,
        strength=12,
        dexterity=18,
        armor=4,
        hit_points=27,
        weapon={"name": "Rapier", "dice": "1d6", "threat": 18, "finesse": True},
    ),
)
_LURKER = Character(
    name="Bog lurker",
    bab=3,
    size="large",
    strength=19,
    dexterity=9,
    armor=6,
    hit_points=28,
    weapon={"name": "Club", "dice": "2d6", "grip": "two-handed"},
)
SAMPLE_FOES = _ready((_LURKER,) * 2, "")
