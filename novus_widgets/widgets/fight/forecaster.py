"""An encounter as the GM has tuned it, and what a game tells the Prepare tab about its odds."""

from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from novus_widgets.campaign.plans import Tuning
from novus_widgets.core.question import Question
from novus_widgets.core.wording import listed
from novus_widgets.core.work import Work
from novus_widgets.fight import groups
from novus_widgets.fight.forecast.simulated import Simulated
from novus_widgets.fight.forecast.workload import Workload
from novus_widgets.views.page import Content

AnyBattle = TypeVar("AnyBattle", bound=Simulated)
_SURPRISED = {"none": "", "foes": "; the foes are surprised", "party": "; the party is surprised"}


class Encounter(NamedTuple):
    """An encounter as the roster lists it, with the GM's tuning."""

    name: str
    listed_foes: tuple[Any, ...]
    allies: tuple[Any, ...]
    tuning: Tuning

    @property
    def listed_counts(self) -> dict[str, int]:
        """How many of each kind of foe the roster lists."""
        return {kind: len(places) for kind, places in groups.groups(self.listed_foes).items()}

    @property
    def counts(self) -> dict[str, int]:
        return {kind: self.tuning.count_of(kind, n) for kind, n in self.listed_counts.items()}

    @property
    def foes(self) -> tuple[Any, ...]:
        """The foes, with the tuned number of each kind. A count of 0 leaves a kind out."""
        foes = self.listed_foes
        for kind, count in sorted(self.counts.items(), key=lambda pair: pair[1]):
            places = groups.groups(foes)[kind]
            if not count:
                foes = tuple(each for place, each in enumerate(foes) if place not in places)
            elif count != len(places):
                foes = groups.with_count(foes, places, count)
        return foes

    def describe(self) -> str:
        kinds = [kind if n == 1 else f"{kind} × {n}" for kind, n in self.counts.items() if n]
        allies = f"; helped by {listed([f.name for f in self.allies])}" if self.allies else ""
        return ", ".join(kinds) + allies + _SURPRISED[self.tuning.surprised]


class Forecaster(Generic[AnyBattle]):
    """Judges one game's encounters. A battle has a `chance`, and paths like "foes.Orc.count"."""

    columns: tuple[str, ...]
    most_battles: int  # in a day
    no_foes: str  # tells the GM how to get some
    model = ""  # what every forecast leaves out

    def battle(self, scene: Any, encounter: Encounter) -> AnyBattle:
        """Return the battle between the fighters of a scene and an encounter's foes."""
        raise NotImplementedError

    def workload(self, battle: AnyBattle) -> Workload:
        """Return the most work that `figures` takes."""
        return battle.settled_workload

    def figures(self, battle: AnyBattle) -> Work[list[Content]]:
        """Simulate a battle, and return a cell for each of `columns`."""
        raise NotImplementedError

    def day(self, battles: Sequence[AnyBattle], healing: int) -> Question:
        """Return these battles in a row, with `healing` after each."""
        raise NotImplementedError

    def about_the_battle(self, battle: AnyBattle) -> Content:
        """Return what the GM should know about one forecast, such as what it leaves out."""
        return None

    def about_the_day(self, battles: Sequence[AnyBattle]) -> Content:
        return None
