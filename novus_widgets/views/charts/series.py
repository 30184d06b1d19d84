"""Charts that draw one or more series as bars, lines or points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from textwrap import wrap
from typing import Any, Literal

from novus_widgets.views.blocks import Table
from novus_widgets.views.charts.base import (
    COLORS,
    Plot,
    cell_text,
    plotly_axis,
    plotly_number,
    plotly_value,
    sample_caption,
    sample_indexes,
)

PATTERNS = ("", "/", "x", "\\", ".", "-")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "star")
MOST_MARKED = 12  # a line of more points gets no markers
LEGEND_WIDTH = 36  # in characters, which fit on a phone


def legend_lines(name: str) -> list[str]:
    """Return a series' name as the lines of its legend entry, which plotly would not wrap."""
    return wrap(name, LEGEND_WIDTH)


@dataclass(frozen=True)
class Series:
    """One series of a chart.

    Its color and pattern follow its position in the chart, unless `color_index` fixes them.
    """

    name: str
    x: Sequence[Any]
    y: Sequence[float]
    style: Literal["bars", "line", "points"] = "line"
    labels: Sequence[str] = ()  # a name for each point, shown on hover
    color_index: int | None = None
    margins: Sequence[float] = ()  # the error margins of simulated y values
    lists_zeros: bool = True  # whether the chart's table has rows where y is 0

    def written(self, chance: bool) -> list[str]:
        """Return each y value as text, with its error margin if it has one."""
        margins: Sequence[float | None] = self.margins or [None] * len(self.y)
        return [cell_text(y, chance, margin) for y, margin in zip(self.y, margins, strict=True)]

    def error_bars(self, chance: bool) -> dict[str, Any]:
        """Return plotly's error bars. For chances they are clipped to the range from 0 to 1."""
        pairs = list(zip(self.y, self.margins, strict=True))
        return {
            "array": [plotly_number(min(m, 1 - y) if chance else m) for y, m in pairs],
            "arrayminus": [plotly_number(min(m, y) if chance else m) for y, m in pairs],
            "color": "#8a8a8a",
            "thickness": 1.5,
        }


@dataclass(frozen=True)
class Chart(Plot):
    """A chart of one or more series.

    `chance` says whether y is a chance. Each of `marks` is an x value and a label, drawn as a
    vertical line.
    """

    title: str
    series: Sequence[Series]
    x_title: str
    y_title: str = "Chance"
    chance: bool = True
    marks: Sequence[tuple[float, str]] = ()
    height: int = 270

    def _xs(self) -> list[Any]:
        xs = list(dict.fromkeys(x for each in self.series for x in each.x))
        return xs if any(isinstance(x, str) for x in xs) else sorted(xs)

    def _whole_ticks(self) -> dict[str, Any]:
        """Return whole-number ticks for small counts, where plotly would also mark halves."""
        ys = (y for each in self.series for y in each.y)
        return {"dtick": 1} if all(y in range(-5, 6) for y in ys) else {}

    def _trace(self, index: int, each: Series) -> dict[str, Any]:
        color_index = index if each.color_index is None else each.color_index
        color, turn = COLORS[color_index % 6], (color_index + color_index // 6) % 6
        names = [f"{plotly_value(name)}: " for name in each.labels] or [""] * len(each.y)
        trace: dict[str, Any] = {
            "name": "<br>".join(map(plotly_value, legend_lines(each.name))),
            "x": [plotly_value(x) for x in each.x],
            "y": [plotly_number(y) for y in each.y],
            "hovertext": [
                name + plotly_value(y)
                for name, y in zip(names, each.written(self.chance), strict=True)
            ],
            "hoverinfo": "x+text+name" if len(self.series) > 1 else "x+text",
        }
        if each.margins:
            trace["error_y"] = each.error_bars(self.chance)
        if each.style == "bars":
            pattern = {"shape": PATTERNS[turn], "fillmode": "overlay", "size": 5, "solidity": 0.25}
            return trace | {"type": "bar", "marker": {"color": color, "pattern": pattern}}
        line = "lines+markers" if len(each.x) <= MOST_MARKED else "lines"
        mode = "markers" if each.style == "points" else line
        return trace | {
            "type": "scatter",
            "mode": mode,
            "cliponaxis": False,
            "line": {"color": color, "dash": DASHES[turn], "width": 2.5},
            "marker": {
                "color": color,
                "symbol": SYMBOLS[turn],
                "size": 11 if mode == "markers" else 8,
            },
        }

    def figure(self) -> dict[str, Any]:
        bars = [x for each in self.series if each.style == "bars" for x in each.x]
        scattered = any(each.style == "points" for each in self.series)
        y_format = {"tickformat": ".2~%"} if self.chance else self._whole_ticks()
        line = {"type": "line", "yref": "paper", "y0": 0, "y1": 1}
        caption = {"yref": "paper", "y": 1, "yanchor": "bottom", "showarrow": False}
        layout = {
            "xaxis": plotly_axis(self.x_title, self._xs(), showgrid=scattered),
            "yaxis": plotly_axis(self.y_title, rangemode="tozero", **y_format),
            "barmode": "overlay" if len(set(bars)) == len(bars) else "group",
            "bargap": 0.12,
            "hovermode": "x" if not bars and not scattered else "closest",
            "hoverlabel": {"namelength": -1},
            "showlegend": len(self.series) > 1,
            "legend": {
                "orientation": "h",
                "x": 0,
                "y": 1.11 if self.marks else 1.02,
                "yanchor": "bottom",
            },
            "shapes": [
                line | {"x0": x, "x1": x, "line": {"color": "#8a8a8a", "dash": "dot"}}
                for x, _ in self.marks
            ],
            "annotations": [
                caption | {"x": x, "text": plotly_value(text)} for x, text in self.marks
            ],
        }
        return {"data": [self._trace(*each) for each in enumerate(self.series)], "layout": layout}

    def table(self, most: int) -> Table:
        if any(each.labels for each in self.series):
            rows = [
                [name, cell_text(x, False), cell_text(y, self.chance)]
                for each in self.series
                for name, x, y in zip(
                    each.labels or [each.name] * len(each.x), each.x, each.y, strict=True
                )
            ]
            return Table(["", self.x_title, self.y_title], rows[: 3 * most])
        wanted = {
            x
            for each in self.series
            for x, y in zip(each.x, each.y, strict=True)
            if y or each.lists_zeros
        }
        xs = [x for x in self._xs() if x in wanted]
        columns = [
            dict(zip(each.x, each.written(self.chance), strict=True)) for each in self.series
        ]
        rows = [
            [cell_text(xs[i], False), *(ys.get(xs[i], "–") for ys in columns)]
            for i in sample_indexes(len(xs), most)
        ]
        head = [self.x_title, *(each.name or self.y_title for each in self.series)]
        return Table(head, rows, sample_caption(len(rows), len(xs)))


def bars_chart(title: str, x_title: str, heights: Mapping[Any, float], **more: Any) -> Chart:
    """Return a chart with a bar for each key of `heights`. `more` is passed on to `Chart`."""
    return Chart(
        title, [Series("", list(heights), list(heights.values()), "bars")], x_title, **more
    )
