"""How a side of a battle spends its Boon Points: on some boons first, and the rest on damage."""

from collections.abc import Sequence
from functools import lru_cache, reduce
from typing import Annotated, Literal, NamedTuple

import numpy as np
from pydantic import PlainValidator

from novus_widgets.core.errors import InputError, did_you_mean, quoted
from novus_widgets.novus.check import boon_points
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.boon import ON_DAMAGE, Boon
from novus_widgets.novus.combat.buying import cost_of, forbidden
from novus_widgets.novus.combat.conditions import Conditions
from novus_widgets.novus.combat.damage import (
    DamageProfile,
    DamageSets,
    PolicyChoices,
    addition,
    before_dice,
    best_of,
    usable_boons,
)
from novus_widgets.novus.combat.effects import EFFECTS, Effect, EffectName
from novus_widgets.novus.combat.sets import Gain, damage_sets, gain_of
from novus_widgets.novus.fighter import Fighter, WeaponKind
from novus_widgets.novus.ruleset.rulebook import Rulebook

MOST_LISTED = 25
BLOCK = 64  # margins that are worked out together
# The effects that a battle cannot play, and why.
LEFT_OUT: dict[EffectName, str] = {
    "shuffle": "needs a map",
    "second-foe": "needs a map",
    "reload": "needs reloading in mid-attack",
    "note": "needs the GM",
}


def _policy(given: object) -> object:
    if isinstance(given, str) and given in ("damage", "none"):
        return given
    if isinstance(given, list | tuple) and all(isinstance(each, str) for each in given):
        if len(given) > MOST_LISTED:
            raise InputError(f"can list at most {MOST_LISTED} boons, not {len(given):,}.")
        return tuple(given) or "damage"
    wanted = "'damage', 'none' or a list of boons, such as ['daze-foe']"
    raise InputError(f"must be {wanted}, not {quoted(given)}.")


Policy = Annotated[Literal["damage", "none"] | tuple[str, ...], PlainValidator(_policy)]


def first_bought(policy: Policy) -> tuple[str, ...]:
    """Return the ids of the boons that a policy buys before damage."""
    return () if isinstance(policy, str) else policy


def check_policy(book: Rulebook, policy: Policy, field: str) -> None:
    for each in first_bought(policy):
        if (boon := book.boons.get(each)) is None:
            hint = did_you_mean(each, book.boons)
            raise InputError(f"there is no boon {quoted(each)}. {hint}", field=field)
        if boon.effect in LEFT_OUT:
            text = f"{boon.title} {LEFT_OUT[boon.effect]}, which a battle leaves out."
            raise InputError(text, field=field, rule="battle-model")


def why_left_out(boon: Boon) -> str:
    """Return why a battle cannot use a boon, or "" if it can."""
    return LEFT_OUT.get(boon.effect, "") if boon.enabled else "is not in use"


def adds_nothing(boon: Boon, fighter: Fighter) -> bool:
    """Return whether a boon adds a Strength bonus or ranks that the fighter does not have."""
    any_weapon = DamageProfile(1, 0, fighter.strength_bonus, fighter.ranks)
    return boon.effect == "add" and not addition(any_weapon, gain_of([boon]))


class PurchaseCase(NamedTuple):
    """Everything about a hit that decides what is bought for it."""

    profile: DamageProfile
    points: int
    foe: Conditions
    foe_holds_weapon: bool
    has_ally: bool
    is_second: bool


@lru_cache(maxsize=8192)
def bought_first(book: Rulebook, listed: tuple[str, ...], hit: PurchaseCase) -> tuple[int, ...]:
    """Return the indexes of the listed boons that are legal, affordable and change something."""
    attack, foe = _attack_with(hit.profile.weapon, hit.is_second), hit.foe
    bought: dict[int, Boon] = {}
    for place, boon in enumerate(book.boons[each] for each in listed):
        others = list(bought.values())
        if cost_of([*others, boon]) > hit.points or forbidden(boon, others, attack):
            continue
        if _changes_something(boon, others, hit._replace(foe=foe)):
            bought[place] = boon
            foe = after_boon(boon, foe) if boon.save == "none" else foe
    return tuple(bought)


@lru_cache(maxsize=32)
def _attack_with(weapon: WeaponKind, is_second: bool) -> Attack:
    follow_up = 0 if is_second else None
    return Attack(attacker=Fighter(weapon_kind=weapon), follow_up=follow_up, rules="standard")


@lru_cache(maxsize=4096)
def after_boon(boon: Boon, foe: Conditions) -> Conditions:
    """Return the foe's conditions after a boon that it did not resist."""
    effect = Effect(boon=boon.id, effect=boon.effect, amount=boon.amount)
    return effect.applied(foe) if effect.kind.on == "foe" else foe


def _changes_something(boon: Boon, others: Sequence[Boon], hit: PurchaseCase) -> bool:
    kind = EFFECTS[boon.effect]
    if kind.on == "damage":
        without, with_it = gain_of(others), gain_of([*others, boon])
        adds = before_dice(hit.profile, 0, with_it) != before_dice(hit.profile, 0, without)
        return adds or (with_it.multiplier, with_it.dice) != (without.multiplier, without.dice)
    if kind.on == "foe":
        return (hit.foe_holds_weapon or not kind.needs_weapon) and after_boon(
            boon, hit.foe
        ) != hit.foe
    if kind.boosts:
        return boon.amount != 0 and (hit.has_ally or kind.on == "self")
    return True


@lru_cache(maxsize=8192)
def damage_of(
    book: Rulebook, profile: DamageProfile, bought: tuple[str, ...], block: int
) -> PolicyChoices:
    """Return a hit's damage at each margin of a block, when the points left go to damage."""
    margins = np.arange(block * BLOCK, (block + 1) * BLOCK, dtype=np.int64)
    left = boon_points(book, margins) - cost_of([book.boons[each] for each in bought])
    options = _sets_still_open(book, profile.weapon, profile.spends, bought)
    return best_of(options, profile, margins, np.maximum(left, 0))


@lru_cache(maxsize=512)
def _sets_still_open(
    book: Rulebook, weapon: WeaponKind, spends: bool, bought: tuple[str, ...]
) -> DamageSets:
    boons = [book.boons[each] for each in bought]
    usable = [each for each in usable_boons(book, weapon) if spends and each.effect in ON_DAMAGE]
    still_open = tuple(each for each in usable if not forbidden(each, boons, None))
    return _sets_after(still_open, tuple(each for each in boons if each.effect in ON_DAMAGE))


@lru_cache(maxsize=64)
def _sets_after(still_open: tuple[Boon, ...], bought: tuple[Boon, ...]) -> DamageSets:
    """Return the sets of `still_open`, each with the gain of `bought` but not its cost."""
    sets = damage_sets(still_open)
    return DamageSets([each._replace(gain=reduce(Gain.plus, bought, each.gain)) for each in sets])
