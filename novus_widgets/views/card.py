"""The report on a single rule card."""

from novus_widgets.core.card import Card
from novus_widgets.views.blocks import RuleCard
from novus_widgets.views.registry import Report, view


@view(Card)
def _card(card: Card) -> Report:
    return Report(RuleCard(card))
