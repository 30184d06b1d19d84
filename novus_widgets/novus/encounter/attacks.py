"""Sets up an attack from the state of two fighters, and checks it against the round."""

from typing import Any

from novus_widgets.core.errors import InputError, Remark
from novus_widgets.core.wording import counted, listed
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.conditions import Spot
from novus_widgets.novus.combat.modifiers import Style
from novus_widgets.novus.combat.setup import AttackSetup, CalledShot
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.canceling import cancels_by_itself
from novus_widgets.novus.encounter.costs import BLOCK, action_refusal, out_of_turn
from novus_widgets.novus.encounter.declarations import (
    declared_attacks,
    departure,
    owes_declared_attack,
    standing_among,
)
from novus_widgets.novus.encounter.scene import Combatant, DeclaredAction, Scene
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE

CALLED: dict[Spot, CalledShot] = {
    "weapon arm": "arm", "other arm": "arm", "left leg": "leg", "right leg": "leg", "head": "head"
}  # fmt: skip
MOST_OTHERS = 40  # foes, and allies, offered for a further blow


def attack_on(scene: Scene, who: int, foe: int, aim: AttackChoices) -> Attack:
    """Return the attack of `who` on `foe`, with every condition of both in it."""
    attacker, defender = scene[who], scene[foe]
    if who == foe:
        raise InputError(f"{attacker.name} needs someone else to attack.")
    chosen: dict[str, Any] = dict(aim.replace(fast=False) if attacker.shares else aim)
    spot = chosen.pop("spot")
    if aim.foe_blocks and cancels_by_itself(scene, foe, BLOCK):
        # The cancel drops a run that was only declared, so it does not hinder the Block.
        scene = scene.with_fighter(defender.replace(declared=None))
    attack = Attack(
        attacker=attacker.sheet,
        conditions=scene.conditions_of(who),
        defender=defender.sheet.replace(hits=min(max(defender.hits, 1), 10_000)),
        foe_conditions=scene.conditions_of(foe),
        called_shot=CALLED.get(spot),
        spot_damage=defender.wound(spot).damage if spot else 0,
        rules=scene.rules,
        **chosen,
    )
    return attack.replace(share=attacker.shares[0]) if attacker.shares and attack.melee else attack


def aim_for(scene: Scene, who: int, declared: DeclaredAction | None) -> AttackChoices:
    """Return the aim that makes a declared attack: fast or not, with the weapon or without."""
    if declared is None:
        return AttackChoices()
    style = scene.validator(who).combat_modifiers(declared.step).style
    return AttackChoices(fast=declared.step.fast, style=style)


def possible_targets(scene: Scene, who: int) -> list[Combatant]:
    """Return all others who are alive: foes before allies, and the standing before the fallen."""
    each = scene[who]
    others = [other for other in scene.fighters if other is not each and other.health != "dead"]
    return sorted(others, key=lambda other: (other.is_ally_of(each), not other.fighting))


def further_attacks(
    scene: Scene, who: int, foe: int, aim: AttackChoices
) -> tuple[list[Attack], list[Attack]]:
    """Return the attacks that a boon could add on other foes, and that a snag could on allies."""
    plain = aim.replace(spot=None, foe_blocks=False)
    others = [other for other in possible_targets(scene, who) if other.id != foe]
    allies = [other for other in others if other.is_ally_of(scene[who])]
    foes = [other for other in others if not other.is_ally_of(scene[who])]
    return (
        [attack_on(scene, who, other.id, plain) for other in foes[:MOST_OTHERS]],
        [attack_on(scene, who, other.id, plain) for other in allies[:MOST_OTHERS]],
    )


def attack_step(attack: AttackSetup) -> Step:
    """Return the action of the round that an attack takes."""
    return Step(action=attack.own.handling.action, fast=attack.fast)


def why_wait(scene: Scene) -> str:
    """Return why nobody can do anything else yet, or "" if no attack is open."""
    return (
        f"{scene[scene.attack.who].name}'s attack must be finished first." if scene.attack else ""
    )


def attack_refusal(scene: Scene, who: int, foe: int, aim: AttackChoices) -> Remark | None:
    """Return why this attack cannot be made now, or None if it can."""
    each, validator, attack = scene[who], scene.validator(who), attack_on(scene, who, foe, aim)
    step = attack_step(attack)
    if attack.share is None:
        refusal = validator.refusal(step, aim.style, aim.grip, same_foe=each.spares(foe))
        refusal = refusal or departure(scene, who, step, foe)
    else:
        refusal = validator.inability or validator.limb_refusal(attack.own.arms)
        refusal = refusal or _against_the_declaration(scene, each, foe, aim)
    if refusal:
        return refusal
    is_due = each.cancel_at is not None or (each.turn == "extra" and scene.up == who)
    if each.attacked and each.turn != "done" and not is_due:
        text = f"{each.name} has attacked. Any further attack comes at the end of the round."
        return Remark(text, "attack-order")
    return out_of_turn(scene, who, step) or (
        block_refusal(scene, foe, attack) if aim.foe_blocks else None
    )


def block_refusal(scene: Scene, foe: int, attack: Attack) -> Remark | None:
    """Return why `foe` cannot Block this attack, or None if they can."""
    why = attack.why_no_block
    return Remark(why, "block") if why else action_refusal(scene, foe, BLOCK)


def _against_the_declaration(
    scene: Scene, each: Combatant, foe: int, aim: AttackChoices
) -> Remark | None:
    if aim.style != "weapon":
        text = "The declared attacks share the weapon's AB, so they must be made with that weapon."
        return Remark(text, MULTIPLE)
    # A target who has fallen can be replaced by another foe.
    bound = {*each.targets, *each.struck}
    standing = standing_among(scene, bound)
    if foe not in bound and 0 < each.shares_foes <= len(standing):
        if each.targets:
            names = listed([scene[id].name for id in sorted(standing)])
            return Remark(f"{each.name} declared these attacks on {names}.", "declaration")
        foes = counted(each.shares_foes, "foe")
        text = f"{each.name} declared these attacks against {foes}, and this would be one more."
        return Remark(text, MULTIPLE)
    due = standing.difference(each.struck)
    if foe not in due and len(due) >= len(each.shares):
        names = listed([scene[id].name for id in sorted(due)])
        return Remark(f"{each.name} must still attack {names}, as declared.", "declaration")
    return None


def open_targets(scene: Scene, who: int) -> list[Combatant]:
    """Return the standing foes open to a fighter's next attack: the declared ones, if any are."""
    each, foes = scene[who], scene.standing_foes(who)
    if each.shares:
        foes = [f for f in foes if not _against_the_declaration(scene, each, f.id, AttackChoices())]
        declared = each.targets
    else:
        foes = [foe for foe in foes if not each.spares(foe.id)]
        declared = next((action.foes for action in declared_attacks(scene, who)), ())
    return [foe for foe in foes if foe.id in declared] or foes


def could_attack_again(scene: Scene, who: int, style: Style = "weapon") -> bool:
    """Return whether another attack action fits in the round."""
    validator = scene.validator(who)
    action = validator.combat_modifiers(style=style).handling.action
    steps = (Step(action=action, fast=fast) for fast in (False, True))
    return scene[who].attacked and any(not validator.refusal(step, style) for step in steps)


def owes_attacks(scene: Scene, who: int) -> bool:
    """Return whether the first of several declared attacks is made, and another still can be."""
    each = scene[who]
    if not each.shares:
        return each.attacked and owes_declared_attack(scene, who)
    validator = scene.validator(who)
    is_able = not (validator.inability or validator.limb_refusal(validator.combat_modifiers().arms))
    if not (is_able and (each.struck or each.attacked)):
        return False
    # A fighter may move on from a target who has fallen, but does not have to.
    bound = {*each.targets, *each.struck}
    is_full = 0 < each.shares_foes <= len(bound)
    return any(foe.id in bound or not is_full for foe in open_targets(scene, who))
