"""The actions that are not attacks: those of the table, holding and dodging."""

from novus_widgets.core.errors import InputError, Remark
from novus_widgets.core.modifiers import Modifiers
from novus_widgets.dice.sources import Dice
from novus_widgets.novus.combat import stats
from novus_widgets.novus.combat.defenses import called_dodge
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.costs import (
    BLOCK,
    DODGE,
    HOLD,
    action_refusal,
    pay,
    refuse,
    spending,
)
from novus_widgets.novus.encounter.declarations import is_attack
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import Roll
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.round.plain_turn import picking_up
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import hold_refusal


def has_own_command(scene: Scene, step: Step) -> bool:
    """Return whether a listed action needs more than its price, such as a target or dice."""
    is_special = step.action in (BLOCK.action, DODGE.action, HOLD.action)
    return is_special or (not step.own and is_attack(scene, step))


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
    """Take the action that gets a lost weapon back."""
    if (step := picking_up(draft.scene.validator(who))) is None:
        raise InputError(f"{draft[who].name} has no weapon to pick up.")
    act(draft, who, step, free)


def why_no_hold(scene: Scene, who: int, until: int | None, free: bool = False) -> Remark | None:
    """Return why a fighter cannot hold until this count, or None if they can."""
    each = scene[who]
    if each.count is None or each.turn != "waiting" or each.cancel_at is not None or each.attacked:
        return Remark(f"{each.name} has no turn left to hold.", "hold-action")
    if until is not None and (refusal := hold_refusal(each.count, until)):
        return refusal
    if until is not None and scene.up is not None and until > scene.count:
        return Remark(
            f"Initiative count {until} has passed. The round is at {scene.count}.", "hold-action"
        )
    if free:
        return None
    return scene.validator(who).inability if each.is_holding else action_refusal(scene, who, HOLD)


def hold(draft: Draft, who: int, until: int | None = None, free: bool = False) -> None:
    """Wait until a lower count, or until `end_hold`. A holder changes the count for no AP."""
    each = draft[who]
    refuse(why_no_hold(draft.scene, who, until, free))
    cost = None if each.is_holding else pay(draft, who, HOLD, free)
    draft.change(who, has_held=True, hold_until=until)
    draft.emit(events.Held(who=who, until=until, cost=cost))


def end_hold(draft: Draft, who: int, free: bool = False) -> None:
    """Let a holder act on the present count, or on the next one if that is still their own."""
    each = draft[who]
    if each.count is None or not each.is_holding:
        raise InputError(f"{each.name} is not holding.", rule="hold-action")
    refuse(None if free else draft.scene.validator(who).inability)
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
