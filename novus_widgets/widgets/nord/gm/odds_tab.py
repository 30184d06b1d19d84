"""The tracker's Odds tab: the party's chance from here."""

from novus_widgets.fight.targets import Targets
from novus_widgets.nord.encounter.commands import SetTargets
from novus_widgets.nord.forecast.prospects import prospects
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.costly import CostlyWork
from novus_widgets.widgets.fight.odds import report_on_request, who_wins
from novus_widgets.widgets.nord.gm.tab import Tab, Tracker


class OddsTab(Tab):
    """Nothing is worked out until it is asked for, and an answer goes when the fight moves on."""

    def __init__(self, tracker: Tracker) -> None:
        super().__init__(tracker)
        self._forecast = CostlyWork("The party's chance", "Simulating")

    def compose(self) -> Blocks:
        chance = report_on_request(self._forecast, lambda: prospects(self.scene))
        yield who_wins(chance, self.scene.targets, self._aim)

    def _aim(self, targets: Targets) -> None:
        self.tracker.do(SetTargets(targets=targets))
