"""Declarations: a fighter's plan for the round, and whether an action keeps to it."""

from collections.abc import Iterable, Sequence

from novus_widgets.core.errors import InputError, Remark
from novus_widgets.core.wording import listed
from novus_widgets.novus.combat.limits import why_no_pool
from novus_widgets.novus.encounter import events
from novus_widgets.novus.encounter.draft import Draft
from novus_widgets.novus.encounter.scene import DeclaredAction, Scene
from novus_widgets.novus.round.steps import Step
from novus_widgets.novus.round.validator import MULTIPLE

RULE = "declaration"


def why_no_declaration(scene: Scene, who: int) -> str:
    """Return why a fighter cannot declare now, or "" if they can."""
    each = scene[who]
    if scene.up is None or each.count is None:
        return f"{each.name} can declare once this round's initiative is rolled."
    if not scene.is_declaring or scene.attack:
        return "It is too late to declare, because someone has already acted in this round."
    return refusal.text if (refusal := scene.validator(who).inability) else ""


def plan_refusal(scene: Scene, who: int, plan: Sequence[DeclaredAction]) -> Remark | None:
    """Return the first reason why a plan is not a legal round for a fighter, or None."""
    each = scene[who].replace(declared=None)
    validator = scene.with_fighter(each).validator(who)
    for action in plan:
        step = action.step
        if refusal := validator.refusal(step) or _target_refusal(scene, who, action):
            return refusal
        if len(foes := set(action.foes)) > 1:
            own, count = validator.combat_modifiers(), len(foes)
            if why := own.why_not_attacks(count) or why_no_pool(own.pool(count, count, step.fast)):
                return Remark(f"Each of {count} targets needs an attack, but {why}", MULTIPLE)
        validator = validator.after(step)
    return None


def _target_refusal(scene: Scene, who: int, action: DeclaredAction) -> Remark | None:
    title, foes = action.step.title(scene.book.round), {scene[id].id for id in action.foes}
    if not is_attack(scene, action.step):
        return Remark(f"{title} takes no target.", RULE) if foes else None
    if action.step.own:
        return Remark("Declare an attack as an action of its own, with its target.", RULE)
    if who in foes or not foes:
        return Remark(f"{title} needs another fighter as its target.", RULE)
    if len(foes) > 1 and action.step.action != MULTIPLE:
        return Remark(f"{title} can have only one target.", RULE)
    if dead := [scene[id].name for id in action.foes if scene[id].health == "dead"]:
        return Remark(f"{dead[0]} is dead. Choose another target.", RULE)
    return None


def declare(draft: Draft, who: int, plan: Sequence[DeclaredAction]) -> None:
    """Record a fighter's plan for the round, in place of any earlier one. Nothing is paid yet."""
    scene = draft.scene
    if why := why_no_declaration(scene, who):
        raise InputError(why, rule=RULE)
    if refusal := plan_refusal(scene, who, plan):
        raise InputError(refusal.text, rule=refusal.rule)
    draft.change(who, declared=tuple(plan) or None)
    draft.emit(events.Declared(who=who, actions=titled(scene, plan)))


def titled(scene: Scene, plan: Iterable[DeclaredAction]) -> tuple[events.TitledAction, ...]:
    """Return each action of a plan with the title that the scene's rules give it."""
    numbers = scene.book.round
    return tuple(events.TitledAction(title=a.step.title(numbers), foes=a.foes) for a in plan)


def is_attack(scene: Scene, step: Step) -> bool:
    return any(action.attack for action in step.actions(scene.book.round))


def declared_attacks(scene: Scene, who: int) -> list[DeclaredAction]:
    """Return the attacks that a fighter has declared and not yet begun."""
    return [action for action in scene[who].declared or () if is_attack(scene, action.step)]


def owes_declared_attack(scene: Scene, who: int) -> bool:
    """Return whether a fighter can still make a declared attack on a target who stands."""
    validator = scene.validator(who)
    for action in scene[who].declared or ():
        if not validator.refusal(action.step):
            if standing_among(scene, action.foes):
                return True
            validator = validator.after(action.step)  # such as loading for a second shot
    return False


def is_open_to(scene: Scene, targets: Sequence[int], foe: int) -> bool:
    """Return whether `foe` is one of the declared targets, or one of those has fallen."""
    return not targets or foe in targets or standing_among(scene, targets) != set(targets)


def standing_among(scene: Scene, ids: Iterable[int]) -> set[int]:
    """Return those of these fighters who have neither fallen nor left."""
    return {each.id for each in scene.fighters if each.fighting}.intersection(ids)


def matching(scene: Scene, who: int, step: Step, foe: int | None = None) -> DeclaredAction | None:
    """Return the declared action that this step would carry out.

    An unlisted action is known by its name, unless it is made of listed ones.
    """

    def essence(step: Step) -> object:
        name = "" if step.ids else step.name.strip().casefold()
        choice = step.cancel_choice(scene.book.round)  # it sets a defensive spell apart
        return step.action, step.ap, step.fast, sorted(step.parts), name, choice

    fitting = [
        action
        for action in scene[who].declared or ()
        if essence(action.step) == essence(step)
        and (foe is None or is_open_to(scene, action.foes, foe))
    ]
    closest = sorted(fitting, key=lambda a: (foe not in a.foes, a.step.name != step.name))
    return next(iter(closest), None)


def departure(scene: Scene, who: int, step: Step, foe: int | None = None) -> Remark | None:
    """Return a refusal if a fighter has declared, and this step is not part of what is left."""
    each = scene[who]
    if each.declared is None or matching(scene, who, step, foe):
        return None
    if not each.declared:
        return Remark(f"{each.name} has done all that was declared.", RULE)
    if same := matching(scene, who, step):
        foes = listed([scene[id].name for id in same.foes])
        text = (
            f"{each.name} declared that attack on {foes}. To attack another target, cancel first."
        )
        return Remark(text, RULE)
    return Remark(f"{each.name} did not declare that. To do it, cancel the declaration.", RULE)


def carry_out(draft: Draft, who: int, step: Step, foe: int | None = None) -> None:
    """Take a step off what a fighter has declared, if it is there."""
    if done := matching(draft.scene, who, step, foe):
        left = list(draft[who].declared or ())
        left.remove(done)
        draft.change(who, declared=left)
        if step.action == MULTIPLE:
            draft.change(who, targets=done.foes)


def forget_target(draft: Draft, foe: int) -> None:
    """Free all who declared an attack on a fighter who leaves. A newcomer may get the same id."""
    for each in list(draft.fighters.values()):
        declared = each.declared and [
            action.replace(foes=()) if foe in action.foes else action for action in each.declared
        ]
        is_freed = foe in each.targets and each.cancel_at is None
        targets = [] if is_freed else [id for id in each.targets if id != foe]
        spared = None if each.spared == foe else each.spared
        draft.change(each.id, declared=declared, targets=targets, spared=spared)


def withdraw_unknown(draft: Draft) -> None:
    """Withdraw each declaration that has an action which the present rules lack."""
    for each in list(draft.fighters.values()):
        ids = {key for action in each.declared or () for key in action.step.ids}
        if not ids <= draft.book.round.actions.keys():
            draft.change(each.id, declared=None)
            draft.emit(events.Declared(who=each.id, actions=()))


def drop_multiple(draft: Draft, who: int) -> None:
    """Give up the rest of multiple attacks. If none was made, their AP come back."""
    each = draft[who]
    if each.shares:
        draft.emit(events.AttacksLost(who=who, ap_back=each.shares_ap))
        done = list(each.actions)
        if each.shares_ap and MULTIPLE in done:
            done.remove(MULTIPLE)
        draft.change(who, shares=(), shares_ap=0, ap=each.ap + each.shares_ap, actions=done)
