"""Recognizes a roster of another game by its AC or its dice, as its numbers do not carry over."""

import re

from novus_widgets.core.tables import heading_key

NOT_NOVUS = (
    "This looks like a roster from another game. Rosters hold Novus fighters, and another game's "
    "numbers do not carry over."
)
AC_IS_NEITHER = (
    "AC is neither DEF nor AR. DEF is the number that an attack must reach, and AR is taken off "
    "its damage."
)
FIXED_DAMAGE = (
    "is dice, but Novus damage is a fixed number, to which an attack adds its margin. "
    "Write the Base Damage, such as 8."
)

_ARMOR_CLASS = {"ac", "armorclass", "armourclass", "ca", "clasedearmadura"}


def names_armor_class(heading: str) -> bool:
    """Return whether a heading, or a part of one such as "Armor (AC)", means Armor Class."""
    return any(heading_key(part) in _ARMOR_CLASS for part in re.split(r"[(\[/]", heading[:200]))


def is_dice(cell: str) -> bool:
    return re.search(r"(?i)(?<![a-z])d\d", cell[:200]) is not None
