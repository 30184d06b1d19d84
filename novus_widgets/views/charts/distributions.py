"""Converts a `Distribution` to the series of a chart."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import Any, Literal

import numpy as np

from novus_widgets.dice.distribution import Distribution
from novus_widgets.views.charts.series import Chart, Series

MOST_BARS = 400
# The name and the color index that failure and success have in every chart.
FAILURE, SUCCESS = ("Failure", 1), ("Success", 0)


def likely_outcomes(odds: Distribution, tail: float = 0.001) -> range:
    """Return the outcomes to draw: all of a short distribution, or else all but its tails."""
    if not any(odds.endless) and np.count_nonzero(odds.chances) <= 41:
        return range(odds.low, odds.high + 1)
    return range(odds.quantile(tail), odds.quantile(1 - tail) + 1)


def distribution_series(
    name: str, odds: Distribution, style: Literal["bars", "line"] = "bars", tail: float = 0.001
) -> Series:
    """Return the chance of each likely outcome as a series of at most `MOST_BARS` points."""
    shown = likely_outcomes(odds, tail)
    chances = odds.chances[shown.start - odds.low : shown.stop - odds.low]
    # A line has to touch the axis at an impossible outcome, or it would give that a chance.
    keeps_zeros = style == "line" and len(shown) <= MOST_BARS
    kept = np.arange(len(shown)) if keeps_zeros else np.flatnonzero(chances)
    kept = kept[:: ceil(len(kept) / MOST_BARS)]
    return Series(
        name, (kept + shown.start).tolist(), chances[kept].tolist(), style, lists_zeros=False
    )


def split_bars(
    bars: Series, parts: Sequence[tuple[str, int]], part_of: Callable[[Any], int]
) -> list[Series]:
    """Split one series of bars into several that have different colors.

    Each of `parts` is a name and a color index. `part_of(x)` returns the index of the part that the
    bar at x belongs to.
    """
    points = list(zip(bars.x, bars.y, strict=True))
    return [
        Series(name, [x for x, _ in own], [y for _, y in own], "bars", color_index=color_index)
        for index, (name, color_index) in enumerate(parts)
        if (own := [(x, y) for x, y in points if part_of(x) == index])
    ]


def pass_or_fail(odds: Distribution, succeeds: Callable[[Any], object]) -> list[Series]:
    """Return a distribution's bars as two series, one for failure and one for success."""
    return split_bars(
        distribution_series("", odds), [FAILURE, SUCCESS], lambda x: bool(succeeds(x))
    )


def counts_chart(title: str, x_title: str, odds: Mapping[str, Distribution]) -> Chart:
    """Return a bar chart of several named distributions side by side."""
    return Chart(title, [distribution_series(name, each) for name, each in odds.items()], x_title)
