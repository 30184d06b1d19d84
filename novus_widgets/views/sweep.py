"""The report on a sweep, as curves, bars or a heat map."""

from itertools import pairwise
from math import nan
from typing import Any

from novus_widgets.core.wording import in_a_sentence, label
from novus_widgets.views.blocks import Note
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.charts.base import Plot
from novus_widgets.views.charts.heat_map import HeatMap
from novus_widgets.views.compare import MARGINS
from novus_widgets.views.page import Content
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import many_warning_notes
from novus_widgets.whatif.compare import overlap
from novus_widgets.whatif.sweep import SweepTable

MOST_CURVES = 8
NAME_HEIGHT, TALLEST = 20, 1200  # in pixels; plotly leaves out the names that have no room
MOST_NAMED = 4  # the most pairs that the note on close results names


def _axis(cells: list[Any]) -> list[Any]:
    """Return a field's values as a chart shows them, with True and False as "yes" and "no"."""
    return [("yes" if cell else "no") if isinstance(cell, bool) else cell for cell in cells]


def _steps(cells: list[Any]) -> list[Any]:
    """Return the distinct values of a column. Numbers are sorted, and text keeps its order."""
    steps = list(dict.fromkeys(cells))
    return steps if isinstance(cells[0], str) else sorted(steps)


def _series(name: str, xs: list[Any], ys: list[float], margins: list[float]) -> Series:
    rows = list(map({x: row for row, x in enumerate(xs)}.__getitem__, _steps(xs)))
    return Series(
        name,
        [xs[row] for row in rows],
        [ys[row] for row in rows],
        "bars" if isinstance(xs[0], str) else "line",
        margins=[margins[row] for row in rows if margins],
    )


def _one_field(swept: SweepTable) -> Plot:
    ((field, title),) = swept.varied.items()
    chance = swept.figure.endswith("chance")
    names = [n for n in swept.figures if n.endswith("chance")] if chance else [swept.figure]
    xs = _axis(swept.columns[field])
    series = [_series(label(n), xs, swept.columns[n], swept.margins(n)) for n in names]
    y_title = "Chance" if len(names) > 1 else label(swept.figure)
    return Chart(f"{y_title} by {in_a_sentence(title)}", series, title, y_title, chance)


def _two_fields(swept: SweepTable) -> Plot:
    axes = [(title, _axis(swept.columns[field])) for field, title in swept.varied.items()]
    # A field of numbers goes along the bottom, and a long list of names down the side.
    if all(isinstance(cells[0], str) for _, cells in axes) and len(set(axes[0][1])) > MOST_CURVES:
        axes.sort(key=lambda axis: len(set(axis[1])))
    (x_title, xs), (y_title, ys) = sorted(axes, key=lambda axis: isinstance(axis[1][0], str))
    name, chance = label(swept.figure), swept.figure.endswith("chance")
    title = f"{name} by {in_a_sentence(x_title)} and {in_a_sentence(y_title)}"
    across, down = _steps(xs), _steps(ys)

    def grid(column: list[float]) -> list[list[float]]:
        cells = dict(zip(zip(xs, ys, strict=True), column, strict=True)) if column else {}
        return [[cells.get((x, y), nan) for x in across] for y in down if cells]

    z, margins = grid(swept.columns[swept.figure]), grid(swept.margins(swept.figure))
    has_curves = isinstance(ys[0], str) and not isinstance(xs[0], str) and len(down) <= MOST_CURVES
    if len(down) == 1 or has_curves:
        series = [
            _series(f"{y_title}: {y}", across, z[row], margins[row] if margins else [])
            for row, y in enumerate(down)
        ]
        return Chart(title, series, x_title, name, chance)
    for_names = min(120 + NAME_HEIGHT * len(down), TALLEST) if isinstance(ys[0], str) else 0
    height = max(HeatMap.height, for_names)
    return HeatMap(title, across, down, z, x_title, y_title, chance, height, margins)


def _close_calls(swept: SweepTable) -> list[str]:
    """Return a phrase for each pair of rows whose figures lie within their error margins.

    Only rows that differ in a single field and are adjacent in rank are compared.
    """
    figures = list(zip(swept.columns[swept.figure], swept.margins(swept.figure), strict=True))
    axes = {field: _axis(swept.columns[field]) for field in swept.varied}
    calls = []
    for field, title in swept.varied.items():
        alike: dict[str, list[int]] = {}
        for row in sorted(range(len(figures)), key=lambda row: -figures[row][0]):
            others = (
                f", when {in_a_sentence(swept.varied[f])} is {axes[f][row]}"
                for f in axes
                if f != field
            )
            alike.setdefault("".join(others), []).append(row)
        calls += [
            f"{axes[field][min(pair)]} and {axes[field][max(pair)]} for "
            f"{in_a_sentence(title)}{where}"
            for where, rows in alike.items()
            for pair in pairwise(rows)
            if overlap(figures[pair[0]], figures[pair[1]])
        ]
    return calls


def _caveats(swept: SweepTable) -> Content:
    if not swept.margins(swept.figure):
        return None
    calls = _close_calls(swept)
    more = f"; and {len(calls) - MOST_NAMED} more" if len(calls) > MOST_NAMED else ""
    text = (
        f"{label(swept.figure)} is too close to call between {'; '.join(calls[:MOST_NAMED])}{more}."
    )
    return [bool(calls) and Note(text), MARGINS]


@view(SweepTable)
def _swept(swept: SweepTable) -> Report:
    chart = _one_field(swept) if len(swept.varied) == 1 else _two_fields(swept)
    return Report(many_warning_notes([*swept.notes, *swept.warnings]), chart, _caveats(swept))
