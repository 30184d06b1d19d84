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
    """Plotly reads tags in its strings, so users' names are escaped."""
    if isinstance(value, str):
        return escape(value, quote=False)
    return value.item() if isinstance(value, np.generic) else value


def plotly_number(number: Any) -> float | None:
    return float(f"{number:.6g}") if number is not None and isfinite(number) else None


def cell_text(number: Any, chance: bool, margin: float | None = None) -> str:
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
    return range(0, count, max(1, ceil(count / most)))


def sample_caption(shown: int, count: int) -> str:
    return f"{shown} of {count:,} values, evenly spaced" if shown < count else ""


def plotly_axis(title: str, values: Sequence[Any] = (), **more: Any) -> dict[str, Any]:
    axis = {"title": {"text": plotly_value(title), "standoff": 6}, "automargin": True, **more}
    if any(isinstance(value, str | bool) for value in values):
        axis["type"] = "category"
    elif 0 < len(values) <= 8 and all(float(value).is_integer() for value in values):
        axis["tickvals"] = [plotly_value(value) for value in values]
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
