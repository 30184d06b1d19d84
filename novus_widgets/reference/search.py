"""One search over the rule cards of both games, by name or by a question in everyday words."""

from functools import lru_cache
from typing import Any, Literal

from novus_widgets.core.card import Card
from novus_widgets.core.display import Shown
from novus_widgets.core.errors import InputError, did_you_mean, public, quoted
from novus_widgets.core.fields import Whole, Words
from novus_widgets.novus.ruleset.rules import Rules, rules_or_default
from novus_widgets.reference.cards import all_cards
from novus_widgets.reference.glossary import glossary
from novus_widgets.reference.languages import Language, language, words_in
from novus_widgets.reference.ranking import Document, Index

Game = Literal["Novus", "Nord"]
GAMES: tuple[Game, ...] = ("Novus", "Nord")
QUERY = Words(200)
# Cards of the page's own game come first, if they have at least this share of the best score.
OWN_GAME_MIN_SHARE = 0.55
NORD_WEIGHT = 0.8  # the weight of Nord cards if no game is preferred, as most readers play Novus
MIN_SHARE = 0.25  # a card is listed if it has more than this share of the best score


class Matches(list[Card], Shown):
    """The cards that a search found, the best first."""


@public
def search(
    query: str, rules: Rules | None = None, limit: int = 10, game: Game | None = None
) -> Matches:
    """Return the cards that best match a name, short form or question, in English or Spanish.

    Good matches from `game` come first, unless the query names the other one.
    """
    words = words_in(QUERY.check(query, "query"))
    most, own = Whole(1, 1000).check(limit, "limit"), check_game(game)
    if named := [each for each in GAMES if each.lower() in words]:
        own, words = named[0], [w for w in words if w.title() not in GAMES] or words
    cards, indexes = _indexes(rules_or_default(rules))
    # A word that either language knows is not treated as a typo in the other.
    known = {word for word in words if any(index.knows(word) for index in indexes)}
    scores = list(map(max, *(index.scores(words, known) for index in indexes)))
    exact = {n for index in indexes for n in index.named(words)}
    best = max(scores)

    def rank(n: int) -> tuple[bool, bool, float]:
        card_game = game_of(cards[n])
        leads = card_game == own and (n in exact or scores[n] >= OWN_GAME_MIN_SHARE * best)
        return (
            not leads,
            n not in exact,
            -scores[n] * (1 if own or card_game == "Novus" else NORD_WEIGHT),
        )

    listed = (n for n, score in enumerate(scores) if score > MIN_SHARE * best or n in exact)
    found = sorted(listed, key=rank)
    return Matches(cards[n] for n in found[:most])


def check_game(game: object) -> Game | None:
    if game is None:
        return None
    for each in GAMES:
        if isinstance(game, str) and game.title() == each:
            return each
    hint = did_you_mean(game, GAMES)
    raise InputError(f"there is no game {quoted(game)}. {hint}", field="game")


def game_of(card: Card) -> str:
    return "Nord" if card.id.startswith(("nord.", "pf1.")) else "Novus"


def prebuilt_index(rules: Rules, game: Game | None = None) -> dict[str, Any]:
    """Return the search index as JSON data, for exported pages that run without Python."""
    cards, indexes = _indexes(rules)
    return {
        "cards": [(card.id, game_of(card)) for card in cards],
        "ownGame": game or "Novus",
        "otherGame": OWN_GAME_MIN_SHARE if game else NORD_WEIGHT,
        "languages": [index.as_data() for index in indexes],
    }


@lru_cache(maxsize=8)
def _indexes(rules: Rules) -> tuple[list[Card], list[Index]]:
    cards = all_cards(rules)
    languages = language("english"), language("spanish")
    return cards, [Index(each, [_document(card, each) for card in cards]) for each in languages]


def _document(card: Card, lang: Language) -> Document:
    terms = [name for term in glossary() if term.card == card.id for name in term.names]
    titles = [card.id, card.title, card.spanish, card.title.partition(" (")[0], *terms]
    phrases = lang.phrases.get(card.id, ())
    if lang.name == "english":
        return Document(titles, card.aliases, phrases, card.text, card.reading)
    if not card.spanish:
        return Document()
    return Document([card.spanish, *terms], card.aliases, phrases, card.texto, card.lectura)
