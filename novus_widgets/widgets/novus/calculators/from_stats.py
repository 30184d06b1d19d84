"""The calculator for a fighter's stats and gear."""

from novus_widgets.novus.combat.from_stats import FromStats
from novus_widgets.views.page import Content
from novus_widgets.widgets.calculator import Calculator
from novus_widgets.widgets.novus.stats_form import stats_form


class FromStatsCalculator(Calculator[FromStats]):
    asks = (FromStats,)

    def form(self) -> Content:
        return stats_form(self.fields)
