"""What lessens the damage that a creature takes: DR, resistance and immunity; and vulnerability.

Each is stored as a stat block writes it, in English, whichever way it was given.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Any, NamedTuple, Self

import numpy as np
from pydantic import Field

from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.core.fields import MINUS_SIGNS, Limit, Loose, Whole, Words
from novus_widgets.core.value import Value
from novus_widgets.nord.damage_types import ENERGIES, UNTYPED, in_english, split_types
from novus_widgets.nord.tables import PF1

NOTHING = "—"
_AMOUNT = Whole(0, 1000)
_TEXT = Words(200)
_AND, _OR = r"\s+(?:and|y|e)\s+", r"\s+(?:or|o|u)\s+"


class Reduction(NamedTuple):
    """One damage reduction. A weapon overcomes it if it has every quality of one of `ways`."""

    amount: int
    ways: tuple[tuple[str, ...], ...]

    def __str__(self) -> str:
        return f"{self.amount}/{' or '.join(' and '.join(way) for way in self.ways) or NOTHING}"


def _split(text: str, joint: str) -> list[str]:
    return [each.strip() for each in re.split(joint, text, flags=re.IGNORECASE) if each.strip()]


def _qualities(text: str) -> tuple[str, ...]:
    words = _split(text, rf"[,;]|{_AND}")
    if odd := [word for word in words if not re.fullmatch(r"[^\W\d]+(?:[ -][^\W\d]+)*", word)]:
        raise InputError(f"must name qualities such as magic or silver, not {quoted(odd[0])}.")
    return tuple(dict.fromkeys(each for word in words for each in split_types(word)))


@lru_cache(maxsize=256)
def _reductions(text: str) -> tuple[Reduction, ...]:
    found = []
    for entry in _split(text.translate(MINUS_SIGNS), rf"(?:[,;]|{_AND})\s*(?=(?:DR|RD)?\s*\d)"):
        match = re.fullmatch(r"(?:DR|RD)?\s*(\d+)\s*(?:/\s*(?:-+|(.+)))?", entry, re.IGNORECASE)
        if not match:
            raise InputError(f"must be written like 10, 5/magic or 10/—, not {quoted(entry)}.")
        after = match[2] or ""
        # In "silver, good or magic" the commas mean "or".
        joint = _OR if re.search(_AND, after) or not re.search(_OR, after) else rf",?{_OR}|,"
        found.append(
            Reduction(_AMOUNT.parse(match[1]), tuple(map(_qualities, _split(after, joint))))
        )
    return tuple(each for each in found if each.amount)


def _energy(word: str) -> str:
    if (energy := in_english(word)) not in ENERGIES:
        raise InputError(f"there is no energy {quoted(word)}. {did_you_mean(word, ENERGIES)}")
    return energy


def _energies(text: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(map(_energy, _split(text, rf"[,;]|{_AND}"))))


@lru_cache(maxsize=256)
def _resistances(text: str) -> dict[str, int]:
    found: dict[str, int] = {}
    for entry in _split(text, rf"[,;]|{_AND}"):
        if not (match := re.fullmatch(r"(\D+?)[\s:]+([+-]?\d+)", entry)):
            raise InputError(f"must be written like fire 10, cold 5, not {quoted(entry)}.")
        energy = _energy(match[1])
        found[energy] = max(found.get(energy, 0), _AMOUNT.parse(match[2]))
    return {energy: amount for energy, amount in found.items() if amount}


@dataclass(frozen=True)
class Entries(Limit):
    """Validates a list that is given as text, a number, a list or a dict, and stores it as text."""

    read: Callable[[str], Any]
    example: str

    @property
    def wanted(self) -> str:
        return f"text such as {self.example!r}"

    def check(self, value: Any, field: str = "") -> str:
        if isinstance(value, Mapping):
            value = [f"{name} {amount}" for name, amount in value.items()]
        given = value if isinstance(value, list | tuple | set | frozenset) else [value]
        texts = [each if isinstance(each, str) else str(_AMOUNT.check(each)) for each in given]
        found = self.read(_TEXT.check(", ".join(texts), field).strip())
        if isinstance(found, dict):
            found = [f"{name} {amount}" for name, amount in found.items()]
        return _TEXT.check(", ".join(map(str, found)), field)


Dr = Annotated[
    Loose[str], Entries(_reductions, "10/magic"), Field(title="DR · RD, such as 10/magic")
]
Resist = Annotated[
    Loose[str], Entries(_resistances, "fire 10"), Field(title="Resists, such as fire 10")
]
Immune = Annotated[Loose[str], Entries(_energies, "fire"), Field(title="Immune to")]
Vulnerable = Annotated[Loose[str], Entries(_energies, "cold"), Field(title="Vulnerable to")]
Overcomes = Annotated[
    Loose[str],
    Entries(_qualities, "magic, silver"),
    Field(title="Weapon is, such as magic, silver"),
]


class Adjustment(NamedTuple):
    """What a protection does to one type of damage. The default changes nothing."""

    name: str = ""
    less: int = 0
    is_immune: bool = False
    is_vulnerable: bool = False

    def taken(self, damage: Any) -> Any:
        """Return what gets through of an amount, or of an array of them. A penalty is kept."""
        left = np.maximum(damage - self.less, 0) * (not self.is_immune)
        more = left * PF1["vulnerability_percent"] // 100 * self.is_vulnerable
        return left + more + np.minimum(damage, 0)


class Protection(Value):
    """A creature's defenses against damage. Types may be named in English or Spanish.

    Args:
        dr: Damage reduction: 10, "10/magic", "5/cold iron or good", or a list of several.
        resist: Energy resistance: {"fire": 10}, or "fire 10, cold 5".
        immune: The energies that do nothing to it: ["fire"], or "fire, cold".
        vulnerable: The energies that do more to it.
    """

    dr: Dr = ""
    resist: Resist = ""
    immune: Immune = ""
    vulnerable: Vulnerable = ""

    def __bool__(self) -> bool:
        return bool(self.dr or self.resist or self.immune or self.vulnerable)

    def adjustment(self, energy: str, weapon: frozenset[str] | None) -> Adjustment:
        """Return what happens to damage of one type.

        `weapon` is what the weapon is, such as magic and slashing. It is None for a spell.
        """
        if energy == UNTYPED:
            holding = [
                each
                for each in _reductions(self.dr)
                if weapon is not None and not any(map(weapon.issuperset, each.ways))
            ]
            return (
                Adjustment(f"DR {max(holding)}", max(holding).amount) if holding else Adjustment()
            )
        if energy in self.immune.split(", "):
            return Adjustment(f"Immune to {energy}", is_immune=True)
        less = _resistances(self.resist).get(energy, 0)
        is_vulnerable = energy in self.vulnerable.split(", ")
        names = [f"resists {energy} {less}"] * bool(less) + [
            f"vulnerable to {energy}"
        ] * is_vulnerable
        return Adjustment(", ".join(names).capitalize(), less, is_vulnerable=is_vulnerable)

    @property
    def entries(self) -> dict[str, str]:
        """Each protection that the creature has, under its stat block's word."""
        words = {"DR": self.dr, "Resist": self.resist, "Immune": self.immune}
        return {
            word: text for word, text in (words | {"Vulnerable": self.vulnerable}).items() if text
        }

    def describe(self) -> str:
        return "; ".join(f"{word} {text}" for word, text in self.entries.items())


UNPROTECTED = Protection()
PROTECTION_FIELDS = tuple(Protection.model_fields)


class AgainstProtection(Value):
    """A question that has fields of a `Protection` as its own, for its target."""

    @property
    def protection(self) -> Protection:
        given = {name: text for name in PROTECTION_FIELDS if (text := getattr(self, name, ""))}
        return Protection(**given) if given else UNPROTECTED

    def against(self, protection: Protection) -> Self:
        """Return the same question with a target that has this protection."""
        own = type(self).model_fields
        return self.replace(**{name: text for name, text in protection if name in own})
