"""The base of the questions that simulate one fight many times."""

from collections.abc import Callable
from typing import Any, ClassVar

from novus_widgets.core.work import Work, finish
from novus_widgets.fight.forecast.estimates import Forecast, Sample
from novus_widgets.fight.forecast.lineup import AnyLineup
from novus_widgets.fight.forecast.simulator import Simulator
from novus_widgets.fight.forecast.so_far import ForecastSoFar
from novus_widgets.fight.forecast.trials import firm_up, is_sure
from novus_widgets.fight.forecast.workload import WithWorkload, Workload, total_work


class Simulated(WithWorkload):
    """A question whose figures come from simulating its `lineup()`."""

    simulator: ClassVar[Simulator[Any]]
    is_under_way: ClassVar[bool] = False  # whether it goes on from the middle of a fight

    def lineup(self) -> AnyLineup:
        """Return what the simulation starts from."""
        raise NotImplementedError

    def run(self, progress: Callable[[float], object] | None = None) -> Forecast:
        """Simulate all the fights, unless they are cached.

        `progress` gets the fraction that is finished.
        """
        return finish(self.figures_work(), progress)

    @property
    def chance(self) -> float:
        """The chance that the party wins."""
        return self.run().chance

    @property
    def error_margin(self) -> float:
        """The ± of `chance`, which is a 95% confidence interval."""
        return self.run().error_margin

    @property
    def warnings(self) -> tuple[str, ...]:
        return self.warnings_with(self.run())

    def warnings_with(self, forecast: Forecast) -> tuple[str, ...]:
        """Return the warnings that go with a forecast, which on a page may be of fewer fights."""
        return forecast.warnings

    def figures(self) -> dict[str, float]:
        return self.run().figures()

    def error_margins(self) -> dict[str, float]:
        return self.run().error_margins()

    def figures_work(self) -> Work[Forecast]:
        return (yield from self.simulator.trials(self.lineup()).all()).forecast

    # What a page shows

    def _shown_lineups(self) -> list[AnyLineup]:
        """Return its own lineup, and any that a page shows beside it from as many fights."""
        return [self.lineup()]

    def settled_work(self) -> Work[list[Sample]]:
        """Simulate in stages, and stop once more fights would hardly change the chance.

        Return its own sample, and then those that a page shows beside it.
        """
        trials = [self.simulator.trials(each) for each in self._shown_lineups()]
        return firm_up(
            trials,
            lambda found: is_sure(found.forecast.share(found.forecast.wins), trials[0].most),
            lambda found: ForecastSoFar(
                found.forecast,
                trials[0].most,
                self.warnings_with(found.forecast),
                self.is_under_way,
            ),
        )

    def settled(self) -> Forecast:
        """Return the forecast that a page shows. It is `run()`, unless fewer fights settle it."""
        return finish(self.settled_work())[0].forecast

    def report_work(self) -> Work[object]:
        return self.settled_work()

    @property
    def settled_workload(self) -> Workload:
        """The most work that `settled_work` takes."""
        return total_work(map(self.simulator.workload, self._shown_lineups()))

    @property
    def workload(self) -> Workload:
        """The work that the whole report takes."""
        return self.settled_workload
