"""The report on the party's chance to win from the current state of a tracked fight."""

from novus_widgets.novus.forecast.prospects import LEAVES_OUT, Prospects
from novus_widgets.views.forecast import from_here
from novus_widgets.views.registry import Report, view


@view(Prospects)
def _prospects(asked: Prospects) -> Report:
    answer, working = from_here(asked, LEAVES_OUT)
    return Report(answer, None, working)
