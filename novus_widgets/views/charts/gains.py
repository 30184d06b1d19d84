"""A horizontal bar chart of gains and losses, with their error margins."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from novus_widgets.core.wording import gain_text
from novus_widgets.views.blocks import Table
from novus_widgets.views.charts.base import COLORS, Plot, plotly_axis, plotly_number, plotly_value


@dataclass(frozen=True)
class GainsChart(Plot):
    """Shows named changes in a chance as bars to either side of 0, in percentage points."""

    title: str
    names: Sequence[str]
    gains: Sequence[float]
    margins: Sequence[float | None]  # None where a gain is exact
    x_title: str
    figures: Table

    @property
    def height(self) -> int:  # type: ignore[override]
        return 70 + 19 * len(self.names)

    def figure(self) -> dict[str, Any]:
        pairs = list(zip(self.gains, self.margins, strict=True))
        trace = {
            "type": "bar",
            "orientation": "h",
            "y": [plotly_value(name) for name in self.names],
            "x": [plotly_number(100 * gain) for gain in self.gains],
            "error_x": {
                "array": [plotly_number(100 * (m or 0)) for m in self.margins],
                "visible": any(self.margins),
            },
            "marker": {"color": [COLORS[gain < 0] for gain in self.gains]},
            "hovertext": [gain_text(*pair) for pair in pairs],
            "hoverinfo": "y+text",
        }
        layout = {
            "xaxis": plotly_axis(self.x_title) | {"zeroline": True, "zerolinecolor": "#8a8a8a"},
            "yaxis": plotly_axis("", self.names, autorange="reversed", dtick=1),
        }
        return {"data": [trace], "layout": layout}

    def table(self, most: int) -> Table:
        return self.figures
