"""Making a played attack really happen: its price, its damage, and all that it bought."""

from collections.abc import Sequence

from novus_widgets.core.wording import counted, listed, plain
from novus_widgets.novus.combat.conditions import Spot, Wound
from novus_widgets.novus.combat.effects import Effect
from novus_widgets.novus.combat.result import AttackResult
from novus_widgets.novus.encounter.actions import BLOCK, RULING, drop_multiple, pay, refuse, spend
from novus_widgets.novus.encounter.attacks import Aim, attack_step, forbidding_attack
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.log_text import roll_text


def strike(
    draft: Draft, who: int, aim: Aim, blows: Sequence[AttackResult], free: bool = False
) -> None:
    """`blows` are an attack from `attack_on`, played out, and any further blows that it bought."""
    ids = {each.name: each.id for each in draft.fighters.values()}
    foes = [ids[blow.attack.defender.name] for blow in blows]
    refuse(None if free else forbidding_attack(draft.scene, who, foes[0], aim))
    attack = blows[0].attack
    if attack.share is None:
        price = pay(draft, who, attack_step(attack), free)
    else:
        each, price = draft[who], RULING if free else "one of multiple attacks"
        draft.change(who, shares=each.shares[1:], shares_ap=0, struck=(*each.struck, foes[0]))
    draft.change(who, attacked=draft[who].attacked or not free)
    for index, (blow, foe) in enumerate(zip(blows, foes, strict=True)):
        further = "the same blow" if blow.dual else "astray" if blow.astray else "a second attack"
        spot = aim.spot if blow.attack.called_shot else None
        _tell_roll(draft, blow, spot, further if index else price)
        if blow.block:
            paid = spend(draft, foe, BLOCK, free)
            draft.say(f"{draft[foe].name} tries a Block ({paid}): {roll_text(blow.block)}.")
        if blow.attack.follow_up is not None and not (blow.dual or blow.astray):
            pay(draft, who, attack_step(blow.attack), free=True)
        _land(draft, foe, blow, spot)
        for effect in blow.effects:
            _take_hold(draft, who, foe, effect)


def _tell_roll(draft: Draft, blow: AttackResult, spot: Spot | None, price: str) -> None:
    attack = blow.attack
    target = attack.defender.name + (f"'s {spot}" if spot else "")
    draft.say(f"{attack.attacker.name} attacks {target} ({price}): {roll_text(blow.roll, 'DEF')}.")


def _land(draft: Draft, foe: int, blow: AttackResult, spot: Spot | None) -> None:
    if not blow.success:
        points = f", with {counted(blow.snag_points, 'Snag Point')}" if blow.snag_points else ""
        draft.say("Blocked." if blow.blocked else f"A miss{points}.")
        return
    left = draft[foe].hits - blow.damage
    boons = f", with {listed([boon.title for boon in blow.boons])}" if blow.bought else ""
    thrown = f" (die {', '.join(map(str, blow.damage_dice))})" if blow.damage_dice else ""
    stopped = " Armor stops it all." if not blow.damage and blow.attack.armor > 0 else ""
    dealt = f"A hit for {blow.damage} damage{boons}{thrown}.{stopped}"
    draft.say(f"{dealt} {draft[foe].name} has {plain(left)} left.")
    if spot:
        blows, total = draft[foe].wound(spot).blows + 1, blow.spot_damage
        wound = Wound(spot=spot, damage=total, blows=blows, useless=blow.limb_useless)
        draft.fighters[foe] = draft[foe].with_wound(wound)
        useless = ", and is useless" if wound.useless else ""
        draft.say(f"The {spot} has taken {total} in all{useless}.")
    draft.set_hits(foe, left)


def _take_hold(draft: Draft, who: int, foe: int, effect: Effect) -> None:
    kind, subject = effect.kind, draft[foe if effect.kind.on == "foe" else who]
    allies = [each for each in draft.fighters.values() if each.is_ally_of(subject)]
    reached = allies if kind.on == "allies" else [subject]
    told = effect.told(subject.name)
    if not reached:
        told = f"Nobody is on {subject.name}'s side, so nobody gains."
    if told:  # a further blow tells its own story
        save = f" {effect.save.name}: {roll_text(effect.save)}." if effect.save else ""
        draft.say(f"{effect.title}:{save} {told}")
    if kind.in_turns and draft.has_begun_turn(subject.id):
        effect = effect.replace(amount=effect.amount + 1)
    for each in reached:
        draft.fighters[each.id] = effect.applied(each, draft.round)
    if effect.happens and kind.hurts:
        draft.set_hits(subject.id, subject.hits - effect.amount)
    if effect.happens and kind.needs_weapon:
        drop_multiple(draft, subject.id)
