"""Playing an attack a step at a time: `start`, then `buy` until the result's stage is "done"."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.check import boon_points, snag_points
from novus_widgets.novus.combat import wounds
from novus_widgets.novus.combat.any_fighter import as_fighter
from novus_widgets.novus.combat.boon import ON_DAMAGE, Boon
from novus_widgets.novus.combat.buying import check_purchase, find_boons, forced_save
from novus_widgets.novus.combat.damage import before_dice, best_set
from novus_widgets.novus.combat.defenses import DefenseResult
from novus_widgets.novus.combat.effects import DIRECTIONS, Effect, EffectName
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.combat.sets import gain_of
from novus_widgets.novus.combat.setup import AttackSetup
from novus_widgets.novus.rolls.roll_result import RollResult

AnySetup = TypeVar("AnySetup", bound=AttackSetup)


def start(attack: AttackSetup, dice: Dice, called: int | None = None) -> AttackResult:
    """Roll the foe's Dodge, the attack, and the foe's Block if the attack would hit.

    `called` is the attack's total, if its player has rolled it elsewhere.
    """
    result = _defended(attack, dice, called=called)
    if not result.success:
        return result.replace(roll__snag_points=int(snag_points(attack.book, result.margin)))
    points = int(boon_points(attack.book, result.margin))
    result = result.replace(roll__boon_points=points, stage="boons")
    return result if points else buy(result, (), dice)


def buy(result: AttackResult, bought: Sequence[str], dice: Dice) -> AttackResult:
    """Spend points, then play on: the damage, a head shot's extra points, and last the Saves."""
    if result.stage == "done":
        raise InputError("this attack is over, so it can buy no more boons.", field="bought")
    attack, after_damage = result.attack, result.stage == "head"
    boons = find_boons(attack.book, bought)
    check_purchase(boons, result.points_left, attack, result.boons if after_damage else None)
    result = result.replace(bought=(*result.bought, *bought))
    if not after_damage:
        result = _dealt(result, dice)
        if attack.called_shot == "head" and result.points_left:
            return result.replace(stage="head")
    return result.replace(stage="done", effects=list(_effects(result, dice)))


def take_snags(result: AttackResult, snags: Sequence[str], dice: Dice) -> AttackResult:
    """Return the result of a bad miss with the effects of these snags on the attacker."""
    attack, effects = result.attack, []
    for id in snags:
        snag = attack.book.snags[id]
        amount = snag.amount
        if snag.effect == "hurt":
            amount = max(dice.throw(amount, snag.name) - as_fighter(attack.attacker).armor, 0)
        elif snag.effect == "shatter":
            amount *= max(attack.base_damage, 0)
        elif snag.effect == "slow":
            amount *= attack.book.round.budget(attack.own.conditions.hasted)
        effect = Effect(boon=id, effect=snag.effect, amount=amount, title=snag.name, text=snag.text)
        is_held = attack.own.handling.held
        effects.append(effect.replace(finds_weapon=is_held or not effect.kind.needs_weapon))
    return result.replace(snags=snags, effects=effects)


def play_by_policy(attack: AttackSetup, dice: Dice) -> AttackResult:
    """Roll a whole attack, spending Boon Points as its `boons` says."""
    result = start(attack, dice)
    if result.stage == "boons":
        result = buy(result, best_set(attack.book, attack.profile, result.margin), dice)
    return buy(result, (), dice) if result.stage == "head" else result


def second_attack(first: AnySetup, modifier: int) -> AnySetup:
    """Return the attack that Lightning Attack buys, which is neither a Called Shot nor fast."""
    return first.replace(
        follow_up=modifier, called_shot=None, spot_damage=0, fast=False, loaded=False
    )


def lightning_attack(result: AttackResult, other: AttackSetup | None = None) -> AttackSetup:
    """Return the second attack that `result` bought, on the same foe or on that of `other`."""
    modifier = _bought(result, "second-attack", "Lightning Attack")
    return second_attack(other or same_foe_after(result, result.attack), modifier)


def same_foe_after(result: AttackResult, attack: AnySetup) -> AnySetup:
    """Return a later attack on the foe of `result`, with the foe as that result left it."""
    same_spot = attack.called_shot and attack.called_shot == result.attack.called_shot
    return attack.with_foe_in(result.foe_after).replace(
        defender__hits=max(min(result.hits_left, attack.defender.present_hits), 1),
        defender__hits_left=None,
        foe_blocks=False,
        spot_damage=result.spot_damage if same_spot else attack.spot_damage,
    )


def dual_strike(result: AttackResult, other: AttackSetup, dice: Dice) -> AttackResult:
    """Compare the total of `result` with the DEF of another foe, for plain damage and no points."""
    _bought(result, "second-foe", "Dual Strike")
    return _plain_blow(other, dice, result.roll).replace(dual=True)


def stray_attack(result: AttackResult, ally: AttackSetup, dice: Dice) -> AttackResult:
    """Roll the attack on an ally that a snag causes, for plain damage and no points."""
    _bought(result, "astray", "Friendly Fire")
    return _plain_blow(ally, dice).replace(astray=True)


def _bought(result: AttackResult, effect: EffectName, name: str) -> int:
    if not result.amounts(effect):
        raise InputError(f"this attack has not bought {name}.", rule="combat-boons")
    return result.amounts(effect)[0]


def _plain_blow(attack: AttackSetup, dice: Dice, roll: RollResult | None = None) -> AttackResult:
    struck = _defended(attack.replace(called_shot=None, spot_damage=0), dice, roll)
    return _dealt(struck, dice) if struck.success else struck


def _defended(
    attack: AttackSetup, dice: Dice, earlier: RollResult | None = None, called: int | None = None
) -> AttackResult:
    """Roll the Dodge, the attack and the Block. The roll `earlier` is reused if it is given."""
    dodge = attack.dodge.play(dice, "the Dodge's") if attack.dodge else None
    dodged = dodge.defense_bonus if dodge else 0
    if earlier:
        roll = earlier.replace(tn=attack.target + dodged, boon_points=0)
    else:
        roll = attack.thrown(dice, dodged, called)
    return AttackResult(attack=attack, roll=roll, dodge=dodge, block=_block(attack, roll, dice))


def _block(attack: AttackSetup, roll: RollResult, dice: Dice) -> DefenseResult | None:
    return block.play(dice, "the Block's") if roll.success and (block := attack.block) else None


def _dealt(result: AttackResult, dice: Dice) -> AttackResult:
    attack, boons = result.attack, result.boons
    faces = [dice.throw(boon.amount, boon.title) for boon in boons if boon.effect == "die"]
    profile = attack.profile
    damage = max(before_dice(profile, result.margin, gain_of(boons)) + sum(faces), profile.least)
    extra = 0
    if attack.called_shot == "head":
        extra = int(wounds.head_points(attack.book, attack.defender, attack.spot_damage, damage))
    return result.replace(damage_dice=faces, damage=damage, head_points=extra)


def effect_of(boon: Boon, attack: AttackSetup, times: int = 1) -> Effect:
    """Return what a boon does if no Save stops it."""
    amount = boon.amount * times
    effect = Effect(
        boon=boon.id, effect=boon.effect, amount=amount, title=boon.title, text=boon.text
    )
    finds_weapon = attack.foe.handling.held or not effect.kind.needs_weapon
    return effect if finds_weapon else effect.replace(finds_weapon=False)


def _effects(result: AttackResult, dice: Dice) -> Iterator[Effect]:
    """Yield the effects of the boons bought. Repeats are one effect, unless each has a Save."""
    for boon, times in Counter(b for b in result.boons if b.effect not in ON_DAMAGE).items():
        if save := forced_save(result.attack, boon, result.earned):
            effects = [effect_of(boon, result.attack)] * times
        else:
            effects = [effect_of(boon, result.attack, times)]
        for effect in effects:
            if save and effect.happens:
                effect = effect.replace(save=save.play(dice, f"the {save.name}'s"))
            if boon.effect == "disarm" and effect.happens:
                feet = dice.throw(boon.amount, "how many feet the weapon flies")
                way = dice.throw(len(DIRECTIONS), "where it flies: 1 is ahead, then clockwise")
                effect = effect.replace(amount=feet, direction=DIRECTIONS[way - 1])
            yield effect
