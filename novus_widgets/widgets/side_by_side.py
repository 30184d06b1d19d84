"""The widget for a comparison that was opened from a link."""

from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Content
from novus_widgets.whatif.side_by_side import SideBySide
from novus_widgets.widgets.calculator import Calculator


class SharedComparison(Calculator[SideBySide]):
    asks = (SideBySide,)

    def footer(self) -> Content:
        """Return the Share button without a Rules menu, since the questions' rules may differ."""
        return [Row(self._share.button()), self._share.is_open and self._link()]
