"""The report on the party's chance to win a tracked Nord fight from its present state."""

from novus_widgets.fight.targets import TARGETS
from novus_widgets.nord.forecast.left_out import left_out
from novus_widgets.nord.forecast.prospects import Prospects
from novus_widgets.nord.forecast.sides import points_left
from novus_widgets.views.blocks import Fold, Items, Text
from novus_widgets.views.forecast import answer, falls
from novus_widgets.views.nord.forecast import LEAVES_OUT, stalemates, unused_abilities
from novus_widgets.views.registry import Report, view

FROM_HERE = (
    "Conditions wear off when they are due, but a grapple lasts. Every later turn is balanced, and "
    "readied actions are left out."
)


@view(Prospects)
def _prospects(asked: Prospects) -> Report:
    forecast, party, foes = asked.run(), asked.standing("party"), asked.standing("foes")
    sides = ([(each.name, points_left(each.vitals)) for each in side] for side in (party, foes))
    method = (
        f"From {forecast.fights:,} simulated fights that go on from the present hit points and "
        "conditions, with plain turns only."
    )
    limits = [f"{TARGETS[asked.scene.targets]}.", *LEAVES_OUT, FROM_HERE]
    working = [
        unused_abilities(left_out([each.sheet for each in (*party, *foes)])),
        list(stalemates(asked.lineup())),
        Text(method, quiet=True),
        Fold("Who falls", falls(forecast, *sides)),
        Fold("What it leaves out", Items(limits)),
    ]
    return Report(answer(forecast, "rounds to go, counting this one"), None, working)
