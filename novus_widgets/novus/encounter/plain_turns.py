"""Plays plain turns in a fight, for one fighter or a group. round/plain_turn.py defines them."""

from novus_widgets.core.errors import InputError
from novus_widgets.dice.sources import Dice
from novus_widgets.fight.names import stem_of
from novus_widgets.novus.encounter import actions, events, turn_order, turns
from novus_widgets.novus.encounter.attack_choices import AttackChoices
from novus_widgets.novus.encounter.attacks import attack_on, open_targets
from novus_widgets.novus.encounter.blows import strike
from novus_widgets.novus.encounter.declarations import standing_among
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.round.plain_turn import plain_turn


def has_plain_turn(scene: Scene, who: int) -> bool:
    """Return whether a fighter can act, has not begun to attack, and declared nothing else."""
    each = scene[who]
    if not each.can_act or each.count is None or each.turn != "waiting":
        return False
    if each.declared is not None:
        turn = plain_turn(scene.validator(who))
        if [action.step for action in each.declared] != [*turn.recoveries, turn.attack]:
            return False
    return not (each.attacked or each.shares)


def group_of(scene: Scene, who: int) -> list[Combatant]:
    """Return the fighters of one name and side, such as Orc and Orc 2, who have a plain turn.

    Those who hold for a later count are left out.
    """
    first = scene[who]
    return [
        each
        for each, _ in turn_order.remaining_turns(scene.fighters)
        if has_plain_turn(scene, each.id)
        and (each.id == who or not each.is_holding)
        and (stem_of(each.name), each.sheet.side) == (stem_of(first.name), first.sheet.side)
    ]


def play_turn(draft: Draft, foe: int | None, dice: Dice, whole_group: bool = False) -> None:
    """Play a plain turn for whoever is up. Attacks go to `foe`, if given, until it falls."""
    if draft.up is None or not has_plain_turn(draft.scene, draft.up):
        raise InputError(
            "A plain turn needs a fighter who is up and has their whole turn left.",
            rule="initiative",
        )
    first, draft.is_declaring = draft[draft.up], False
    group = group_of(draft.scene, first.id) if whole_group else [first]
    if others := tuple(each.id for each in group if each.id != first.id):
        draft.emit(events.GroupActed(who=first.id, others=others))
    for each in group:
        draft.up = each.id
        get_ready(draft, each.id)
        _attack(draft, each.id, foe, dice)
        turns.finish_turn(draft, draft[each.id])


def get_ready(draft: Draft, who: int) -> None:
    """Take the actions of a plain turn that come before its attack, such as standing up."""
    for step in plain_turn(draft.scene.validator(who)).recoveries:
        actions.act(draft, who, step)


def plain_aim(scene: Scene, who: int) -> AttackChoices | None:
    """Return the attack of a fighter who has got ready, or None if no attack is allowed."""
    attack = plain_turn(scene.validator(who)).attack
    return None if attack is None else AttackChoices(fast=attack.fast)


def plain_targets(scene: Scene, who: int, wanted: int | None = None) -> list[int]:
    """Return those whom a plain turn may attack, each as likely as the next.

    A declared target comes first, then `wanted`, and then the fight's `targets` decide.
    """
    if plain_aim(scene, who) is None:
        return []
    declared = (foe for action in scene[who].declared or () for foe in action.foes)
    named = [*standing_among(scene, declared)]
    foes = named or [each.id for each in open_targets(scene, who)]
    if wanted is not None and wanted in foes:
        return [wanted]
    # As in a forecast, all who are not of the party fight as one side while the party stands.
    party = {each.id for each in scene.party}
    foes = [foe for foe in foes if (foe in party) != (who in party)] or foes
    return foes if scene.targets == "random" else foes[:1]


def _attack(draft: Draft, who: int, wanted: int | None, dice: Dice) -> None:
    scene = draft.scene
    aim, foes = plain_aim(scene, who), plain_targets(scene, who, wanted)
    if aim is None or not foes:
        draft.emit(events.NoAttackMade(who=who))
        return
    foe = foes[dice.throw(len(foes), "the target") - 1] if len(foes) > 1 else foes[0]
    strike(draft, who, aim, [attack_on(scene, who, foe, aim).play(dice)])
