"""Spending Action Points, and the actions that change a fighter's state.

Wherever `free` is set, the GM has allowed the action: it costs nothing and is not checked.
"""

from novus_widgets.core.errors import InputError, Remark
from novus_widgets.core.modifiers import Modifiers, as_modifiers
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.check import Check
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.defenses import called_dodge
from novus_widgets.novus.combat.wounds import bleeding_tn
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.draft import REACTIONS, Draft
from novus_widgets.novus.encounter.events import Aid, Cost, Roll
from novus_widgets.novus.encounter.scene import Combatant, Scene
from novus_widgets.novus.roster.party_roll import members
from novus_widgets.novus.round.plain_turn import picking_up
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE, hold_refusal

BLOCK, DODGE, HOLD = (Step(action=key) for key in ("block", "dodge", "hold"))
FREE = Cost(is_free=True)


def refuse(refusal: Remark | None) -> None:
    """Raise a refusal as an InputError, if there is one."""
    if refusal:
        raise InputError(refusal.text, rule=refusal.rule)


def out_of_turn(scene: Scene, who: int, step: Step) -> Remark | None:
    """Return why this is not the moment for a fighter's action, or None if it is."""
    each = scene[who]
    if scene.up == who or step.cancel_choice(scene.book.round) in REACTIONS:
        return None
    if each.count is None:
        return Remark(f"{each.name} has no initiative this round.", "initiative")
    if each.turn != "waiting":
        return Remark(
            f"{each.name}'s turn is over. Acting now takes the GM's ruling.", "initiative"
        )
    if step.action in (HOLD.action, MULTIPLE):  # these are only declared
        return None
    if each.cancel_at is not None:
        return Remark(f"Another canceled action comes before {each.name}'s.", "cancel-action")
    text = f"It is not {each.name}'s turn. To act now, cancel the declared action."
    return Remark(text, "cancel-action")


def forbidding(scene: Scene, who: int, step: Step) -> Remark | None:
    """Return why a fighter cannot take an action now, or None if they can."""
    return scene.validator(who).refusal(step) or out_of_turn(scene, who, step)


def pay(draft: Draft, who: int, step: Step, free: bool = False) -> Cost:
    """Pay for an action without checking it, make its changes, and return what it cost."""
    each, validator = draft[who], draft.scene.validator(who)
    draft.change(who, **validator.results_of(step))
    if free:
        return FREE
    after = validator.after(step)
    draft.change(who, ap=after.left, actions=after.conditions.actions, owed=after.conditions.owed)
    if owed := after.conditions.owed - each.owed:
        draft.change(who, unfinished=step.action)
    return Cost(ap=step.cost(draft.book.round), next_round=owed)


def spend(draft: Draft, who: int, step: Step, free: bool = False) -> Cost:
    """Check that an action is allowed, pay for it, and return what it cost."""
    refuse(None if free else forbidding(draft.scene, who, step))
    return pay(draft, who, step, free)


def act(draft: Draft, who: int, step: Step, free: bool = False) -> None:
    """Take an action for which the tracker rolls nothing."""
    each, numbers = draft[who], draft.book.round
    terms = tuple(draft.scene.validator(who).terms(step))
    cost = spend(draft, who, step, free)
    if "set-initiative" in step.ids:
        draft.change(who, set_initiative=True)
    hinders = any(action.others for action in step.actions(numbers))
    has_rolled = each.attacked or each.dodge is not None
    is_late = hinders and has_rolled and step.action not in each.actions
    title = step.title(numbers)
    draft.emit(events.ActionTaken(who=who, title=title, cost=cost, terms=terms, is_late=is_late))


def pick_up(draft: Draft, who: int, free: bool = False) -> None:
    if (step := picking_up(draft.scene.validator(who))) is None:
        raise InputError(f"{draft[who].name} has no weapon to pick up.")
    act(draft, who, step, free)


def hold(draft: Draft, who: int, until: int, free: bool = False) -> None:
    each = draft[who]
    if each.count is None or each.turn != "waiting" or each.cancel_at is not None or each.attacked:
        raise InputError(f"{each.name} has no turn left to hold.", rule="hold-action")
    refuse(hold_refusal(each.count if each.hold_until is None else each.hold_until, until))
    cost = spend(draft, who, HOLD, free)
    draft.change(who, hold_until=until)
    draft.emit(events.Held(who=who, until=until, cost=cost))


def drop_multiple(draft: Draft, who: int) -> None:
    """Give up declared attacks. If none was made, their AP were not spent."""
    each = draft[who]
    if each.shares:
        draft.emit(events.AttacksLost(who=who, ap_back=each.shares_ap))
        done = list(each.actions)
        if each.shares_ap and MULTIPLE in done:
            done.remove(MULTIPLE)
        draft.change(who, shares=(), shares_ap=0, ap=each.ap + each.shares_ap, actions=done)


def dodge(
    draft: Draft, who: int, dice: Dice | int, free: bool = False, modifiers: Modifiers = ()
) -> None:
    """Roll a Dodge, or take its called-out total. It holds for the rest of the round."""
    each, question = draft[who], draft.scene.validator(who).combat_modifiers().dodge(modifiers)
    cost = spend(draft, who, DODGE, free)
    roll = (
        called_dodge(question, dice)
        if isinstance(dice, int)
        else question.play(dice, "the Dodge's")
    )
    draft.change(who, dodge=roll.defense_bonus)
    draft.emit(
        events.DodgeRolled(
            who=who,
            success=roll.success,
            cost=cost,
            roll=Roll.of(roll),
            tn=roll.tn,
            defense_bonus=roll.defense_bonus,
            assumption=stats.dodge_bonus(draft.book, each.sheet).assumed,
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
