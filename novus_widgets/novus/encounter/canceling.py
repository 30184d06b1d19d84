"""Canceling: giving up the rest of a round for one other action, which happens at once."""

from novus_widgets.core.errors import InputError
from novus_widgets.novus.combat.weapons import LOADING
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.declarations import declared_attacks, drop_multiple, matching
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import Scene
from novus_widgets.novus.round.steps import Step

# The kinds of action that answer what others do, and so can come off a fighter's own count.
REACTIONS = ("defense", "counterspell", "defensive-spell")


def why_no_cancel(scene: Scene, who: int) -> str:
    """Return why a fighter cannot cancel now, or "" if they can."""
    each, validator = scene[who], scene.validator(who)
    if refusal := validator.inability:
        return refusal.text
    if each.cancel_at is not None:
        return f"{each.name} has canceled already."
    if scene.up is None or each.count is None or each.turn == "done" or each.has_done_all_declared:
        return f"{each.name} has no action left to cancel."
    if each.attacked or not each.shares:
        refusal = validator.cancel_refusal([action.step for action in each.declared or ()])
    return refusal.text if refusal else ""


def cancel(draft: Draft, who: int, spared: int | None = None) -> None:
    """Drop all that a fighter has left this round, so that they can do one other thing now.

    `spared` is the target of a melee attack that was declared aloud, and not to the tracker.
    """
    scene = draft.scene
    if refusal := why_no_cancel(scene, who):
        raise InputError(refusal, rule="cancel-action")
    melee = [a for a in declared_attacks(scene, who) if scene.book.round.is_melee(a.step.action)]
    targets = [*(foe for action in melee for foe in action.foes), *scene[who].targets]
    spared = next(iter(targets), None) if spared is None else scene[spared].id
    draft.emit(events.Canceled(who=who, foe=spared))
    drop_multiple(draft, who)
    each = draft[who]
    if each.unfinished and each.carried and not each.actions:
        draft.emit(events.LongActionDropped(who=who, ap_back=each.carried))
        unloaded = each.unloaded or each.unfinished in LOADING
        draft.change(who, ap=each.ap + each.carried, carried=0, owed=0, unloaded=unloaded)
    draft.fighters[who] = draft[who].canceled(scene.count)
    draft.change(who, spared=spared, targets=tuple(dict.fromkeys(targets)), declared=None)
    draft.is_declaring = False


def is_reaction(scene: Scene, step: Step) -> bool:
    """Return whether a step is a Dodge, a Block, a Counterspell or a defensive spell."""
    return step.cancel_choice(scene.book.round) in REACTIONS


def cancels_by_itself(scene: Scene, who: int, step: Step) -> bool:
    """Return whether a step is a reaction that a fighter can take only by canceling.

    That is any reaction that they did not declare, except on the count of one who declared nothing.
    """
    each = scene[who]
    if not is_reaction(scene, step) or scene.up is None or each.count is None:
        return False
    if each.cancel_at is not None or matching(scene, who, step):
        return False
    return scene.up != who or each.declared is not None
