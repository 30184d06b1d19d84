"""The form in which a player copies their character from its sheet."""

from functools import partial

from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.player.character import TOTALS, Character, NamedBonus
from novus_widgets.views.blocks import Note, Row, Section
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.fields import Fields

ON_AN_ATTACK = ("attack_bonus", "base_damage", "strength_bonus", "ranks")


def character_form(fields: Fields[Character]) -> Blocks:
    yield Note("Copy your numbers from your character sheet. Then each roll is one tap.")
    yield Row(fields("name"))
    yield fields.row(*TOTALS)
    for title, noun, row, new in (
        ("Skills", "skill", partial(_bonus_row, "Climbing"), NamedBonus),
        ("Saves", "Save", partial(_bonus_row, "Dex"), NamedBonus),
        ("Attacks", "weapon", _attack_row, partial(Fighter, name="")),
    ):
        yield Section(title, fields.entries(title.lower(), noun, row, new), boxed=True)


def _bonus_row(example: str, fields: Fields[NamedBonus]) -> Content:
    return [fields("name", placeholder=example), fields("bonus")]


def _attack_row(fields: Fields[Fighter]) -> Content:
    numbers = [fields(name) for name in ON_AN_ATTACK]
    return [fields("name", placeholder="Axe"), numbers, fields("weapon_kind")]
