"""The report on a day of battles."""

from novus_widgets.novus.forecast.day import Day
from novus_widgets.views.day_stages import day_answer, day_chart, day_working
from novus_widgets.views.novus.battle import LEAVES_OUT
from novus_widgets.views.registry import Report, view

BETWEEN_BATTLES = (
    "Conditions and bleeding end between battles. A fighter who falls is not healed, and stays out "
    "for the rest of the day.",
)


@view(Day)
def _day(day: Day) -> Report:
    working = day_working(day, BETWEEN_BATTLES, LEAVES_OUT)
    return Report(day_answer(day), day_chart(day), working, ["day-model", "battle-model"])
