"""`nw.plot`, which returns the chart of a value as a plotly Figure."""

from typing import TYPE_CHECKING, Any

from novus_widgets.core.errors import InputError, public, quoted
from novus_widgets.views.registry import Report, has_view, report

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


@public
def plot(value: Any) -> "Figure":
    """Return the chart of a question, a distribution, a comparison or a sweep as a plotly Figure.

    A one-line what-if, such as "+5 vs 18", can be given in place of its question. A value that has
    no chart, such as a `nord.Turn`, raises an InputError.
    """
    from plotly.graph_objects import Figure

    from novus_widgets.whatif.one_line import read_line
    from novus_widgets.whatif.sweep import drawable

    value = read_line(value) if isinstance(value, str) else drawable(value)
    parts = report(value) if has_view(value) else Report(None)
    chart = parts.chart
    if chart is None:
        raise InputError(
            f"must be a question, a distribution, a comparison or a sweep that has a chart, "
            f"not {quoted(value)}.",
            field="value",
        )
    figure = chart.figure()
    title = {"text": chart.title.replace("&", "&amp;").replace("<", "&lt;")}
    return Figure(figure["data"], figure["layout"] | {"title": title})
