"""Attacks, maneuvers and spells against AC: declaring them, stopping for a reaction, resolving."""

from collections.abc import Sequence

from novus_widgets.core.errors import InputError
from novus_widgets.dice.replay import ReplayedDice, ThrownDie
from novus_widgets.dice.sources import Dice
from novus_widgets.nord import d20
from novus_widgets.nord.encounter import actions, events, harm, maneuvers, spells
from novus_widgets.nord.encounter.attack_rolls import (
    ORDINARY_FACE,
    Reaction,
    defense_of,
    defenses,
    is_aid,
    is_known,
    strike_of,
)
from novus_widgets.nord.encounter.attack_setup import OpenAttack
from novus_widgets.nord.encounter.draft import Draft
from novus_widgets.nord.encounter.scene import Scene
from novus_widgets.nord.steps import Step
from novus_widgets.nord.strike import Strike, StrikeRoll
from novus_widgets.nord.tables import GRIPS
from novus_widgets.nord.turn_rules import roll_of

NATURAL_ATTACKS = "natural-attacks"
OUT_OF_REACH = 10_000  # a target that only a natural 20 hits


def why_wait(scene: Scene) -> str:
    """Return why nobody can act while an attack is open."""
    assert scene.attack
    return f"An attack on {scene[scene.attack.foe].name} is waiting for a dodge or a parry."


def rolls_of(scene: Scene, attack: OpenAttack, foes: Sequence[int] = ()) -> list[OpenAttack]:
    """Return each roll of an action. `foes` are the targets of its first natural weapons."""
    sheet, step, spell = scene[attack.who].sheet, attack.step, attack.spell
    if spell:
        aim = spell.against
        return [attack.replace(is_ranged="ranged" in aim, is_touch="touch" in aim)]
    steps = [step]
    if step.action == NATURAL_ATTACKS:
        steps = [Step(action="attack", weapon=index) for index in sheet.natural_attacks]
        if not steps:
            raise InputError(f"{sheet.name} has no natural weapon.", rule="pf1.natural-weapons")
    rolls = []
    for number, each in enumerate(steps):
        weapon = sheet.weapons[each.weapon or 0] if roll_of(each) in ("weapon", "charge") else None
        changes = {
            "step": each,
            "foe": foes[number] if number < len(foes) else attack.foe,
            "is_ranged": each.variant.ranged or bool(weapon and GRIPS[weapon.grip].ranged),
            "is_touch": bool(weapon and weapon.touch),
            "ends_action": attack.ends_action and number == len(steps) - 1,
        }
        rolls.append(attack.replace(**changes))
    return rolls


def planned(
    scene: Scene,
    attack: OpenAttack,
    stance: str | None = None,
    foes: Sequence[int] = (),
    free: bool = False,
    defensively: bool = False,
) -> tuple[actions.Paid, list[OpenAttack]]:
    """Return what an attack costs and its rolls, or raise an InputError that says why not."""
    who, step = attack.who, attack.step
    if not (roll_of(step) or attack.is_escape):
        raise InputError(f"{step.name} makes no attack roll.")
    if (roll_of(step) == "spell") != (attack.spell is not None):
        raise InputError("To attack with a spell, use the command Cast.")
    for foe in map(scene.__getitem__, (attack.foe, *foes)):
        if foe.id == who:
            raise InputError(f"Choose someone other than {foe.name}.")
    maneuvers.check(scene, attack)
    before = [actions.DEFENSIVELY] * defensively
    paid = actions.check(scene, who, step, stance, attack.timing, before, free)
    attack = attack.replace(step=paid.line.step, nth=paid.nth, ends_action=not free)
    return paid, rolls_of(scene, attack, foes)


def declare(
    draft: Draft,
    attack: OpenAttack,
    dice: Dice,
    stance: str | None = None,
    foes: Sequence[int] = (),
    free: bool = False,
    defensively: bool = False,
) -> None:
    """Pay for an attack, and put its rolls in the queue."""
    paid, rolls = planned(draft.scene, attack, stance, foes, free, defensively)
    actions.pay(draft, attack.who, paid, attack.timing, free)
    actions.carry_out(draft, attack.who, paid.line, attack.foe)
    if attack.spell and not spells.begin(
        draft, attack.who, attack.spell, attack.step, attack.timing, defensively, dice
    ):
        return
    draft.queue += rolls


def _weapon_name(scene: Scene, attack: OpenAttack) -> str:
    if attack.is_called or roll_of(attack.step) not in ("weapon", "charge"):
        return ""
    return scene[attack.who].sheet.weapons[attack.step.weapon or 0].name


def _die_name(draft: Draft, attack: OpenAttack) -> str:
    """Return what an attack's die is thrown for. Among several, it says whose and which it is."""
    if draft.plain is None and attack.ends_action:
        return "the attack"
    return f"{draft[attack.who].name}'s {_weapon_name(draft.scene, attack) or 'attack'}"


def _defenders(scene: Scene, attack: OpenAttack) -> list[int]:
    """Return the ids of those whose reaction an attack would stop for."""
    foe = scene[attack.foe]
    if attack.waits is None:
        is_aware = foe.side != "party" or scene[attack.who].visibility != "hidden"
        is_asked = (foe.side == "party" or foe.reacts) and not foe.declines
        return [foe.id] if is_aware and is_asked else []
    return [each.id for each in scene.fighters if attack.waits and each.side == foe.side]


def make(draft: Draft, attack: OpenAttack, dice: Dice) -> None:
    """Make an attack roll, or leave it open if someone may react to it."""
    scene = draft.scene
    offers = [d for who in _defenders(scene, attack) for d in defenses(scene, attack, who).values()]
    if offers and scene.options.defense_declared == "after" and not attack.is_called:
        bonus, face = (
            strike_of(scene, attack).bonus,
            dice.throw(d20.SIDES, _die_name(draft, attack)),
        )
        attack = attack.replace(face=face, total=face + bonus)
        offers = [each for each in offers if each.could_stop(face, bonus)]
    if offers:
        draft.attack = attack
    else:
        resolve(draft, attack, dice)


def _react(
    draft: Draft, attack: OpenAttack, who: int, reaction: Reaction, attack_total: int, dice: Dice
) -> tuple[int, bool]:
    """Make a dodge or a parry. Return the AC against the attack, and whether it is parried."""
    defense = defense_of(draft.scene, attack, who, reaction)
    roll = defense.throw(dice, attack_total)
    ac, lowers = defense.ac_after(roll.success), defense.lowers_later_ac(roll.success)
    actions.spend_reaction(draft, who, reaction)
    draft.change(who, dodges=draft[who].dodges + lowers)
    draft.emit(
        events.Reacted(
            who=who,
            reaction=reaction,
            success=roll.success,
            ac_change=ac - defense.unopposed_ac,
            lowers_later_ac=lowers,
            face=roll.face,
            terms=roll.terms,
            needs=roll.target,
            attack_total=attack_total,
        )
    )
    return ac, reaction == "parry" and roll.success


def _play_blind(strike: Strike, dice: Dice, name: str) -> tuple[StrikeRoll, int | None]:
    """Roll against an unknown AC as if it hit. Also return what a confirmed critical would add."""
    hopeful = strike._replace(target=-OUT_OF_REACH, threat=d20.SIDES + 1, mishaps=None)
    roll = hopeful.play(dice, name)
    is_threat, is_fumble = roll.hit and roll.attack.face >= strike.threat, roll.attack.face == 1
    if not (is_threat or (is_fumble and strike.mishaps)):
        return roll, None
    why = "confirming the critical" if is_threat else "confirming the fumble"
    roll = roll.replace(fumble=d20.throw(dice, why, strike.terms, hopeful.target))
    if not (is_threat and strike.blow and strike.blow.dice):
        return roll, None
    more = strike.blow._replace(times=strike.multiplier - 1, extra="")
    return roll, more.play(dice, f"the damage of {name}").rolled


def resolve(
    draft: Draft, attack: OpenAttack, dice: Dice, answer: tuple[int, Reaction] | None = None
) -> None:
    """Finish an attack. `answer` is who reacts to it, and how."""
    draft.attack, scene = None, draft.scene
    strike, name = strike_of(scene, attack), _die_name(draft, attack)
    face = attack.face or (ORDINARY_FACE if attack.is_called else dice.throw(d20.SIDES, name))
    target, parried = strike.target, False
    if answer:
        target, parried = _react(draft, attack, *answer, face + strike.bonus, dice)
    again = ReplayedDice([ThrownDie(d20.SIDES, name, face)], more=dice)
    known, extra = is_known(scene, attack), None
    if parried and face != 1:  # a spell can still fumble
        roll = StrikeRoll(
            attack=d20.D20.of(name, face, strike.terms, target).replace(success=False)
        )
    elif known:
        roll = strike._replace(target=target).play(again, name)
    else:
        roll, extra = _play_blind(strike, again, name)
    second, damage = roll.confirmation or roll.fumble, roll.damage
    is_armed = roll_of(attack.step) in ("weapon", "charge") and not attack.is_called
    weapon = scene[attack.who].sheet.weapons[attack.step.weapon or 0] if is_armed else None
    draft.emit(
        events.AttackRolled(
            who=attack.who,
            foe=attack.foe,
            step=attack.step.replace(weapon=None),
            timing=attack.timing,
            weapon=_weapon_name(scene, attack),
            total=roll.attack.total,
            hit=roll.hit if known or not roll.hit or face == d20.SIDES else None,
            critical=roll.critical,
            parried=parried,
            miss_roll=roll.miss_roll.face if roll.miss_roll and roll.miss_roll.misses else None,
            face=attack.face if attack.is_called else face,
            terms=() if attack.is_called else strike.terms,
            confirmation=second.total if second else None,
            target=target if known else None,
            damage=max(damage.rolled, 1) if damage else None,
            damage_rolls=damage.rolls if damage else (),
            damage_terms=damage.terms if damage else (),
            critical_damage=extra,
            effects=weapon.effects if weapon and roll.hit else "",
        )
    )
    if known and not is_aid(attack):
        _apply(draft, attack, roll)
    if answer:
        harm.strain(draft, answer[0])
    if attack.ends_action:
        harm.strain(draft, attack.who)


def _apply(draft: Draft, attack: OpenAttack, roll: StrikeRoll) -> None:
    was_standing = draft[attack.foe].is_standing
    if damage := roll.damage:
        cause: events.Cause = "spell" if attack.spell else "attack"
        harm.hurt(
            draft, attack.foe, damage.total, cause, damage.nonlethal_total, damage.adjustments
        )
    spared = [each for each in draft.queue if each.foe == attack.foe]
    if spared and was_standing and not (draft[attack.foe].is_standing or draft.plain):
        draft.queue = [each for each in draft.queue if each.foe != attack.foe]
        draft.emit(events.AttacksLeft(who=attack.who, foe=attack.foe, count=len(spared)))
    if attack.maneuver:
        maneuvers.apply(draft, attack, roll)
    if roll.hit and attack.spell and attack.spell.condition:
        harm.inflict(draft, attack.foe, attack.spell.condition, attack.spell.rounds)
    if roll.mishap:
        spells.suffer(draft, attack.who, roll.mishap)
