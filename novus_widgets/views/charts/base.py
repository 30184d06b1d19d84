"""The base class of all charts, and helpers for writing plotly figures and their tables."""

from collections.abc import Sequence
from html import escape
from math import ceil, isfinite
from typing import Any

import numpy as np
from markupsafe import Markup

from novus_widgets.core.wording import decimal, percent, with_margin
from novus_widgets.views.blocks import Table
from novus_widgets.views.page import Block, Page, macro

# Mid tones from Okabe and Ito's palette for color blindness; they show on white and on black.
COLORS = ("#2b8cce", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#8a8a8a")


def plotly_value(value: Any) -> Any:
    """Return a value that is safe to give to plotly, which would read HTML tags in a string."""
    if isinstance(value, str):
        return escape(value, quote=False)
    return value.item() if isinstance(value, np.generic) else value


def plotly_number(number: Any) -> float | None:
    """Round a number to six digits to keep the figure small. NaN and infinity become None."""
    return float(f"{number:.6g}") if number is not None and isfinite(number) else None


def cell_text(number: Any, chance: bool, margin: float | None = None) -> str:
    """Format a value for a chart's table or hover text, as a percentage if `chance` is true."""
    if isinstance(number, str):
        return number
    if number is None or not isfinite(number):
        return "–"
    if margin is not None:
        return with_margin("chance" if chance else "", number, margin)
    if chance:
        return percent(number, 1)
    return decimal(number, 0 if abs(number - round(number)) < 1e-9 else 2)


def sample_indexes(count: int, most: int) -> range:
    """Return at most `most` evenly spaced indexes into `count` values."""
    return range(0, count, max(1, ceil(count / most)))


def sample_caption(shown: int, count: int) -> str:
    """Return a caption that says that a table leaves values out, or "" if it has them all."""
    return f"{shown} of {count:,} values, evenly spaced" if shown < count else ""


def plotly_axis(title: str, values: Sequence[Any] = (), **more: Any) -> dict[str, Any]:
    """Return the plotly layout of an axis that shows `values`. `more` is passed on to plotly."""
    axis = {"title": {"text": plotly_value(title), "standoff": 6}, "automargin": True, **more}
    if any(isinstance(value, str | bool) for value in values):
        axis["type"] = "category"
    elif 0 < len(values) <= 8 and all(float(value).is_integer() for value in values):
        axis["tickvals"] = [plotly_value(value) for value in values]
    # A fixed range lets a finger scroll the page, where plotly would zoom.
    return axis | {"fixedrange": True, "zeroline": False}


def cell_hover(x_title: str, y_title: str) -> str:
    """Return plotly's hover template for the cells of a grid."""
    x, y = (plotly_value(title).replace("%", "&#37;") for title in (x_title, y_title))
    return f"{y} %{{y}}, {x} %{{x}}: %{{text}}<extra></extra>"


class Plot(Block):
    """The base class of charts. A page that cannot draw `figure()` shows `table()` instead."""

    title: str
    height: int

    def figure(self) -> dict[str, Any]:
        """Return the plotly figure as plain data, with the keys "data" and "layout"."""
        raise NotImplementedError

    def legend(self) -> list[tuple[str, str]]:
        """Return the colors and names that a page lists in place of plotly's legend, if any.

        The page wraps long names to its width, which plotly cannot. No color stands for a star.
        """
        return []

    def table(self, most: int) -> Table:
        """Return the chart's numbers as a table, sampled down to about `most` rows."""
        raise NotImplementedError

    def html(self, page: Page) -> Markup:
        return Markup(macro(self.template, "Plot")(self, page))
