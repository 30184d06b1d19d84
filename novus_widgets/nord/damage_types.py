"""Types of damage, and which part of a formula is of which type."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from novus_widgets.dice.grammar import DROP_SUFFIX, LABEL, unlabeled
from novus_widgets.dice.notation import FormulaRoll
from novus_widgets.dice.reading import parse
from novus_widgets.nord.tables import NamedRow, read_table

UNTYPED = ""  # a weapon's own damage, or a spell's if it names no energy


class DamageType(NamedRow):
    is_energy: bool = False
    words: tuple[str, ...] = ()


def _plain(text: str) -> str:
    """Return text in lower case, with no accents, ligatures or doubled spaces."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return " ".join("".join(x for x in letters if not unicodedata.combining(x)).split())


DAMAGE_TYPES = read_table(DamageType, "damage-types")
ENERGIES = tuple(key for key, row in DAMAGE_TYPES.items() if row.is_energy)
_BY_WORD = {
    _plain(word): key
    for key, row in DAMAGE_TYPES.items()
    for word in (key, row.spanish, *row.words)
}
# The longest come first, so that cold iron is never taken for cold.
_KNOWN = re.compile(rf"\b(?:{'|'.join(sorted(_BY_WORD, key=len, reverse=True))})\b")


def in_english(word: str) -> str:
    """Return the id of the type that a word names. Any other word is only put in lower case."""
    return _BY_WORD.get(_plain(word), " ".join(word.casefold().split()))


def split_types(text: str) -> list[str]:
    """Return the ids in a text such as "magic cold iron", or the text if it has other words."""
    return [in_english(text)] if _KNOWN.sub("", _plain(text)).strip() else types_in(text)


def types_in(text: str) -> list[str]:
    """Return the ids of the types that a text names, in order."""
    return [_BY_WORD[word] for word in _KNOWN.findall(_plain(text))]


class Part(NamedTuple):
    """Neighboring terms of a formula that are of one type."""

    text: str

    @property
    def labels(self) -> list[str]:
        return types_in(" ".join(re.findall(LABEL, self.text)))

    @property
    def energy(self) -> str:
        """The first energy that its labels name, or `UNTYPED`."""
        return next((each for each in self.labels if each in ENERGIES), UNTYPED)


def _terms(formula: str) -> list[str]:
    """Split a formula before each + or − that is outside all brackets."""
    starts, depth, previous = [0], 0, "+"
    source = re.sub(DROP_SUFFIX, lambda suffix: "0" * len(suffix[0]), unlabeled(formula))
    for at, character in enumerate(source):
        depth += (character == "(") - (character == ")")
        if character in "+-" and not depth and (previous.isalnum() or previous in ")%!‼"):
            starts.append(at)
        previous = character.strip() or previous
    return [formula[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


@lru_cache(maxsize=256)
def parts_of(formula: str) -> tuple[Part, ...]:
    """Split a formula by type. A number goes with the dice before it, as in "1d6+2[fire]"."""
    parts: list[str] = []
    follows_bare_dice = False
    for term in _terms(formula) if formula else ():
        # By itself, "-d6/2" would divide a negative roll, and so round the other way.
        alone = f"0{term}" if parts else term
        has_dice, has_label = bool(parse(alone).pools), "[" in term
        if parts and not has_dice and (follows_bare_dice or not has_label):
            parts[-1] += term
        else:
            parts.append(alone)
        follows_bare_dice = has_dice and not has_label
    return tuple(map(Part, parts))


def rolled_parts(roll: FormulaRoll) -> list[tuple[Part, int]]:
    """Return each part of a rolled formula with its share of the total."""
    pools, found = iter(roll.pools), []
    for part in parts_of(roll.text):
        parsed = parse(part.text)
        found.append((part, parsed.number + sum(next(pools).total for _ in parsed.pools)))
    return found
