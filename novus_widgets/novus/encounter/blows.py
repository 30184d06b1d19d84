"""Making a played attack really happen: its price, its damage, and all that it bought."""

from collections.abc import Sequence

from novus_widgets.core.errors import InputError
from novus_widgets.core.wording import counted, label, listed, plain, signed
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.play import AttackResult, Effect
from novus_widgets.novus.encounter.actions import LOADING, drop_multiple, spend
from novus_widgets.novus.encounter.attacks import (
    BLOCK,
    Aim,
    attack_step,
    forbidding_attack,
)
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Boost, Boosted, Combatant, Spot, Wound
from novus_widgets.novus.encounter.telling import roll_text

_BOOSTS: dict[str, Boosted] = {
    "attack-boost": "attack",
    "defense-boost": "defense",
    "initiative-boost": "initiative",
    "inspire": "initiative",
}
BOOSTED_NAMES = {"attack": "AB", "defense": "DEF", "initiative": "initiative"}


def strike(
    draft: Draft, who: int, aim: Aim, blows: Sequence[AttackResult], free: bool = False
) -> None:
    """`blows` are an attack from `attack_on`, played out, and any further blows that it bought."""
    ids = {each.name: each.id for each in draft.fighters.values()}
    foes = [ids[blow.attack.defender.name] for blow in blows]
    if not free and (fault := forbidding_attack(draft.scene, who, foes[0], aim)):
        raise InputError(fault.text, rule=fault.rule)
    attack = blows[0].attack
    if attack.share is None:
        price = spend(draft, who, attack_step(attack), free)
    else:
        price = "one of multiple attacks"
        each = draft[who]
        draft.change(who, shares=each.shares[1:], shares_ap=0, struck=(*each.struck, foes[0]))
    draft.change(who, attacked=draft[who].attacked or not free)
    for index, (blow, foe) in enumerate(zip(blows, foes, strict=True)):
        further = "the same blow" if blow.dual else "a second attack"
        spot = aim.spot if blow.attack.called_shot else None
        _tell_roll(draft, blow, spot, further if index else price)
        if blow.block:
            paid = spend(draft, foe, BLOCK, free)
            draft.say(f"{draft[foe].name} tries a Block ({paid}): {roll_text(blow.block)}.")
        _land(draft, who, foe, blow, spot)
        if blow.attack.weapon in LOADING and not blow.dual:
            draft.change(who, unloaded=not blow.amounts("reload"))


def _tell_roll(draft: Draft, blow: AttackResult, spot: Spot | None, price: str) -> None:
    attack = blow.attack
    target = attack.defender.name + (f"'s {spot}" if spot else "")
    draft.say(f"{attack.attacker.name} attacks {target} ({price}): {roll_text(blow.roll, 'DEF')}.")


def _land(draft: Draft, who: int, foe: int, blow: AttackResult, spot: Spot | None) -> None:
    if not blow.success:
        points = f", with {counted(blow.snag_points, 'Snag Point')}" * bool(blow.snag_points)
        draft.say("Blocked." if blow.blocked else f"A miss{points}.")
        for snag in blow.snags:
            draft.say(f"A Snag for the GM to apply: {draft.book.snags[snag].text}")
        return
    left = draft[foe].hits - blow.damage
    boons = f", with {listed([boon.title for boon in blow.boons])}" if blow.bought else ""
    thrown = f" (die {', '.join(map(str, blow.damage_dice))})" if blow.damage_dice else ""
    draft.say(
        f"A hit for {blow.damage} damage{boons}{thrown}. {draft[foe].name} has {plain(left)} left."
    )
    if spot:
        blows, total = draft[foe].wound(spot).blows + 1, blow.spot_damage
        wound = Wound(spot=spot, damage=total, blows=blows, useless=blow.limb_useless)
        draft.change(foe, wounds=with_wound(draft[foe], wound))
        draft.say(f"The {spot} has taken {total} in all{', and is useless' * wound.useless}.")
    draft.set_hits(foe, left)
    for effect in blow.effects:
        title = draft.book.boons[effect.boon].title
        save = f" {effect.save.name}: {roll_text(effect.save)}." if effect.save else ""
        outcome = _take_hold(draft, who, foe, effect) if effect.happens else "It is resisted."
        if outcome:
            draft.say(f"{title}:{save} {outcome}")
    if blow.disarms:
        drop_multiple(draft, foe)


def with_wound(each: Combatant, wound: Wound) -> tuple[Wound, ...]:
    others = tuple(old for old in each.wounds if old.spot != wound.spot)
    return others if wound == Wound(spot=wound.spot) else (*others, wound)


def _take_hold(draft: Draft, who: int, foe: int, effect: Effect) -> str:
    """Apply one effect, and say what it did."""
    victim, amount = draft[foe], effect.amount
    boon = draft.book.boons[effect.boon]
    match effect.effect:
        case "bleed":
            draft.change(foe, bleeding=victim.bleeding + amount)
            return f"{victim.name} loses {counted(draft[foe].bleeding, 'hit')} a round."
        case "daze" | "stun":
            state = "dazed" if effect.effect == "daze" else "stunned"
            # A turn that has begun is not one of the victim's next turns.
            begun = victim.turn == "extra" or (draft.up == foe and victim.attacked)
            draft.change(foe, **{state: max(getattr(victim, state), amount + begun)})
            return f"{victim.name} is {state} for {counted(amount, 'turn')}."
        case "prone":
            draft.change(foe, prone=True)
            return f"{victim.name} is prone."
        case "disarm" if stats.weapon_kind(victim.sheet).value == "unarmed":
            return f"{victim.name} holds no weapon."
        case "disarm":
            draft.change(foe, disarmed=True, to_defense=0)
            return f"{victim.name}'s weapon lands {amount} ft away."
        case "death":
            draft.change(foe, health="dead")
            return f"{victim.name} dies."
        case "shuffle":
            return f"Both shift {amount} ft."
        case "reload":
            return "The bow is loaded again."
        case "note":
            return boon.text or f"{label(boon.id)} takes effect."
        case name if name in _BOOSTS:
            boost = Boost(name=boon.title, on=_BOOSTS[name], amount=amount, round=draft.round + 1)
            allies = [each for each in draft.fighters.values() if each.is_ally_of(draft[who])]
            if name == "inspire" and not allies:
                return f"Nobody is on {draft[who].name}'s side, so nobody gains."
            for each in allies if name == "inspire" else [draft[who]]:
                draft.change(each.id, boosts=(*each.boosts, boost))
            whom = "Every ally" if name == "inspire" else draft[who].name
            return f"{whom} gets {signed(amount)} {BOOSTED_NAMES[boost.on]} next round."
    return ""  # a further blow, which tells its own story
