"""Charts of the hits that the fighters of any game have left."""

from typing import Any

from novus_widgets.fight.history import FightHistory
from novus_widgets.fight.scene import Participant, side_name
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.page import Blocks

MOST_LINES, MOST_SIDES = 12, 4


def hits_charts(fight: FightHistory[Any], hits: str) -> Blocks:
    """Yield a chart of hits for each side: lines by round, or for a large side bars of hits now.

    `hits` is the game's word for them.
    """
    axis = hits.capitalize()
    history, scene = fight.hits_by_round(), fight.scene
    by_side: dict[str, list[Participant]] = {}
    for each in scene.fighters:
        by_side.setdefault(each.side, []).append(each)
    if len(by_side) > MOST_SIDES:
        by_side = {"everyone": list(scene.fighters)}
    for side, fighters in by_side.items():
        title, names = f"{side_name(side)}: {hits} left", [each.name for each in fighters]
        if len(fighters) <= MOST_LINES:
            lines = [Series(n, list(history[n]), list(history[n].values())) for n in names]
            named = f"{names[0]}: {hits} left" if len(names) == 1 else title
            yield Chart(named, lines, "Round", axis, chance=False, height=250 + 10 * len(names))
        else:
            bars = Series("", names, [each.hits for each in fighters], "bars")
            yield Chart(title, [bars], "Fighter", axis, chance=False, height=340)
