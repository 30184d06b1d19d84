"""Notes on rows that can be read, but that may not mean what their writer meant."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from novus_widgets.core.errors import quoted
from novus_widgets.core.tables import heading_key
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.roster.counts import has_a_count
from novus_widgets.novus.roster.fighters import FOES, PARTY

MOST_OF_A_KIND = 5
FRIENDLY = frozenset({"ally", "allies", "allied", "friend", "friends", "friendly"})


class Entry(NamedTuple):
    """A fighter's row: where it is, the fighter, and how many of them there are."""

    place: str
    fighter: Fighter
    copies: int


def doubts_about(entries: Sequence[Entry]) -> Iterator[str]:
    for find in (_mistyped_sides, _counts_in_names, _outside_encounters, _shared_names):
        found = list(find(entries))
        yield from found[:MOST_OF_A_KIND]
        if rest := found[MOST_OF_A_KIND:]:
            yield f"The same goes for {len(rest):,} more."


def _mistyped_sides(entries: Sequence[Entry]) -> Iterator[str]:
    sides = [heading_key(each.fighter.side) for each in entries]
    # "Foe" in every row is as good a name for a side as any.
    usual = [PARTY, FOES] if {FOES, ""} & set(sides) else [PARTY]
    meant = {side: get_close_matches(side, usual, 1, 0.7) for side in set(sides) - set(usual)}
    if FRIENDLY.isdisjoint(sides[:1]) or PARTY in sides:  # the first side can stand for the party
        meant |= {side: [PARTY] for side in FRIENDLY}
    for each, side in zip(entries, sides, strict=True):
        if close := meant.get(side):
            yield (
                f"{each.place} has the side {quoted(each.fighter.side)}, which is read as a "
                f"separate side that fights the party. Did you mean {quoted(close[0])}?"
            )


def _counts_in_names(entries: Sequence[Entry]) -> Iterator[str]:
    for place, fighter, copies in entries:
        if copies == 1 and has_a_count(fighter.name):
            yield (
                f"{place}: {quoted(fighter.name)} is read as one fighter. "
                "Write how many there are in a Count column."
            )


def _outside_encounters(entries: Sequence[Entry]) -> Iterator[str]:
    """An empty cell may be part of a merged one, or mean "as above"."""
    if any(each.fighter.encounter for each in entries):
        for place, fighter, _ in entries:
            if not fighter.encounter and heading_key(fighter.side) != PARTY:
                yield (
                    f"{place} names no encounter, so {fighter.name} is not part of any named "
                    "encounter."
                )


def _shared_names(entries: Sequence[Entry]) -> Iterator[str]:
    """Fighters of one name are one kind, whose count the GM tunes as a whole."""
    met: dict[tuple[str, str], Fighter] = {}
    for place, fighter, _ in entries:
        first = met.setdefault((fighter.name.casefold(), fighter.encounter.casefold()), fighter)
        if fighter.encounter and first.replace(hits_left=None) != fighter.replace(hits_left=None):
            yield (
                f"{place} has the name {quoted(fighter.name)} again, with other numbers. The two "
                "count as one kind of foe. To set how many there are of each, give them different "
                "names."
            )
