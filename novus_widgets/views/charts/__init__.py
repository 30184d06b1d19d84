"""Charts as blocks. Each gives a plotly figure as plain data, and its numbers as a table."""

from novus_widgets.views.charts.series import Chart, Series, bars_chart

__all__ = ["Chart", "Series", "bars_chart"]
