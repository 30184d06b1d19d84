"""The report on a day of Nord battles."""

from novus_widgets.nord.forecast.day import Day
from novus_widgets.views.day_stages import day_answer, day_chart, day_working
from novus_widgets.views.estimates import share_text
from novus_widgets.views.nord.forecast import (
    LASTING,
    LEAVES_OUT,
    rules_name,
    unused_abilities,
)
from novus_widgets.views.registry import Report, view

BETWEEN_BATTLES = (
    "Anyone who falls misses the rest of the day, and is not healed. No time passes between "
    "battles, so fast healing and regeneration restore nothing then.",
    "Each battle starts with the conditions that are listed on the sheets.",
)


@view(Day)
def _day(day: Day) -> Report:
    beside = {
        f"in {rules_name(not day.standard)}": share_text(day.counterpart.settled()[-1].won_so_far)
    }
    answer = [day_answer(day, beside), unused_abilities(day.left_out)]
    working = day_working(day, BETWEEN_BATTLES, [*LEAVES_OUT, LASTING])
    return Report(answer, day_chart(day), working, ["nord.day-model", "nord.battle-model"])
