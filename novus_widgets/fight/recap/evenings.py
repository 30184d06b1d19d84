"""Groups fights into evenings by when they began."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from math import inf

DAY_ENDS = timedelta(hours=6)  # after midnight
LONGEST_BREAK = timedelta(hours=6)


def evenings_of(times: Iterable[float]) -> dict[float, date]:
    """Return the date of the evening that each time belongs to.

    An evening goes on past the day's end for as long as there is no long break, so it stays whole
    on a computer in another time zone too.
    """
    evenings: dict[float, date] = {}
    last = -inf
    for time in sorted(times):
        goes_on = time - last < LONGEST_BREAK.total_seconds()
        evenings[time] = evenings[last] if goes_on else _date_of(time)
        last = time
    return evenings


def _date_of(time: float) -> date:
    return (datetime.fromtimestamp(time) - DAY_ENDS).date()


def date_text(day: date) -> str:
    return f"{day:%A} {day.day} {day:%B %Y}"
