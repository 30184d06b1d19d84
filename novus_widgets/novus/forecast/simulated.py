"""The base of the questions that simulate one fight many times."""

from novus_widgets.core.progress import Progress
from novus_widgets.core.question import Question
from novus_widgets.novus.forecast.estimates import Forecast, sample
from novus_widgets.novus.forecast.lineup import Lineup


class Simulated(Question):
    """A question whose figures come from simulating its `lineup()`."""

    def lineup(self) -> Lineup:
        """Return what the simulation starts from."""
        raise NotImplementedError

    def run(self, progress: Progress | None = None) -> Forecast:
        """Simulate the fights, unless they are cached.

        `progress` gets the fraction that is finished.
        """
        return sample(self.lineup(), progress).forecast

    @property
    def chance(self) -> float:
        """The chance that the party wins."""
        return self.run().chance

    @property
    def error_margin(self) -> float:
        """The 95% margin of error of `chance`."""
        return self.run().error_margin

    def figures(self) -> dict[str, float]:
        return self.run().figures()

    def error_margins(self) -> dict[str, float]:
        return self.run().error_margins()
