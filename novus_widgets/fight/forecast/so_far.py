"""The rough results that a page shows while a simulation goes on."""

from typing import NamedTuple

from novus_widgets.fight.day import Stage
from novus_widgets.fight.forecast.estimates import Forecast


class ForecastSoFar(NamedTuple):
    """The forecast from the first fights, of at most `most`."""

    forecast: Forecast
    most: int
    warnings: tuple[str, ...]
    is_under_way: bool  # whether the fights go on from the middle of one


class EncounterSoFar(NamedTuple):
    """The first figures of one encounter in a list."""

    name: str
    figures: ForecastSoFar


class DaySoFar(NamedTuple):
    """What became of the first days, of at most `most`."""

    stages: tuple[Stage, ...]
    most: int
    warnings: tuple[str, ...]
