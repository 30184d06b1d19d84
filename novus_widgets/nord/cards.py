"""The Nord rule cards."""

from novus_widgets.core.card import Card


def cards() -> dict[str, Card]:
    return {}
