"""The report that compares several questions."""

from dataclasses import dataclass
from typing import ClassVar

from novus_widgets.core.wording import label, listed, with_margin
from novus_widgets.views.blocks import Answer, Table, Text, Tone
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.charts.series import legend_lines
from novus_widgets.views.estimates import CONFIDENCE
from novus_widgets.views.page import Block, Content
from novus_widgets.views.registry import Report, view
from novus_widgets.views.warnings import many_warning_notes
from novus_widgets.whatif.compare import Comparison, Entry

LINE_HEIGHT, MOST_LINES = 18, 16  # of a legend with long names; a longer one scrolls
MARGINS = Text(
    f"Figures with ± are simulated. {CONFIDENCE} Simulating more fights makes it narrower.",
    quiet=True,
)


@dataclass(frozen=True)
class Meter(Block):
    """A figure beside a proportional bar. Unlike a chart, it needs no JavaScript."""

    template: ClassVar[str] = "views/templates/meter.html"

    text: str
    share: float


def _chart(comparison: Comparison) -> Chart:
    main = comparison.main_figure
    chance = main.endswith("chance")
    drawn = [name for name in comparison.columns if name.endswith("chance")] if chance else [main]
    series = [
        Series(
            entry.name,
            list(map(label, has)),
            [entry.figures[name] for name in has],
            "bars",
            margins=[entry.error_margins.get(name, 0) for name in has if entry.error_margins],
        )
        for entry in comparison.entries
        if (has := [name for name in drawn if name in entry.figures])
    ]
    lines = sum(len(legend_lines(each.name)) for each in series)
    for_legend = LINE_HEIGHT * min(lines, MOST_LINES) if lines > len(series) else 0
    y_title = label("chance" if chance else main)
    return Chart("Side by side", series, "", y_title, chance, height=Chart.height + for_legend)


def _written(entry: Entry, name: str) -> str:
    return with_margin(name, entry.figures[name], entry.error_margins.get(name))


def _answer(comparison: Comparison) -> Answer:
    main = comparison.main_figure
    leaders, what = comparison.leaders(main), label(main).lower()
    if len(leaders) > 1 and any(main in each.error_margins for each in leaders):
        names = listed([each.name for each in leaders])
        return Answer(
            "Too close to call", f"for the highest {what}: the ± ranges of {names} overlap"
        )
    names = listed([each.name for each in leaders])
    tone: Tone = "warn" if any(each.warnings for each in leaders) else "info"
    return Answer(_written(leaders[0], main), f"is the highest {what}: {names}", tone)


@view(Comparison)
def _comparison(comparison: Comparison) -> Report:
    main, entries = comparison.main_figure, comparison.entries
    best = max(entry.figures[main] for entry in entries if main in entry.figures)
    is_simulated = any(entry.error_margins for entry in entries)
    full = 1 if main.endswith("chance") else max(best, 1e-9)

    def cell(entry: Entry, name: str) -> Content:
        if name not in entry.figures:
            return "–"
        written = _written(entry, name)
        return Meter(written, max(entry.figures[name], 0) / full) if name == main else written

    rows = [[entry.name, *(cell(entry, name) for name in comparison.columns)] for entry in entries]
    table = Table(["", *map(label, comparison.columns)], rows, stacks=len(comparison.columns) > 2)
    warnings = many_warning_notes([*comparison.notes, *comparison.warnings])
    return Report(
        [_answer(comparison), warnings, table, is_simulated and MARGINS], _chart(comparison)
    )
