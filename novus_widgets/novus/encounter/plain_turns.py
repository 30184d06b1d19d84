"""Turns that need no choice: get a weapon ready, attack once, and buy the most damage."""

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.encounter import actions, events, turns
from novus_widgets.novus.encounter.aim import Aim
from novus_widgets.novus.encounter.attacks import attack_on, forbidding_attack
from novus_widgets.novus.encounter.blows import strike
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.roster.fighters import stem_of
from novus_widgets.novus.round.steps import Step


def has_plain_turn(each: Combatant) -> bool:
    is_able = each.can_act and each.count is not None
    return is_able and each.turn == "waiting" and not (each.attacked or each.shares)


def group_of(scene: Scene, who: int) -> list[Combatant]:
    """Orc, Orc 2 and so on: those of a fighter's name and side who have a plain turn to take."""
    first = scene[who]
    return [
        each
        for each, _ in turns.to_come(scene.fighters)
        if has_plain_turn(each)
        and (stem_of(each.name), each.sheet.side) == (stem_of(first.name), first.sheet.side)
    ]


def play_turn(draft: Draft, foe: int | None, dice: Dice, whole_group: bool = False) -> None:
    """For whoever is up. Attacks go to `foe` while that one stands, and then to the next."""
    if draft.up is None or not has_plain_turn(draft[draft.up]):
        raise InputError("Nobody is up with a whole turn to take.", rule="initiative")
    first = draft[draft.up]
    group = group_of(draft.scene, first.id) if whole_group else [first]
    if others := tuple(each.id for each in group if each.id != first.id):
        draft.emit(events.GroupActed(who=first.id, others=others))
    for each in group:
        draft.up = each.id
        get_ready(draft, each.id)
        _attack(draft, each.id, foe, dice)
        turns.finish_turn(draft, draft[each.id])


def get_ready(draft: Draft, who: int) -> None:
    def take(key: str) -> None:
        if not actions.forbidding(draft.scene, who, Step(action=key)):
            actions.act(draft, who, Step(action=key))

    if draft[who].prone:
        take("stand-up")
    picking = actions.picking_up(draft.scene, draft[who])
    if picking and not actions.forbidding(draft.scene, who, picking):
        actions.pick_up(draft, who)
    for key in draft.scene.validator(who).loading:
        if draft[who].unloaded:
            take(key)


def _attack(draft: Draft, who: int, wanted: int | None, dice: Dice) -> None:
    scene = draft.scene
    standing = [each.id for each in scene.standing_foes(who) if each.id != scene[who].spared]
    aims = (
        [Aim(), Aim(fast=True)]
        if scene.validator(who).combat_modifiers().handling.melee
        else [Aim()]
    )
    for foe in [wanted] if wanted in standing else standing[:1]:
        for aim in aims:
            if not forbidding_attack(scene, who, foe, aim):
                strike(draft, who, aim, [attack_on(scene, who, foe, aim).play(dice)])
                return
    draft.emit(events.NoAttackMade(who=who))
