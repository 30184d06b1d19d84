"""The report on a comparison that was opened from a link."""

from novus_widgets.views.registry import Report, report, view
from novus_widgets.whatif.side_by_side import SideBySide


@view(SideBySide)
def _side_by_side(asked: SideBySide) -> Report:
    return report(asked.comparison)
