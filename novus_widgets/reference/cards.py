"""Looking up the rule cards of both games."""

from novus_widgets.core.card import Card
from novus_widgets.core.errors import InputError, did_you_mean, public, quoted
from novus_widgets.core.loading import read_data
from novus_widgets.novus import cards as novus_cards
from novus_widgets.novus.ruleset.rules import Rules, default_rules

NOT_COVERED = "not-covered"


@public
def rule(id: str, rules: Rules | None = None) -> Card:
    """Return the card with this id, such as "called-shot" or "nord.parry".

    A Novus card shows the numbers of `rules`.
    """
    found = None
    if isinstance(id, str):
        if id == NOT_COVERED:
            return not_covered()
        in_nord = id.startswith(("nord.", "pf1."))
        found = _nord_cards().get(id) if in_nord else novus_cards.card(id, rules or default_rules())
    if found is None:
        hint = did_you_mean(id, [card.id for card in all_cards(rules)])
        raise InputError(f"there is no rule {quoted(id)}. {hint}", field="id")
    return found


def all_cards(rules: Rules | None = None) -> list[Card]:
    return [*novus_cards.cards(rules or default_rules()), *_nord_cards().values()]


def not_covered(game: str | None = None) -> Card:
    """Return the card that says what the workbook leaves out of one game, or out of both."""
    written = read_data("novus_widgets.reference", "not-covered.toml")
    return Card(id=NOT_COVERED, origin=written["origin"], **written[game or "both"])


def _nord_cards() -> dict[str, Card]:
    from novus_widgets.nord.cards import cards  # so that a Novus page does not load Nord

    return cards()
