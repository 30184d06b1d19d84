"""The rule search as a notebook or a script calls it, which follows the campaign in force."""

from novus_widgets.core.errors import public
from novus_widgets.novus.ruleset.rules import Rules
from novus_widgets.page_context import current_context
from novus_widgets.reference.search import Game, Matches, check_game, find_cards


@public
def search(
    query: str, rules: Rules | None = None, limit: int = 10, game: Game | None = None
) -> Matches:
    """Return the cards that best match a name, short form or question, in English or Spanish.

    If no card answers it, the first card is "not-covered", which says where else to look.

    `game` is by default that of the campaign in force. The first card is never the other game's,
    unless the query names that game. With no game and no campaign, a Nord card comes first only
    if the query is in Spanish or uses one of Nord's own terms.
    """
    return find_cards(query, rules, limit, game_or_default(game))


def game_or_default(game: object) -> Game | None:
    """Return an optional `game` argument, validated, or else the game of the campaign in force."""
    campaign = current_context().campaign
    return check_game(campaign.game if game is None and campaign else game)
