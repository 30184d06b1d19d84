"""The widget that shows a comparison or a sweep."""

from dataclasses import replace
from typing import Any

import traitlets

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.question import Question
from novus_widgets.core.wording import label
from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Blocks, Content
from novus_widgets.views.registry import shown
from novus_widgets.whatif.compare import Comparison
from novus_widgets.whatif.links import question_query
from novus_widgets.whatif.side_by_side import SideBySide
from novus_widgets.whatif.sweep import SweepTable, drawable
from novus_widgets.widgets.controls import Choice, LiveOnly, setter
from novus_widgets.widgets.panel import Panel
from novus_widgets.widgets.share import Share


def can_be_viewed(value: object) -> bool:
    return isinstance(value, Comparison | SweepTable) or drawable(value) is not value


class Viewer(Panel):
    """Shows `value`, which is a result of `compare`, `sweep`, `boon_worth` or `upgrades`."""

    value = traitlets.Any()

    def __init__(self, value: Any, **options: Any) -> None:
        self._figure = ""
        self._share = Share()
        super().__init__(**options)
        self.value = value

    @traitlets.validate("value")
    def _can_be_drawn(self, proposal: Any) -> Any:
        if not can_be_viewed(value := proposal["value"]):
            raise InputError(
                f"must be a comparison or a sweep, not {quoted(value)}.", field="value"
            )
        return value

    def compose(self) -> Blocks:
        drawn = drawable(self.value)
        if isinstance(drawn, SweepTable) and len(options := _options(drawn)) > 1:
            drawn = replace(drawn, figure=self._figure) if self._figure in options else drawn
            yield Row(Choice("Show", options, drawn.figure, setter(self, "_figure")))
        yield shown(drawn)
        if isinstance(drawn, Comparison | Question):
            yield LiveOnly([Row(self._share.button()), self._share.is_open and self._link(drawn)])

    def _link(self, drawn: Comparison | Question) -> Content:
        def query() -> dict[str, str]:
            return question_query(SideBySide.of(drawn) if isinstance(drawn, Comparison) else drawn)

        about = "This link opens the same comparison, on a page that shows no code."
        return self._share.box_or_refusal(query, about)


def _options(swept: SweepTable) -> dict[str, str]:
    """Return the figures to choose from. In a sweep of one field, all chances share one chart."""
    chances = [name for name in swept.figures if name.endswith("chance")]
    merged = chances[1:] if len(swept.varied) == 1 else []
    return {name: label(name) for name in swept.figures if name not in merged}
