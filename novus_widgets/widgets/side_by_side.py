"""A comparison that came in a link."""

from novus_widgets.views.blocks import Row
from novus_widgets.views.page import Content
from novus_widgets.whatif.side_by_side import SideBySide
from novus_widgets.widgets.calculator import Calculator


class SharedComparison(Calculator[SideBySide]):
    asks = (SideBySide,)

    def footer(self) -> Content:
        """With no Rules menu, since rules may be the very thing that is compared."""
        return [Row(self._share.button()), self._share.is_open and self._link()]
