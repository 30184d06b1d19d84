"""Nord's aid and GM screen: a page each in English or in Spanish, made of cards and tables."""

from collections.abc import Iterable
from itertools import groupby

from novus_widgets.app.export.gm_screen import side_by_side
from novus_widgets.core.wording import signed
from novus_widgets.nord.cards import cards
from novus_widgets.nord.conditions import CONDITIONS
from novus_widgets.nord.stances import stance_effect
from novus_widgets.nord.tables import ACTIONS, STANCE, Action, phrase
from novus_widgets.views.blocks import Section, Table, Text
from novus_widgets.views.page import Content

LEFT = ("turn", "attack-step", "reaction", "dodge", "parry", "counterspell", "dex-attack")
RIGHT = ("maneuver-provoke", "magic-attack", "magic-fumble")
HIT_POINTS = (
    "disabled", "dying", "dead", "bleeding", "temporary-hp", "nonlethal", "dr",
    "energy", "fast-healing", "rest",
)  # fmt: skip
MARKS = {"move": "*", "complex": "*", "attack": "†"}


def nord_aid(is_spanish: bool) -> Content:
    left = [_sections((f"nord.{x}" for x in (*LEFT, "stance")), is_spanish), _stances(is_spanish)]
    right = [_actions(is_spanish), _sections((f"nord.{x}" for x in RIGHT), is_spanish)]
    return side_by_side(left, right)


def nord_gm_screen(is_spanish: bool) -> Content:
    conditions = [_wording(row.card, is_spanish) for row in CONDITIONS.values()]
    return side_by_side(
        _sections((f"pf1.{x}" for x in HIT_POINTS), is_spanish), Table((), conditions)
    )


def _wording(card_id: str, is_spanish: bool) -> tuple[str, str]:
    card = cards()[card_id]
    return (card.spanish, card.texto) if is_spanish else (card.title, card.text)


def _sections(card_ids: Iterable[str], is_spanish: bool) -> Content:
    worded = (_wording(each, is_spanish) for each in card_ids)
    return [Section(title, Text(text)) for title, text in worded]


def _stances(is_spanish: bool) -> Table:
    step, rows = STANCE["bab_per_tier"], []
    for bab in range(0, step * STANCE["top_tier"], step):
        grips = ("light", "one-handed", "two-handed")
        defensive = stance_effect("defensive", bab)
        damage = [stance_effect("offensive", bab, grip).damage for grip in grips]
        rows.append([f"{bab}+", *map(signed, (defensive.attack, *damage, defensive.ac))])
    return Table(
        phrase("stance-columns", is_spanish).split("|"), rows, phrase("stances", is_spanish)
    )


def _actions(is_spanish: bool) -> Content:
    def named(row: Action) -> str:
        return row.named(is_spanish) + ("" if row.never_provokes else MARKS.get(row.subtype, ""))

    paid = sorted((x for x in ACTIONS.values() if x.group != "reaction"), key=lambda x: x.price)
    rows = [
        [price, "; ".join(sorted(map(named, each)))]
        for price, each in groupby(paid, lambda x: x.price)
    ]
    return [
        Table((), rows, phrase("actions-for", is_spanish)),
        Text(phrase("provoking", is_spanish), quiet=True),
    ]
