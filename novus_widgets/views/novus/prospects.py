"""The report on the party's chance to win from the current state of a tracked fight."""

from novus_widgets.fight.targets import TARGETS
from novus_widgets.novus.forecast.prospects import LEAVES_OUT, Prospects
from novus_widgets.views.blocks import Fold, Items, Text
from novus_widgets.views.forecast import answer, falls
from novus_widgets.views.registry import Report, view


@view(Prospects)
def _prospects(asked: Prospects) -> Report:
    forecast = asked.run()
    sides = ([(each.name, each.hits) for each in side] for side in (asked.party, asked.foes))
    method = (
        f"From {forecast.fights:,} simulated fights that go on from the present hits and "
        "conditions, with plain attacks only."
    )
    working = [
        Text(method, quiet=True),
        Fold("Who falls", falls(forecast, *sides)),
        Fold("What it leaves out", Items([f"{TARGETS[asked.scene.targets]}.", *LEAVES_OUT])),
    ]
    return Report(answer(forecast, "rounds to go, counting this one"), None, working)
