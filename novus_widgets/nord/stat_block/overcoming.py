"""Works out which kinds of damage reduction a creature's weapon overcomes."""

import re

from novus_widgets.nord.damage_types import types_in
from novus_widgets.nord.protection import Protection
from novus_widgets.nord.stat_block.words import kinds_in

ALIGNMENTS = ("good", "evil", "lawful", "chaotic")
# What a weapon counts as, from each enhancement bonus up.
_BY_ENHANCEMENT = {
    1: ("magic",),
    3: ("cold iron", "silver"),
    4: ("adamantine",),
    5: ALIGNMENTS,
    6: ("epic",),
}


def enhancement_of(name: str) -> int:
    """Return the 1 of "+1 longsword" or "espada larga +1", and not a bow's "(+3 Str)"."""
    found = re.search(r"(?:^| )\+(\d)\b", re.sub(r"\(.*\)", "", name))
    return int(found[1]) if found else 0


def qualities(name: str, is_natural: bool, subtypes: str, own: Protection) -> list[str]:
    """Return what a weapon is, going by its name and by its wielder's subtypes and DR."""
    enhancement = enhancement_of(name)
    found = [
        each for least, more in _BY_ENHANCEMENT.items() if enhancement >= least for each in more
    ]
    found += kinds_in(name, "qualities")
    found += [each for each in types_in(subtypes) if each in ALIGNMENTS]
    if is_natural and (overcome_by := {"magic", "epic"} & set(types_in(own.dr))):
        found += ["magic", *overcome_by]
    return list(dict.fromkeys(found))
