"""Charts of the core roll."""

from collections.abc import Sequence

import numpy as np

from novus_widgets.core.wording import counted, signed
from novus_widgets.novus.check import Check, Roll, boon_points, snag_points
from novus_widgets.novus.rolls.odds_table import chances
from novus_widgets.novus.ruleset.rules import BUILT_IN, rulebook
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.charts.distributions import (
    FAILURE,
    SUCCESS,
    distribution_series,
    likely_outcomes,
    split_bars,
)
from novus_widgets.views.charts.heat_map import HeatMap

BANDS = (("With snags", 3), FAILURE, SUCCESS, ("With boons", 2))


def _tn_mark(roll: Roll, totals: Sequence[int]) -> list[tuple[float, str]]:
    """Return a chart mark for the TN, or none if it is far from the totals that are drawn."""
    is_in_view = totals[0] - 5 <= roll.target <= totals[-1] + 5
    return [(roll.target - 0.5, f"TN {roll.target}")] if is_in_view else []


def bands(roll: Roll) -> Chart:
    """Return a chart of the chance of each total, colored by snags, failure, success and boons."""
    whole = distribution_series("", roll.total)
    margins = np.array(whole.x) - roll.target
    band = np.where(margins < 0, BANDS.index(FAILURE), BANDS.index(SUCCESS))
    if isinstance(roll, Check):
        # Boon Points move a total up one band, and Snag Points down one.
        band += np.sign(boon_points(roll.book, margins) - snag_points(roll.book, margins))
    series = split_bars(whole, BANDS, dict(zip(whole.x, band.tolist(), strict=True)).__getitem__)
    return Chart("The chance of each total", series, "Total", marks=_tn_mark(roll, whole.x))


def _tns_around(roll: Roll) -> range:
    """Return TNs 5 to 45, or an equally long range around a TN that lies outside them."""
    return range(5, 46) if 5 <= roll.target <= 45 else range(roll.target - 20, roll.target + 21)


def by_tn(roll: Roll) -> Chart:
    """Return a chart of the chance against each TN, for this bonus and three nearby ones."""
    tns = _tns_around(roll)
    bonuses = [roll.total_bonus + step for step in (-5, 0, 5, 10)]
    series = [
        Series(f"Bonus {signed(bonus)}", tns, row, color_index=color_index)
        for bonus, row, color_index in zip(
            bonuses, chances(bonuses, tns, roll.rules), (1, 0, 2, 3), strict=True
        )
    ]
    return Chart(
        "The chance against each TN", series, "TN", marks=[(roll.target, f"TN {roll.target}")]
    )


def heat_map(roll: Roll) -> HeatMap:
    bonus, tns = roll.total_bonus, _tns_around(roll)
    bonuses = range(-5, 31) if -5 <= bonus <= 30 else range(bonus - 17, bonus + 19)
    table = chances(bonuses, tns, roll.rules)
    return HeatMap("The chance by bonus and TN", tns, bonuses, table, "TN", "Bonus")


def rulesets(roll: Roll) -> Chart:
    """Return a chart of the totals under each built-in ruleset and the roll's own rules."""
    series = [
        distribution_series(rulebook(rules).title, roll.replace(rules=rules).total, "line")
        for rules in dict.fromkeys([*BUILT_IN, roll.rules])
    ]
    marks = _tn_mark(roll, series[0].x)
    return Chart("The chance of each total, by ruleset", series, "Total", marks=marks)


def pile(roll: Roll, totals: Sequence[int]) -> Chart:
    """Return a chart of how often each of the rolled `totals` came up, beside the exact chances."""
    exact = distribution_series("Exact chance", roll.total, "line")
    shown = likely_outcomes(roll.total)
    rolled = np.array(totals, dtype=int)
    counts = np.bincount(
        rolled[(rolled >= shown.start) & (rolled < shown.stop)] - shown.start, minlength=len(shown)
    )
    shares = (counts / max(len(totals), 1)).tolist()
    series = [Series(counted(len(totals), "roll"), shown, shares, "bars"), exact]
    return Chart("Rolls piling up", series, "Total", "Share of rolls", marks=_tn_mark(roll, shown))
