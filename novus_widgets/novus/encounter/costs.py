"""Checks that a fighter may take an action now, and pays its Action Points.

Wherever `free` is set, the GM has allowed the action: it costs nothing and is not checked.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from novus_widgets.core.errors import InputError, Remark
from novus_widgets.novus.encounter import countdown
from novus_widgets.novus.encounter.canceling import (
    cancel,
    cancels_by_itself,
    is_reaction,
    why_no_cancel,
)
from novus_widgets.novus.encounter.declarations import carry_out, departure
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.events import Cost
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE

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
            f"{each.name}'s turn is over. Only the GM can allow an action now.", "initiative"
        )
    if step.action in ANNOUNCED:
        return None
    if each.cancel_at is not None:
        return Remark(
            f"Someone else has canceled too, and acts before {each.name}.", "cancel-action"
        )
    text = f"It is not {each.name}'s turn. To act now, cancel the declared action."
    return Remark(text, "cancel-action")


def action_refusal(scene: Scene, who: int, step: Step) -> Remark | None:
    """Return why a fighter cannot take an action now, or None if they can."""
    if not cancels_by_itself(scene, who, step):
        refusal = scene.validator(who).refusal(step)
        return refusal or departure(scene, who, step) or out_of_turn(scene, who, step)
    if refusal := scene.validator(who).inability:
        return refusal
    if why := why_no_cancel(scene, who):
        return Remark(f"That was not declared, so it would mean canceling. {why}", "declaration")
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
        if each.cancel_at is not None or not is_reaction(draft.scene, step):
            draft.change(who, has_acted=True)
    if owed := after.conditions.owed - each.owed:
        draft.change(who, unfinished=step.action)
    return Cost(ap=step.cost(draft.book.round), next_round=owed)


def spend(draft: Draft, who: int, step: Step, free: bool = False) -> Cost:
    """Check that an action is allowed, pay for it, and return what it cost."""
    refuse(None if free else action_refusal(draft.scene, who, step))
    return pay(draft, who, step, free)


@contextmanager
def spending(draft: Draft, who: int, step: Step, free: bool = False) -> Iterator[Cost]:
    """Like `spend`, for what may be a reaction. One that takes a cancel ends the fighter's turn."""
    if free or not cancels_by_itself(draft.scene, who, step):
        yield spend(draft, who, step, free)
        return
    refuse(action_refusal(draft.scene, who, step))
    cancel(draft, who)
    yield pay(draft, who, step)
    draft.change(who, turn="done")
    countdown.after_turn(draft, who)
