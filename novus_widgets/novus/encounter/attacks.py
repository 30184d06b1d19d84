"""An attack in a fight: set up from how the two fighters stand, and checked against the round."""

from typing import Literal

from pydantic import Field

from novus_widgets.core.errors import InputError
from novus_widgets.core.fields import Bonus, Flag, Whole
from novus_widgets.core.modifiers import Modifier, Modifiers
from novus_widgets.core.value import Value
from novus_widgets.core.wording import counted, listed, signed
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.limits import defense_limit
from novus_widgets.novus.combat.multiple import MultipleAttacks
from novus_widgets.novus.combat.play import with_dodge
from novus_widgets.novus.encounter.actions import (
    LOADING,
    attack_action,
    forbidding,
    free_arm,
    hindrances,
    inability,
    spend,
    useless_limb,
)
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Combatant, Scene, Spot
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


def _usual_attack(scene: Scene, each: Combatant) -> Attack:
    """A fighter's attack as they stand, before any choice and on nobody yet."""
    attack = Attack(
        attacker=each.sheet,
        style="brawling" if each.disarmed else "weapon",
        boost=each.boost("attack", scene.round),
        canceled=each.is_hurried,
        running="run" in each.actions,
        dazed=bool(each.dazed),
        rules=scene.rules,
    )
    return attack.replace(to_defense=min(each.to_defense, attack.most_to_defense))


def attack_on(scene: Scene, who: int, foe: int, aim: Aim) -> Attack:
    """The attack, with every condition of both fighters in it."""
    attacker, defender = scene[who], scene[foe]
    if who == foe:
        raise InputError(f"{attacker.name} needs someone else to attack.")
    usual, guard = _usual_attack(scene, attacker), _usual_attack(scene, defender)
    attack = usual.replace(
        defender=defender.sheet.replace(
            hits=min(max(defender.hits, 1), 10_000), attack_bonus=guard.skill
        ),
        called_shot=aim.spot and aim.spot.split()[-1],
        spot_damage=defender.wound(aim.spot).damage if aim.spot else 0,
        modifiers=aim.modifiers,
        style=usual.style if aim.style == "weapon" else aim.style,
        to_defense=0,
        fast=aim.fast and not attacker.shares,
        loaded=aim.loaded,
        extra_damage=aim.extra_damage,
        foe_surprised=defender.surprised,
        foe_prone=defender.prone,
        foe_dazed=bool(defender.dazed),
        foe_blocks=aim.foe_blocks,
        foe_to_defense=guard.to_defense,
        defense_modifiers=_defense_boosts(scene, defender),
        foe_roll_modifiers=_on_a_block(defender, guard),
    )
    arms = _arms(attacker, attack, aim)
    attack = attack.replace(
        grip="off-hand" if arms == ["other arm"] and attack.armed else aim.grip,
        limb_wounds=sum(attacker.wound(arm).blows for arm in arms),
        to_defense=min(usual.to_defense, attack.most_to_defense),
        share=attacker.shares[0] if attacker.shares and attack.melee else None,
    )
    return with_dodge(attack, defender.dodge or 0)


def _defense_boosts(scene: Scene, each: Combatant) -> tuple[Modifier, ...]:
    summed: dict[str, int] = {}
    for boost in each.boosts_on("defense", scene.round):
        summed[boost.name] = summed.get(boost.name, 0) + boost.amount
    return tuple(Modifier(name=name, value=value) for name, value in summed.items())


def _on_a_block(each: Combatant, guard: Attack) -> tuple[Modifier, ...]:
    arm = free_arm(each)
    held = guard.replace(grip="off-hand") if arm == "other arm" and guard.armed else guard
    shared = (term for term in held.terms if term.name in ("Attack Boost", "Off hand"))
    modifiers = (Modifier(name=name, value=value) for name, value in shared)
    return (*modifiers, *hindrances(guard.book, each, [arm]))


def _arms(attacker: Combatant, attack: Attack, aim: Aim) -> list[Spot]:
    if aim.grip == "two-hands" or attack.weapon in ("bow", "crossbow"):
        return ["weapon arm", "other arm"]
    return ["other arm" if aim.grip == "off-hand" else free_arm(attacker)]


def attack_step(attack: Attack) -> Step:
    return Step(action=attack_action(attack.weapon), fast=attack.fast)


def forbidding_attack(scene: Scene, who: int, foe: int, aim: Aim) -> Fault | None:
    """Why this attack cannot be made now, if anything forbids it."""
    each, attack = scene[who], attack_on(scene, who, foe, aim)
    if attack.share is None:
        fault = forbidding(scene.rules, each, attack_step(attack))
    else:
        fault = inability(each) or _against_the_declaration(each, foe, aim)
    if fault := fault or useless_limb(each, _arms(each, attack, aim)):
        return fault
    if each.attacked and not (each.turn == "extra" and scene.up == who):
        text = f"{each.name} has attacked. Any further attack comes at the end of the round."
        return Fault(text, "attack-order")
    if each.unloaded and attack.weapon in LOADING:
        return Fault(f"{each.name} must reload first.", "action-points")
    if attack.to_defense < _usual_attack(scene, each).to_defense:
        text = f"{each.name} moved the weapon's AB to DEF, and must attack with that weapon."
        return Fault(text, "fight-defensively")
    return forbidding(scene.rules, scene[foe], BLOCK) if aim.foe_blocks else None


def _against_the_declaration(each: Combatant, foe: int, aim: Aim) -> Fault | None:
    if aim.style != "weapon":
        text = "The declared attacks share the weapon's AB, so they are made with that weapon."
        return Fault(text, "multiple-attacks")
    if 0 < each.shares_foes < len({*each.struck, foe}):
        foes = counted(each.shares_foes, "foe")
        text = f"{each.name} declared these attacks against {foes}, and this would be one more."
        return Fault(text, "multiple-attacks")
    return None


def most_to_defense(scene: Scene, each: Combatant) -> int:
    return _usual_attack(scene, each).most_to_defense


def why_no_stance(each: Combatant) -> str:
    """Why a fighter cannot move AB to DEF now, if anything forbids it."""
    if fault := inability(each):
        return fault.text
    if each.attacked or each.shares or "block" in each.actions:
        return f"{each.name} has already put this round's AB to use."
    return f"{each.name} has moved {each.to_defense}, for the whole round." * bool(each.to_defense)


def fight_defensively(draft: Draft, who: int, points: int) -> None:
    each = draft[who]
    if refusal := why_no_stance(each):
        raise InputError(refusal, rule="fight-defensively")
    points = Whole(0, most_to_defense(draft.scene, each)).check(points, "AB moved to DEF")
    draft.change(who, to_defense=points)
    assumed = defense_limit(draft.book, each.sheet).assumed
    draft.say(f"{each.name} moves {points} from AB to DEF this round. {assumed}".strip())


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
    if each.is_hurried:
        why = "is surprised" if each.surprised else "has canceled an action"
        text = f"{each.name} {why}, which leaves one melee attack at a reduced AB."
        raise InputError(text, rule="cancel-action")
    if each.shares:
        raise InputError(f"{each.name} has declared attacks still to make.", rule="attack-order")
    if not 1 <= foes <= attacks:
        text = f"{attacks} attacks can go to 1 to {attacks} foes, not {foes}."
        raise InputError(text, rule="multiple-attacks")
    attack = _usual_attack(draft.scene, each).replace(fast=fast)
    others = (attack.defender,) * (foes - 1)
    split = MultipleAttacks(attack=attack, attacks=attacks, shares=shares, others=others).bonuses
    price = spend(draft, who, Step(action="multiple-attacks", fast=fast), free)
    draft.change(who, shares=split, shares_ap=each.ap - draft[who].ap, shares_foes=foes, struck=())
    bonuses = listed([signed(share) for share in split])
    made = f"{attacks} attacks on {counted(foes, 'foe')}"
    draft.say(f"{each.name} will make {made}, at {bonuses} ({price}).")
