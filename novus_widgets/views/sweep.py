"""A sweep as curves, bars or a heat map."""

from math import nan
from typing import Any

from novus_widgets.core.wording import label
from novus_widgets.reference.sweep import Swept
from novus_widgets.views.charts import Chart, HeatMap, Plot, Series
from novus_widgets.views.registry import Report, view

MOST_CURVES = 8


def _axis(cells: list[Any]) -> list[Any]:
    """A field's values as a chart shows them: a switch reads yes or no."""
    return [("no", "yes")[cell] if isinstance(cell, bool) else cell for cell in cells]


def _steps(cells: list[Any]) -> list[Any]:
    steps = list(dict.fromkeys(cells))
    return steps if isinstance(cells[0], str) else sorted(steps)


def _series(name: str, points: dict[Any, float]) -> Series:
    xs = _steps(list(points))
    return Series(name, xs, [points[x] for x in xs], "bars" if isinstance(xs[0], str) else "line")


def _one_field(swept: Swept) -> Plot:
    ((field, title),) = swept.varied.items()
    chance = swept.figure.endswith("chance")
    names = [n for n in swept.figures if n.endswith("chance")] if chance else [swept.figure]
    xs = _axis(swept.columns[field])
    series = [_series(label(n), dict(zip(xs, swept.columns[n], strict=True))) for n in names]
    y_title = "Chance" if len(names) > 1 else label(swept.figure)
    return Chart(f"{y_title} by {title}", series, title, y_title, chance)


def _two_fields(swept: Swept) -> Plot:
    axes = [(title, _axis(swept.columns[field])) for field, title in swept.varied.items()]
    # A field of numbers goes along the bottom.
    (x_title, xs), (y_title, ys) = sorted(axes, key=lambda axis: isinstance(axis[1][0], str))
    cells = dict(zip(zip(xs, ys, strict=True), swept.columns[swept.figure], strict=True))
    name, chance = label(swept.figure), swept.figure.endswith("chance")
    title, across, down = f"{name} by {x_title} and {y_title}", _steps(xs), _steps(ys)
    z = [[cells.get((x, y), nan) for x in across] for y in down]
    if len(down) == 1 or (isinstance(ys[0], str) and len(down) <= MOST_CURVES):
        series = [
            _series(f"{y_title}: {y}", dict(zip(across, row, strict=True)))
            for y, row in zip(down, z, strict=True)
        ]
        return Chart(title, series, x_title, name, chance)
    return HeatMap(title, across, down, z, x_title, y_title, chance)


@view(Swept)
def _swept(swept: Swept) -> Report:
    return Report(None, _one_field(swept) if len(swept.varied) == 1 else _two_fields(swept))
