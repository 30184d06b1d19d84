"""The read-only view of a table's fight, for a TV."""

from typing import Any

from novus_widgets.views.blocks import Row, Section, TwoPanes
from novus_widgets.views.page import Content
from novus_widgets.views.table import TableViews
from novus_widgets.widgets.controls import FullScreen
from novus_widgets.widgets.panel import Panel

STEPS_SHOWN = 5


class TvPage(Panel):
    """Shows the round, the order and recent events in large type. It sees what players see."""

    def __init__(self, views: TableViews[Any]) -> None:
        super().__init__()
        self._views = views

    def compose(self) -> Content:
        assert self.context.table
        view, views = self.context.table.view, self._views
        panes = TwoPanes(views.order(view), views.recent_events(view, STEPS_SHOWN))
        return Section("", [Row([views.headline(view), FullScreen()]), panes], key="TV")
