"""The form for a duel."""

from typing import Any

from novus_widgets.novus.forecast.duel import Duel
from novus_widgets.views.blocks import Columns
from novus_widgets.views.page import Blocks
from novus_widgets.widgets.novus.calculators.matchup import Matchup
from novus_widgets.widgets.novus.fighter_form import BOTH, hits_field
from novus_widgets.widgets.novus.upgrades_box import UpgradesBox


class DuelCalculator(Matchup[Duel]):
    asks = (Duel,)

    def __init__(self, value: Duel | None = None, roster: object = None, **options: Any) -> None:
        self._upgrades = UpgradesBox()
        super().__init__(value, roster, **options)

    def levers(self) -> dict[str, str]:
        stats = {"attack_bonus": "AB", "defense": "DEF"}
        return {
            f"{side}.{stat}": f"{self.value.at(side).name}'s {title}"
            for side in ("second", "first")
            for stat, title in ({hits_field(self.value.at(side)): "hits"} | stats).items()
        }

    def form(self) -> Blocks:
        yield Columns(
            self.fighter_section(side, side, (*BOTH, "initiative")) for side in ("first", "second")
        )
        yield self._upgrades.compose(self.value)
