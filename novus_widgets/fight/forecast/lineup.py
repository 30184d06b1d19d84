"""What shared code reads of a simulation's input, and the limits on it."""

from collections.abc import Sequence
from typing import Protocol, Self

from novus_widgets.fight.targets import Targets

PARTY, FOES = 0, 1
TURNS = 1000  # that all of a fight's fighters get together before it is called off
LEAST_ROUNDS = 50
MOST_FIGHTS_TIMES_FIGHTERS = 1_000_000


def most_rounds(fighters: int) -> int:
    return max(TURNS // fighters, LEAST_ROUNDS)


class AnyEntrant(Protocol):
    """A fighter at the start of a simulation. One with 0 hits or less is out."""

    @property
    def hits(self) -> int: ...


class AnyLineup(Protocol):
    """A game's input to a simulation, as a named tuple. The party is numbered before the foes."""

    @property
    def party(self) -> Sequence[AnyEntrant]: ...
    @property
    def foes(self) -> Sequence[AnyEntrant]: ...
    @property
    def size(self) -> int: ...
    @property
    def fights(self) -> int: ...
    @property
    def seed(self) -> int: ...
    @property
    def targets(self) -> Targets: ...
    @property
    def battles_before(self) -> int: ...
    def __hash__(self) -> int: ...
    def _replace(self, *, fights: int = ..., battles_before: int = ...) -> Self: ...
