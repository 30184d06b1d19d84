"""A chart that sets each of some results against the range that is usual for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from novus_widgets.core.wording import decimal
from novus_widgets.views.blocks import Table
from novus_widgets.views.charts.base import COLORS, Plot, plotly_axis, plotly_number, plotly_value


@dataclass(frozen=True)
class RangesChart(Plot):
    """Has a row for each name, with its range as a band and its value as a dot."""

    title: str
    names: Sequence[str]
    values: Sequence[float]
    ranges: Sequence[tuple[float, float]]
    x_title: str
    range_title: str

    @property
    def height(self) -> int:  # type: ignore[override]
        return 100 + 28 * len(self.names)

    def _range_texts(self) -> list[str]:
        return [f"{decimal(low)} to {decimal(high)}" for low, high in self.ranges]

    def figure(self) -> dict[str, Any]:
        rows = {"y": [plotly_value(name) for name in self.names], "hoverinfo": "y+text"}
        bands = {
            "type": "bar",
            "orientation": "h",
            "name": plotly_value(self.range_title),
            "base": [plotly_number(low) for low, _ in self.ranges],
            "x": [plotly_number(high - low) for low, high in self.ranges],
            "marker": {"color": "rgba(138,138,138,0.35)"},
            "hovertext": self._range_texts(),
        }
        dots = {
            "type": "scatter",
            "mode": "markers",
            "name": plotly_value(self.x_title),
            "x": [plotly_number(value) for value in self.values],
            "marker": {"color": COLORS[0], "size": 12},
            "hovertext": [decimal(value) for value in self.values],
        }
        layout = {
            "xaxis": plotly_axis(self.x_title),
            "yaxis": plotly_axis("", self.names, autorange="reversed", dtick=1),
            "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
            "bargap": 0.4,
        }
        return {"data": [rows | bands, rows | dots], "layout": layout}

    def table(self, most: int) -> Table:
        rows = zip(self.names, map(decimal, self.values), self._range_texts(), strict=True)
        return Table(["", self.x_title, self.range_title], list(rows))
