"""A heat map of one figure over two variables."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from novus_widgets.views.blocks import Table
from novus_widgets.views.charts.base import (
    Plot,
    cell_hover,
    cell_text,
    plotly_axis,
    plotly_number,
    plotly_value,
    sample_caption,
    sample_indexes,
)

MOST_LABELED = (6, 16)  # columns and rows; with more, a cell has no room for its figure


@dataclass(frozen=True)
class HeatMap(Plot):
    """A heat map. `z` has a row for each y and a column for each x."""

    title: str
    x: Sequence[Any]
    y: Sequence[Any]
    z: Sequence[Sequence[float]]
    x_title: str
    y_title: str
    chance: bool = True
    height: int = 360
    margins: Sequence[Sequence[float]] = ()  # the error margins of `z`, if it is simulated

    def _cell(self, row: int, column: int) -> str:
        margin = self.margins[row][column] if self.margins else None
        return cell_text(self.z[row][column], self.chance, margin)

    def figure(self) -> dict[str, Any]:
        scale = {"zmin": 0, "zmax": 1} if self.chance else {}
        trace = {
            "type": "heatmap",
            "x": [plotly_value(x) for x in self.x],
            "y": [plotly_value(y) for y in self.y],
            "z": [[plotly_number(z) for z in row] for row in self.z],
            "text": [
                [plotly_value(self._cell(j, i)) for i in range(len(row))]
                for j, row in enumerate(self.z)
            ],
            "hovertemplate": cell_hover(self.x_title, self.y_title),
            "colorscale": "Cividis",  # it runs from dark to light, so it reads without color
            "colorbar": {
                "thickness": 12,
                "outlinewidth": 0,
                "tickformat": ".0%" if self.chance else "",
            },
            **scale,
        }
        if len(self.x) <= MOST_LABELED[0] and len(self.y) <= MOST_LABELED[1]:
            trace |= {"texttemplate": "%{text}", "showscale": bool(self.margins)}
        layout = {
            "xaxis": plotly_axis(self.x_title, self.x),
            "yaxis": plotly_axis(self.y_title, self.y),
        }
        return {"data": [trace], "layout": layout}

    def table(self, most: int) -> Table:
        across = sample_indexes(len(self.x), 9)
        rows = [
            [cell_text(self.y[j], False), *(self._cell(j, i) for i in across)]
            for j in sample_indexes(len(self.y), min(most, 12))
        ]
        head = [f"{self.y_title} \\ {self.x_title}", *(cell_text(self.x[i], False) for i in across)]
        return Table(head, rows, sample_caption(len(rows) * len(across), len(self.x) * len(self.y)))
