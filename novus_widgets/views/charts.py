"""Charts as blocks. Each gives a plotly figure as plain data, and its figures as a table."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from math import ceil, isfinite
from typing import Any, Literal

import numpy as np
from markupsafe import Markup

from novus_widgets.core.wording import decimal, gain_text, percent, with_margin
from novus_widgets.dice.distribution import Distribution
from novus_widgets.views.blocks import Table
from novus_widgets.views.page import Block, Page, macro

# Mid tones from Okabe and Ito's palette for color blindness; they show on white and on black.
COLORS = ("#2b8cce", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#8a8a8a")
PATTERNS = ("", "/", "x", "\\", ".", "-")
DASHES = ("solid", "dash", "dot", "dashdot", "longdash", "longdashdot")
SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "star")
MOST_BARS = 400
MOST_MARKED = 12  # a line of more points gets no markers
FAILURE, SUCCESS = ("Failure", 1), ("Success", 0)  # with the looks that they have in every chart


def _as_text(value: Any) -> Any:
    """Plotly reads tags in its strings, so users' names are escaped."""
    if isinstance(value, str):
        return escape(value, quote=False)
    return value.item() if isinstance(value, np.generic) else value


def _plain(number: Any) -> float | None:
    return float(f"{number:.6g}") if number is not None and isfinite(number) else None


def _written(number: Any, chance: bool, margin: float | None = None) -> str:
    if isinstance(number, str):
        return number
    if number is None or not isfinite(number):
        return "–"
    if margin is not None:
        return with_margin("chance" if chance else "", number, margin)
    if chance:
        return percent(number, 1)
    return decimal(number, 0 if abs(number - round(number)) < 1e-9 else 2)


def _sampled(count: int, most: int) -> range:
    return range(0, count, max(1, ceil(count / most)))


def _thinned(shown: int, count: int) -> str:
    return f"{shown} of {count:,} values, evenly spaced" if shown < count else ""


def _axis(title: str, values: Sequence[Any] = (), **more: Any) -> dict[str, Any]:
    axis = {"title": {"text": _as_text(title), "standoff": 6}, "automargin": True, **more}
    if any(isinstance(value, str | bool) for value in values):
        axis["type"] = "category"
    elif 0 < len(values) <= 8 and all(float(value).is_integer() for value in values):
        axis["tickvals"] = [_as_text(value) for value in values]
    # A fixed range lets a finger scroll the page, where plotly would zoom.
    return axis | {"fixedrange": True, "zeroline": False}


class Plot(Block):
    title: str
    height: int

    def figure(self) -> dict[str, Any]:
        raise NotImplementedError

    def table(self, most: int) -> Table:
        """The figures as text, thinned out to at most this many rows."""
        raise NotImplementedError

    def html(self, page: Page) -> Markup:
        return Markup(macro(self.template, "Plot")(self, page))


@dataclass(frozen=True)
class Series:
    """`look` picks color and pattern by number, where a series must keep them as others change."""

    name: str
    x: Sequence[Any]
    y: Sequence[float]
    style: Literal["bars", "line", "points"] = "line"
    labels: Sequence[str] = ()  # a name for each point, shown on hover
    look: int | None = None
    margins: Sequence[float] = ()  # of simulated figures, drawn as whiskers
    lists_zeros: bool = True  # in the table of figures

    def written(self, chance: bool) -> list[str]:
        margins: Sequence[float | None] = self.margins or [None] * len(self.y)
        return [_written(y, chance, margin) for y, margin in zip(self.y, margins, strict=True)]

    def whiskers(self, chance: bool) -> dict[str, Any]:
        """Those of a chance stop at 0 and 1."""
        pairs = list(zip(self.y, self.margins, strict=True))
        return {
            "array": [_plain(min(m, 1 - y) if chance else m) for y, m in pairs],
            "arrayminus": [_plain(min(m, y) if chance else m) for y, m in pairs],
            "color": "#8a8a8a",
            "thickness": 1.5,
        }


@dataclass(frozen=True)
class Chart(Plot):
    """Bars, lines or points. `chance` says that y is a chance; `marks` are labelled x values."""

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
        """Left alone, plotly marks halves between a few small counts."""
        ys = (y for each in self.series for y in each.y)
        return {"dtick": 1} if all(y in range(-5, 6) for y in ys) else {}

    def _trace(self, index: int, each: Series) -> dict[str, Any]:
        look = index if each.look is None else each.look
        color, turn = COLORS[look % 6], (look + look // 6) % 6
        names = [f"{_as_text(name)}: " for name in each.labels] or [""] * len(each.y)
        trace = {
            "name": _as_text(each.name),
            "x": [_as_text(x) for x in each.x],
            "y": [_plain(y) for y in each.y],
            "hovertext": [
                name + _as_text(y) for name, y in zip(names, each.written(self.chance), strict=True)
            ],
            "hoverinfo": "x+text+name" if len(self.series) > 1 else "x+text",
        }
        if each.margins:
            trace["error_y"] = each.whiskers(self.chance)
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
            "xaxis": _axis(self.x_title, self._xs(), showgrid=scattered),
            "yaxis": _axis(self.y_title, rangemode="tozero", **y_format),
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
            "annotations": [caption | {"x": x, "text": _as_text(text)} for x, text in self.marks],
        }
        return {"data": [self._trace(*each) for each in enumerate(self.series)], "layout": layout}

    def table(self, most: int) -> Table:
        if any(each.labels for each in self.series):
            rows = [
                [name, _written(x, False), _written(y, self.chance)]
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
            [_written(xs[i], False), *(ys.get(xs[i], "–") for ys in columns)]
            for i in _sampled(len(xs), most)
        ]
        head = [self.x_title, *(each.name or self.y_title for each in self.series)]
        return Table(head, rows, _thinned(len(rows), len(xs)))


@dataclass(frozen=True)
class HeatMap(Plot):
    """`z` has a row for each y and a column for each x."""

    title: str
    x: Sequence[Any]
    y: Sequence[Any]
    z: Sequence[Sequence[float]]
    x_title: str
    y_title: str
    chance: bool = True
    height: int = 360
    margins: Sequence[Sequence[float]] = ()  # like `z`, if that is simulated

    def _cell(self, row: int, column: int) -> str:
        margin = self.margins[row][column] if self.margins else None
        return _written(self.z[row][column], self.chance, margin)

    def figure(self) -> dict[str, Any]:
        scale = {"zmin": 0, "zmax": 1} if self.chance else {}
        x_title, y_title = (_as_text(t).replace("%", "&#37;") for t in (self.x_title, self.y_title))
        trace = {
            "type": "heatmap",
            "x": [_as_text(x) for x in self.x],
            "y": [_as_text(y) for y in self.y],
            "z": [[_plain(z) for z in row] for row in self.z],
            "text": [
                [_as_text(self._cell(j, i)) for i in range(len(row))]
                for j, row in enumerate(self.z)
            ],
            "hovertemplate": f"{y_title} %{{y}}, {x_title} %{{x}}: %{{text}}<extra></extra>",
            "colorscale": "Cividis",  # it runs from dark to light, so it reads without color
            "colorbar": {
                "thickness": 12,
                "outlinewidth": 0,
                "tickformat": ".0%" if self.chance else "",
            },
            **scale,
        }
        layout = {"xaxis": _axis(self.x_title, self.x), "yaxis": _axis(self.y_title, self.y)}
        return {"data": [trace], "layout": layout}

    def table(self, most: int) -> Table:
        across = _sampled(len(self.x), 9)
        rows = [
            [_written(self.y[j], False), *(self._cell(j, i) for i in across)]
            for j in _sampled(len(self.y), min(most, 12))
        ]
        head = [f"{self.y_title} \\ {self.x_title}", *(_written(self.x[i], False) for i in across)]
        return Table(head, rows, _thinned(len(rows) * len(across), len(self.x) * len(self.y)))


@dataclass(frozen=True)
class Gains(Plot):
    """Named gains and losses in a chance, as bars to either side of 0, in percentage points."""

    title: str
    names: Sequence[str]
    gains: Sequence[float]
    margins: Sequence[float]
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
            "y": [_as_text(name) for name in self.names],
            "x": [_plain(100 * gain) for gain in self.gains],
            "error_x": {"array": [_plain(100 * m) for m in self.margins], "color": "#8a8a8a"},
            "marker": {"color": [COLORS[gain < 0] for gain in self.gains]},
            "hovertext": [gain_text(*pair) for pair in pairs],
            "hoverinfo": "y+text",
        }
        layout = {
            "xaxis": _axis(self.x_title) | {"zeroline": True, "zerolinecolor": "#8a8a8a"},
            "yaxis": _axis("", self.names, autorange="reversed", dtick=1),
        }
        return {"data": [trace], "layout": layout}

    def table(self, most: int) -> Table:
        return self.figures


def likely(odds: Distribution, tail: float = 0.001) -> range:
    """The outcomes worth drawing: all of a short distribution, or all but its thin tails."""
    if not any(odds.endless) and np.count_nonzero(odds.chances) <= 41:
        return range(odds.low, odds.high + 1)
    return range(odds.quantile(tail), odds.quantile(1 - tail) + 1)


def spread(
    name: str, odds: Distribution, style: Literal["bars", "line"] = "bars", tail: float = 0.001
) -> Series:
    """A distribution's possible outcomes as a series. Of very many, it takes evenly spaced ones."""
    shown = likely(odds, tail)
    chances = odds.chances[shown.start - odds.low : shown.stop - odds.low]
    # A line has to touch the axis at an impossible outcome, or it would give that a chance.
    keeps_zeros = style == "line" and len(shown) <= MOST_BARS
    kept = np.arange(len(shown)) if keeps_zeros else np.flatnonzero(chances)
    kept = kept[:: ceil(len(kept) / MOST_BARS)]
    return Series(
        name, (kept + shown.start).tolist(), chances[kept].tolist(), style, lists_zeros=False
    )


def parted(
    bars: Series, parts: Sequence[tuple[str, int]], part_of: Callable[[Any], int]
) -> list[Series]:
    """Bars split into `parts`, each a name and a look. `part_of` gives an x's place among them."""
    points = list(zip(bars.x, bars.y, strict=True))
    return [
        Series(name, [x for x, _ in own], [y for _, y in own], "bars", look=look)
        for index, (name, look) in enumerate(parts)
        if (own := [(x, y) for x, y in points if part_of(x) == index])
    ]


def pass_or_fail(odds: Distribution, succeeds: Callable[[Any], object]) -> list[Series]:
    """A distribution's bars, split into failure and success."""
    return parted(spread("", odds), [FAILURE, SUCCESS], lambda x: bool(succeeds(x)))


def counts_chart(title: str, x_title: str, odds: Mapping[str, Distribution]) -> Chart:
    """Distributions as bars side by side."""
    return Chart(title, [spread(name, each) for name, each in odds.items()], x_title)


def bars_chart(title: str, x_title: str, heights: Mapping[Any, float], **more: Any) -> Chart:
    """A bar for each key. The heights are chances, unless `more` tells the Chart otherwise."""
    return Chart(
        title, [Series("", list(heights), list(heights.values()), "bars")], x_title, **more
    )
