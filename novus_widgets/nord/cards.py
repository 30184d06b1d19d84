"""The Nord rule cards: those written in data/cards/, and one for each row of the tables."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from typing import Any

from novus_widgets.core.card import Card
from novus_widgets.core.loading import read_data
from novus_widgets.core.wording import listed
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.feats import prerequisites
from novus_widgets.nord.mishap import faces_of
from novus_widgets.nord.tables import (
    ACTIONS,
    FEATS,
    GAME,
    MANEUVERS,
    MISHAPS,
    SIZES,
    Action,
    Feat,
    MishapRow,
    NamedRow,
    filled,
    phrase,
)

CHAPTERS = (
    "10-nord-turns-and-distance",
    "11-nord-attacks",
    "12-nord-reactions",
    "13-nord-magic",
    "15-nord-what-changes",
)
TURNS, ATTACKS, _, MAGIC, _ = CHAPTERS
# Each file of data/cards/, with the chapter that its cards lead to.
FILES = {chapter: chapter for chapter in CHAPTERS} | {
    "conditions": TURNS,
    "hit-points": ATTACKS,
}

TEXTS = ("text", "reading", "texto", "lectura")
NORD = "nord: the house rules of Las Tierras de Nord"
MODEL = "model: our own, not a rule of the game"
KEPT = "pf1: standard Pathfinder 1e, which Nord keeps"
REPLACED = "pf1: standard Pathfinder 1e, which Nord replaces"


def _card(card_id: str, chapter: str, replaced_by: str = "", **fields: Any) -> Card:
    origin = NORD if card_id.startswith("nord.") else REPLACED if replaced_by else KEPT
    origin = MODEL if fields.pop("model", False) else origin
    condition = CONDITIONS.get(card_id.removeprefix("pf1."))
    fields |= {name: filled(fields[name], it=condition) for name in TEXTS if name in fields}
    if replaced_by:
        fields["related"] = (replaced_by, *fields.get("related", ()))
    return Card(id=card_id, chapter=chapter, origin=origin, **fields)


def _bilingual(write: Callable[[bool], str]) -> dict[str, Any]:
    """Return a card's English and Spanish text. `write(True)` gives the Spanish."""
    return {"text": write(False), "texto": write(True)}


def _row_card(
    card_id: str,
    chapter: str,
    row: NamedRow,
    write: Callable[[bool], str],
    *related: str,
    **more: Any,
) -> Card:
    fields = {name: getattr(row, name) for name in ("spanish", "reading", "lectura")}
    fields |= _bilingual(write) | more
    return _card(card_id, chapter, title=row.name, related=(*row.related, *related), **fields)


def _action_text(action: Action, spanish: bool) -> str:
    price = "costs-or-more" if action.or_more else "costs"
    maneuver = MANEUVERS.get(action.id)
    sentences = [
        phrase(
            action.group if action.group in ("free", "reaction") else price,
            spanish,
            cost=action.cost,
        ),
        phrase("marked-complex" if action.never_provokes else action.subtype, spanish),
        action.texto if spanish else action.note,
        phrase("maneuver", spanish, feat=FEATS[maneuver.feat].named(spanish)) if maneuver else "",
    ]
    return " ".join(sentences)


def _action_card(action: Action) -> Card:
    related = ["nord.reaction" if action.group == "reaction" else f"nord.{action.group}-action"]
    if action.subtype != "varies":
        related.append(f"nord.subtype-{action.subtype}")
    aliases = action.aliases
    if maneuver := MANEUVERS.get(action.id):
        aliases += (maneuver.spanish,)
        related += ["nord.cmb", FEATS[maneuver.feat].card]
    write = partial(_action_text, action)
    return _row_card(f"nord.{action.id}", TURNS, action, write, *related, aliases=aliases)


def _feat_text(feat: Feat, spanish: bool) -> str:
    needs = listed(prerequisites(feat, is_spanish=spanish), phrase("and", spanish))
    sentences = [
        phrase("feat", spanish),
        needs and phrase("needs", spanish, needs=needs),
        feat.texto if spanish else feat.effect,
        feat.replaces and phrase("replaces", spanish, feats=feat.replaces),
    ]
    return " ".join(sentences)


def _feat_card(feat: Feat) -> Card:
    others = [FEATS[other].card for any_of in feat.needs for other in any_of]
    return _row_card(feat.card, ATTACKS, feat, partial(_feat_text, feat), *others)


def _feats_card() -> Card:
    own = [feat for feat in FEATS.values() if not feat.standard]

    def write(spanish: bool) -> str:
        return phrase(
            "feats", spanish, feats=listed([x.named(spanish) for x in own], phrase("and", spanish))
        )

    fields = _bilingual(write) | {
        "reading": phrase("suspended"),
        "lectura": phrase("suspended", True),
    }
    related = [feat.card for feat in own]
    return _card("nord.feats", ATTACKS, title="Feats", spanish="Dotes", related=related, **fields)


def _size_card() -> Card:
    def write(spanish: bool) -> str:
        sizes = (f"{x.spanish if spanish else x.label} {x.modifier:+}" for x in SIZES.values())
        return phrase("sizes", spanish, sizes="; ".join(sizes))

    related, texts = ("pf1.ac", "nord.cmb"), _bilingual(write)
    return _card("pf1.size", ATTACKS, title="Size", spanish="Tamaño", related=related, **texts)


def _mishap_text(row: MishapRow, spanish: bool) -> str:
    first, *_, last = faces_of(row.id)
    effect = row.texto if spanish else row.effect
    return f"{phrase('mishap', spanish, first=first, last=last)} {effect}"


def _every_card() -> Iterator[Card]:
    yield from (_size_card(), _feats_card())
    yield from map(_action_card, ACTIONS.values())
    yield from map(_feat_card, FEATS.values())
    for row in MISHAPS.values():
        write = partial(_mishap_text, row)
        yield _row_card(f"nord.mishap-{row.id}", MAGIC, row, write, "nord.mishap")
    # These come last: dodge, parry and counterspell are actions whose written card is fuller.
    for file, chapter in FILES.items():
        for card_id, fields in read_data(GAME, f"cards/{file}.toml").items():
            yield _card(card_id, chapter, **fields)


@cache
def cards() -> dict[str, Card]:
    return {card.id: card for card in _every_card()}
