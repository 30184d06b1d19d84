"""Ends turns and rounds, and passes the turn to the next fighter."""

from novus_widgets.core.errors import InputError
from novus_widgets.novus.encounter import countdown, events
from novus_widgets.novus.encounter.attacks import could_attack_again, owes_attacks
from novus_widgets.novus.encounter.declarations import declared_attacks, drop_multiple
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import THIS_ROUND, Combatant, Scene
from novus_widgets.novus.encounter.turn_order import remaining_turns

_FRESH = {name: Combatant.model_fields[name].default for name in THIS_ROUND}


def why_no_end(scene: Scene) -> str:
    """Return why the present turn cannot end yet, or "" if it can."""
    if scene.up is None:
        return "It is nobody's turn. Roll initiative first."
    each = scene[scene.up]
    if each.turn == "extra" and owes_attacks(scene, each.id):
        return f"{each.name} must make the rest of the declared attacks while their target stands."
    return ""


def end_turn(draft: Draft, free: bool = False, again: bool = False, who: int | None = None) -> None:
    """End the turn of whoever is up, which must be `who` if that is given.

    `again` keeps a place at the round's end for a brawler's attack, where the weapon has none.
    """
    scene = draft.scene
    refusal = why_no_end(scene)
    if scene.up is None or (refusal and not free):
        raise InputError(refusal, rule="attack-order" if scene.up else "initiative")
    if who not in (None, scene.up):
        raise InputError(f"It is {scene[scene.up].name}'s turn.", rule="initiative")
    each = draft[scene.up]
    is_under_way = bool(each.shares and (each.struck or each.attacked))
    if each.declared is None:
        may_attack = could_attack_again(scene, each.id, "brawling" if again else "weapon")
    else:
        may_attack = each.attacked and bool(declared_attacks(scene, each.id))
    has_more, draft.is_declaring = is_under_way or may_attack, False
    if has_more and each.turn == "waiting" and each.cancel_at is None:
        draft.change(each.id, turn="extra")
        draft.emit(
            events.AttacksPostponed(who=each.id, are_declared=bool(each.shares or each.declared))
        )
    else:
        drop_multiple(draft, each.id)
        draft.emit(events.TurnEnded(who=each.id, by_ruling=bool(refusal)))
        finish_turn(draft, draft[each.id])


def finish_turn(draft: Draft, each: Combatant) -> None:
    """Mark a fighter's turn as done, and count it off their conditions."""
    draft.change(each.id, turn="done", shares=())
    countdown.after_turn(draft, each.id)


def advance_turn(draft: Draft) -> None:
    """Give the turn to the next fighter who can act, or end the round if nobody is left."""
    if not draft.under_way:
        return
    for each, _ in remaining_turns(draft.fighters.values()):
        if each.can_act:
            draft.up = each.id
            return
        if draft[each.id].turn != "done":
            if each.fighting and (row := each.disabled_by):
                draft.emit(events.TurnSkipped(who=each.id, condition=row.id))
                draft.change(each.id, ap=0)
            finish_turn(draft, each)
    _end_round(draft)


def end_round_now(draft: Draft) -> None:
    """End the round, and count a turn for everyone who was still to have one."""
    for each in list(draft.fighters.values()):
        if each.turn in ("waiting", "extra") and (each.fighting or each.count is not None):
            finish_turn(draft, each)
    draft.attack = None
    _end_round(draft)


def _end_round(draft: Draft) -> None:
    draft.emit(events.RoundEnded(round=draft.round))
    for each in list(draft.fighters.values()):
        if each.count is None and not each.fighting:
            finish_turn(draft, each)
        countdown.after_round(draft, each.id)
        budget = draft.book.round.budget(each.hasted)
        draft.change(
            each.id,
            ap=max(budget - each.owed, 0),
            owed=max(each.owed - budget, 0),
            carried=min(each.owed, budget),
            unfinished=each.unfinished if each.owed else "",
            **_FRESH,
        )
    draft.round, draft.up, draft.under_way = draft.round + 1, None, False
    draft.is_declaring = False
