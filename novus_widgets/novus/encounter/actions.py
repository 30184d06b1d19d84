"""Spending Action Points, and the actions that change a fighter's state.

Wherever `free` is set, the GM has allowed the action: it costs nothing and is not checked.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from novus_widgets.core.errors import InputError, Remark
from novus_widgets.core.modifiers import Modifiers, as_modifiers
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.check import Check
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.defenses import called_dodge
from novus_widgets.novus.combat.wounds import bleeding_tn
from novus_widgets.novus.encounter import countdown, events
from novus_widgets.novus.encounter.canceling import (
    cancel,
    cancels_by_itself,
    is_reaction,
    why_no_cancel,
)
from novus_widgets.novus.encounter.declarations import carry_out, departure
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import Aid, Cost, Roll
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.roster.party_roll import members
from novus_widgets.novus.round.plain_turn import picking_up
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE, hold_refusal

BLOCK, DODGE, HOLD = (Step(action=key) for key in ("block", "dodge", "hold"))
ANNOUNCED = (HOLD.action, MULTIPLE)  # these can be paid for ahead of the turn, and resolve nothing
FREE = Cost(is_free=True)


def refuse(refusal: Remark | None) -> None:
    """Raise a refusal as an InputError, if there is one."""
    if refusal:
        raise InputError(refusal.text, rule=refusal.rule)


def out_of_turn(scene: Scene, who: int, step: Step) -> Remark | None:
    """Return why this is not the moment for a fighter's action, or None if it is."""
    each = scene[who]
    if scene.up == who or is_reaction(scene, step):
        return None
    if each.count is None:
        return Remark(f"{each.name} has no initiative this round.", "initiative")
    if each.turn != "waiting":
        return Remark(
            f"{each.name}'s turn is over. Acting now takes the GM's ruling.", "initiative"
        )
    if step.action in ANNOUNCED:
        return None
    if each.cancel_at is not None:
        return Remark(f"Another canceled action comes before {each.name}'s.", "cancel-action")
    text = f"It is not {each.name}'s turn. To act now, cancel the declared action."
    return Remark(text, "cancel-action")


def forbidding(scene: Scene, who: int, step: Step) -> Remark | None:
    """Return why a fighter cannot take an action now, or None if they can."""
    if not cancels_by_itself(scene, who, step):
        refusal = scene.validator(who).refusal(step)
        return refusal or departure(scene, who, step) or out_of_turn(scene, who, step)
    if refusal := scene.validator(who).inability:
        return refusal
    if why := why_no_cancel(scene, who):
        return Remark(f"That was not declared, so it takes a cancel. {why}", "declaration")
    cancel(canceled := Draft(scene), who)
    return canceled.scene.validator(who).refusal(step)


def pay(draft: Draft, who: int, step: Step, free: bool = False, foe: int | None = None) -> Cost:
    """Pay for an action without checking it, make its changes, and return what it cost."""
    each, validator = draft[who], draft.scene.validator(who)
    draft.change(who, **validator.results_of(step))
    if free:
        return FREE
    after = validator.after(step)
    done = (*each.actions, step.action, *step.parts)
    draft.change(who, ap=after.left, actions=done, owed=after.conditions.owed)
    carry_out(draft, who, step, foe)
    if step.action not in ANNOUNCED:
        draft.is_declaring = False
    if owed := after.conditions.owed - each.owed:
        draft.change(who, unfinished=step.action)
    return Cost(ap=step.cost(draft.book.round), next_round=owed)


def spend(draft: Draft, who: int, step: Step, free: bool = False) -> Cost:
    """Check that an action is allowed, pay for it, and return what it cost."""
    refuse(None if free else forbidding(draft.scene, who, step))
    return pay(draft, who, step, free)


@contextmanager
def spending(draft: Draft, who: int, step: Step, free: bool = False) -> Iterator[Cost]:
    """Like `spend`, for what may be a reaction. One that takes a cancel ends the fighter's turn."""
    if free or not cancels_by_itself(draft.scene, who, step):
        yield spend(draft, who, step, free)
        return
    refuse(forbidding(draft.scene, who, step))
    cancel(draft, who)
    yield pay(draft, who, step)
    draft.change(who, turn="done")
    countdown.after_turn(draft, who)


def act(draft: Draft, who: int, step: Step, free: bool = False) -> None:
    """Take an action for which the tracker rolls nothing."""
    each, numbers = draft[who], draft.book.round
    hinders = any(action.others for action in step.actions(numbers))
    has_rolled = each.attacked or each.dodge is not None
    was_known = set(step.ids) <= set(draft.scene.conditions_of(who).actions)
    terms = tuple(draft.scene.validator(who).terms(step))
    with spending(draft, who, step, free) as cost:
        if "set-initiative" in step.ids:
            draft.change(who, set_initiative=True)
        draft.emit(
            events.ActionTaken(
                who=who,
                title=step.title(numbers),
                cost=cost,
                terms=terms,
                is_late=hinders and has_rolled and not was_known,
                calls_for=step.roll,
            )
        )


def pick_up(draft: Draft, who: int, free: bool = False) -> None:
    if (step := picking_up(draft.scene.validator(who))) is None:
        raise InputError(f"{draft[who].name} has no weapon to pick up.")
    act(draft, who, step, free)


def hold(draft: Draft, who: int, until: int | None = None, free: bool = False) -> None:
    """Wait until a lower count, or until `end_hold`. A holder changes the count for no AP."""
    each = draft[who]
    if each.count is None or each.turn != "waiting" or each.cancel_at is not None or each.attacked:
        raise InputError(f"{each.name} has no turn left to hold.", rule="hold-action")
    refuse(None if until is None else hold_refusal(each.count, until))
    cost = None if each.is_holding else spend(draft, who, HOLD, free)
    draft.change(who, has_held=True, hold_until=until)
    draft.emit(events.Held(who=who, until=until, cost=cost))


def end_hold(draft: Draft, who: int) -> None:
    """Let a holder act on the present count, or on the next one if that is still their own."""
    each = draft[who]
    if each.count is None or not each.is_holding:
        raise InputError(f"{each.name} is not holding.", rule="hold-action")
    draft.change(who, hold_until=min(draft.scene.count, each.count - 1))
    draft.emit(events.HoldEnded(who=who))


def dodge(
    draft: Draft, who: int, dice: Dice | int, free: bool = False, modifiers: Modifiers = ()
) -> None:
    """Roll a Dodge, or take its called-out total. It holds for the rest of the round."""
    with spending(draft, who, DODGE, free) as cost:
        question = draft.scene.validator(who).combat_modifiers().dodge(modifiers)
        if isinstance(dice, int):
            roll = called_dodge(question, dice)
        else:
            roll = question.play(dice, "the Dodge's")
        draft.change(who, dodge=roll.defense_bonus)
        draft.emit(
            events.DodgeRolled(
                who=who,
                success=roll.success,
                cost=cost,
                roll=Roll.of(roll),
                tn=roll.tn,
                defense_bonus=roll.defense_bonus,
                assumption=stats.dodge_bonus(draft.book, draft[who].sheet).assumed,
            )
        )


def aid_needed(each: Combatant) -> list[Aid]:
    needs: dict[Aid, object] = {
        "bleeding": each.bleeding and each.health != "dead",
        "stabilize": each.health == "helpless" and not each.stable,
    }
    return [aid for aid, is_needed in needs.items() if is_needed]


def aid_step(ap: int) -> Step:
    return Step(action="complex", name="First Aid", ap=ap)


def aid_check(scene: Scene, who: int, patient: int, aid: Aid, ap: int) -> Check:
    book, [giver] = scene.book, members([scene[who].sheet], "First Aid", scene.rules)
    stabilizing = book.combat.stabilize_tn
    return Check(
        bonus=giver.adds,
        unskilled=giver.unskilled,
        tn=stabilizing if aid == "stabilize" else bleeding_tn(book, scene[patient].bleeding),
        modifiers=as_modifiers(scene.validator(who).terms(aid_step(ap))),
        rules=scene.rules,
    )


def first_aid(
    draft: Draft, who: int, patient: int, aid: Aid, ap: int, dice: Dice, free: bool = False
) -> None:
    """Roll First Aid. Either kind ends the bleeding, and a stabilized patient stays helpless."""
    name = draft[patient].name
    if aid not in aid_needed(draft[patient]):
        raise InputError(f"{name} does not need that.", rule="hits")
    check = aid_check(draft.scene, who, patient, aid, ap)
    cost = spend(draft, who, aid_step(ap), free)
    roll = check.play(dice, "First Aid's")
    if roll.success:
        draft.change(patient, bleeding=0, stable=aid == "stabilize" or draft[patient].stable)
    rolled = Roll.of(roll)
    draft.emit(
        events.FirstAidRolled(
            who=who,
            patient=patient,
            aid=aid,
            success=roll.success,
            cost=cost,
            roll=rolled,
            tn=roll.tn,
        )
    )
