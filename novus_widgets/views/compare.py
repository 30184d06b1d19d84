"""Questions side by side."""

from dataclasses import dataclass
from typing import ClassVar

from novus_widgets.core.wording import figure, label, listed
from novus_widgets.reference.compare import Comparison, Entry
from novus_widgets.views.blocks import Answer, Table
from novus_widgets.views.charts import Chart, Series
from novus_widgets.views.page import Block, Content
from novus_widgets.views.registry import Report, view


@dataclass(frozen=True)
class Meter(Block):
    """A figure beside a bar. Unlike a chart, it is drawn where there is no live widget too."""

    template: ClassVar[str] = "views/templates/meter.html"

    text: str
    share: float


def _chart(comparison: Comparison) -> Chart:
    main = comparison.columns[0]
    chance = main.endswith("chance")
    drawn = [name for name in comparison.columns if name.endswith("chance")] if chance else [main]
    series = [
        Series(entry.name, list(map(label, has)), [entry.figures[n] for n in has], "bars")
        for entry in comparison.entries
        if (has := [name for name in drawn if name in entry.figures])
    ]
    return Chart("Side by side", series, "", label("chance" if chance else main), chance)


@view(Comparison)
def _comparison(comparison: Comparison) -> Report:
    main, entries = comparison.columns[0], comparison.entries
    best = max(entry.figures[main] for entry in entries if main in entry.figures)
    leaders = [e.name for e in entries if abs(e.figures.get(main, best + 1) - best) < 1e-12]
    full = 1 if main.endswith("chance") else max(best, 1e-9)

    def cell(entry: Entry, name: str) -> Content:
        if name not in entry.figures:
            return "–"
        written = figure(name, entry.figures[name])
        return Meter(written, max(entry.figures[name], 0) / full) if name == main else written

    rows = [[entry.name, *(cell(entry, name) for name in comparison.columns)] for entry in entries]
    answer = Answer(figure(main, best), f"is the highest {label(main).lower()}: {listed(leaders)}")
    table = Table(["", *map(label, comparison.columns)], rows, stacks=len(comparison.columns) > 2)
    return Report([answer, table], _chart(comparison))
