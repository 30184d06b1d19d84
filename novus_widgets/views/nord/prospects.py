"""The report on the party's chance to win from the present state of a tracked Nord fight."""

from novus_widgets.nord.forecast.prospects import Prospects
from novus_widgets.views.forecast import from_here
from novus_widgets.views.nord.forecast import LEAVES_OUT, unused_abilities
from novus_widgets.views.registry import Report, view

FROM_A_SCENE = (
    "Temporary hit points are added to a creature's hit points, and nonlethal damage is "
    "subtracted. Nobody stops any bleeding.",
    "Prone creatures stand up, and a grapple ends after one more turn. A condition with a time "
    "limit can end a little early, right after the creature's last turn under it.",
    "Everyone's next turn is in the balanced stance. Readied actions, delays and an attack that "
    "waits for a reaction are left out.",
)


@view(Prospects)
def _prospects(asked: Prospects) -> Report:
    answer, working = from_here(asked, [*LEAVES_OUT, *FROM_A_SCENE])
    return Report([answer, unused_abilities(asked.left_out)], None, working)
