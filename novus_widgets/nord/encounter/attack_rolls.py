"""The numbers of an attack in a fight, and the dodges and parries against it."""

from typing import Literal

from novus_widgets.core.errors import InputError
from novus_widgets.core.modifiers import Term, active, total
from novus_widgets.core.wording import capital
from novus_widgets.nord import d20
from novus_widgets.nord.attack import Attack
from novus_widgets.nord.defenses import Dodge, Parry
from novus_widgets.nord.encounter import actions, maneuvers
from novus_widgets.nord.encounter.attack_setup import OpenAttack
from novus_widgets.nord.encounter.scene import Scene
from novus_widgets.nord.incoming_attacks import Defense
from novus_widgets.nord.stances import stance_effect
from novus_widgets.nord.steps import Step
from novus_widgets.nord.strike import Strike
from novus_widgets.nord.tables import SIZES
from novus_widgets.nord.turn_rules import roll_of

Reaction = Literal["dodge", "parry"]
REACTIONS: tuple[Reaction, ...] = ("dodge", "parry")
ORDINARY_FACE = 10  # for a total that was called out with no die


def is_aid(attack: OpenAttack) -> bool:
    return roll_of(attack.step) == "aid"


def is_known(scene: Scene, attack: OpenAttack) -> bool:
    """Return whether the AC or CMD that an attack is rolled against is known."""
    return is_aid(attack) or ("cmd" if attack.maneuver else "ac") not in scene[attack.foe].unknown


def target_of(scene: Scene, attack: OpenAttack) -> int:
    """Return the AC or the CMD that an attack is rolled against, if nobody reacts."""
    if attack.maneuver:
        return total(scene.cmd(attack.foe, attack.maneuver))
    return total(scene.ac(attack.foe, attack.is_ranged, attack.is_touch))


def strike_of(scene: Scene, attack: OpenAttack) -> Strike:
    """Return an attack's roll, with all its modifiers and its target as they are now."""
    target = target_of(scene, attack)
    if attack.is_called:
        rest = (attack.total or 0) - (attack.face or ORDINARY_FACE)
        return Strike((Term("Called out", rest),), target)
    character, stance = scene.character(attack.who), scene[attack.who].stance
    if spell := attack.spell:
        question = Attack(ac=target, spell_level=spell.level, damage_dice=spell.damage_dice)
        terms = character.plain_attack(attack.is_ranged) + d20.nonzero(d20.attack_step(attack.nth))
        strike = question.using(character).strike(terms, stance_effect(stance, character.bab))
    else:
        turn = actions.evaluator(character, target_ac=target, target_cmd=target)
        turn.attacks, turn.stance = attack.nth - 1, stance
        found = turn.add(Step(action="grapple") if attack.is_escape else attack.step).strike
        assert found
        strike = found
    more = maneuvers.grapple_terms(scene, attack) + active(attack.modifiers)
    strike = strike._replace(terms=strike.terms + more)
    return strike.against(scene[attack.foe].sheet.protection)


def defense_of(scene: Scene, attack: OpenAttack, who: int, reaction: Reaction) -> Defense:
    """Return a fighter's dodge or parry of an attack, or raise an InputError that says why not."""
    each, armed, is_own = scene[who], scene.armed(who), who == attack.foe
    grip = armed.weapon.grip if reaction == "parry" and not armed.parry_shield else ""
    actions.refuse(actions.why_no_reaction(scene, who, reaction, grip))
    if is_aid(attack) or attack.is_escape or attack.who == who:
        raise InputError("That roll cannot be dodged or parried.", rule="nord.reaction-limits")
    if not is_own and (reaction == "dodge" or each.side != scene[attack.foe].side):
        text = f"{each.name} can {reaction} only for themselves"
        raise InputError(f"{text}{' or an ally' * (reaction == 'parry')}.", rule=f"nord.{reaction}")
    made: Defense = Dodge()
    if reaction == "parry":
        if armed.parry_attack is None:
            text = f"{each.name} has no weapon or shield in hand that can parry."
            raise InputError(text, rule="nord.parry")
        sizes = list(SIZES)
        made = Parry(
            size_gap=sizes.index(scene[attack.who].sheet.size) - sizes.index(armed.size),
            for_ally=not is_own,
            ranged=attack.is_ranged,
            deflect_arrows=armed.has("deflect-arrows"),
            missile="touch-spell" if attack.is_touch and attack.is_ranged else "ordinary",
        )
    made = made.using(armed).replace(stance=each.stance, ac=0)
    return made.replace(ac=target_of(scene, attack) - made.unopposed_ac)


def why_no_defense(scene: Scene, who: int, reaction: Reaction) -> str:
    """Return why a fighter cannot dodge or parry the open attack, or "" if they can."""
    try:
        if scene.attack is None:
            return "No attack is waiting for a reaction."
        defense_of(scene, scene.attack, who, reaction)
    except InputError as error:
        return capital(error.problems[0].text)
    return ""


def defenses(scene: Scene, attack: OpenAttack, who: int) -> dict[Reaction, Defense]:
    """Return the dodge and the parry that a fighter may use against an attack."""
    found = {}
    for reaction in REACTIONS:
        try:
            found[reaction] = defense_of(scene, attack, who, reaction)
        except InputError:
            continue
    return found
