"""Keeps the names of fighters apart, by numbering them."""

import re
from collections.abc import Iterable


def stem_of(name: str) -> str:
    """Return a name without its trailing number: "Orc 2" gives "Orc"."""
    return re.sub(r" \d{1,4}$", "", name)


def numbered(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """Return the names made distinct: a second "Raider" is "Raider 2". The first is unchanged."""
    names = list(names)
    used = {name.casefold() for name in taken}
    reserved = used | {name.casefold() for name in names}
    last: dict[str, int] = {}
    distinct = []
    for name in names:
        if name.casefold() in used:
            stem = stem_of(name)[:75]  # leaves a Name room for the number
            while name.casefold() in reserved:
                last[stem] = last.get(stem, 1) + 1
                name = f"{stem} {last[stem]}"
        used.add(name.casefold())
        reserved.add(name.casefold())
        distinct.append(name)
    return distinct
