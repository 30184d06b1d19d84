"""`nw.plot`, which returns the chart of a value as a plotly Figure."""

from textwrap import wrap
from typing import TYPE_CHECKING, Any

from novus_widgets.core.errors import InputError, public, quoted
from novus_widgets.views.charts.base import plotly_value
from novus_widgets.views.registry import Report, has_view, report

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

NOTE_WIDTH = 80
MOST_NOTES = 3
PLOTLYS_HEIGHT = 450


@public
def plot(value: Any) -> "Figure":
    """Return the chart of a question, a distribution, a comparison or a sweep as a plotly Figure.

    A one-line what-if, such as "+5 vs 18", can be given in place of its question. A value that has
    no chart, such as a `nord.Turn`, raises an InputError.
    """
    from plotly.graph_objects import Figure

    from novus_widgets.whatif.compare import Comparison
    from novus_widgets.whatif.one_line import read_line
    from novus_widgets.whatif.sweep import SweepTable, drawable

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
    notes = (*value.notes, *value.warnings) if isinstance(value, SweepTable | Comparison) else ()
    if rest := notes[MOST_NOTES:]:
        notes = (
            *notes[:MOST_NOTES],
            f"And {len(rest):,} more, which are in the DataFrame's warnings column.",
        )
    tall = {"height": chart.height + 100} if chart.height > PLOTLYS_HEIGHT else {}
    return Figure(figure["data"], figure["layout"] | _heading(chart.title, notes) | tall)


def _heading(title: str, notes: tuple[str, ...]) -> dict[str, Any]:
    """Return the layout for a title with notes under it, which plotly would not wrap."""
    lines = [line for note in notes for line in wrap(note, NOTE_WIDTH)]
    small = "".join(f'<br><span style="font-size:12px">{plotly_value(n)}</span>' for n in lines)
    heading = {"text": title.replace("&", "&amp;").replace("<", "&lt;") + small}
    if not notes:
        return {"title": heading}
    top = {"y": 1, "yanchor": "top", "pad": {"t": 24}}
    return {"title": heading | top, "margin": {"t": 70 + 22 * len(lines)}}
