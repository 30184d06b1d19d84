"""The report on a `Distribution`."""

from novus_widgets.core.wording import decimal
from novus_widgets.dice.distribution import Distribution
from novus_widgets.views.blocks import Answer
from novus_widgets.views.charts import Chart
from novus_widgets.views.charts.distributions import distribution_series
from novus_widgets.views.registry import Report, view


@view(Distribution)
def _distribution(odds: Distribution) -> Report:
    usual = f"on average; 9 results in 10 are from {odds.quantile(0.05)} to {odds.quantile(0.95)}"
    chart = Chart("The chance of each result", [distribution_series("", odds)], "Result")
    return Report(Answer(decimal(odds.mean), usual), chart)
