"""The Novus rule cards, with the numbers of a ruleset filled in."""

from collections.abc import Iterator
from functools import cache, lru_cache
from importlib import resources
from typing import Any

from jinja2 import meta, nodes

from novus_widgets.core.card import Card
from novus_widgets.core.card_text import CARD_TEXT, render_card_text
from novus_widgets.core.loading import read_data
from novus_widgets.novus.ruleset.rulebook import GAME, Rulebook
from novus_widgets.novus.ruleset.rules import HouseRules, Rules, rulebook

ORIGINS = {
    "core": "core: the designer's 2019 draft of the core mechanics",
    "combat": "combat: the rulebook's combat rules, apparently of the 2011 open beta",
    "1e": "1e: the 1st edition, as its publisher summarizes it",
    "reading": "reading: our own decision",
}


@cache
def _written() -> dict[str, dict[str, Any]]:
    """Return the fields of every card in data/cards/, where a file is named for its chapter."""
    found = {}
    for name in sorted(f.name for f in resources.files(GAME).joinpath("data", "cards").iterdir()):
        for card_id, fields in read_data(GAME, f"cards/{name}").items():
            found[card_id] = {"id": card_id, "chapter": name.removesuffix(".toml"), **fields}
    return found


def _rendered(fields: dict[str, Any], book: Rulebook) -> Card:
    texts: dict[str, Any] = {
        name: render_card_text(fields[name], dict(book))
        for name in ("text", "reading")
        if name in fields
    }
    texts["origin"] = "; ".join(ORIGINS[tag] for tag in fields["origin"].split())
    return Card(**fields | texts)


@lru_cache(maxsize=32)
def _table_cards(book: Rulebook) -> dict[str, Card]:
    """Return the cards that are generated from the rows of the rulebook's tables."""
    made = [boon.card(book, book.boons.values()) for boon in book.boons.values()]
    made += book.round.cards()
    made += [row.card(key) for key, row in book.cards.items()]
    made += [row.card(key) for key, row in book.modifiers.items()]
    return {card.id: card.replace(origin=ORIGINS.get(card.origin, card.origin)) for card in made}


@lru_cache(maxsize=1024)
def _card(card_id: str, book: Rulebook) -> Card | None:
    written = _written().get(card_id)
    return _rendered(written, book) if written else _table_cards(book).get(card_id)


@cache
def _references(card_id: str) -> set[tuple[str, str]]:
    """Return the rulebook entries that a card's template uses.

    Each is (table, key), or (table, "") for a whole table.
    """
    fields = _written()[card_id]
    tree = CARD_TEXT.parse(fields["text"] + fields.get("reading", ""))
    keys = {id(each.node): each.attr for each in tree.find_all(nodes.Getattr)}
    tables = meta.find_undeclared_variables(tree)
    return {(n.name, keys.get(id(n), "")) for n in tree.find_all(nodes.Name) if n.name in tables}


def _referenced_values(card_id: str, book: Rulebook) -> list[object]:
    """Return the values that a card's template takes from this rulebook."""
    tables = [(getattr(book, name, None), key) for name, key in _references(card_id)]
    return [getattr(table, key, table) for table, key in tables]


def card(card_id: str, rules: Rules) -> Card | None:
    """Return one card, marked as a house rule if it differs from the card in the base rules."""
    book = rulebook(rules)
    if not isinstance(rules, HouseRules):
        return _card(card_id, book)
    base, house = rulebook(rules.extends), rules.title
    before = _card(card_id, base)
    if card_id in _written() and _referenced_values(card_id, book) == _referenced_values(
        card_id, base
    ):
        return before
    if (found := _card(card_id, book)) is None:
        return None
    if before is None:
        return found.replace(house=house, origin=f"house rules: {house}")
    return found if found == before else found.replace(house=house)


def cards(rules: Rules) -> Iterator[Card]:
    for card_id in [*_written(), *_table_cards(rulebook(rules))]:
        if found := card(card_id, rules):
            yield found
