"""A measure of a simulation's work, which is the same on every machine."""

from collections.abc import Iterable
from typing import NamedTuple, Protocol

from novus_widgets.core.question import Question
from novus_widgets.core.wording import counted

# This many turns make work costly, as do this many pairings, or half of each.
COSTLY_TURNS, COSTLY_PAIRINGS = 4_000_000, 2000
LEAST_FIGHTS = 2000  # Fights are played together as arrays, so fewer are not much quicker.


class Workload(NamedTuple):
    """How much there is to simulate."""

    fights: int = 0
    turns: int = 0  # that the fighters are likely to take in all those fights
    pairings: int = 0  # of unlike attackers and targets, for each of which the rules are asked

    @property
    def is_costly(self) -> bool:
        return self.turns / COSTLY_TURNS + self.pairings / COSTLY_PAIRINGS > 1

    def describe(self) -> str:
        return f"up to {counted(self.fights, 'simulated fight')}"


def total_work(workloads: Iterable[Workload]) -> Workload:
    return Workload(*map(sum, zip(*workloads, strict=True)))


class AnyWorkload(Protocol):
    """A measure of a question's work, whether it is simulated or exact."""

    @property
    def is_costly(self) -> bool: ...

    def describe(self) -> str: ...


class WithWorkload(Question):
    """A question whose `workload` says whether it is costly, and what its answer takes."""

    @property
    def workload(self) -> AnyWorkload:
        """The most work that the whole report takes."""
        raise NotImplementedError

    @property
    def is_costly(self) -> bool:
        return self.workload.is_costly

    def describe_work(self) -> str:
        return self.workload.describe()
