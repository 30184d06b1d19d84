"""A Nord page's roster: its party and encounters, and the monsters that the GM has pasted."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from novus_widgets.campaign.pasted_foes import PastedFoes
from novus_widgets.core.errors import InputError, quoted
from novus_widgets.core.fields import Words
from novus_widgets.nord.character import Character
from novus_widgets.nord.forecast.sides import SAMPLE_FOES, SAMPLE_PARTY, Creatures, with_own_names


class NordRoster(NamedTuple):
    """A party, and the foes of each encounter by its name."""

    party: Creatures
    encounters: Mapping[str, Creatures]

    @property
    def foes(self) -> Creatures:
        return tuple(each for foes in self.encounters.values() for each in foes)

    def with_pasted(self, pasted: PastedFoes) -> "NordRoster":
        """Return the roster with these monsters, each in the encounter that it names."""
        encounters = dict(self.encounters)
        for each in pasted.foes:
            same = (name for name in encounters if name.casefold() == each.encounter.casefold())
            name = next(same, each.encounter)
            there = encounters.get(name, ())
            added = with_own_names([each.creature] * each.count, "Foe", (*self.party, *there))
            encounters[name] = there + added
        return self._replace(encounters=encounters)


SAMPLE = NordRoster(SAMPLE_PARTY, {"At the ford": SAMPLE_FOES[:1], "In the bog": SAMPLE_FOES})


def as_roster(given: object) -> NordRoster:
    """Read a list of Characters as a party, or a dict with the "party" and each encounter."""
    lists: dict[Any, Any] = dict(given) if isinstance(given, Mapping) else {"party": given}
    for name, some in lists.items():
        lists[name] = some = [some] if isinstance(some, Character) else some
        if not isinstance(some, list | tuple) or not all(isinstance(f, Character) for f in some):
            raise InputError(f"must hold only Nord Characters, not {quoted(some)}.", field="roster")
    party = with_own_names(lists.pop("party", ()), "Character")
    named = {Words(80).check(name, "roster"): foes for name, foes in lists.items()}
    return NordRoster(
        party, {name: with_own_names(foes, "Foe", party) for name, foes in named.items()}
    )
