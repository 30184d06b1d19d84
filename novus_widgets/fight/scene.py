"""What shared code reads of a scene, which is the state of any game's fight at one moment."""

from collections.abc import Sequence
from typing import Literal, Protocol, TypeVar

from novus_widgets.core.errors import InputError, quoted

# What players at a table get of a foe: nothing, its name and rough state, or its numbers too.
Visibility = Literal["hidden", "seen", "revealed"]


class Participant(Protocol):
    """A fighter in a fight. `health` is a word for the state of one who is not `fighting`."""

    @property
    def id(self) -> int: ...
    @property
    def name(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def hits(self) -> int: ...
    @property
    def fighting(self) -> bool: ...
    @property
    def health(self) -> str: ...


class FightScene(Protocol):
    """A fight at one moment. `up` is the id of whose turn it is, or None between rounds.

    `absent` has the members of the party who sit the fight out. No two in either list share an id.
    """

    @property
    def round(self) -> int: ...
    @property
    def up(self) -> int | None: ...
    @property
    def fighters(self) -> Sequence[Participant]: ...
    @property
    def absent(self) -> Sequence[Participant]: ...


AnyScene = TypeVar("AnyScene", bound=FightScene)
AnyParticipant = TypeVar("AnyParticipant", bound=Participant)


def no_such_fighter(who: int) -> InputError:
    return InputError(f"There is no fighter number {quoted(who)} in this fight.")


def names_in(*scenes: FightScene) -> dict[int, str]:
    """Return the fighters' names by id. Where the scenes differ, the first one counts."""
    everyone = (each for scene in reversed(scenes) for each in (*scene.fighters, *scene.absent))
    return {each.id: each.name for each in everyone}


def side_name(side: str) -> str:
    """Return a side's name with a capital, or "No side"."""
    return side[:1].upper()[:1] + side[1:] or "No side"
