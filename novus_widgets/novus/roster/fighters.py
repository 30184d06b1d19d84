"""A roster is a tuple of Fighters, no two of the same name."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from unicodedata import normalize

from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Whole
from novus_widgets.core.value import Value
from novus_widgets.fight.names import numbered, stem_of
from novus_widgets.novus.combat.any_fighter import as_fighter
from novus_widgets.novus.fighter import Fighter

MOST_FIGHTERS = 1000
COPIES = Whole(1, MOST_FIGHTERS)
PARTY, FOES = "party", "foes"
ALL_FOES, OTHER_FOES = "The foes", "Other foes"

Fighters = tuple[Fighter, ...]


def as_roster(fighters: Iterable[Fighter], taken: Iterable[str] = ()) -> Fighters:
    """Check the fighters, and return them with equal names numbered and sides in lower case.

    A FromStats gives way to its totals.
    """
    if not isinstance(fighters, Iterable) or isinstance(fighters, str | Value | Mapping):
        raise InputError(f"must be a list of Fighters, not {quoted(fighters)}.", field="fighters")
    given, taken = list(map(as_fighter, islice(fighters, MOST_FIGHTERS + 1))), list(taken)
    if len(given) + len(taken) > MOST_FIGHTERS:
        raise InputError(f"There can be at most {MOST_FIGHTERS:,} fighters.")
    for each in given:
        if not isinstance(each, Fighter):
            raise InputError(f"must hold only Fighters, not {quoted(each)}.", field="fighters")
    names = numbered((each.name.strip() or "Fighter" for each in given), taken)
    sides = (normalize("NFKC", each.side).lower().strip(" .") for each in given)
    return tuple(
        each if (name, side) == (each.name, each.side) else each.replace(name=name, side=side)
        for each, name, side in zip(given, names, sides, strict=True)
    )


def with_copies(roster: Fighters, index: int, count: int) -> Fighters:
    """Return the roster with `count` more of one fighter, placed after its existing copies."""
    model = roster[index]
    copies = as_roster([model] * COPIES.check(count, "count"), (each.name for each in roster))
    after = index + 1
    while after < len(roster) and roster[after].replace(name=model.name) == model:
        after += 1
    return roster[:after] + copies + roster[after:]


def with_fighter(roster: Fighters, index: int, fighter: Fighter) -> Fighters:
    """Return the roster with one fighter replaced, or added if `index` is its length."""
    before, after = roster[:index], roster[index + 1 :]
    return before + as_roster([fighter], (each.name for each in before + after)) + after


def edited(before: Sequence[Fighter], after: Sequence[Fighter]) -> dict[Fighter, Fighter]:
    """Map each changed fighter to its new version.

    Fighters are matched by name, or by position if one fighter was only renamed.
    """
    named = {each.name: each for each in after}
    found = {each: named[each.name] for each in before if named.get(each.name, each) != each}
    if len(before) == len(after):
        pairs = zip(before, after, strict=True)
        renamed = [(old, new) for old, new in pairs if old.name != new.name]
        if len(renamed) == 1 and renamed[0][0].replace(name=renamed[0][1].name) == renamed[0][1]:
            found |= dict(renamed)
    return found


def sides(fighters: Iterable[Fighter]) -> list[str]:
    """Return the sides in order of appearance, but with "party" first."""
    return sorted(dict.fromkeys(each.side for each in fighters), key=lambda side: side != PARTY)


def party_and_foes(roster: Fighters) -> tuple[Fighters, Fighters]:
    """Split a roster. The party is the side named "party", or else the first side."""
    ours = sides(roster)[:1]
    return (
        tuple(each for each in roster if each.side in ours),
        tuple(each for each in roster if each.side not in ours),
    )


def by_encounter(foes: Iterable[Fighter]) -> dict[str, Fighters]:
    """Group foes by encounter, in order of appearance and ignoring case.

    Those with no encounter form one too. A roster's numbers run on from one encounter to the next,
    so here they start afresh: Goblin 7 would tell players of six others.
    """
    found: dict[str, list[Fighter]] = {}
    for each in foes:
        found.setdefault(" ".join(each.encounter.casefold().split()), []).append(each)
    [unnamed] = numbered([OTHER_FOES if len(found) > 1 else ALL_FOES], found)
    earlier: set[str] = set()
    encounters = {}
    for group in found.values():
        stems = [stem_of(each.name) for each in group]
        names = (
            s if s.casefold() in earlier else f.name for f, s in zip(group, stems, strict=True)
        )
        renamed = zip(group, numbered(names), strict=True)
        fighters = (
            each if each.name == name else each.replace(name=name) for each, name in renamed
        )
        encounters[group[0].encounter.strip() or unnamed] = tuple(fighters)
        earlier.update(map(str.casefold, stems))
    return encounters


def taken_as_party(roster: Fighters) -> list[str]:
    """Return a note on which side is taken as the party, if no side is named "party"."""
    named = sides(roster)
    if PARTY in named or not any(named):
        return []
    who = f"the side {quoted(named[0])} is" if named[0] else "the fighters with no side are"
    return [f"No side is called {quoted(PARTY)}, so {who} taken as the party."]
