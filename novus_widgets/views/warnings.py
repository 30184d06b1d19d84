"""The notes that show warnings."""

from collections.abc import Iterable, Sequence

from novus_widgets.views.blocks import Fold, Note
from novus_widgets.views.page import Content

MOST_IN_SIGHT = 6


def warning_notes(warnings: Iterable[str]) -> Content:
    return [Note(text, "warn") for text in warnings]


def many_warning_notes(warnings: Sequence[str]) -> Content:
    """Return notes for the first few warnings, and a fold for the rest."""
    rest = warnings[MOST_IN_SIGHT:]
    more = bool(rest) and Fold(f"More warnings ({len(rest):,})", warning_notes(rest), key="More")
    return [warning_notes(warnings[:MOST_IN_SIGHT]), more]
