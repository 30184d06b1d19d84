"""Attacks in a private fight, and the corrections that work the last one out again.

Players often learn a foe's numbers only after they have rolled. So the fight before the last attack
is kept, a correction plays the attack again from there, and whatever happened since is put on top.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from novus_widgets.core.errors import InputError
from novus_widgets.dice.replay import play_again
from novus_widgets.novus.combat.attack import Attack
from novus_widgets.novus.combat.conditions import Spot
from novus_widgets.novus.combat.moves import Played, replay
from novus_widgets.novus.combat.setup import CalledShot
from novus_widgets.novus.encounter.attack_choices import AttackChoices, OpenAttack
from novus_widgets.novus.encounter.attacks import attack_on, attack_step
from novus_widgets.novus.encounter.blows import exchange_for
from novus_widgets.novus.encounter.commands import MakeAttack
from novus_widgets.novus.encounter.overruling import rebased
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.fighter import Fighter
from novus_widgets.novus.player.character import Character
from novus_widgets.novus.player.private_fight import (
    ALL_UNKNOWN,
    UNKNOWN_FOE,
    PrivateFight,
    overruled,
    run,
    unhurt_foe,
    with_fighter,
)
from novus_widgets.novus.player.state import FOE, ME, FoeNumber, LastAttack, Unknown
from novus_widgets.novus.rolls.roll_result import RollResult
from novus_widgets.novus.round.steps import Step

# The page keeps one total for both of the foe's arms, and one for both legs.
SPOTS: dict[CalledShot, Spot] = {"arm": "weapon arm", "leg": "left leg", "head": "head"}
SECOND_FOE = 3  # the id of a foe whose numbers were typed in for one further blow


def planned(fight: PrivateFight, weapon: Fighter, spot: Spot | None = None) -> LastAttack:
    """Return the character's next attack with one of their weapons, before its dice."""
    state, rules = fight.state, fight.character.rules
    aim = AttackChoices(
        spot=spot,
        fast=fight.attack_step(weapon).fast,
        modifiers=state.modifiers("attack", rules),
        defense_modifiers=state.modifiers("defense", rules),
    )
    attack = OpenAttack(who=ME, foe=FOE, aim=aim, free=True, played=Played())
    scene = fight.with_sheet(with_fighter(fight.scene, fight.foe), weapon)
    return LastAttack(weapon=weapon, before=scene.replace(attack=attack), unknown=fight.unknown)


def question(attack: LastAttack) -> Attack:
    """Return an attack as the question that has its odds."""
    asked = attack_on(attack.before, ME, FOE, attack.choices.aim)
    return asked.replace(foe_hits_unknown="hits" in attack.unknown)


def first_roll(attack: LastAttack) -> RollResult | None:
    """Return the attack roll alone, or None if its dice do not make one."""
    dice = [die for move in attack.choices.played.moves[:1] for die in move.dice]
    try:
        return play_again(lambda thrown: question(attack).thrown(thrown, 0), dice)[0]
    except InputError:
        return None


@lru_cache(maxsize=8)
def scene_after(attack: LastAttack) -> Scene:
    """Return the fight right after an attack. One that is unfinished is still in `Scene.attack`."""
    scene, aim, played = attack.before, attack.choices.aim, attack.choices.played
    # A shot empties the bow as soon as it is rolled, whatever is known of the foe.
    results = scene.validator(ME).results_of(attack_step(question(attack)))
    if not attack.has_target:
        return with_fighter(scene, scene[ME].replace(**results))
    sheet = played.another or question(attack).defender.replace(name="Another foe")
    conditions = dict(played.another_conditions)
    scene = with_fighter(
        scene, Combatant(id=SECOND_FOE, sheet=sheet, hits=sheet.hits, **conditions)
    )
    _, fitting = replay(exchange_for(scene, ME, FOE, aim), played.moves)
    played = played.replace(moves=played.moves[:fitting])
    after = run(scene, MakeAttack(who=ME, foe=FOE, aim=aim, free=True, played=played)).scene
    return after.replace(fighters=(after[ME].replace(**results), after[FOE]))


def make(fight: PrivateFight, attack: LastAttack) -> PrivateFight:
    """Return the fight after a `planned` attack that has been given its dice, with its AP paid."""
    scene = scene_after(attack).replace(attack=None)
    taken = (*fight.taken, attack_step(question(attack)))
    return fight.changed(scene=scene, unknown=attack.unknown, last_attack=attack, taken=taken)


def correct(fight: PrivateFight, attack: LastAttack) -> PrivateFight:
    """Return the fight with this attack in place of the last one, and with all changes since."""
    assert fight.state.last_attack
    old, new = (fight.with_sheet(scene_after(each)) for each in (fight.state.last_attack, attack))
    me, foe = (rebased(old[who], fight.scene[who], new[who]) for who in (ME, FOE))
    if has_typed_hits(fight):
        foe = foe.replace(hits=fight.scene[FOE].hits, health=fight.scene[FOE].health)
    # A corrected weapon may take another action, at another price.
    taken, paid = fight.taken, attack_step(question(fight.state.last_attack))
    for at in [at for at, step in enumerate(taken) if step == paid][-1:]:
        taken[at] = attack_step(question(attack))
    scene = fight.scene.replace(fighters=(me, foe))
    return fight.changed(scene=scene, last_attack=attack, taken=taken)


def with_played(attack: LastAttack, played: Played) -> LastAttack:
    return attack.replace(before__attack__played=played)


def has_typed_hits(fight: PrivateFight) -> bool:
    """Return whether the foe's hits were set after the last attack, and so already include it."""
    if (last := fight.state.last_attack) is None:
        return False
    left, now = scene_after(last)[FOE], fight.scene[FOE]
    return (left.hits, left.health) != (now.hits, now.health)


def edit_foe(
    fight: PrivateFight, changes: Mapping[str, Any], unknown: Unknown | None = None
) -> PrivateFight:
    """Set some of the foe's fields. `unknown` replaces the list of its unknown numbers.

    A number of its sheet was always so, and corrects the last attack. Its hits and conditions are
    how it is now, and count only for an attack that is not yet finished.
    """
    last = fight.state.last_attack
    unknown = fight.unknown if unknown is None else unknown
    is_on_the_sheet = all(path.startswith("sheet.") for path in changes)
    if last and (is_on_the_sheet or scene_after(last).attack):
        toggled = set(unknown) ^ set(fight.unknown)
        its_unknown = [name for name in ALL_UNKNOWN if (name in last.unknown) != (name in toggled)]
        last = last.replace(before=overruled(last.before, FOE, changes), unknown=its_unknown)
        return correct(fight, last).changed(unknown=unknown)
    scene = overruled(with_fighter(fight.scene, fight.foe), FOE, changes)
    return fight.changed(scene=scene, unknown=unknown)


def set_foe_number(fight: PrivateFight, name: FoeNumber, number: int | None) -> PrivateFight:
    """Set the foe's DEF, AR or hits. None means that the player does not know it."""
    value = UNKNOWN_FOE.at(name) if number is None else number
    changes = {f"sheet.{name}": value} | ({"hits": value} if name == "hits" else {})
    unknown = {*fight.unknown, name} if number is None else {*fight.unknown} - {name}
    return edit_foe(fight, changes, tuple(each for each in ALL_UNKNOWN if each in unknown))


def new_foe(fight: PrivateFight) -> PrivateFight:
    """Return the fight with a foe of whom nothing is known."""
    scene = with_fighter(fight.scene, unhurt_foe(UNKNOWN_FOE))
    return fight.changed(scene=scene, unknown=ALL_UNKNOWN, last_attack=None, on_defense=())


def weapon_row(fight: PrivateFight) -> int | None:
    """Return where the last attack's weapon is in the character's list, if it is still there."""
    if (last := fight.state.last_attack) is None:
        return None
    weapons = fight.character.attacks
    namesakes = (row for row, each in enumerate(weapons) if each.name == last.weapon.name)
    return weapons.index(last.weapon) if last.weapon in weapons else next(namesakes, None)


def edit_character(fight: PrivateFight, character: Character) -> PrivateFight:
    """Return the fight with an edited sheet. An edit of its weapon corrects the last attack."""
    last, row, edited = (
        fight.state.last_attack,
        weapon_row(fight),
        replace(fight, character=character),
    )
    if last is None or row is None or len(character.attacks) != len(fight.character.attacks):
        return edited
    weapon = character.attacks[row]
    # The attack stays under the rules that it was rolled by, since others may need other dice.
    before = edited.with_sheet(last.before, weapon).replace(rules=last.before.rules)
    handling = before.validator(ME).combat_modifiers().handling
    if not Step(action=handling.action).can_be_fast(before.book.round):
        before = before.replace(attack__aim__fast=False)
    return correct(edited, last.replace(weapon=weapon, before=before))
