"""The form in which a player copies their character from its sheet."""

from functools import partial

from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.player.character import (
    TOTALS,
    Character,
    NamedBonus,
    brought_along,
    weapon_name,
)
from novus_widgets.views.blocks import Note, Row, Section, Text
from novus_widgets.views.page import Blocks, Content
from novus_widgets.widgets.controls import Choice
from novus_widgets.widgets.fields import Fields
from novus_widgets.widgets.linked_fields import LinkedFields
from novus_widgets.widgets.novus.fighter_form import total_title

ON_AN_ATTACK = ("attack_bonus", "base_damage", "strength_bonus", "ranks")
FOR_A_DODGE = {"saves": "Your Dex Save", "skills": "Your Acrobatics skill"}


def character_form(fields: Fields[Character]) -> Blocks:
    linked = LinkedFields(fields, brought_along, partial(_total_title, fields.value))
    fields = linked.fields

    def offer(entry: str) -> Content:
        return linked.offer([f"{entry}.{name}" for name in Fighter.model_fields])

    yield Note("Copy your numbers from your character sheet. Then each roll is one tap.")
    yield Row(fields("name"))
    yield fields.row(*TOTALS)
    for title, noun, row, new in (
        ("Skills", "skill", partial(_bonus_row, "Climbing"), NamedBonus),
        ("Saves", "Save", partial(_bonus_row, "Dex"), NamedBonus),
        ("Attacks", "weapon", _attack_row, partial(Fighter, name="")),
    ):
        yield Section(title, fields.entries(title.lower(), noun, row, new, offer), boxed=True)
    choices = [dodge_choice(fields, field) for field in FOR_A_DODGE]
    note = Text("A Dodge uses your Dex Save, or your Acrobatics if that is higher.", quiet=True)
    yield any(choices) and Section("Dodge", [Row(choices), note], boxed=True)


def _total_title(character: Character, path: str) -> str:
    weapon, _, name = path.rpartition(".")
    owner = f"{weapon_name(character.at(weapon))}'s " if weapon else ""
    return owner + total_title(name)


def dodge_choice(fields: Fields[Character], field: str) -> Content:
    """Return a menu that marks one of the Saves, or one of the skills, as used for a Dodge."""
    entries: tuple[NamedBonus, ...] = fields.value.at(field)

    def mark(chosen: int) -> None:
        fields.edit({f"{field}.{at}.dodges": at == chosen for at in range(len(entries))})

    options = {-1: "None"} | {
        at: each.name or f"Number {at + 1}" for at, each in enumerate(entries)
    }
    marked = next((at for at, each in enumerate(entries) if each.dodges), -1)
    return bool(entries) and Choice(FOR_A_DODGE[field], options, marked, mark)


def _bonus_row(example: str, fields: Fields[NamedBonus]) -> Content:
    return [fields("name", placeholder=example), fields("bonus")]


def _attack_row(fields: Fields[Fighter]) -> Content:
    numbers = [fields(name) for name in ON_AN_ATTACK]
    return [fields("name", placeholder="Axe"), numbers, fields("weapon_kind")]
