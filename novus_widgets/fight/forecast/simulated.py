"""The base of the questions that simulate one fight many times."""

from typing import Any, ClassVar

from novus_widgets.core.progress import Progress
from novus_widgets.core.question import Question
from novus_widgets.fight.forecast.estimates import Forecast
from novus_widgets.fight.forecast.lineup import AnyLineup
from novus_widgets.fight.forecast.simulator import Simulator


class Simulated(Question):
    """A question whose figures come from simulating its `lineup()`."""

    simulator: ClassVar[Simulator[Any]]

    def lineup(self) -> AnyLineup:
        """Return what the simulation starts from."""
        raise NotImplementedError

    def run(self, progress: Progress | None = None) -> Forecast:
        """Simulate the fights, unless they are cached.

        `progress` gets the fraction that is finished.
        """
        return self.simulator.sample(self.lineup(), progress).forecast

    @property
    def chance(self) -> float:
        """The chance that the party wins."""
        return self.run().chance

    @property
    def error_margin(self) -> float:
        """The 95% margin of error of `chance`."""
        return self.run().error_margin

    @property
    def seconds(self) -> float:
        """An estimate of how long `run` takes."""
        return self.simulator.seconds(self.lineup())

    @property
    def is_costly(self) -> bool:
        return self.seconds > 1

    def work_out(self, progress: Progress | None = None) -> None:
        self.run(progress)

    def figures(self) -> dict[str, float]:
        return self.run().figures()

    def error_margins(self) -> dict[str, float]:
        return self.run().error_margins()
