"""The legal sets of Combat Boons, listed once for a table so that choosing among them is quick."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.novus.combat.boon import ON_DAMAGE, Boon
from novus_widgets.novus.combat.effects import EFFECTS

# Past damage, the effects that bear on whether a foe drops or acts.
TACTICAL = tuple(name for name, kind in EFFECTS.items() if kind.tactic)
NO_ARMOR = 10**9

# These keep the best choice exact and quick under any house rules that load.
MOST_BOONS = 100
MOST_DAMAGE_SETS = 5000
MOST_TACTICAL_SETS = 800
MOST_MULTIPLIER = 100
MOST_DICE = 4


class Gain(NamedTuple):
    """What some boons do to damage. `strength`, `ranks` and `base_damage` are multiples to add."""

    multiplier: int = 1
    flat: int = 0
    strength: int = 0
    ranks: int = 0
    base_damage: int = 0
    divisor: int = 1
    dice: tuple[int, ...] = ()

    def plus(self, boon: Boon) -> "Gain":
        match boon.effect:
            case "multiply":
                return self._replace(multiplier=self.multiplier * boon.amount)
            case "add":
                name = boon.of.replace("-", "_")
                return self._replace(**{name: getattr(self, name) + boon.amount})
            case "pierce":
                return self._replace(divisor=max(self.divisor, boon.amount or NO_ARMOR))
            case "die":
                return self._replace(dice=tuple(sorted((*self.dice, boon.amount))))
        return self


def gain_of(boons: Iterable[Boon]) -> Gain:
    gain = Gain()
    for boon in boons:
        gain = gain.plus(boon)
    return gain


class BoonSet(NamedTuple):
    """A set of boons that one attack may buy together."""

    ids: tuple[str, ...] = ()
    cost: int = 0
    gain: Gain = Gain()
    barred: frozenset[str] = frozenset()  # the boons that cannot join it


def damage_sets(table: Sequence[Boon]) -> list[BoonSet]:
    """Return every legal set of damage boons that no other set of the same cost beats.

    They come in the order that breaks ties: those without a die, then the cheaper.
    """

    def all_but_flat(each: BoonSet) -> Hashable:
        multiplier, _flat, *rest = each.gain
        return each.cost, multiplier, *rest

    found = _legal_sets(table, ON_DAMAGE, MOST_DAMAGE_SETS, all_but_flat)
    return sorted(found, key=lambda each: (bool(each.gain.dice), each.cost))


def tactical_sets(table: Sequence[Boon]) -> list[BoonSet]:
    """Return every legal set of the other boons that can drop a foe or keep it from acting."""
    return _legal_sets(table, TACTICAL, MOST_TACTICAL_SETS, lambda each: each.ids)


def _legal_sets(
    table: Sequence[Boon], effects: Sequence[str], most: int, alike: Callable[[BoonSet], Hashable]
) -> list[BoonSet]:
    """Build the sets by adding one boon at a time.

    Of sets that have the same key under `alike` and bar the same remaining boons, only the one that
    adds the most damage is kept.
    """
    ahead = {boon.id for boon in table if boon.effect in (*ON_DAMAGE, *TACTICAL)}
    sets = [BoonSet()]
    for boon in sorted((b for b in table if b.effect in effects), key=lambda b: b.group):
        ahead.remove(boon.id)
        rivals = {other.id for other in table if boon.clashes_with(other)}
        grown = [
            BoonSet((*s.ids, boon.id), s.cost + boon.cost, s.gain.plus(boon), s.barred | rivals)
            for s in sets
            if boon.id not in s.barred
        ]
        kept: dict[Hashable, BoonSet] = {}
        for each in sets + grown:
            key = (alike(each), each.barred & ahead)
            if key not in kept or each.gain.flat > kept[key].gain.flat:
                kept[key] = each
        sets = list(kept.values())
        if len(sets) > most:
            raise InputError(
                f"the boons with the effects {', '.join(effects)} combine in more than {most:,} "
                "ways. Give some of them the same group, so that they exclude each other."
            )
    return sets


def _playable(boons: dict[str, Boon]) -> dict[str, Boon]:
    if len(boons) > MOST_BOONS:
        raise InputError(f"there can be at most {MOST_BOONS} boons, not {len(boons)}.")
    for boon in boons.values():
        for other in boon.excludes:
            if other not in boons:
                raise InputError(
                    f"there is no boon {quoted(other)}. {did_you_mean(other, boons)}",
                    field=f"{boon.id}.excludes",
                )
    _check_size(tuple(boon for boon in boons.values() if boon.enabled))
    return boons


@lru_cache(maxsize=32)
def _check_size(table: tuple[Boon, ...]) -> None:
    if sum(boon.effect == "die" for boon in table) > MOST_DICE:
        raise InputError(f"at most {MOST_DICE} boons can add a die.")
    if max(each.gain.multiplier for each in damage_sets(table)) > MOST_MULTIPLIER:
        raise InputError(
            f"together they multiply damage by more than {MOST_MULTIPLIER}. "
            "Give the multipliers the same group, so that they exclude each other."
        )
    tactical_sets(table)


Boons = Annotated[dict[str, Boon], AfterValidator(_playable)]
