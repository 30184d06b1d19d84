"""The form for a duel."""

from novus_widgets.novus.forecast.duel import Duel
from novus_widgets.views.blocks import Columns
from novus_widgets.views.page import Content
from novus_widgets.widgets.novus.calculators.matchup import Matchup
from novus_widgets.widgets.novus.fighter_form import BOTH, hits_field


class DuelCalculator(Matchup[Duel]):
    asks = (Duel,)

    def levers(self) -> dict[str, str]:
        stats = {"attack_bonus": "AB", "defense": "DEF"}
        return {
            f"{side}.{stat}": f"{self.value.at(side).name}'s {title}"
            for side in ("second", "first")
            for stat, title in ({hits_field(self.value.at(side)): "hits"} | stats).items()
        }

    def form(self) -> Content:
        return Columns(
            self.fighter(side, side, (*BOTH, "initiative")) for side in ("first", "second")
        )
