"""An attack in a fight: set up from how the two fighters stand, and checked against the round."""

from typing import Literal

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Bonus, Flag
from novus_widgets.core.modifiers import Modifier, Modifiers
from novus_widgets.core.value import Value
from novus_widgets.core.wording import listed, signed
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.limits import defense_limit
from novus_widgets.novus.combat.multiple import MultipleAttacks
from novus_widgets.novus.combat.play import with_dodge
from novus_widgets.novus.encounter.actions import (
    LOADING,
    attack_action,
    forbidding,
    hindrances,
    spend,
)
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Boosted, Combatant, Scene, Spot
from novus_widgets.novus.round.faults import Fault
from novus_widgets.novus.round.steps import Step

BLOCK = Step(action="block")


class Aim(Value):
    """What the players choose about an attack. The fight knows the rest."""

    spot: Spot | None = Field(default=None, title="Called Shot")
    fast: Flag = Field(default=False, title="Fast Attack")
    foe_blocks: Flag = Field(default=False, title="Foe blocks")
    style: Literal["weapon", "brawling", "improvised"] = Field(
        default="weapon", title="Attack with"
    )
    grip: Literal["usual", "off-hand", "two-hands"] = Field(default="usual", title="Grip")
    loaded: Flag = Field(default=False, title="A second shot is loaded")
    extra_damage: Bonus = Field(default=0, title="GM's change to Base Damage")
    modifiers: Modifiers = ()


def attack_on(scene: Scene, who: int, foe: int, aim: Aim) -> Attack:
    """The attack, with every condition of both fighters in it."""
    attacker, defender, book = scene[who], scene[foe], scene.book
    if who == foe:
        raise InputError(f"{attacker.name} needs someone else to attack.")
    attack = Attack(
        attacker=attacker.sheet,
        defender=defender.sheet.replace(hits=min(max(defender.hits, 1), 10_000)),
        called_shot=aim.spot and aim.spot.split()[-1],  # type: ignore[arg-type]
        spot_damage=defender.wound(aim.spot).damage if aim.spot else 0,
        modifiers=(*_boosts(scene, attacker, "attack"), *aim.modifiers),
        style="brawling" if attacker.disarmed and aim.style == "weapon" else aim.style,
        fast=aim.fast and not attacker.shares,
        canceled=attacker.surprised or attacker.cancel_at is not None,
        running="run" in attacker.actions,
        dazed=bool(attacker.dazed),
        loaded=aim.loaded,
        extra_damage=aim.extra_damage,
        foe_surprised=defender.surprised,
        foe_prone=defender.prone,
        foe_dazed=bool(defender.dazed),
        foe_blocks=aim.foe_blocks,
        foe_to_defense=min(defender.to_defense, defense_limit(book, defender.sheet).value),
        defense_modifiers=_boosts(scene, defender, "defense"),
        foe_roll_modifiers=hindrances(book, defender, ["weapon arm"]),
        rules=scene.rules,
    )
    arms = _arms(attacker, attack, aim)
    attack = attack.replace(
        grip="off-hand" if arms == ["other arm"] and attack.armed else aim.grip,
        limb_wounds=sum(attacker.wound(arm).blows for arm in arms),
        to_defense=min(attacker.to_defense, attack.most_to_defense),
        share=attacker.shares[0] if attacker.shares and attack.melee else None,
    )
    return with_dodge(attack, defender.dodge or 0)


def _boosts(scene: Scene, each: Combatant, on: Boosted) -> tuple[Modifier, ...]:
    summed: dict[str, int] = {}
    for boost in each.boosts_on(on, scene.round):
        summed[boost.name] = summed.get(boost.name, 0) + boost.amount
    return tuple(Modifier(name=name, value=value) for name, value in summed.items())


def _arms(attacker: Combatant, attack: Attack, aim: Aim) -> list[Spot]:
    """The arms that an attack uses. A useless weapon arm leaves the other one."""
    if aim.grip == "two-hands" or attack.weapon in ("bow", "crossbow"):
        return ["weapon arm", "other arm"]
    changed_hands = aim.grip == "off-hand" or attacker.wound("weapon arm").useless
    return ["other arm" if changed_hands else "weapon arm"]


def attack_step(attack: Attack) -> Step:
    return Step(action=attack_action(attack.weapon), fast=attack.fast)


def forbidding_attack(scene: Scene, who: int, foe: int, aim: Aim) -> Fault | None:
    """Why this attack cannot be made now, if anything forbids it."""
    each, attack = scene[who], attack_on(scene, who, foe, aim)
    if each.attacked and not (each.turn == "extra" and scene.up == who):
        text = f"{each.name} has attacked. Any further attack comes at the end of the round."
        paid = attack.share is not None
        unpaid = None if paid else forbidding(scene.rules, each, attack_step(attack))
        return unpaid or Fault(text, "attack-order")
    if each.unloaded and attack.weapon in LOADING:
        return Fault(f"{each.name} must reload first.", "action-points")
    if useless := [arm for arm in _arms(each, attack, aim) if each.wound(arm).useless]:
        return Fault(f"{each.name}'s {useless[0]} is useless.", "called-shot-limb")
    if aim.foe_blocks and (fault := forbidding(scene.rules, scene[foe], BLOCK)):
        return fault
    if attack.share is not None and each.fighting and not each.stunned:
        return None
    return forbidding(scene.rules, each, attack_step(attack))


def declare_multiple(
    draft: Draft,
    who: int,
    attacks: int,
    foes: int = 1,
    shares: tuple[int, ...] = (),
    fast: bool = False,
    free: bool = False,
) -> None:
    """Pay for multiple attacks and split the pool. Each attack then takes the next share."""
    each = draft[who]
    if not 1 <= foes <= attacks:
        text = f"{attacks} attacks can go to 1 to {attacks} foes, not {foes}."
        raise InputError(text, rule="multiple-attacks")
    attack = Attack(
        attacker=each.sheet,
        style="brawling" if each.disarmed else "weapon",
        fast=fast,
        canceled=each.surprised or each.cancel_at is not None,
        rules=draft.rules,
    )
    split = MultipleAttacks(
        attack=attack.replace(to_defense=min(each.to_defense, attack.most_to_defense)),
        attacks=attacks,
        shares=shares,
        others=(attack.defender,) * (foes - 1),
    ).bonuses
    price = spend(draft, who, Step(action="multiple-attacks", fast=fast), free)
    draft.change(who, shares=(*each.shares, *split))
    bonuses = listed([signed(share) for share in split])
    draft.say(f"{each.name} will make {attacks} attacks, at {bonuses} ({price}).")
