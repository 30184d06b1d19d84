"""The three distance bands, and what it takes to cross them."""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from numbers import Real
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Flag, Limit
from novus_widgets.nord.character import Character
from novus_widgets.nord.for_character import ForCharacter
from novus_widgets.nord.tables import ACTIONS, DISTANCE, PF1, check_choice

Band = Literal["adjacent", "near", "far"]
Unit = Literal["feet", "meters"]

# Tables count a 5-foot square as 1.5 m.
PER_FOOT = {"feet": Fraction(1), "meters": Fraction(3, 10)}
SYMBOLS = {"feet": "ft", "meters": "m"}
MOST_LENGTH = 10_000


@dataclass(frozen=True)
class Tenths(Limit):
    """A length from `low` up, with one decimal at most."""

    low: float

    @property
    def wanted(self) -> str:
        return f"a number from {self.low:g} to {MOST_LENGTH:,}, with one decimal at most"

    def check(self, value: Any, field: str = "") -> float:
        is_number = isinstance(value, Real) and not isinstance(value, bool)
        if is_number and self.low <= value <= MOST_LENGTH:
            tenths = round(value * 10)
            if abs(value * 10 - tenths) < 1e-6:
                return float(tenths / 10) if tenths % 10 else int(tenths // 10)
        raise InputError(f"must be {self.wanted}, not {quoted(value)}.", field=field)

    def parse(self, text: str, field: str = "") -> float:
        """Parse and check a typed length, which may have a decimal point or a decimal comma."""
        plain = text.strip().replace(",", ".")
        typed = re.fullmatch(r"\d{1,9}(\.\d?)?|\.\d", plain, re.ASCII)
        return self.check(float(plain) if typed else text, field)


Length = Annotated[float, Tenths(0)]
Speed = Annotated[float, Tenths(0.1)]


def _exact(length: float) -> Fraction:
    return Fraction(round(length * 10), 10)


def convert(length: float, old: str, new: str) -> float:
    return float(round(_exact(length) / PER_FOOT[old] * PER_FOOT[new], 1))


def _length_field(feet: int, title: str) -> Any:
    """Return a field whose default is this many feet, converted to the question's unit."""

    def in_unit(given: dict[str, Any]) -> float:
        return Tenths(0).check(convert(feet, "feet", given.get("unit", "feet")))

    return Field(default_factory=in_unit, title=title)


def band(distance: float, reach: float, speed: float) -> Band:
    if distance <= reach:
        return "adjacent"
    return "near" if distance <= speed else "far"


class Distance(ForCharacter):
    """How far away an enemy is, for you and for them. Every length is in `unit`.

    Args:
        unit: What every length is measured in.
        distance: How far away the enemy is. By default, 30 feet.
        reach: Your reach. By default, 5 feet.
        speed: Your speed. By default, 30 feet.
        enemy_reach: The enemy's reach. By default, 5 feet.
        enemy_speed: The enemy's speed. By default, 30 feet.
    """

    kind: ClassVar[str] = "nord.distance"

    unit: Unit = Field(default="feet", title="Measured in")
    distance: Length = _length_field(30, "Distance")
    reach: Length = _length_field(5, "Your reach")
    speed: Speed = _length_field(30, "Your speed")
    enemy_reach: Length = _length_field(5, "Enemy's reach")
    enemy_speed: Speed = _length_field(30, "Enemy's speed")
    hindered: Flag = Field(default=False, title="Obstacles, tight spaces or difficult terrain")
    heavy_armor: Flag = Field(default=False, title="You wear heavy armor")

    def _character_fields(self, character: Character) -> dict[str, Any]:
        feet = {"reach": character.reach, "speed": character.present_speed}
        lengths = {name: convert(each, "feet", self.unit) for name, each in feet.items()}
        return lengths | {"heavy_armor": character.heavy_armor}

    def measured_in(self, unit: Unit) -> "Distance":
        """Return the same distances in another unit, to the nearest tenth."""
        relabeled = self.replace(unit=unit)  # refuses an unknown unit
        names = ("distance", "reach", "speed", "enemy_reach", "enemy_speed")
        return relabeled.replace(**{n: convert(getattr(self, n), self.unit, unit) for n in names})

    def worded(self, length: float | Fraction) -> str:
        return f"{float(length):,g} {SYMBOLS[self.unit]}"

    @property
    def band(self) -> Band:
        return band(self.distance, self.reach, self.speed)

    @property
    def seen_by_enemy(self) -> "Distance":
        """The same situation for the enemy, whose own reach and speed may give another band."""
        return self.replace(
            reach=self.enemy_reach,
            speed=self.enemy_speed,
            enemy_reach=self.reach,
            enemy_speed=self.speed,
            heavy_armor=False,
        )

    @property
    def actions(self) -> int:
        """How many actions it takes to walk up to the enemy."""
        if self.band == "adjacent":
            return 0
        walks = ceil(_exact(self.distance) / _exact(self.speed))
        return walks * ACTIONS["walk"].cost + DISTANCE["hindrance"] * self.hindered

    @property
    def moving_provokes(self) -> bool:
        return self.seen_by_enemy.band == "adjacent"

    def farthest(self, action: Literal["charge", "run"]) -> Fraction:
        """Return the greatest distance that a charge or a run covers."""
        check_choice(action, ("charge", "run"), "action")
        heavy = "heavy_" if action == "run" and self.heavy_armor else ""
        return _exact(self.speed) * PF1[f"{heavy}{action}_speeds"]

    def why_not(self, action: Literal["charge", "run"]) -> str:
        """Return why one charge or one run cannot bring the enemy within reach, or "" if it can."""
        gap, most = _exact(self.distance) - _exact(self.reach), self.farthest(action)
        least = PF1["charge_least_feet"] * PER_FOOT[self.unit]
        if self.hindered:
            return f"Nobody can {action} through obstacles, tight spaces or difficult terrain."
        if gap <= 0:
            return "The enemy is already within reach."
        if action == "charge" and gap < least:
            return (
                f"A charge must cover at least {self.worded(least)}, and you have only "
                f"{self.worded(gap)} to go."
            )
        if gap > most:
            return (
                f"A {action} covers at most {self.worded(most)}, and you have {self.worded(gap)} "
                "to go."
            )
        return ""

    @property
    def warnings(self) -> tuple[str, ...]:
        text = "The enemy can reach you, so a Move action provokes. A 5-foot step does not."
        return (text,) if self.moving_provokes else ()

    def describe(self) -> str:
        hindered = ", hindered" if self.hindered else ""
        return f"An enemy {self.worded(self.distance)} away{hindered}"

    def figures(self) -> dict[str, float]:
        return {"actions_to_close": self.actions, "enemy_actions": self.seen_by_enemy.actions}
