"""The headline figures of a simulation that has not finished."""

from novus_widgets.fight.forecast.so_far import DaySoFar, EncounterSoFar, ForecastSoFar
from novus_widgets.views.blocks import Section, Text
from novus_widgets.views.estimates import wins_answer
from novus_widgets.views.forecast import answer
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import warning_notes


def _source(done: int, most: int, trials: str) -> Text:
    count = f"{done:,}" if done == most else f"the first {done:,} of {most:,}"
    return Text(f"From {count} simulated {trials}.", quiet=True)


@view(ForecastSoFar)
def _forecast(so_far: ForecastSoFar) -> Report:
    found = so_far.forecast
    headline = answer(found, so_far.warnings, so_far.is_under_way)
    return Report([headline, _source(found.fights, so_far.most, "fights")])


@view(EncounterSoFar)
def _encounter(so_far: EncounterSoFar) -> Report:
    return Report(Section(so_far.name, _forecast(so_far.figures).answer))


@view(DaySoFar)
def _day(so_far: DaySoFar) -> Report:
    won = so_far.stages[-1].won_so_far
    source = _source(won.trials, so_far.most, "days")
    headline = wins_answer(won, "days", "the party wins every battle")
    return Report([headline, warning_notes(so_far.warnings), source])
