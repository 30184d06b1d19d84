"""The read-only view of a table's fight, for a TV."""

from novus_widgets.views.blocks import Row, Section, TwoPanes
from novus_widgets.views.novus.table import TABLE_VIEWS
from novus_widgets.views.page import Content
from novus_widgets.widgets.controls import FullScreen
from novus_widgets.widgets.panel import Panel

STEPS_SHOWN = 5


class TvPage(Panel):
    """Shows the round, the order and recent events in large type. It sees what players see."""

    def compose(self) -> Content:
        assert self.context.table
        view, views = self.context.table.view, TABLE_VIEWS
        panes = TwoPanes(views.order(view), views.recent_events(view, STEPS_SHOWN))
        return Section("", [Row([views.headline(view), FullScreen()]), panes], key="TV")
