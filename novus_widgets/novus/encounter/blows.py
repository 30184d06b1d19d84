"""Plays an attack in a fight, and applies its cost, its damage and all that it bought."""

from collections.abc import Sequence

from novus_widgets.core.errors import InputError
from novus_widgets.dice.replay import ReplayedDice
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.combat.conditions import Spot, Wound
from novus_widgets.novus.combat.effects import Effect
from novus_widgets.novus.combat.exchange import Exchange
from novus_widgets.novus.combat.moves import make, replay
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.attack_choices import AttackChoices, OpenAttack
from novus_widgets.novus.encounter.attacks import (
    attack_on,
    attack_refusal,
    attack_step,
    further_attacks,
    why_wait,
)
from novus_widgets.novus.encounter.costs import BLOCK, FREE, pay, refuse, spending
from novus_widgets.novus.encounter.declarations import drop_multiple
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import Cost, Roll
from novus_widgets.novus.encounter.scene import Scene


def exchange_for(scene: Scene, who: int, foe: int, aim: AttackChoices) -> Exchange:
    """Return an attack before its first roll, with everyone whom a further blow could reach."""
    attack = attack_on(scene, who, foe, aim)
    foes, allies = further_attacks(scene, who, foe, aim)
    everyone = (attack, *foes, *allies)
    return Exchange(everyone, ((0, attack),), frozenset(range(1 + len(foes), len(everyone))))


def play_for_damage(draft: Draft, attack: OpenAttack, dice: Dice) -> None:
    """Roll a whole attack, and spend its Boon Points on the most damage."""
    _check_can_play(draft, attack)
    blow = attack_on(draft.scene, attack.who, attack.foe, attack.aim).play(dice)
    draft.attack = None
    strike(draft, attack.who, attack.aim, [blow], attack.free)


def play_moves(draft: Draft, attack: OpenAttack, dice: Dice) -> None:
    """Play an attack's moves. Strike if they finish it, and otherwise leave it open."""
    _check_can_play(draft, attack)
    moves = attack.played.moves
    exchange, made = replay(exchange_for(draft.scene, attack.who, attack.foe, attack.aim), moves)
    if made < len(moves) and exchange.step != "done":
        table = ReplayedDice(moves[made].dice, dice)
        exchange = make(exchange, moves[made], table)
        attack = attack.replace(played__moves=(*moves[:made], moves[made].replace(dice=table.used)))
    draft.attack = None if exchange.step == "done" else attack
    if exchange.step == "done":
        strike(draft, attack.who, attack.aim, exchange.results, attack.free)


def _check_can_play(draft: Draft, attack: OpenAttack) -> None:
    if draft.attack and draft.attack.who != attack.who:
        raise InputError(why_wait(draft.scene))
    if not (draft.attack or attack.free):
        refuse(attack_refusal(draft.scene, attack.who, attack.foe, attack.aim))


def take_back(draft: Draft, who: int) -> None:
    """Drop the attack of `who` that waits for a choice."""
    if draft.attack is None or draft.attack.who != who:
        raise InputError(f"{draft[who].name} has no unfinished attack.")
    draft.attack = None
    draft.emit(events.AttackTakenBack(who=who))


def strike(
    draft: Draft, who: int, aim: AttackChoices, blows: Sequence[AttackResult], free: bool = False
) -> None:
    """Apply a finished attack. `blows` are its result, then those of any further blows."""
    ids = {each.name: each.id for each in draft.fighters.values()}
    foes = [ids[blow.attack.defender.name] for blow in blows]
    refuse(None if free else attack_refusal(draft.scene, who, foes[0], aim))
    attack = blows[0].attack
    cost: Cost | None
    if attack.share is None:
        cost = pay(draft, who, attack_step(attack), free, foes[0])
    else:
        each, cost = draft[who], FREE if free else None
        draft.change(who, shares=each.shares[1:], shares_ap=0, struck=(*each.struck, foes[0]))
    if not free:
        draft.change(who, attacked=True)
        draft.is_declaring = False
    for index, (blow, foe) in enumerate(zip(blows, foes, strict=True)):
        spot = aim.spot if blow.attack.called_shot else None
        rolled = events.AttackRolled(
            who=who,
            foe=foe,
            blow="action" if attack.share is None else "share",
            spot=spot,
            cost=cost,
            roll=Roll.of(blow.roll),
            boon_points=blow.earned,
            defense=blow.roll.tn,
        )
        further = "dual" if blow.dual else "astray" if blow.astray else "second"
        draft.emit(rolled.replace(blow=further, cost=None) if index else rolled)
        if block := blow.block:
            with spending(draft, foe, BLOCK, free) as paid:
                draft.emit(events.BlockRolled(who=foe, cost=paid, roll=Roll.of(block), tn=block.tn))
        if blow.attack.follow_up is not None and not (blow.dual or blow.astray):
            pay(draft, who, attack_step(blow.attack), free=True)
        if blow.success:
            _deal_damage(draft, foe, blow, spot)
        else:
            points = blow.snag_points
            draft.emit(events.AttackMissed(who=who, is_blocked=blow.blocked, snag_points=points))
        for effect in blow.effects:
            _apply_effect(draft, who, foe, effect)


def _deal_damage(draft: Draft, foe: int, blow: AttackResult, spot: Spot | None) -> None:
    left = draft[foe].hits - blow.damage
    draft.emit(
        events.DamageTaken(
            who=foe,
            damage=blow.damage,
            cause="attack",
            hits_left=left,
            boons=tuple(boon.title for boon in blow.boons),
            damage_dice=blow.damage_dice,
            stopped_by_armor=not blow.damage and blow.attack.armor > 0,
        )
    )
    if spot:
        blows, total = draft[foe].wound(spot).blows + 1, blow.spot_damage
        wound = Wound(spot=spot, damage=total, blows=blows, useless=blow.limb_useless)
        draft.fighters[foe] = draft[foe].with_wound(wound)
        draft.emit(
            events.SpotWounded(who=foe, spot=spot, is_useless=wound.useless, total_damage=total)
        )
    draft.set_hits(foe, left)


def _apply_effect(draft: Draft, who: int, foe: int, effect: Effect) -> None:
    kind, subject = effect.kind, draft[foe if effect.kind.on == "foe" else who]
    allies = [each for each in draft.fighters.values() if each.is_ally_of(subject)]
    reached = allies if kind.on == "allies" else [subject]
    event = events.EffectResolved(
        who=subject.id,
        title=effect.title,
        effect=effect.effect,
        result="happened" if reached else "no allies",
        amount=0 if kind.hurts else effect.amount,
        damage=effect.amount if kind.hurts else None,
        text=effect.text,
        direction=effect.direction,
    )
    if save := effect.save:
        event = event.replace(save=save.name, roll=Roll.of(save), tn=save.tn)
    if not effect.happens:
        event = event.replace(result="resisted" if effect.finds_weapon else "no weapon")
    draft.emit(event)
    if kind.in_turns and subject.has_begun_turn:
        effect = effect.replace(amount=effect.amount + 1)
    for each in reached:
        draft.fighters[each.id] = effect.applied(each, draft.round)
    if effect.happens and kind.hurts:
        draft.set_hits(subject.id, subject.hits - effect.amount)
    if effect.happens and kind.needs_weapon:
        drop_multiple(draft, subject.id)
