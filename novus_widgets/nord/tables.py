"""The numbers and tables in data/, as typed values."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from pydantic import Field

from novus_widgets.core.card_text import render_card_text
from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import Limit
from novus_widgets.core.loading import read_data
from novus_widgets.core.spelling import match_known_name
from novus_widgets.core.value import Value
from novus_widgets.core.wording import listed

GAME = "novus_widgets.nord"

NUMBERS: dict[str, dict[str, int]] = read_data(GAME, "numbers.toml")
TURN, STANCE, DODGE, PARRY, COUNTERSPELL, MANEUVER, DISTANCE, PF1 = (
    NUMBERS[name]
    for name in ("turn", "stance", "dodge", "parry", "counterspell", "maneuver", "distance", "pf1")
)

Subtype = Literal["attack", "move", "complex", "simple", "varies"]
ActionGroup = Literal["basic", "advanced", "free", "reaction"]
# What an action's attack roll is made with, if it has one.
RollKind = Literal["", "weapon", "other", "charge", "spell", "aid", "cmd"]


def filled(text: str, **more: object) -> str:
    """Render a built-in text with the rules' numbers, on one line and with true minus signs."""
    return re.sub(r"(?<!\w)-(?=\d)", "−", render_card_text(text, NUMBERS | more))


class NamedRow(Value):
    """A row of a table. `reading` and `related` go on its card, if it has one."""

    id: str
    name: str
    spanish: str
    reading: str = ""
    texto: str = ""  # its note or effect, and its reading, in Spanish
    lectura: str = ""
    related: tuple[str, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name} · {self.spanish}"

    def named(self, is_spanish: bool) -> str:
        return self.spanish if is_spanish else self.name


class Variant(Value):
    """One way to take an action, and what that changes about it."""

    name: str
    subtype: Subtype | None = None
    attack: bool = False  # it is an Attack action as well as its own subtype
    roll: RollKind = ""
    ranged: bool = False
    unarmed: bool = False
    ends_it_for: int = 0  # the cost, if this variant ends the action's effect with no roll
    deals_damage: bool = False  # a maneuver whose success deals the weapon's damage
    note: str = ""  # in place of the action's


class Action(NamedRow):
    group: ActionGroup
    cost: int
    subtype: Subtype
    note: str = ""
    aliases: tuple[str, ...] = ()
    ways: dict[str, Variant] = Field(default_factory=dict)
    roll: RollKind = ""
    maneuver: str = ""
    spell: bool = False
    or_more: bool = False
    needs_way: bool = False
    never_provokes: bool = False
    needs_clear_ground: bool = False
    complex_below_bab: int = 0
    free_after_move_from_bab: int | None = None

    @property
    def price(self) -> str:
        if self.group == "reaction":
            return "reaction"
        return f"{self.cost}+" if self.or_more else str(self.cost)


class Feat(NamedRow):
    effect: str
    strength: int = 0
    dexterity: int = 0
    bab: int = 0
    needs: tuple[tuple[str, ...], ...] = ()
    replaces: str = ""
    standard: bool = False

    @property
    def card(self) -> str:
        return f"{'pf1' if self.standard else 'nord'}.{self.id}"


class ManeuverRow(NamedRow):
    feat: str


class Size(NamedRow):
    modifier: int
    agile: bool = False  # standard Pathfinder gives it Dexterity to CMB


class Grip(NamedRow):
    stance: int
    strength: int
    power_attack: int
    strength_penalty: bool = True
    to_hit: int = 0
    ranged: bool = False
    projectile: bool = False
    unarmed: bool = False
    natural: bool = False

    @property
    def works_in_grapple(self) -> bool:
        return not self.ranged and self.id != "two-handed"


class CasterClass(NamedRow):
    ability: str
    standard_ability: str = ""


class MishapDice(Value):
    count: int
    sides: int
    unit: str
    per_level: bool = False
    instantaneous_only: bool = False


class MishapRow(NamedRow):
    up_to: int
    effect: str
    replaces: bool = False
    dice: MishapDice | None = None


AnyRow = TypeVar("AnyRow", bound=NamedRow)


def read_table(row: type[AnyRow], name: str) -> dict[str, AnyRow]:
    return {key: row(id=key, **fields) for key, fields in read_data(GAME, f"{name}.toml").items()}


ACTIONS = read_table(Action, "actions")
CLASSES = read_table(CasterClass, "classes")
FEATS = read_table(Feat, "feats")
GRIPS = read_table(Grip, "grips")
MANEUVERS = read_table(ManeuverRow, "maneuvers")
MISHAPS = read_table(MishapRow, "mishaps")
SIZES = read_table(Size, "sizes")
STANCES = read_table(NamedRow, "stances")
_PHRASES = read_data(GAME, "phrases.toml")


def phrase(key: str, is_spanish: bool = False, **parts: object) -> str:
    """Return a phrase of data/phrases.toml in English or Spanish, with `parts` filled in."""
    return render_card_text(_PHRASES[key][is_spanish], parts)


def check_choice(given: object, names: Collection[str], field: str) -> None:
    """Refuse an argument that is none of `names`."""
    if not (isinstance(given, str) and given in names):
        raise InputError(f"cannot be {quoted(given)}. {did_you_mean(given, names)}", field=field)


@dataclass(frozen=True, eq=False)
class RowOf(Limit):
    """Validates the id of a row of a table. A card's id, such as "nord.trip", is accepted too."""

    table: Mapping[str, NamedRow] = field(repr=False)
    noun: str

    @property
    def wanted(self) -> str:
        return listed([repr(key) for key in self.table], "or")

    def check(self, value: Any, field: str = "") -> str:
        bare = value.removeprefix("nord.").removeprefix("pf1.") if isinstance(value, str) else ""
        if (key := str(match_known_name(bare, self.table))) not in self.table:
            hint = did_you_mean(value, self.table)
            raise InputError(f"there is no {self.noun} {quoted(value)}. {hint}", field=field)
        return key

    @property
    def choices(self) -> dict[str, str]:
        """Each id with its English and Spanish names."""
        return {key: row.label for key, row in self.table.items()}
