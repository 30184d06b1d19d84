"""One search over the rule cards of both games, by name or by a question in everyday words."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress, dropwhile
from typing import Any, Literal, NamedTuple

from novus_widgets.core.card import Card
from novus_widgets.core.display import Shown
from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import Whole, Words
from novus_widgets.novus.ruleset.rules import Rules, rules_or_default
from novus_widgets.reference.cards import NOT_COVERED, all_cards, not_covered
from novus_widgets.reference.glossary import glossary
from novus_widgets.reference.languages import Language, language, words_asked
from novus_widgets.reference.ranking import Document, Index, Match

Game = Literal["Novus", "Nord"]
GAMES: tuple[Game, ...] = ("Novus", "Nord")
LANGUAGES = ("english", "spanish")
QUERY = Words(200)
GOOD_SHARE = 0.55  # a card scores well if it has this share of its game's best score
NORD_WEIGHT = 0.8  # the weight of Nord cards if a query may be about either game
MIN_SHARE = 0.25  # a card is listed if it has more than this share of its game's best score
MOST_NEAR_MISSES = 3


class Matches(list[Card], Shown):
    """The cards that a search found, the best first."""

    near_misses: Sequence[Card] = ()  # if no card answers, those that came closest


class Catalog(NamedTuple):
    """The cards of both games under one set of rules, ready to be searched."""

    cards: list[Card]
    indexes: list[Index]  # one for each of LANGUAGES
    nord_jargon: frozenset[str]  # the English stems that name something in Nord alone


def find_cards(query: str, rules: Rules | None, limit: int, game: Game | None) -> Matches:
    """Return the cards that best match a query, with "not-covered" first if none answers it.

    The cards of `game` come first, unless the query names the other game. With no game, the query
    is taken to be about Novus, unless something in it points to Nord.
    """
    words = words_asked(QUERY.check(query, "query"))
    most, own = Whole(1, 1000).check(limit, "limit"), check_game(game)
    if named := [each for each in GAMES if each.lower() in words]:
        own, words = named[0], [w for w in words if w.title() not in GAMES] or words
    cards, indexes, _ = catalog = _catalog(rules_or_default(rules))
    fillers = {word for word in words if any(word in language(x).fillers for x in LANGUAGES)}
    matches = _matches(indexes, words, fillers)
    if not matches and fillers.issuperset(words):
        return Matches()
    unanswered_card = not_covered(own)
    if not own and not _may_be_about_nord(catalog, words, matches):
        own = "Novus"

    def rank(n: int) -> tuple[bool, float, int]:
        weight = 1 if own or game_of(cards[n]) == "Novus" else NORD_WEIGHT
        return not matches[n].is_exact, -matches[n].score * weight, n

    ranked = sorted(matches, key=rank)
    leading: list[int] = []
    others: list[int] = []
    for each in GAMES:
        for n, is_good in _answers([n for n in ranked if game_of(cards[n]) == each], matches):
            (leading if is_good and each == own else others).append(n)
    found = [cards[n] for n in (*leading, *sorted(others, key=rank))]
    if leading if own else others:
        return Matches(found[:most])
    unanswered = Matches([unanswered_card, *found][:most])
    near = [cards[n] for n in ranked if own in (None, game_of(cards[n]))]
    unanswered.near_misses = near[:MOST_NEAR_MISSES]
    return unanswered


def _may_be_about_nord(catalog: Catalog, words: list[str], matches: dict[int, Match]) -> bool:
    """Return whether a query is a Nord card's title, or has a Spanish word or one of Nord's."""
    english, spanish = catalog.indexes
    return any(
        match.is_exact and game_of(catalog.cards[n]) == "Nord" for n, match in matches.items()
    ) or any(
        english.stem(word) in catalog.nord_jargon if english.knows(word) else spanish.knows(word)
        for word in words
    )


def _matches(indexes: list[Index], words: list[str], fillers: set[str]) -> dict[int, Match]:
    """Return each card's match in the language that knows more of the words, or else in either."""
    # A word that either language knows is not treated as a typo in the other.
    known = {word for word in words if any(index.knows(word) for index in indexes)}
    best: dict[int, Match] = {}
    # Fillers only break a tie. A lone word may be half typed, so it does not tell the language.
    counts = [(sum(map(x.knows, known - fillers)), sum(map(x.knows, fillers))) for x in indexes]
    for index in compress(indexes, [count == max(counts) or len(words) == 1 for count in counts]):
        for n, match in index.matches(words, known, fillers).items():
            other = best.get(n, match)
            fits, is_exact = match.fits or other.fits, match.is_exact or other.is_exact
            best[n] = Match(max(match.score, other.score), fits, is_exact)
    return best


def _answers(ranked: list[int], matches: dict[int, Match]) -> Iterator[tuple[int, bool]]:
    """Yield the cards of one game that are worth listing, and whether each scores well.

    The list starts at the first card that fits. It is empty unless that card scores well.
    """
    fitting = list(dropwhile(lambda n: not matches[n].fits, ranked))
    for n in fitting:
        match, best = matches[n], matches[ranked[0]].score
        is_good = match.is_exact or match.score >= GOOD_SHARE * best
        if n == fitting[0] and not is_good:
            return
        if is_good or match.score > MIN_SHARE * best:
            yield n, is_good


def check_game(game: object) -> Game | None:
    if game is None:
        return None
    for each in GAMES:
        if isinstance(game, str) and game.title() == each:
            return each
    hint = did_you_mean(game, GAMES)
    raise InputError(f"there is no game {quoted(game)}. {hint}", field="game")


def game_of(card: Card) -> str:
    """Return the name of a card's game, or "" for the card that stands for no rule."""
    if card.id == NOT_COVERED:
        return ""
    return "Nord" if card.id.startswith(("nord.", "pf1.")) else "Novus"


def prebuilt_index(rules: Rules, game: Game | None = None) -> dict[str, Any]:
    """Return the search index as JSON data, for exported pages that run without Python."""
    cards, indexes, nord_jargon = _catalog(rules)
    return {
        "cards": [(card.id, game_of(card)) for card in cards],
        "ownGame": game,
        "nordJargon": sorted(nord_jargon),
        "goodShare": GOOD_SHARE,
        "nordWeight": NORD_WEIGHT,
        "minShare": MIN_SHARE,
        "mostNearMisses": MOST_NEAR_MISSES,
        "languages": [index.as_data() for index in indexes],
    }


@lru_cache(maxsize=8)
def _catalog(rules: Rules) -> Catalog:
    cards = all_cards(rules)
    languages = map(language, LANGUAGES)
    indexes = [Index(each, [_document(card, each) for card in cards]) for each in languages]
    nord = {n for n, card in enumerate(cards) if game_of(card) == "Nord"}
    return Catalog(cards, indexes, indexes[0].jargon_of(nord))


def _document(card: Card, lang: Language) -> Document:
    terms = [name for term in glossary() if term.card == card.id for name in term.names]
    titles = [card.id, card.title, card.spanish, card.title.partition(" (")[0], *terms]
    phrases = lang.phrases.get(card.id, ())
    # A card that a table added has no phrases, and may be written in either language.
    if lang.name == "english" or not (card.spanish or card.id in language("english").phrases):
        return Document(titles, card.aliases, phrases, card.text, card.reading)
    if not card.spanish:
        return Document()
    return Document([card.spanish, *terms], card.aliases, phrases, card.texto, card.lectura)
